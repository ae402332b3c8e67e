"""The sounds of examples/sound."""

from art_source import sounds as s
from art_source.pixels import REPO
from art_source.sounds import Samples

BEAT = 0.25  # seconds


def step(low: float, high: float, seed: int) -> Samples:
    return s.normalised(s.shaped(s.noise(0.09, low, high, seed), decay=35), 0.5)


def tune(lead: str, bass: str, instrument: s.Instrument) -> Samples:
    top = s.echoed(s.melody(lead, BEAT, instrument), 3 * BEAT) * 0.5
    return s.mix(top, s.melody(bass, 4 * BEAT, s.voice(s.triangle, 1.2)) * 0.6)


def make_all() -> dict[str, Samples]:
    pluck = s.voice(s.triangle, 6)
    intro = s.melody("G3 C4 E4 G4", BEAT, pluck) * 0.5
    meadow = "E5 - G5 E5 D5 - C5 . A4 - C5 E5 D5 - - . F5 - E5 D5 C5 - A4 . G4 B4 D5 F5 E5 - D5 ."
    cave = "A4 - - . E5 - - . C5 - B4 - . . . . F4 - - . C5 - - . B4 - G#4 - . . . ."
    return {
        "meadow.ogg": s.normalised(s.join(intro, tune(meadow, "C3 C3 A2 G2 F2 F2 G2 G2", pluck))),
        "cave.ogg": s.normalised(tune(cave, "A2 - A2 - F2 - E2 -", s.bell)),
        "water.ogg": s.noise(2, 300, 2500) * 0.6,
        "jump.wav": s.shaped(s.tone(260, 0.14, s.square, slide_to=620), decay=12) * 0.35,
        "chime.wav": s.normalised(s.bell(s.hertz("E5"), 0.6)),
        "grass1.wav": step(1500, 5000, 1),
        "grass2.wav": step(1200, 4000, 2),
        "stone.wav": step(300, 1400, 3),
        "wood.wav": s.mix(step(150, 600, 4), s.shaped(s.tone(190, 0.09), decay=40) * 0.4),
    }


def main() -> None:
    for name, sound in make_all().items():
        s.save(REPO / "examples/sound/sounds" / name, sound)
