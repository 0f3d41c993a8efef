"""Odds and simulation away from a table, and their reports."""
