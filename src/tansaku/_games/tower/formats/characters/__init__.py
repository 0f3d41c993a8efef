"""Reads and writes Arianrhod characters: the typed sheet, its validator, and its importers."""
