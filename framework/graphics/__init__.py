"""What is seen.

Here are the basics: textures, fonts, sprites, canvases, and the quads that most nodes are drawn as.
Each folder has one more subject, and `rendering` draws them all.
"""
