"""Projects with symbolic links in them, or on the way to them."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import cli
from framework.scene.paths import LIBRARY
from tests.editing.workshop import edit, refused, run, values, write
from tests.scene.support import THING, node


def test_a_move_to_a_link_to_the_same_file_loses_nothing(project):
    project.scenes(a={"type": "Node2D"}, b={"type": "Node2D"})
    (project.root / "link.json").symlink_to("level.json")
    before = (project.root / "level.json").read_bytes()
    result = CliRunner().invoke(cli.app, ["mv", "level.json#a", "link.json#c"])
    assert "they are one file" in result.output
    assert (project.root / "level.json").read_bytes() == before


def test_fmt_lays_out_a_file_that_has_a_link(project):
    project.settings()
    path = project.write("level.json", '{"format":1,"scenes":{"a":{"type":"Node"}}}')
    (project.root / "link.json").symlink_to("level.json")
    assert CliRunner().invoke(cli.app, ["fmt"]).exit_code == 0
    assert (project.root / "link.json").is_symlink()
    assert "\n" in path.read_text()


@pytest.mark.parametrize(
    ("link", "way", "move"),
    [
        ("art/alias.png", "stone.png", "art/stone.png art/rock.png"),
        ("art/alias.png", "stone.png", "art/alias.png alias.png"),
        ("parts/alias.png", "../art/stone.png", "parts deep/parts"),
        ("pictures", "art", "pictures parts/pictures"),
    ],
)
def test_a_move_breaks_no_link(castle, link, way, move):
    Path(link).symlink_to(way)
    assert f"the link {link} would no longer lead" in refused(f"mv {move}")


def test_links_may_move_with_what_they_lead_to(castle):
    Path("art/alias.png").symlink_to("stone.png")
    edit("set level Spy picture=art/alias.png")
    edit("mv art deep/art")
    edit("mv deep/art/alias.png deep/art/other.png")


def test_a_move_repairs_paths_through_a_linked_folder(castle):
    Path("pictures").symlink_to("art")
    edit("set level Spy picture=pictures/stone.png")
    edit("mv art/stone.png art/rock.png")
    assert values("level.json#puzzle", "Spy")["picture"] == "art/rock.png"


def test_an_edit_is_checked_under_the_files_other_names(castle):
    Path("alias.json").symlink_to("hud.json")
    edit("add hud.json Node2D --name Dial")
    write(castle, "user.json", scenes={"u": node("alias.json", overrides={"Dial": {"z_index": 1}})})
    assert "user.json" in refused("remove hud.json Dial")


@pytest.mark.parametrize("folder", ["linked", ".hidden", "inner"])
def test_files_that_a_search_passes_over_are_repaired_if_used(castle, tmp_path_factory, folder):
    Path("linked").symlink_to(tmp_path_factory.mktemp("outside"))
    write(castle, "inner/project.json")
    door = node("Door", activators=["../Lever"])
    room = node("Node2D", "Room", node("Lever"), door, node(THING, picture="../art/stone.png"))
    write(castle, f"{folder}/room.json", scenes={"room": room})
    edit(f"add level {folder}/room.json")
    edit("rename level Room/Lever Switch")
    edit("mv art/stone.png art/rock.png")


def test_paths_typed_through_a_link_to_the_project_stay_inside_it(castle, tmp_path_factory):
    (link := tmp_path_factory.mktemp("elsewhere") / "link").symlink_to(castle.root)
    edit(f"set level Spy picture={link}/art/stone.png")
    edit(f"mv art/stone.png {link}/art/rock.png")
    edit(f"mv hud {link}/parts/hud.json")
    assert values("level.json#puzzle", "Spy")["picture"] == "art/rock.png"
    layer = {"type": "imagelayer", "id": 1, "name": "Sky", "image": "art/rock.png"}
    size = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 8)
    castle.write("m.tmj", {"orientation": "orthogonal", "layers": [layer], "tilesets": [], **size})
    run(f"import {link}/m.tmj --out m.json")
    assert values("m.json#m", "Sky")["texture"] == "art/rock.png"


@pytest.mark.parametrize(
    "words", ["--theme {}/t.json --out g.json", "--theme t.json --out {}/g.json"]
)
def test_a_generated_level_names_its_theme_by_no_link(project, tmp_path_factory, words):
    (link := tmp_path_factory.mktemp("elsewhere") / "link").symlink_to(project.root)
    theme = (LIBRARY / "themes/ramparts.json").read_text()
    project.write("t.json", theme.replace('"../', '"raytree:'))
    run(f"generate --seed 1 --length 1 {words.format(link)}")
    assert '"t.json#ground"' in Path("g.json").read_text()


@pytest.mark.parametrize("words", ["add loop.json Node", "fmt loop.json"])
def test_a_link_to_itself_is_refused(project, words):
    Path("loop.json").symlink_to("loop.json")
    assert "loop.json" in refused(words)


@pytest.mark.parametrize(
    "words",
    [
        "schema --out loop.json",
        "schema --out loop.json/schema.json",
        "generate --out loop.json",
        "import map.tmj --out loop.json",
        "add loop.json/level.json Node",
    ],
)
def test_nothing_is_written_through_a_link_to_itself(project, words):
    Path("loop.json").symlink_to("loop.json")
    assert "loop.json" in refused(words)
    assert Path("loop.json").is_symlink()
