"""The built-in games, one folder each. Nothing outside this package imports them."""
