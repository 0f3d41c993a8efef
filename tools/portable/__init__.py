"""Builds the portable Windows download. `python -m tools.portable --help` says how."""
