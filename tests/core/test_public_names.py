import ast
import subprocess
import sys
from pathlib import Path

import pytest

import framework
from framework.core import registry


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
