"""Milliseconds of CPU for sound, at several sizes, without a device.

python benchmarks/sound.py
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from framework import AudioEventTable, AudioServer, AudioStream, AudioStreamPlayer2D, SceneTree
from framework.audio.reader import Reader

RATE = 44_100


def report(name: str, action: Callable[[], object], times: int = 200) -> None:
    began = time.process_time()
    for _ in range(times):
        action()
    print(f"{name:44} {(time.process_time() - began) / times * 1000:8.3f}")


def make(path: Path, seconds: int) -> AudioStream:
    with soundfile.SoundFile(path, "w", RATE, 2) as file:
        for second in range(seconds):
            file.write(np.random.default_rng(second).normal(0, 0.1, (RATE, 2)))
    return AudioStream.from_file(path)


def loops(stream: AudioStream, count: int) -> None:
    tree = SceneTree()
    for index in range(count):
        tree.root.add_child(
            AudioStreamPlayer2D(stream=stream, x=index * 40, loop=True, autoplay=True)
        )
    report(f"a tick of {count:,} placed loops", tree.step)


def events(name: str, count: int) -> None:
    tree = SceneTree()
    audio = AudioServer.of(tree)
    audio.events = AudioEventTable.coerce("raytree:sounds.json")

    def tick() -> None:
        for index in range(count):
            audio.play_event(name, (index, 0), materials=("", "stone"))
        tree.step()

    report(f"a tick that raises {count:,} of {name}", tick, 50)


def music(stream: AudioStream) -> None:
    reader = Reader(stream, 0, (0, stream.get_length()))
    report(f"checking {stream.path.name}", lambda: AudioStream.from_file(stream.path), 10)
    report(f"streaming a second of {stream.path.name}", lambda: reader.read(RATE), 60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        blip = make(Path(folder, "blip.wav"), 1)
        for size in (1, 32, 1000):
            loops(blip, size)
        for size in (10, 1000):
            events("hit", size)
            events("footstep", size)  # which goes by materials
        for kind in ("wav", "ogg", "mp3", "flac"):
            music(make(Path(folder, f"30s.{kind}"), 30))
