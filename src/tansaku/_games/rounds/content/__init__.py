"""What a pack can hold, and the built-in pack."""
