"""The tower's state, and the rules that every phase uses."""
