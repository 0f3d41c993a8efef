"""The built-in player, for the party and for enemies."""
