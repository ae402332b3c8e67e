"""Scene files and projects: reading, checking and instancing."""
