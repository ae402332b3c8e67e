"""The parsers of our own take any text, and give a value or a refusal, in linear time."""

import random
from contextlib import suppress

import pytest

from framework import Color, RaytreeError, Rect2, Shader, Vec2
from framework.graphics.animation.animator_rules import AnimatorParameter, Condition
from framework.graphics.tiles.rows import read_rows, write_rows
from framework.input.input_map import placeholder_problems
from framework.kit.dialogue.variables import Wording
from framework.tools.editing.arguments import numbers_in, parse_value
from framework.ui.prompt import PromptLabel

ODD = [*"01²٣é,()[]{}=\"'\\_ \n\0", "-1", ".5", "1.", "1e999", "NaN", "9" * 5000]
FRAGMENT = "void fragment() {}\n"


def texts(*samples, words=""):
    """The samples with a few words added, dropped or replaced."""
    chance, choices = random.Random(1), ODD + words.split() * 2
    for _ in range(1500):
        parts = chance.choice(samples).split("|")
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(parts))
            parts[at : at + chance.randint(0, 1)] = chance.choices(choices, k=chance.randint(0, 1))
        yield "".join(parts)


def test_shader_uniforms():
    refusals = []
    for text in texts(
        "uniform |vec2| a| = |vec2|(|1.0|,|2|)|;",
        "uniform |int| a| : |hint_range|(|0|,|9|)| = |3|;",
        words="bool vec4 ivec3 sampler2D true /* */ // ; :",
    ):
        try:
            shader = Shader(FRAGMENT + text)
        except ValueError as error:
            refusals.append(str(error))
        else:
            assert shader.glsl.count("\n") == text.count("\n") + 1
    assert 0 < len(refusals) < 1500
    assert all(each.startswith("line ") for each in refusals)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/* " * 200_000, "never closed"),
        ("uniform " * 200_000, "semicolon"),
        ("uniform" + " " * 200_000, "semicolon"),
        ("uniform float a = " + "1" * 200_000 + "z;", "plain numbers"),
    ],
    ids=["comments", "uniforms", "spaces", "digits"],
)
def test_what_a_shader_never_closes_is_refused_at_once(text, cause):
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        Shader(FRAGMENT + text)


def test_a_condition_that_passes_check_can_be_tested():
    kinds = {"n": "float", "b": "bool", "t": "text"}
    parameters = {name: AnimatorParameter(kind=kind) for name, kind in kinds.items()}
    verdicts = set()
    for text in texts("n| |>=| |10", "not |b", 't|==|"|sad|"', words="n b t not < != true null"):
        try:
            (condition := Condition.from_data(text)).check(parameters)
        except ValueError:
            continue
        verdicts.add(condition.holds({"n": 2.0, "b": True, "t": "sad"}))
    assert verdicts == {True, False}


def test_a_prompt_that_passes_check_can_be_shown(tree):
    tree.root.add_child(label := PromptLabel())
    shown = set()
    for text in texts("Press |{|jump|}", "{|jump|@|1|}| {{", words="@ : pad jump"):
        Wording.of(text, {"é": 1}, label.input)  # a translation is never checked, so it takes all
        if not list(placeholder_problems("text", text)):
            shown.add(label.input.format(text))
    assert "Press Space" in shown


def test_command_line_values():
    for text in texts("16|,|-8", "64|x|32", '[|1|,|"|a|"|]', words="x null true"):
        for hint in (int, bool, str, Vec2, Color, Rect2 | None, list[str], list[Vec2]):
            with suppress(RaytreeError):
                parse_value(text, hint)
    assert numbers_in("1.,.5x-2e1") == [1, 0.5, -20]
    assert numbers_in("1" * 200_000 + "z") is None


@pytest.mark.parametrize("spaced", [True, False])
def test_tile_rows_come_back_as_they_were_read(spaced):
    for text in texts("a| |.| |bb|\n|#|\t|c", words="😀 . #"):
        cells, names = read_rows(text[:50].split("\n"), spaced)
        again, new_names = read_rows(write_rows(cells, names, spaced), spaced)
        assert (again.tolist(), new_names) == (cells.tolist(), names)
