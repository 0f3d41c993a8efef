"""Reads and writes D&D 5e characters: the typed sheet, its validator, and its spreadsheet."""
