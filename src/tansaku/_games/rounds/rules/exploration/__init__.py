"""Rules for space, movement, discovery and pursuit."""
