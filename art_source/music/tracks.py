"""The eight tracks: their keys and speeds, and who plays what in each section."""

from art_source.music import tunes as t
from art_source.music.score import (
    COUNTER,
    DORIAN,
    MAJOR,
    MINOR,
    MIXOLYDIAN,
    PHRYGIAN,
    TUNE,
    Part,
    Section,
    Strain,
    Track,
)


def lead(instrument: str, octave: int = 0, db: float = 0) -> Part:
    return Part(instrument, TUNE, octave, db, 0.1)


def counter(instrument: str, octave: int = -1) -> Part:
    return Part(instrument, COUNTER, octave, -6, -0.45)


def pad(instrument: str, figure: str = "c", octave: int = 0) -> Part:
    return Part(instrument, figure, octave, -9, -0.15)


def ripple(instrument: str, figure: str, octave: int = -1) -> Part:
    return Part(instrument, figure, octave, -7, 0.5)


def bass(figure: str, instrument: str = "bass") -> Part:
    return Part(instrument, figure, -2, -2)


def _anthem(keynote: str, scale: tuple[int, ...], bar: float, a: Strain, b: Strain) -> Track:
    """The title, and the ending that turns it to the major."""
    harp, low = ripple("harp", "1 3 4 5 6 5 4 3"), bass("1 - - - - - 3 -")
    march = {
        "drum": "x.......x.....o.|x.......x.o.x.xx",
        "snare": "....o..o....o...|....o..o..ooxoxx",
    }
    sections = [
        Section(a, [lead("flute", 1), harp, pad("strings"), low], {"drum": "o.......|o.....oo"}),
        Section(
            a,
            [lead("horn"), lead("bells", 1, -9), counter("cello"), harp, pad("strings"), low],
            {"drum": "x...o...|x...o.xx", "shaker": "..o...ox"},
        ),
        Section(
            b,
            [
                lead("horn"),
                lead("flute", 1, -5),
                counter("cello"),
                harp,
                pad("choir"),
                bass("1 - - 1 3 - 4 3"),
            ],
            march,
        ),
    ]
    return Track(keynote, scale, bar, 2.2, sections, drums_db=-4)


def _hub() -> Track:
    waltz = [bass("1 - - - 3 ."), ripple("lute", ". . c . c .", 0)]
    brush = {"shaker": "..x.xo", "block": "o.....|o...oo"}
    sections = [
        Section(t.HUB_A, [lead("reed"), *waltz], {"shaker": "..o.o."}),
        Section(t.HUB_A, [lead("flute", 1), counter("cello"), *waltz], brush),
        Section(t.HUB_B, [lead("reed"), counter("cello"), pad("strings"), *waltz], brush),
        Section(
            t.HUB_A,
            [lead("marimba", 1), counter("reed"), ripple("harp", "1 3 4 5 4 3"), waltz[0]],
            brush,
        ),
    ]
    return Track("F4", MAJOR, 1.7, 1.1, sections, loudness=-26, drums_db=-3)


def _ramparts() -> Track:
    stride = [bass("1 . 1 3 4 . 3 1"), ripple("lute", ". c . c . c c .", 0)]
    flow = [bass("1 - - 1 3 - 4 3"), ripple("harp", "1 3 4 5 6 5 4 3"), pad("strings")]
    march = {
        "kick": "x.....o.x.......",
        "snare": "....x..o....x.oo|....x..ox.xoxoxx",
        "hat": "x.o.x.o.x.o.x.o.",
    }
    easy = {"kick": "x.....o.", "shaker": "oxoxoxox", "tom": "....o...|....xoxx"}
    sections = [
        Section(t.RAMPARTS_A, [lead("brass"), *stride], march),
        Section(t.RAMPARTS_A, [lead("pulse"), counter("horn"), pad("strings"), *stride], march),
        Section(t.RAMPARTS_B, [lead("flute"), counter("cello"), *flow], easy),
        Section(
            t.RAMPARTS_B, [lead("brass"), lead("bells", 1, -10), counter("horn"), *flow], march
        ),
        Section(t.RAMPARTS_A, [lead("flute", 1), counter("reed"), *stride], easy),
    ]
    return Track("G4", MIXOLYDIAN, 1.82, 1.2, sections)


def _cistern() -> Track:
    deep = [Part("bass", "1 - - - - - 1 -", -2, -3), pad("choir", octave=-1)]
    drops = ripple("marimba", "4 . . 6 . . 5 . . . 7 . 6 . . .")
    drips = {"drip": "...x......o..o..|...x..o...o.xo.o", "drum": "o..o............"}
    works = drips | {"drum": "x..o....o.......", "anvil": "............o...", "shaker": "..o...ox"}
    sections = [
        Section(t.CISTERN_A, [lead("bells"), counter("harp"), drops, *deep], drips),
        Section(
            t.CISTERN_B,
            [lead("reed", -1), counter("bells", 0), ripple("harp", "1 3 5 4 6 5 4 3"), *deep],
            works,
        ),
        Section(t.CISTERN_A, [lead("flute"), counter("cello"), drops, *deep], works),
    ]
    return Track("B4", MINOR, 3.2, 3.4, sections, loudness=-26, drums_db=-3)


def _spire() -> Track:
    wind = [ripple("harp", "1 3 4 5 4 3 4 5 6 7 6 5"), bass("1 - . 1 - 3 4 - . 3 - 1")]
    gallop = {"kick": "x.....x....o", "snare": "...x.....x..|...x..xooxxx", "hat": "x.ox.ox.ox.o"}
    toms = {"drum": "x.....o.....", "tom": "...o.o...o.o|...o.oxooxxx", "shaker": "xooxooxooxoo"}
    sections = [
        Section(t.SPIRE_A, [lead("flute", 1), pad("strings"), *wind], toms),
        Section(t.SPIRE_A, [lead("pulse"), lead("bells", 1, -9), counter("horn"), *wind], gallop),
        Section(t.SPIRE_B, [lead("brass"), counter("cello"), pad("choir"), *wind], gallop),
        Section(t.SPIRE_A, [lead("horn"), counter("bells", 1), pad("strings"), *wind], toms),
    ]
    return Track("E4", DORIAN, 2.2, 2.0, sections)


def _boss() -> Track:
    churn = [bass("1 1 4 1 1 4 1 3", "growl_bass"), pad("organ", "c - . c - . c -")]
    storm = [churn[0], pad("choir"), ripple("chip", "4 3 2 1 4 3 2 1 5 4 3 2 6 5 4 3", 0)]
    pound = {
        "kick": "x..x..x.x..x..x.",
        "snare": "....x.......x...|....x...xoxoxxxx",
        "hat": "xoxoxoxo",
        "anvil": "......o.",
    }
    heave = {"drum": "x..x..x.", "tom": ".oo.oo.x|xoxoxxxx", "snare": "....x...", "hat": "o.o.o.o."}
    sections = [
        Section(t.BOSS_A, [lead("brass"), lead("horn", -1, -5), *churn], pound),
        Section(t.BOSS_A, [lead("pulse", 1), counter("brass"), *churn], pound),
        Section(t.BOSS_B, [lead("organ"), counter("horn"), *storm], heave),
        Section(t.BOSS_A, [lead("cello", -1), counter("bells", 1), *churn], heave),
        Section(t.BOSS_B, [lead("brass"), lead("pulse", 1, -6), counter("horn"), *storm], pound),
    ]
    return Track("C4", PHRYGIAN, 1.54, 1.4, sections, loudness=-24)


def _flood() -> Track:
    run = [bass("1 4 1 4 1 4 3 4", "growl_bass"), ripple("chip", "1 2 3 4 5 4 3 2 1 2 3 4 6 5 4 3")]
    glide = [bass("1 - - 1 - - 3 -"), ripple("marimba", "4 3 5 4 6 5 4 3"), pad("strings")]
    drive = {"kick": "x.x.x.x.", "snare": "....x.......x..o|....x...x.xoxxxx", "hat": "oxoxoxox"}
    lull = {"kick": "x..x..o.", "tom": "....x...|..oxoxxx", "shaker": "xoooxoooxoooxooo"}
    sections = [
        Section(t.FLOOD_A, [lead("pulse"), *run], drive),
        Section(t.FLOOD_A, [lead("pulse"), counter("brass"), pad("strings"), *run], drive),
        Section(t.FLOOD_B, [lead("brass"), counter("horn"), pad("strings"), *run], drive),
        Section(t.FLOOD_A, [lead("bells"), counter("cello"), *glide], lull),
        Section(t.FLOOD_B, [lead("flute"), counter("reed"), *glide], lull),
        Section(t.FLOOD_B, [lead("pulse"), lead("brass", -1, -4), counter("horn"), *run], drive),
    ]
    return Track("A4", MINOR, 1.44, 1.0, sections, loudness=-24)


TRACKS = {
    "title": _anthem("D4", MINOR, 2.8, t.TITLE_A, t.TITLE_B),
    "hub": _hub(),
    "ramparts": _ramparts(),
    "cistern": _cistern(),
    "spire": _spire(),
    "boss": _boss(),
    "flood": _flood(),
    "ending": _anthem("D4", MAJOR, 3.0, t.ENDING_A, t.ENDING_B),
}
