"""Cameras, and the volumes, groups and shake that make a tree's view of them."""
