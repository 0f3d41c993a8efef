"""Reads and writes the kinds of file that any game can use. A game's own are in its `formats` folder."""
