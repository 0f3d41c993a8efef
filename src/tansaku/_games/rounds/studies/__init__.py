"""Simulations of exploration rounds."""
