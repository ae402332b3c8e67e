"""Draws the game's pictures. `python -m art_source` writes them to scenes/art."""
