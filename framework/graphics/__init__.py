"""What is seen, and the renderer that draws it."""
