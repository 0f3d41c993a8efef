"""Exact odds, worked out from the loaded charts and switches."""
