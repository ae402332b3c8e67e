"""Gameplay nodes that any game can use."""
