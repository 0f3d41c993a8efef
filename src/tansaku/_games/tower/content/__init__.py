"""What a pack can hold, how it is checked, and the built-in pack."""
