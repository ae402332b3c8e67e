"""Whatever a file holds and however it is laid out, writing it keeps its meaning."""

import json
import random
from pathlib import Path

import pytest

from framework.scene.editing.splice import respelt
from framework.scene.json_file import JsonFile
from framework.scene.writer import dumps

# The writer lays out a value by the keys above it.
KEYS = ["scenes", "resources", "sets", "children", "properties", "overrides", "connections"]
KEYS += ["args", "rows", "tiles", "type", "name", "note", "", "é", 'a": ', "1.0"]
LEAVES = [None, True, False, 0, -7, 2**70, 1.0, -0.0, 0.1, 1e300, 1e-9, "", "1.0", "x" * 120]
LEAVES += ["Żółw 😀", '"\\\n\t', "\u2028\xa0\ufeff", "// , ]", '"rows": ', "{"]


def value(chance, depth):
    size = chance.choice([0, 1, 2, 3, 3, 10 if depth == 1 else 2])
    if not depth or chance.random() < 0.15:
        return chance.choice(LEAVES)
    if chance.random() < 0.35:
        return [value(chance, depth - 1) for _ in range(size)]
    return {key: value(chance, depth - 1) for key in chance.sample(KEYS, size)}


def document(chance):
    return {"format": 1, "scenes": {"a": value(chance, 4)}, chance.choice(KEYS): value(chance, 4)}


def meaning(data):
    """Unlike `==`, this tells true from 1. Whole numbers may lose their point."""
    return json.dumps(json.loads(json.dumps(data), parse_int=float), sort_keys=True)


def change(chance, data):
    holders = [data]
    for each in holders:
        items = each.values() if isinstance(each, dict) else each
        holders += [item for item in items if isinstance(item, dict | list)]
    holder = chance.choice(holders)
    if holder and chance.random() < 0.4:
        del holder[chance.choice(list(holder if isinstance(holder, dict) else range(len(holder))))]
    elif isinstance(holder, dict):
        holder[chance.choice(KEYS)] = value(chance, 2)
    else:
        at = chance.randint(0, len(holder))
        holder[at : at + chance.randint(0, 1)] = [value(chance, 2)]


def test_the_canonical_text_means_the_same_and_is_stable():
    chance = random.Random(1)
    for _ in range(400):
        text = dumps(data := document(chance))
        assert meaning(json.loads(text.encode())) == meaning(data)
        assert dumps(json.loads(text)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_change_is_spliced_into_any_layout(encoding):
    chance = random.Random(encoding)
    for _ in range(150):
        data, newline = document(chance), chance.choice(["\n", "\r\n"])
        layout = {"indent": chance.choice([None, 0, "\t"]), "ensure_ascii": chance.random() < 0.5}
        text = chance.choice([dumps(data), json.dumps(data, **layout, separators=(" ,", " : "))])
        original = (text + "\n" * (text[-1] != "\n")).replace("\n", newline).encode(encoding)
        file = JsonFile(Path("a.json"), lambda _, original=original: original)
        assert not file.findings
        assert respelt(file, original) == original
        for _ in range(chance.randint(1, 3)):
            change(chance, file.data)
        written = respelt(file, original).decode(encoding)
        assert meaning(json.loads(written)) == meaning(file.data)
        assert written.count(newline) == written.count("\n")
        assert text != dumps(data) or written.replace(newline, "\n") == dumps(file.data)
