"""Rules for the town, experience and guilds."""
