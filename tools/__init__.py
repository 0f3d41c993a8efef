"""Scripts that maintain the project. They are not installed with it."""
