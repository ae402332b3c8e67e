"""Each kind of asset, missing or damaged, is named alike by `check` and by a run."""

import random

import pytest

from framework import Font
from framework.scene.paths import LIBRARY
from framework.tools.importing.aseprite_image import read_aseprite
from tests.conftest import REPO
from tests.scene.support import command


def typed(name, **properties):
    return {"type": name, "properties": properties}


# A sound file of each kind, and the node that uses it.
KINDS = {
    "image.png": (min(LIBRARY.rglob("*.png")), typed("Sprite2D", texture="image.png")),
    "font.ttf": (Font.default().path, typed("Label", font="font.ttf")),
    "sound.ogg": (LIBRARY / "sounds/door.ogg", typed("AudioStreamPlayer", stream="sound.ogg")),
    "look.gdshader": (
        REPO / "examples/shaders/vignette.gdshader",
        typed("ColorRect", material=typed("ShaderMaterial", shader="look.gdshader")),
    ),
    "pl.po": (REPO / "examples/menus/pl.po", typed("Label")),
    "theme.json": (
        LIBRARY / "themes/spire.json",
        typed("GeneratedLevel", settings=typed("LevelSettings", theme_file="theme.json")),
    ),
}


@pytest.mark.parametrize("damage", ["missing", "empty", "cut off", "cut off late", "junk"])
@pytest.mark.parametrize("name", KINDS)
def test_check_and_a_run_name_the_file_on_one_line(project, name, damage):
    sample, user = KINDS[name]
    whole = sample.read_bytes()
    end = whole.index(b'msgstr "', len(whole) // 2) + 8 if name == "pl.po" else len(whole) // 3
    contents = {"empty": b"", "cut off": whole[:end], "junk": random.Random(1).randbytes(999)}
    contents["cut off late"] = whole[: len(whole) * 2 // 3 if name != "pl.po" else -4]
    if damage != "missing":
        project.write(name, contents[damage])
    project.settings(**({"translations": [name]} if name == "pl.po" else {}))
    level = project.scenes(main=user)

    checked, run = command("check"), command("open", level, "--headless", "--ticks", 1)
    assert checked.exit_code == run.exit_code == 1
    line = run.stderr.splitlines()[0]
    assert line in checked.stdout.splitlines()
    assert f'"{name}"' in line
    assert "\\n" not in line
    assert damage != "empty" or any(cause in line for cause in ("empty", "no header", "fragment"))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "empty"),
        (random.Random(1).randbytes(999), "not an Aseprite file"),
        (bytes(4) + b"\xe0\xa5" + bytes(50), "cut off"),
    ],
    ids=["empty", "junk", "cut off"],
)
def test_a_bad_aseprite_image_is_named_for_what_it_is(contents, cause):
    with pytest.raises(ValueError, match=cause):
        read_aseprite(contents)
