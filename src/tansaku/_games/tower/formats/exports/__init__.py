"""Writes the after-play sheet and the charts."""
