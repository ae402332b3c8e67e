"""The hero's sheets, and the library file that names their animations."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from art_source.hero.attacks import attacks
from art_source.hero.folk import TOWNSFOLK, chatter
from art_source.hero.portraits import portraits
from art_source.hero.poses import Animation, movements
from art_source.hero.rig import LAYERS, SIZE, Figure, Pose, render
from art_source.pixels import REPO, Picture, save_all
from framework.scene.writer import dumps

KEEPER = Figure(
    face="...bbccb.. ..bbbbbbb. .abbEEEEEE .abEFFFFFF ..bEFFFFFF ...EEFFFFE",
    hat="....yllly.... ...yyyllyy... ...oyyyyyy... .yyyyyyyllly. oyooooooooo.. o............",
    hat_at=(-6, -4),
    coat=".oyyyyy. .oyyyyy. oyyyyly. oyyyyly. oyyyyyy. ooooyoo.",
    sleeves="oy",
    trousers="56",
    shadow="c",
    scarf=8,
)
_VOICES = {
    "keeper": ("#f5b04a", 1.1),
    "elder": ("#a5dcf2", 0.85),
    "smith": ("#e8927c", 0.65),
    "child": ("#b2cf72", 1.5),
}
_COLUMNS = 12


def animations() -> dict[str, Animation]:
    return movements() | attacks()


def _sheets(figure: Figure, moves: Mapping[str, Animation]) -> dict[str, Picture]:
    frames = [render(figure, pose) for pose in _poses(moves)]
    columns = min(_COLUMNS, len(frames))
    return {name: Picture.sheet([frame[name] for frame in frames], columns) for name in LAYERS}


def _poses(moves: Mapping[str, Animation]) -> list[Pose]:
    return list(dict.fromkeys(pose for move in moves.values() for pose in move.poses))


def _sprite_frames(name: str, moves: Mapping[str, Animation]) -> dict[str, Any]:
    poses = _poses(moves)
    listed: dict[str, dict[str, Any]] = {}
    for title, move in moves.items():
        listed[title] = {"frames": list(map(poses.index, move.poses)), "speed": move.speed}
        if move.durations:
            listed[title]["durations"] = list(move.durations)
        if not move.loop:
            listed[title]["loop"] = False
    sheet = {"texture": f"art/hero/{name}.png", "frame_size": [SIZE, SIZE], "animations": listed}
    return {"type": "SpriteFrames", "properties": sheet}


def draw_all() -> dict[str, Picture]:
    folk = {name: _sheets(each, chatter(each))["body"] for name, each in TOWNSFOLK.items()}
    faces = {f"{name}_portrait": picture for name, picture in portraits().items()}
    return _sheets(KEEPER, animations()) | folk | faces


def library_file() -> str:
    resources = {name: _sprite_frames(name, animations()) for name in LAYERS}
    resources |= {name: _sprite_frames(name, chatter(each)) for name, each in TOWNSFOLK.items()}
    for name, (color, pitch) in _VOICES.items():
        portrait = f"art/hero/{name}_portrait.png"
        speaker = {"name": name.title(), "portrait": portrait, "color": color, "pitch": pitch}
        resources[f"{name}_speaker"] = {"type": "DialogueSpeaker", "properties": speaker}
    return dumps({"format": 1, "resources": resources})


def main() -> None:
    save_all("framework/library/art/hero", draw_all())
    (REPO / "framework/library/hero_art.json").write_text(library_file(), encoding="utf-8")
