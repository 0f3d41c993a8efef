"""The rounds' part in each change of the save format. A released module here never changes."""
