"""Scripts of the shipped game."""
