"""Defines what the typed character sheets of all games share: columns, notations and origins."""
