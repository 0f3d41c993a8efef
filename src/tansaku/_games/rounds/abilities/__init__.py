"""The data in which weapons, spells, features and conditions are written. Nothing here runs a rule."""
