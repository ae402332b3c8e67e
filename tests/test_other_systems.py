"""What Windows and macOS do differently, as far as it can be acted out on any system."""

import errno
import io
import json
import os
import sys
from contextlib import nullcontext
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import typer.core
from typer.testing import CliRunner

import cli
from framework import AudioStream, RaytreeError
from framework.audio import decoder
from framework.core import files
from framework.run import console


def label(text):
    return {"type": "Label", "name": "Sign", "properties": {"text": text}}


@pytest.mark.parametrize("text", ["$HOME", "${HOME}/x"])
def test_arguments_are_not_expanded(project, monkeypatch, text):
    project.scenes(a=label("old"))
    monkeypatch.setenv("HOME", str(project.root))
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["raytree", "set", "level.json#a", ".", f"text={text}"])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # which Typer replaces
    cli.app(standalone_mode=False)
    assert json.loads((project.root / "level.json").read_bytes())["scenes"]["a"] == label(text)


def test_a_piped_diff_is_in_the_files_encoding_and_not_the_code_page(project, raytree):
    project.scenes(a=label("café"))
    result = raytree("set", "level.json#a", ".", "text=扉", "--dry-run", PYTHONIOENCODING="cp1252")
    assert '"café"' in result.stdout
    assert '"扉"' in result.stdout


def test_libsndfile_is_given_no_descriptor_on_windows(tmp_path, monkeypatch):
    soundfile.write(path := tmp_path / "扉.wav", np.zeros(100), 8000)
    monkeypatch.setattr(decoder, "sys", SimpleNamespace(platform="win32"))
    with decoder.Decoder(path) as file:
        assert file.name == str(path)
    assert AudioStream.from_file(path).frames == 100


def test_a_minimised_window_keeps_its_size(opengl, monkeypatch):
    from framework.platform import window

    shown = window.Window.current
    before = shown.pixel_size, shown.pixels_per_point
    nothing = dict.fromkeys(["glfwGetFramebufferSize", "glfwGetWindowSize"], lambda *_: None)
    monkeypatch.setattr(window, "rl", SimpleNamespace(**nothing))
    shown.measure()
    assert (shown.pixel_size, shown.pixels_per_point) == before


def test_output_to_a_pipe_is_utf_8_on_windows(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(
        console, "sys", SimpleNamespace(platform="win32", stdin=pipe, stdout=pipe, stderr=pipe)
    )
    console.prepare_console(None)
    console.show(["└── 扉"])
    assert pipe.buffer.getvalue().decode().strip() == "└── 扉"


@pytest.mark.parametrize(
    ("command", "meant"),
    [
        ("mv level.json#a Level.json#b", "level.json"),
        ("generate --force --out PROJECT.JSON", "project.json"),
        ("import rooms/hall.json --out LEVEL.json", "level.json"),
        ("add Level.json#b Node2D", "level.json"),
        ("mv level.json#a Rooms/new.json#a", "rooms"),
        ("mv level.json Rooms/level.json", "rooms"),
        ("mv level.json rooms/HALL.json", "hall.json"),
    ],
)
def test_a_file_gets_no_second_name_by_letter_case(project, command, meant):
    project.settings()
    project.scenes(a=label("a"))
    project.scenes("rooms/hall.json", hall=label("hall"))
    result = CliRunner().invoke(cli.app, command.split())
    assert result.exit_code == 1
    assert f'wrong letter case; write "{meant}"' in result.output


def test_a_typed_name_finds_the_file_whose_accents_are_decomposed(project):
    project.scenes(a=label("a"), b=label("b"))
    project.scenes(decomposed := "cafe\u0301.json", c=label("c"))
    assert CliRunner().invoke(cli.app, ["mv", "level.json#b", "caf\xe9.json#b"]).exit_code == 0
    assert sorted(path.name for path in project.root.glob("*.json")) == [decomposed, "level.json"]
    assert list(json.loads((project.root / decomposed).read_bytes())["scenes"]) == ["c", "b"]


@pytest.mark.parametrize("name", ["PROJECT.JSON", "Hero.PY"])
def test_an_output_replaces_no_source_in_any_letter_case(project, name):
    path = project.write(name, "{}")
    assert "will not replace" in CliRunner().invoke(cli.app, ["schema", "--out", name]).output
    assert path.read_bytes() == b"{}"


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))


def test_a_pipe_whose_reader_has_gone_ends_the_command_quietly(monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console, "sys", SimpleNamespace(stdout=SimpleNamespace(write=write)))
    with pytest.raises(BrokenPipeError):
        console.show(["a line"])


@pytest.mark.parametrize(("refusals", "contents"), [(2, b"new"), (99, b"old")])
def test_a_write_waits_briefly_for_a_reader(project, on_windows, monkeypatch, refusals, contents):
    path, replace, tries = project.write("a.json", b"old"), os.replace, count()

    def held_open(*paths):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", held_open)
    fails = pytest.raises(RaytreeError, match=r"a\.json: it is read-only, or another program")
    with fails if contents == b"old" else nullcontext():
        files.write_atomically(path, b"new")
    assert {each: each.read_bytes() for each in project.root.iterdir()} == {path: contents}


@pytest.mark.parametrize("name", ["ab:c.json", "what?/a.json"])
def test_a_name_that_windows_cannot_hold_is_refused(project, on_windows, name):
    with pytest.raises(RaytreeError, match="a name cannot hold"):
        files.write_atomically(project.root / name, b"")
