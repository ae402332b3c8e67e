import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import framework
from framework.core import registry
from framework.tools.members import members, signature_of


def test_the_typed_imports_and_the_registry_agree():
    source = ast.parse(Path(framework.__file__).read_text(encoding="utf-8"))
    typed = next(each for each in source.body if isinstance(each, ast.If)).body
    imported = {name.asname: line.module for line in typed for name in line.names}
    assert imported == {name: f"framework.{module}" for name, module in registry.PUBLIC.items()}


def test_every_name_resolves_to_its_kind():
    assert all(getattr(framework, name).__name__ == name for name in dir(framework))
    assert all(issubclass(getattr(framework, name), framework.Node) for name in registry.NODE_TYPES)
    with pytest.raises(ImportError):
        from framework import Vector2  # noqa: F401


def public_signatures():
    for name in registry.PUBLIC:
        thing = getattr(framework, name)
        if inspect.isclass(thing):
            yield from (f"{name}.{member}" for member, _ in members(thing, ()))
        else:
            yield name + signature_of(thing)


def test_every_class_in_a_public_signature_is_exported():
    sources = Path(framework.__file__).parent.rglob("*.py")
    text = "\n".join(source.read_text(encoding="utf-8") for source in sources)
    internal = set(re.findall(r"(?m)^class (\w+)", text)) - registry.PUBLIC.keys()
    signatures = list(public_signatures())
    assert "Collider" in internal
    assert any(each.startswith("Mover.slide(") for each in signatures)
    assert [each for each in signatures if internal & set(re.findall(r"\w+", each))] == []


def test_a_headless_tree_needs_no_heavy_library(tmp_path):
    script = """
import sys
from framework import Node2D, SceneTree, Timer
tree = SceneTree()
tree.root.add_child(Node2D())
tree.root.add_child(Timer(autostart=True))
tree.input.action_press("jump")
tree.step(3)
print(sorted({"numpy", "raylib", "PIL", "typer", "pydantic"} & set(sys.modules)))
from framework import *
print("raylib" in sys.modules)
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout == "[]\nFalse\n", run.stderr


def test_the_reference_leaves_out_the_frameworks_own_workings():
    listed = {each.partition("(")[0] for each in public_signatures()}
    assert {"Cameras.current", "Voice.stop", "Texture2D.load", "Signal.emit"} <= listed
    assert not listed & {"Cameras.shot", "Voice.is_held", "Signal.release", "Dialogue.starts"}
    assert {"InputEvent.echo", "Cameras.of", "Saves.of"} <= listed
    assert not [each for each in listed if "known_actions" in each]
    assert not [each for each in listed if each.endswith((".coerce", ".from_data", ".from_file"))]
