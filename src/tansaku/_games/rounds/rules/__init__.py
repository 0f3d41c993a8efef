"""The scene's state, and the rules that every part of a turn uses."""
