"""Particles, lights, shaders and what covers the screen."""
