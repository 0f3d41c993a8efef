"""The tower's moves. Each reads its words into a value, and then checks that it is legal and calls a rule."""
