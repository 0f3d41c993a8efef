"""Reads and writes the tower's characters, enemies and charts in outside formats."""
