"""Activators, the listeners that hear them, and the mechanisms that those work."""
