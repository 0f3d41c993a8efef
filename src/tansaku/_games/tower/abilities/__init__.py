"""Skills, statuses and items, and what using them does."""
