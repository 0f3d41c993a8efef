"""Reads tables of headings and rows, for the party sheets and enemy lists of any game."""
