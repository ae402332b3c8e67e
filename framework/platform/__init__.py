"""The window, the GPU and raw input: the only code that imports raylib."""
