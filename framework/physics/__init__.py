"""Bodies, areas and queries."""
