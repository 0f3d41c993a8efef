"""Working a character out from its classes, race, choices and scores (R27, R31). Nothing here has state."""
