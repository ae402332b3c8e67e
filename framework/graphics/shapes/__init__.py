"""Polygons, lines and curves, and cutting them into triangles."""
