"""Rules for quick and full combat."""
