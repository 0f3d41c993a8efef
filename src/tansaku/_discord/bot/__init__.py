"""The bot. Import it only where discord.py, which is an extra, is installed."""
