"""What `check` says of chunks, how they are picked, and the built-in ones."""

from collections import Counter
from itertools import pairwise

import pytest

from benchmarks.endless import cross_pair
from framework import (
    ChunkPicker,
    ChunkSet,
    EndlessAssembler,
    Progression,
    RaytreeError,
    load_scene,
)
from framework.scene.checking import check_paths
from tests.endless.conftest import FLAT, scene_of

HIGH = ["...."] * 2 + ["####"] * 3
UP = ["...."] * 2 + [".../", "../#", "####"]
DOWN = ["...."] * 2 + ["#...", "##..", "####"]
SLAB = {"type": "StaticBody2D", "properties": {"position": [0, 72], "shape": {"rect": [200, 16]}}}


def problems(project):
    return [str(each) for each in check_paths([project.root]).problems]


@pytest.fixture
def library():
    return ChunkSet.coerce("raytree:chunks.json#chunks")


@pytest.mark.parametrize(
    ("chunks", "entries", "expected"),
    [
        ({"a": FLAT}, {"a": {"successors": []}}, 'chunks["a"] has no successor'),
        ({"a": UP}, {}, "no chunk begins as it ends, with a floor at y = 32"),
        ({"a": FLAT, "b": HIGH}, {}, 'chunks["b"] is unreachable'),
        ({"a": FLAT, "b": FLAT}, {"a": {"successors": ["a"]}}, 'chunks["b"] is unreachable'),
        ({"flat": FLAT}, {"flat": {"successors": ["flat", "falt"]}}, 'did you mean "flat"'),
        (
            {"a": FLAT, "b": HIGH},
            {"a": {"successors": ["b"]}},
            'meet "b": it ends with a floor at y = 64, and that begins with a floor at y = 32',
        ),
        ({"a": ["....", "###."]}, {}, "nothing to stand on at its right edge"),
        ({"a": FLAT}, {"a": {"width": 400}}, "nothing to stand on at its right edge"),
        ({"a": FLAT}, {"a": {"width": 2}}, "is 2 pixels wide"),
        ({"a": {"type": "Node2D"}}, {}, "nothing solid"),
        ({"a": {"type": "Node"}}, {}, "needs a Node2D"),
        ({"a": FLAT}, {"a": {"difficulty": "brutal"}}, "insane"),
        ({"a": FLAT}, {"a": {"weight": 0}}, "weight"),
        ({"a": ["#?#"]}, {}, "which the tile set lacks"),
    ],
)
def test_check_finds_the_one_thing_that_is_wrong(project, write_run, chunks, entries, expected):
    write_run(chunks, entries)
    [found] = problems(project)
    assert expected in found
    assert "level.json:" in found


def test_edges_come_from_slopes_bodies_and_ledges(project, write_run):
    roofed = ["####", "....", "----", "....", "####"]
    chunks = {"a": FLAT, "up": UP, "high": HIGH, "down": DOWN, "slab": SLAB, "roofed": roofed}
    write_run(chunks, {"slab": {"successors": ["roofed"]}, "roofed": {"successors": ["a"]}})
    assert problems(project) == []
    chunk_set = ChunkSet.coerce("level.json#set")
    assert chunk_set.get_successors("up") == ["high", "down"]
    assert chunk_set.get_successors("down") == ["a", "up", "slab"]


def test_a_wall_at_an_edge_does_not_meet(project, write_run):
    wall = {"type": "StaticBody2D", "properties": {"position": [4, 48], "shape": {"rect": [8, 32]}}}
    write_run({"a": FLAT, "b": scene_of(FLAT, wall)}, {"a": {"successors": ["b"]}})
    assert 'does not meet "b"' in problems(project)[0]


def test_the_opening_is_checked(project, write_run):
    write_run({"flat": FLAT}, opening=["flat", "flta"])
    assert 'opening[1] is "flta", which is no chunk; did you mean "flat"' in problems(project)[0]
    write_run({"a": FLAT, "up": UP, "down": DOWN}, opening=["up", "a"])
    assert 'opening[0] "up" does not meet "a"' in problems(project)[0]


def test_a_set_that_a_script_made_is_checked_too(tree):
    with pytest.raises(RaytreeError, match="chunks is empty"):
        tree.root.add_child(EndlessAssembler(chunks=ChunkSet()))


def test_picks_are_allowed_repeatable_and_show_every_chunk(library):
    def picks(seed):
        picker = ChunkPicker(library, seed)
        return [picker.pick() for _ in range(1500)]

    names = picks(3)
    assert names == picks(3) != picks(4)
    assert set(names) == set(library.chunks)
    assert names[0] == "gatehouse"
    assert all(after in library.get_successors(name) for name, after in pairwise(names))


def test_the_chosen_weight_resets_and_the_others_rise(library):
    picker = ChunkPicker(library)
    for _ in range(20):
        before, chosen = picker.get_weights(), picker.pick()
        after = picker.get_weights()
        assert after.pop(chosen) == library.chunks[chosen].weight
        assert all(weight > before[name] for name, weight in after.items())


def test_progression_moves_weight_in_steps_up_to_its_cap(library):
    progression = Progression(weight_minutes=2, weight_step=0.2, most_weight=0.5)
    chunks = library.chunks
    start = progression.get_base_weights(chunks, 119)
    assert start == {name: chunk.weight for name, chunk in chunks.items()}
    for seconds, left in [(120, 0.8), (240, 0.6), (360, 0.5), (36_000, 0.5)]:
        now = progression.get_base_weights(chunks, seconds)
        assert sum(now.values()) == pytest.approx(sum(start.values()))
        for name, chunk in chunks.items():
            assert now[name] > start[name] or now[name] == pytest.approx(start[name] * left)
            assert (now[name] > start[name]) == chunk.is_hard


def test_a_long_run_is_mostly_hard_and_a_new_one_mostly_not(library):
    def hard_share(seconds):
        picker = ChunkPicker(library, 1, Progression())
        return sum(library.chunks[picker.pick(seconds)].is_hard for _ in range(400)) / 400

    assert hard_share(0) < 0.25
    assert hard_share(600) > 0.45


def test_the_library_has_every_difficulty_and_suits_every_theme(library):
    counts = Counter(chunk.difficulty for chunk in library.chunks.values())
    assert len(library.chunks) >= 24
    assert len(counts) == 4
    assert min(counts.values()) >= 4
    for theme in ("cistern", "spire"):
        assert not list(EndlessAssembler(legend=f"raytree:chunks/legends.json#{theme}").problems())


@pytest.mark.parametrize("pair", ["meadow stairs", "dash_lesson cellar", "stairs double_swing"])
def test_pairs_can_be_crossed(library, pair):
    assert cross_pair(library, *pair.split())


def map_of(project, **properties):
    properties = {"legend": "raytree:chunks/legends.json#ramparts"} | properties
    return project.scenes(map={"type": "ChunkMap", "properties": properties})


def test_a_map_places_its_things(project, tree):
    rows = ["o..~~.", "...~~.", ".^.~~.", "##==##"]
    tree.root.add_child(root := load_scene(map_of(project, rows=rows)).instantiate())
    assert root.get_node("Ground").rows == ["......"] * 3 + ["##..##"]
    assert root.get_node("Things/Copper").position == (8, 8)
    assert root.get_node("Things/Spikes").position == (24, 45)
    [water], bridge = root.find_children("*", "Waterfall"), root.get_node("Things/Bridge")
    assert (water.position, water.size) == ((48, 0), (32, 48))
    assert (bridge.position, bridge.size) == ((32, 48), (32, 8))
    tree.root.add_child(copy := root.duplicate())
    assert len(copy.find_children("*", "Pickup")) == 1


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"rows": ["..", "#Z"]}, 'rows[1] has "Z" as its character 2, which the legend lacks'),
        ({"rows": ["...", "##"]}, "rows[1] has 2 characters, and rows[0] has 3"),
        ({"rows": ["##"], "back": ["Z."]}, 'back[0] has "Z"'),
        ({}, "rows is empty"),
        ({"rows": ["#"], "legend": {"ground": {}, "things": {"ab": {"scenes": []}}}}, "empty"),
    ],
)
def test_a_misprinted_map_is_reported(project, properties, expected):
    map_of(project, **properties)
    [found] = problems(project)
    assert expected in found
