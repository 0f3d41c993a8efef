"""Reads a GM's packs from TOML, and merges them into a game's content."""
