"""The art around the game's levels: its letters, menus, title, hub and water gates."""

from art_source.shell import bubble, font, frames, logo, vista, water_gate, yard


def main() -> None:
    for part in (bubble, frames, font, logo, vista, water_gate, yard):
        part.main()
