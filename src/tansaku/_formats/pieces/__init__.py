"""Reads and writes CCFOLIA's and Udonarium's pieces, and BCDice's tables, for any game."""
