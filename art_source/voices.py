"""Speaks the game's dialogue with Piper, into scenes/audio/voices.

    uv run --with piper-tts --with huggingface_hub python -m art_source.voices [--insert] [FILE...]

Piper is no dependency of the project, and its output differs on each run. So only missing files are
made, and this module has no `main` for `python -m art_source` to run.
"""

import argparse
import importlib
import json
import os
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from art_source import sounds as s
from art_source.effects.parts import in_a_hall
from art_source.pixels import REPO
from art_source.sounds import Samples
from framework.scene.writer import dumps

Nodes = dict[str, dict[str, Any]]

FOLDER = REPO / "scenes/audio/voices"
_LOUDNESS, _PEAK = -16.5, 0.75


class Actor(NamedTuple):
    model: str
    pitch: float  # which moves the throat's resonances too, so it sets the speaker's size
    slowness: float
    tremor: float = 0.0  # of the pitch
    grit: float = 0.0
    hall: float = 0.0  # seconds of reverberation, which comes with a growl


CAST = {
    "elder": Actor("ljspeech", pitch=0.9, slowness=1.08, tremor=0.014),
    "smith": Actor("john", pitch=0.88, slowness=0.98, grit=1.5),
    "child": Actor("ljspeech", pitch=1.28, slowness=0.92),
    "keeper": Actor("john", pitch=1.12, slowness=0.95),
    "undertow": Actor("john", pitch=0.64, slowness=1.25, tremor=0.02, grit=2.5, hall=1.3),
}


def graphs(data: Any) -> Iterator[Nodes]:
    """The nodes of each dialogue in a file, whether it is a resource or lies inline."""
    if isinstance(data, dict):
        nodes = data.get("nodes")
        if isinstance(nodes, dict) and any("line" in node for node in nodes.values()):
            yield nodes
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from graphs(each)


def is_spoken(node: dict[str, Any]) -> bool:
    line = node.get("line", "")
    return node.get("speaker") in CAST and "{" not in line and any(map(str.isalnum, line))


def file_name(node: dict[str, Any]) -> str:
    """It changes with the text, so that a line that is reworded is spoken again."""
    words = re.findall("[a-z]+", node["line"].lower().replace("'", ""))[:3]
    mark = f"{zlib.crc32(node['line'].encode()) % 0x10000:04x}"
    return "_".join([node["speaker"], *words, mark]) + ".ogg"


def insert_voices(nodes: Nodes, folder: str) -> None:
    """Put a voice node before each spoken line, or bring the one that it has up to date."""
    own = {
        node.get("next"): node
        for node in nodes.values()
        if node.get("voice", {}).get("stream", "").startswith(folder)
    }
    others = {node.get("next") for node in nodes.values() if "voice" in node} - own.keys()
    ordered: Nodes = {}
    for name, node in nodes.items():
        if is_spoken(node) and name not in others:
            if name not in own:
                lead = f"{name}_voice"
                while lead in nodes:
                    lead += "_"
                _redirect(nodes, name, lead)
                own[name] = ordered[lead] = {"voice": {}, "next": name}
                if "tag" in node:
                    own[name]["tag"] = node.pop("tag")
            stream = f"{folder}/{file_name(node)}"
            own[name]["voice"] |= {
                "stream": stream,
                "bus": "Voice",
                "priority": 50,
                "positional": False,
            }
        ordered[name] = node
    nodes.clear()
    nodes.update(ordered)


def _redirect(nodes: Nodes, old: str, new: str) -> None:
    for node in nodes.values():
        for way in (node, *node.get("choice", ())):
            way.update({key: new for key in ("next", "otherwise") if way.get(key) == old})


@cache
def _model(name: str) -> Any:
    download = importlib.import_module("huggingface_hub").hf_hub_download
    file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    paths = [download("rhasspy/piper-voices", each) for each in (file, f"{file}.json")]
    return importlib.import_module("piper").PiperVoice.load(*paths)


def _replayed(sound: Samples, speed: float, tremor: float) -> Samples:
    fine = np.fft.irfft(np.fft.rfft(s.filtered(sound, 60, 9000 / max(speed, 1))), 4 * len(sound))
    speeds = speed * (1 + tremor * s.tone(6, len(sound) / speed / s.RATE))
    return np.interp(4 * np.cumsum(speeds), np.arange(len(fine)), fine)


def speak(text: str, actor: Actor) -> Samples:
    pace = importlib.import_module("piper").SynthesisConfig(
        length_scale=actor.slowness * actor.pitch
    )
    sentences = _model(actor.model).synthesize(" ".join(text.split()), pace)
    pause = np.zeros(s.frames(0.2))
    sound = s.join(*(s.join(each.audio_float_array, pause) for each in sentences))
    sound = s.normalised(_replayed(sound, actor.pitch, actor.tremor), 1)
    if actor.grit:
        sound = s.filtered(np.tanh(sound * actor.grit), 50, 7000)
    if actor.hall:
        growl = sound * s.tone(38, len(sound) / s.RATE)
        sound = in_a_hall(s.mix(sound, growl * 0.6), actor.hall)
    heard = np.flatnonzero(np.abs(sound) > 0.01)
    sound = s.shaped(sound[heard[0] : heard[-1] + s.frames(0.05)])
    level = np.sqrt(np.mean(sound[np.abs(sound) > 0.01] ** 2))
    return s.limited(sound * 10 ** (_LOUDNESS / 20) / level, _PEAK)


def voice_file(path: Path, insert: bool) -> set[Path]:
    """Make the voices that a scene file lacks, and return all that it names."""
    data, named = json.loads(path.read_bytes()), set()
    before = dumps(data)
    if insert:
        for nodes in graphs(data):
            insert_voices(nodes, Path(os.path.relpath(FOLDER, path.parent)).as_posix())
    after = dumps(data)
    for nodes in graphs(data):
        for node in nodes.values():
            line = nodes.get(node.get("next", ""), {})
            if stream := node.get("voice", {}).get("stream"):
                named.add(file := (path.parent / stream).resolve())
                if file.parent == FOLDER and is_spoken(line) and not file.exists():
                    s.save(file, speak(line["line"], CAST[line["speaker"]]))
                    print(f"made {file.name}")
            elif "speaker" in node and node["speaker"] not in CAST:
                print(f'{path}: "{node["speaker"]}" has no voice; there are {", ".join(CAST)}')
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return named


def run() -> None:
    parser = argparse.ArgumentParser(description="Make the voices that the dialogues lack.")
    parser.add_argument("files", nargs="*", type=Path, help="by default, every scene file")
    parser.add_argument("--insert", action="store_true", help="give spoken lines voice nodes first")
    given = parser.parse_args()
    files = given.files or sorted(REPO.glob("scenes/**/*.json"))
    named = {each for file in files for each in voice_file(file, given.insert)}
    for unused in () if given.files else sorted(set(FOLDER.glob("*.ogg")) - named):
        unused.unlink()
        print(f"removed {unused.name}, which no dialogue names")


if __name__ == "__main__":
    run()
