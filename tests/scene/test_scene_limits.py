"""Input at the limits works, and input above them is refused."""

import json
import struct
import zlib

import pytest

from tests.scene.support import check, command, dumped, messages, node, refusal


def tower(levels, kind="ColorRect"):
    """As text, since `json.dumps` gives up on deep nesting."""
    opening = f'{{"type": "{kind}", "name": "N", "children": ['
    return '{"format": 1, "scenes": {"a": ' + opening * levels + "]}" * levels + "}}"


def instances(levels):
    scenes = {f"s{n}": node("ColorRect", "N", node(f"#s{n + 1}")) for n in range(1, levels)}
    return {"format": 1, "main": "s1", "scenes": scenes | {f"s{levels}": node("ColorRect", "N")}}


@pytest.mark.parametrize("build", [tower, instances])
def test_every_command_works_at_200_levels(project, opengl, build):
    project.write("level.json", build(200))
    assert check() == []
    assert "/root" + "/N" * 200 in dumped(
        "open", "level.json", "--ticks", 2, "--screenshot", "s.png"
    )
    assert len(command("tree", "level.json").stdout.splitlines()) == 200
    for args in (["list"], ["types"], ["render", "level.json", "--out", "a.png", "--debug"]):
        assert command(*args).exit_code == 0


def test_200_levels_work_in_a_fresh_process(project, raytree):
    project.write("level.json", tower(200, "Area2D"))
    result = raytree("open", "a", "--headless", "--ticks", 2, "--dump")
    assert len(json.loads(result.stdout)["nodes"]) == 200


def test_an_override_reaches_the_200th_level(project):
    project.write("tower.json", tower(200))
    project.scenes(b=node("tower.json", overrides={"/".join("N" * 199): {"visible": False}}))
    assert dumped("open", "b")["/root" + "/N" * 200]["visible"] is False


@pytest.mark.parametrize("levels", [201, 202, 450, 3000, 100_000])
def test_deeper_nesting_is_refused(project, levels):
    project.write("level.json", tower(levels))
    (problem,) = check()
    assert "limit" in problem["message"]
    assert "200" in problem["message"]
    assert refusal("level.json") == [problem]


@pytest.mark.parametrize("levels", [201, 2000])
def test_deeper_instancing_is_refused_once(project, levels):
    project.write("level.json", instances(levels))
    (message,) = messages()
    assert "200" in message
    assert len(refusal("level.json")) == 1


def test_an_instance_bomb_is_refused(project):
    scenes = {"s0": node("Node")}
    for level in range(1, 40):
        scenes[f"s{level}"] = node("Node", None, *[node(f"#s{level - 1}", n) for n in "abcdefghij"])
    project.scenes(**scenes)
    (problem,) = refusal("s39")
    assert "1,111,111 nodes with its instances; the limit is 1,000,000" in problem["message"]
    assert check() == [problem]


def test_a_chain_of_inheritance_may_be_of_any_length(project):
    chain = {f"s{n}": node(f"#s{n + 1}") for n in range(1500)}
    project.scenes(**chain, s1500=node("Timer", "T", wait_time=3))
    assert dumped("open", "s0")["/root/T"]["wait_time"] == 3
    project.scenes(**chain, s1500=node("#s400"))
    (message,) = messages()
    assert "this makes a cycle" in message


def test_a_chain_of_resources_may_be_of_any_length(things):
    def figures(**properties):
        return {"type": "game.things:Figures", "properties": properties}

    chain = {f"r{n}": figures(minion=f"#r{n + 1}") for n in range(3000)}
    things.scenes(resources=chain | {"r3000": figures()})
    assert check() == []


def test_a_hint_is_found_among_thousands_of_names(project):
    levers = [node("Lever", f"Lever{n}") for n in range(3000)]
    project.scenes(a=node("Node", None, *levers, node("Door", activators=["../Levr2718"])))
    assert 'did you mean "Lever2718"?' in messages()[0]


def test_deep_values_are_refused_without_a_crash(things):
    minions = '{"minion": ' * 2000 + "{}" + "}" * 2000
    scene = f'{{"type": "game.things:Thing", "properties": {{"figures": {minions}}}}}'
    things.write("level.json", f'{{"format": 1, "scenes": {{"a": {scene}}}}}')
    (message,) = messages()
    assert "nested too deeply" in message


def test_a_file_above_64_mb_is_refused_unread(project):
    with project.write("level.json", "").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    assert "the limit is 64 MB" in messages()[0]


def test_an_image_above_16384_pixels_is_refused_from_its_header(project):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 16_385, 60_000, 8, 6, 0, 0, 0))
    project.write("big.png", b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    project.scenes(a=node("Sprite2D", texture="big.png"))
    assert "the limit is 16,384 a side" in messages()[0]
