"""Slots, settings, and the nodes that opt in."""

import errno
import json
import os
from pathlib import Path

import pytest

from framework import Color, SaveError, SceneError, Vec2

EXAMPLE = Path(__file__).parents[2] / "examples/saves/main.json"
SCRIPT = """
from enum import Enum
from framework import *

class Mood(Enum):
    CALM = 0
    CROSS = 1

class Item(Resource):
    price: int = 1

class Hero(Node2D):
    mood: Mood = Mood.CALM
    tint: Color = Color.WHITE
    trail: list[Vec2] = []
    bag: list[Item] = []
    counts: dict[str, int] = {}
    home: PackedScene | None = None

class Auto(Node):
    seen: str = ""

    def ready(self):
        tree = self.get_tree()
        self.seen = f"{tree.settings.get('volume', 1.0)} {[s.name for s in tree.saves.slots()]}"
        if tree.saves.exists("auto"):
            tree.saves.load(change_scene=False)

    def handle_input(self, event):
        if event.is_action_pressed("interact"):
            self.get_node("../Hero").x += 1
            self.get_tree().saves.save()
            self.get_tree().settings.set("volume", 0.1)
            self.seen += str(self.get_tree().saves.info("auto").saved_at)
"""
KEPT = ["position", "mood", "tint", "trail", "bag", "counts", "home"]


def node(kind, name, *children, **properties):
    return {"type": kind, "name": name, "properties": properties, "children": children}


def saved(kind, name, key, *keep):
    return node(kind, name, node("SaveState", "Save", id=key, keep=keep))


@pytest.fixture
def start(project, play):
    project.write("parts.py", SCRIPT)
    hero, coin = saved("parts:Hero", "Hero", "hero", *KEPT), saved("Node2D", "Coin", "coin")
    project.scenes(
        resources={"sword": {"type": "parts:Item", "properties": {"price": 9}}},
        hall=node("Node2D", "Hall", hero, coin, node("SaveState", "Save", id="hall")),
        cave=node("Node2D", "Cave", saved("Lever", "Lever", "lever", "active")),
        auto=node("Node2D", "Hall", hero, node("parts:Auto", "Auto")),
    )

    def start(scene="hall", **settings):
        project.settings(**settings)
        return play(f"level.json#{scene}")

    return start


@pytest.fixture
def on_disk(raytree_home):
    return lambda: {p.name: p.read_bytes() for p in raytree_home.rglob("*") if p.is_file()}


def go(game, scene):
    game.tree.change_scene_to_file(f"level.json#{scene}")
    game.step()


def test_typed_properties_come_back_after_a_rename_and_a_move(start, project):
    from framework import load_resource, load_scene

    game = start()
    hero, sword = game.node("Hero"), load_resource("level.json#sword")
    hero.position, hero.mood, hero.tint = (0.1, -7), type(hero.mood).CROSS, Color(0.1, 0.2, 0.3)
    hero.trail, hero.bag, hero.counts = [Vec2(1, 2)], [sword, type(sword)(price=4)], {"note": 3}
    hero.home = load_scene("level.json#cave")
    game.tree.saves.data["score"] = [1, None, "ż"]
    game.tree.saves.save(1)
    level = json.loads((project.root / "level.json").read_text())
    children = level["scenes"]["hall"]["children"]
    children[0] = node("Node2D", "Party", children[0] | {"name": "Ada"})
    project.write("level.json", level)
    game.close()
    game = start("cave")
    game.tree.saves.load(1)
    game.step()
    ada = game.node("Party/Ada")
    assert (ada.position, ada.mood.name, ada.tint) == ((0.1, -7), "CROSS", Color(0.1, 0.2, 0.3))
    assert (ada.trail[0].y, ada.counts, ada.home.reference) == (2, {"note": 3}, "level.json#cave")
    assert ada.bag[0] is load_resource("level.json#sword")
    assert ada.bag[1].price == 4
    assert game.tree.saves.data == {"score": [1, None, "ż"]}


@pytest.mark.parametrize("how", ["free", "queue_free"])
def test_the_freed_stay_gone_and_closed_scenes_are_kept(start, how):
    game = start("cave")
    game.node("Lever").active = True
    go(game, "hall")
    getattr(game.node("Coin"), how)()
    game.node("Hero").reparent(game.node("./Save"))
    game.tree.saves.save("a")
    game = start()
    game.tree.saves.load("a")
    game.step()
    assert [child.name for child in game.node(".").get_children()] == ["Hero", "Save"]
    go(game, "cave")
    assert game.node("Lever").active
    game.tree.saves.new_game("level.json#hall")
    game.step()
    assert game.node("Coin")


def test_a_coin_whose_id_another_level_has_too_is_reported(start, project, capsys):
    project.scenes("copy.json", copy=node("Node", "Copy", saved("Node2D", "Coin", "coin")))
    game = start()
    game.node("Coin").free()
    game.tree.change_scene_to_file("copy.json")
    game.step()
    assert 'id "coin" was freed in level.json#hall' in capsys.readouterr().err


def test_loading_undoes_what_happened_since(start):
    game, loaded = start(), []
    game.tree.saves.loaded.connect(lambda slot: loaded.append((slot, game.node("Hero").x)))
    game.tree.saves.save()
    game.node("Coin").free()
    game.node("Hero").x = 50
    game.tree.saves.load()
    game.step(2)
    assert game.node("Coin")
    assert loaded == [("auto", 0)]


def test_check_finds_duplicates_through_instances_and_sets_and_unknown_properties(project, play):
    twins = [{"instance": "#coin", "name": name} for name in "AB"]
    project.scenes(
        sets={"both": ["#coin", "#other"]},
        coin=saved("Node2D", "Coin", "c"),
        other=saved("Node2D", "Other", "c"),
        twice=node("Node", "Twice", *twins),
        slip=saved("Sprite2D", "Slip", "s", "positoin", "texture"),
    )
    for scene in ("both", "twice"):
        with pytest.raises(SceneError, match='id "c" is used by both'):
            play(f"level.json#{scene}")
    with pytest.raises(SceneError, match=r'(?s)did you mean "position".*"texture" is a file'):
        play("level.json#slip")


def test_any_name_is_a_slot_of_its_own_inside_the_folder(start, raytree_home):
    saves = start().tree.saves
    names = ["a", "A", "../../up", "con", "a.json", "%41", "存档 1", "C:\\x", ".", "7"]
    for name in names:
        saves.save(name, meta={"of": name})
    assert {each.name: each.meta["of"] for each in saves.slots()} == {n: n for n in names}
    files = [path for path in raytree_home.rglob("*") if path.is_file()]
    assert len({path.name.lower() for path in files if path.parent.name == "saves"}) == len(names)
    for bad in ("", " ", "a\nb", "x" * 500, 1.5, "\ud800"):
        with pytest.raises(SaveError, match="cannot name a slot"):
            saves.save(bad)
    assert start(name="Another").tree.saves.slots() == []
    start(save_id="ours").tree.saves.save(7)
    assert start(name="Renamed", save_id="ours").tree.saves.exists(7)


DAMAGE = [
    lambda text: text[: len(text) // 2],
    lambda text: b"",
    lambda text: b"\xff\xfe\xfd" + text,
    lambda text: b"[" * 100_000,
    lambda text: text.replace(b'"format": 1', b'"format": 2'),
    lambda text: text.replace(b'"version": 1', b'"version": 2'),
    lambda text: text.replace(b'"version": 1', b'"version": NaN'),
    lambda text: text.replace(b'"version": 1', b'"version": 1, "x": 1e999'),
    lambda text: b'{"format": 1, "version": 1}',
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_newer_save_is_never_lost_and_the_backup_is_offered(
    start, raytree_home, on_disk, damage
):
    saves = start().tree.saves
    for saves.data["n"] in (1, 2):
        saves.save("a")
    path = next(raytree_home.rglob("a.json"))
    path.write_bytes(damaged := damage(path.read_bytes()))
    before = on_disk()
    for act in (saves.load, saves.save):
        with pytest.raises(SaveError, match=r"a\.json is .*restore_backup") as caught:
            act("a")
        assert caught.value.has_backup
    assert saves.slots()[0].problem
    assert on_disk() == before
    saves.restore_backup("a")
    saves.load("a")
    assert saves.data == {"n": 1}
    assert damaged in on_disk().values()


@pytest.mark.parametrize("damage", DAMAGE)
def test_so_are_the_settings(start, raytree_home, on_disk, capsys, damage):
    settings = start().tree.settings
    settings.set("a", 1)
    settings.set("b", 2)
    path = next(raytree_home.rglob("settings.json"))
    path.write_bytes(damage(path.read_bytes()))
    before, settings = on_disk(), start().tree.settings
    settings.set("c", 3)
    assert (settings.get("a", 0), settings.get("c"), on_disk()) == (0, 3, before)
    assert settings.problem.has_backup
    assert capsys.readouterr().err.count("settings.json") == 1
    settings.restore_backup()
    assert (settings.keys(), settings.problem) == (["a"], None)


@pytest.mark.parametrize("good_writes", [0, 1])
def test_a_full_disk_leaves_the_old_save(start, monkeypatch, on_disk, good_writes):
    saves, writes = start().tree.saves, iter(range(good_writes))
    saves.save("a")
    old = on_disk()["a.json"]

    def fsync(file):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    saves.data["more"] = 1
    with pytest.raises(SaveError, match=r"a\.json.*No space left"):
        saves.save("a")
    assert on_disk()["a.json"] == old
    assert set(on_disk().values()) == {old}


def test_migrations_run_in_order_and_a_missing_one_is_refused(start):
    game = start()
    game.tree.saves.save()
    game.tree.settings.set("loud", 50)
    game = start(save_version=3)
    saves = game.tree.saves
    saves.add_migration(2, lambda save: save["nodes"]["hero"].update(position=save["data"]["at"]))
    with pytest.raises(SaveError, match=r"add_migration\(1"):
        saves.load()
    saves.add_migration(1, lambda save: save["data"].update(at=[3, 4]))
    saves.load(change_scene=False)
    game.tree.settings.add_migration(1, lambda old: old.update(volume=old.pop("loud") / 100))
    assert (game.node("Hero").position, game.tree.settings.get("volume")) == ((3, 4), 0.5)


def test_an_edited_save_sets_only_what_is_kept_and_stays_in_the_project(
    start, raytree_home, capsys
):
    game = start()
    game.tree.saves.save()
    path = next(raytree_home.rglob("auto.json"))
    save = json.loads(path.read_text())
    save["nodes"]["hero"] |= {"visible": False, "mood": "glad", "position": [5, 5]}
    path.write_text(json.dumps(save | {"scene": "../x/level.json"}), encoding="utf-16")
    with pytest.raises(SaveError, match="outside the project"):
        game.tree.saves.load()
    game.tree.saves.load(change_scene=False)
    assert (game.node("Hero").visible, game.node("Hero").x) == (True, 5)
    assert '"mood" of "hero" is passed over' in capsys.readouterr().err


@pytest.mark.parametrize("value", [float("nan"), {1: 2}, {3}, object()])
def test_what_a_file_cannot_hold_is_refused(start, on_disk, value):
    tree = start().tree
    tree.saves.data["x"] = value
    for act in (tree.saves.save, lambda: tree.settings.set("x", value)):
        with pytest.raises(SaveError):
            act()
    assert not on_disk()


def test_settings_keep_their_types_and_a_dragged_slider_is_saved_in_the_end(start):
    game = start()
    game.tree.settings.set("at", Vec2(1, 2))
    for volume in (0.1, 0.2, 1):
        game.tree.settings.set("volume", volume)
    game.step(31)
    settings = start().tree.settings
    assert (settings.get("at", Vec2.ZERO).y, settings.get("volume", 0.5)) == (2, 1)
    assert settings.get("at", "text") == "text"


def test_a_replay_has_the_saves_that_it_began_with_and_writes_none(
    start, project, on_disk, raytree
):
    start("auto").tap("interact")
    game = start("auto")
    recording = game.record()
    game.tap("interact")
    recording.write(project.root / "run.json")
    assert game.node("Hero").x == 2
    game.tree.saves.save("later")
    before, again = on_disk(), start("auto")
    again.replay("run.json")
    run = raytree("open", "level.json#auto", "--headless", "--input", "run.json", "--dump")
    assert again.dump() == game.dump() == json.loads(run.stdout)
    assert {name: on_disk()[name] for name in before} == before


def test_the_example_goes_back_to_its_save(play, on_disk):
    game = play(EXAMPLE)
    game.replay("input.json")
    assert [coin.name for coin in game.node(".").find_children("Coin*")] == [
        f"Coin{n}" for n in (4, 5, 6)
    ]
    assert 250 < game.node("Player").x < 300
    assert not on_disk()


def test_a_scene_that_loads_as_it_opens_has_what_was_freed_since_the_save(start, project):
    coin = saved("Node2D", "Coin", "coin")
    project.scenes("room.json", room=node("Node", "Room", coin, node("parts:Auto", "Auto")))
    game = start()
    game.tree.change_scene_to_file("room.json")
    game.step()
    game.tree.saves.save()
    game.node("Coin").free()
    for _ in range(2):
        game.tree.reload_current_scene()
        game.step(2)
        assert game.tree.current_scene.has_node("Coin")


def test_what_is_moved_in_a_scene_that_a_load_is_closing_is_not_remembered(start):
    game = start()
    game.tree.saves.save()
    game.node("Hero").x = 50
    game.tree.saves.load()
    game.node("Hero").reparent(game.node("Coin"))
    game.step()
    assert game.node("Hero").x == 0
