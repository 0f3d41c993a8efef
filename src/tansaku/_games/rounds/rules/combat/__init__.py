"""Rules for attacks, capture and health."""
