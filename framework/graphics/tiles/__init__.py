"""Tile layers and tile sets. `rendering.tile_chunks` draws them."""
