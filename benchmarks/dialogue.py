"""Milliseconds of CPU for dialogue, at two sizes: `python benchmarks/dialogue.py`."""

import time
from typing import Any

from framework import Dialogue, DialoguePlayer, SceneTree

TICKS = 120


def chain(count: int) -> dict[str, Any]:
    """lines in a row"""
    names = [*(f"n{number}" for number in range(count)), "end"]
    text = "Press {jump}, and read on until the page has to turn."
    return {names[at]: {"line": text, "next": names[at + 1]} for at in range(count)}


def speech(count: int) -> dict[str, Any]:
    """words in one line"""
    return {"a": {"line": "word " * count, "next": "end"}}


def menu(count: int) -> dict[str, Any]:
    """options in one choice"""
    return {"a": {"choice": [{"text": f"Option {at}", "next": "end"} for at in range(count)]}}


def report(name: str, nodes: dict[str, Any]) -> None:
    tree = SceneTree()
    began = time.process_time()
    tree.root.add_child(DialoguePlayer(dialogue=Dialogue(nodes=nodes), autoplay=True))
    tree.step()
    opened = time.process_time()
    tree.step(TICKS)
    tick = (time.process_time() - opened) / TICKS
    print(f"{name:28} {(opened - began) * 1000:7.2f} to check and open {tick * 1000:7.3f} a tick")
    tree.close()


if __name__ == "__main__":
    report("a first line", chain(1))
    for build, usual in ((chain, 200), (speech, 200), (menu, 10)):
        for size in (usual, 10 * usual):
            report(f"{size:,} {build.__doc__}", build(size))
