"""The renderer. Nothing here is public. A frame passes through these modules in turn:

stage        notes what changes in the tree, and gives each `Node2D` a row in `table`
poses        works out the rows' global transforms
styles       works out their tints, visibility and depth, and collects their quads
culling      picks the rows that are near the view
sorting      puts those in painter's order
draw_list    cuts that order into batches of quads, and nodes that paint themselves
renderer     sends it to the GPU, after `light_maps` and with `tile_chunks` for tile layers
easel        applies the material, light and clip of each step; a `_paint_` draws with it

`atlas` packs textures into pages, and `gpu_images` sends them.
"""
