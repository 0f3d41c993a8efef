"""Rules for what lasts: statuses, concentration, their ends, and areas that stay (R26, R28, R29)."""
