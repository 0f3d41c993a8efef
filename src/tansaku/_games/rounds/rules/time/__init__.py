"""Rules for the clock, rounds and turns."""
