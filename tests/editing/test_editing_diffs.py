"""The diffs of dry runs."""

import random
import re

from framework.scene.editing.diffing import unified_diff


def patched(old, diff):
    lines, position = [], 0
    for line in diff[2:]:
        if header := re.fullmatch(r"@@ -(\d+),(\d+) \+(\d+),(\d+) @@\n", line):
            start, count, new_start, new_count = map(int, header.groups())
            lines += old[position : (position := start - bool(count))]
            assert len(lines) == new_start - bool(new_count)
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        if line[0] != "-":
            lines.append(line[1:])
    return lines + old[position:]


def test_a_diff_turns_the_old_lines_into_the_new():
    chance = random.Random(1)
    for _ in range(300):
        kinds = chance.choice([3, 50, 10**6])
        old = [f"{chance.randrange(kinds)}\n" for _ in range(chance.choice([0, 1, 30, 300]))]
        new = list(old)
        for _ in range(chance.randrange(12)):
            at = chance.randrange(len(new) + 1)
            new[at : at + chance.randrange(4)] = chance.choices(
                [*old, "x\n"], k=chance.randrange(4)
            )
        assert patched(old, list(unified_diff(old, new, "a", "b"))) == new


def test_many_scattered_changes_give_just_those_lines():
    old = [f"node {number}\n" for number in range(40_000)]
    new = [line if number % 4 else line.upper() for number, line in enumerate(old)]
    signs = [line[0] for line in unified_diff(old, new, "a", "b")][2:]
    assert (signs.count("-"), signs.count("+")) == (10_000, 10_000)
