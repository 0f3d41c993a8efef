"""A running table: any game, its save, and the lines that seats send to it."""
