"""Reads and writes the characters and tables of exploration rounds in outside formats."""
