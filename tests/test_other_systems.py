"""What Windows does differently, as far as it can be acted out on any system."""

import json
import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import typer.core

import cli
from framework import AudioStream
from framework.audio import decoder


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
