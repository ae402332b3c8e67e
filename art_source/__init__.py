"""Makes the art and sound of the library, the examples and the game: `python -m art_source`.

pixels.py has the palette and the canvas, scenery/brushes.py has shapes, and sounds.py is the
synthesiser. Any module with a `main` writes files, and its first line says which.
"""
