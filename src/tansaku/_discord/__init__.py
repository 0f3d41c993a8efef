"""Discord as a front end: a webhook's announcements, and with discord.py a bot. Only `bot` imports that."""
