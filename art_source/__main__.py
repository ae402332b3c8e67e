from pathlib import Path

from art_source import pictures

for name, picture in pictures.draw_all().items():
    picture.image.save(Path(__file__).parents[1] / "scenes" / "art" / f"{name}.png", optimize=True)
