"""Reads map files: text, and Universal VTT with its picture."""
