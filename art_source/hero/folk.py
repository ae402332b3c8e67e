"""Three townsfolk, on the hero's rig."""

from __future__ import annotations

from dataclasses import replace

from art_source.hero.poses import Animation
from art_source.hero.rig import Figure, Pose

TOWNSFOLK = {
    "elder": Figure(
        face=".B77E88E88 .B7EFFFFFF .BB7FFFFFF ..B7788888",
        hat="BC......... .BCCC...... .BBCCDDC... .BBCCCCDDC. BBBCCCCCCCC",
        hat_at=(-6, -5),
        beard="..88888. .7888887 ..78887. ...787.. ....7...",
        coat=".BCCCCC. BBCCCCC. BBCCCCC. BbbbybbB BBCCDCCB BBCCDCCB AyyyyyyA",
        sleeves="BD",
        shadow="A",
        trousers="AA",
        legs=3,
        tool=".dc. c..c cLMc cKLc .cb. " + ".c.. .b.. " * 7,
    ),
    "smith": Figure(
        face=".aacdddddd .acddddddd ..addddddd ..aacddddc",
        hat="...cddeed.. ..cdddeedd. rrrroooorrr r..........",
        hat_at=(-6, -3),
        beard=".abbbbbb .abbbbba ..aabba.",
        coat=".67v777v7. 667vwwwwv7 667vwwwwv7 .66vwwwwv. .aaaayyaa. .4vvwwwwv. ..uvwwwwv.",
        sleeves="cd",
        shadow="u",
        trousers="34",
        skin="cd",
        tool=".... .b.. .b.. .c.. .b.. 6778 5666 4555",
    ),
    "child": Figure(
        face=".roooFFoFo .roEFFFFFF ..rEFFFFFF ...EEFFFFE",
        hat="oo......... ooh.ooyyo.. rhhoooooyo. r.roooooooo",
        hat_at=(-6, -4),
        coat=".h888h. ghhhhi. ghhhhhi fgggggg",
        sleeves="gi",
        shadow="f",
        trousers="EF",
    ),
}


def chatter(figure: Figure) -> dict[str, Animation]:
    """Breathing and blinking; and talking with the mouth, the head and a hand."""
    tall = len(figure.coat.split()) + figure.legs
    still = Pose(near=(-3, 4 - tall), far=(7, 3 - tall) if figure.tool else (4, 4 - tall))
    out = replace(still, body=(0, 1))
    idle = [still, out, still, replace(still, eyes="shut"), still, out]
    open_hand, raised = (1, 4 - tall), (2, 3 - tall)
    talk = [
        replace(still, mouth=True, near=open_hand),
        replace(still, near=raised),
        replace(still, mouth=True, near=raised, eyes="up"),
        replace(out, near=open_hand),
        replace(out, mouth=True, eyes="shut"),
        still,
    ]
    return {
        "idle": Animation(idle, 8, (6, 5, 3, 1, 2, 5), loop=True),
        "talk": Animation(talk, 9, loop=True),
    }
