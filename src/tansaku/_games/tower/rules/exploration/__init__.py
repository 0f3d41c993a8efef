"""Rules for floors, areas, charts and the intrusion value."""
