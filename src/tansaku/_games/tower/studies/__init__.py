"""Simulations of the tower."""
