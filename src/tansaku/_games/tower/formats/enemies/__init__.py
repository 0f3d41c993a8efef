"""Reads a spreadsheet of Arianrhod enemies."""
