"""Any sequence of editing commands leaves a sound project, in the canonical layout."""

import json
import random
from pathlib import Path

import pytest

from framework.scene.editing.outline import Spot
from framework.scene.loading import current_project
from tests.editing.workshop import run, snapshot
from tests.scene.support import THING, check, command

NAMES = ["A", "B", "Gate", "Plate", "Rope", "Żółw", "two words", "root", "note", "Hud"]
FOLDERS = ["", "parts/", "a/b/", "é x/"]


def random_command(chance):
    pick, project = chance.choice, current_project()
    entries = [entry for document in project.scan() for entry in document.entries.values()]
    scenes = [entry for entry in entries if entry.kind != "resource"]
    entry, other = pick(scenes), project.reference_to(pick(scenes))
    ref = project.reference_to(entry)
    spots = list(Spot.root_of(project, entry).branch())
    one, two, name = pick(spots), pick(spots), pick(NAMES)
    file = f"{pick(FOLDERS)}{pick('pqr')}.json"
    moved = pick([p for p in sorted(Path().rglob("*.*")) if p.name != "project.json"])
    kind = pick(["Door", "Lever", "Node2D", THING, other, other])
    return pick(
        [
            ["add", ref, kind, "--parent", one.path, *pick([[], ["--name", name]])],
            ["add", f"{file}#{name}", kind],
            ["set", ref, one.path, pick(["position=1,2", "visible=false", f"spawns={other}"])],
            ["set", ref, one.path, f"{pick(['friend', 'activators'])}={one.path_to(two)}"],
            ["set", ref, one.path, "--unset", pick(["position", "count", "activators"])],
            ["connect", ref, one.path, two.path],
            ["connect", ref, one.path, two.path, "--signal", "tree_exited", "--method", "hide"],
            ["remove", ref, one.path, *pick([[], ["--force"]])],
            ["rename", ref, one.path, name],
            ["rename", ref, one.path, f"N{chance.randrange(999)}"],
            ["mv", moved, f"{pick(FOLDERS)}m{chance.randrange(99)}{moved.suffix}"],
            ["mv", project.reference_to(pick(entries)), pick([name, file, f"{file}#{name}"])],
            ["ninetile", ref, "--name", name, "--size", "40x24", "--parent", one.path],
            ["waterfall", ref, "--name", "Fall", "--kind", pick(["water", "lava", "frozen"])],
        ]
    )


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_of_commands(castle, seed):
    chance, done = random.Random(seed), 0
    for _ in range(40):
        words, before = random_command(chance), snapshot()
        result = command(*words)
        assert "Traceback" not in result.stderr, (words, result.stderr)
        if result.exit_code:
            assert snapshot() == before, words
        else:
            done += 1
            assert check() == [], words
    assert done > 12
    run("fmt --check")


def spoil(chance, path):
    """Replace one value in a file with something of another shape."""
    data = json.loads(path.read_text())
    slots, holders = [], [data]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            slots.append((holder, key))
            holders += [holder[key]] if isinstance(holder[key], dict | list) else []
    holder, key = chance.choice(slots)
    holder[key] = chance.choice([None, 3, "", "x", "#x", "..", [], [3], ["x"], {}, {"x": 3}, True])
    path.write_text(json.dumps(data))


@pytest.mark.parametrize("seed", range(3))
def test_commands_on_broken_files_show_no_traceback(castle, seed):
    chance, sound = random.Random(seed), {path: data for path, data in snapshot().items() if data}
    for _ in range(30):
        words = random_command(chance)
        for _ in range(3):
            spoil(chance, chance.choice([path for path in sound if path.suffix == ".json"]))
        assert "Traceback" not in (said := command(*words).stderr), (words, said)
        for path in filter(Path.is_file, snapshot().keys() - sound.keys()):
            path.unlink()
        for path, data in sound.items():
            path.write_bytes(data)
