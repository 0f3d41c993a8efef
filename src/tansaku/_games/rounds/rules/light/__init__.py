"""Rules for light, for what each creature makes out by it, and for flames (R22)."""
