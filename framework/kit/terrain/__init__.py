"""Nine-tile platforms and waterfalls, which build themselves from a size."""
