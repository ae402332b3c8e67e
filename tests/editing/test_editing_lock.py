"""Whoever edits a project keeps the others out."""

import errno
import os
import tempfile

import pytest

from framework.scene.editing import locking, saving
from tests.editing.workshop import refused, run

fcntl = pytest.importorskip("fcntl")


def assert_keeps_out(folder, monkeypatch, temporary):
    with saving.locked(folder), monkeypatch.context() as patch:
        patch.setattr(locking, "_PATIENCE", 0.03)
        patch.setattr(tempfile, "tempdir", str(temporary))
        assert "still editing" in refused("add level.json Node")
    run("add level.json Node")


@pytest.mark.parametrize("is_project", [True, False])
def test_the_temporary_folder_does_not_matter(project, monkeypatch, tmp_path_factory, is_project):
    if is_project:
        project.settings()
    assert_keeps_out(project.root, monkeypatch, tmp_path_factory.mktemp("other"))


def test_a_file_system_that_cannot_lock_folders(project, monkeypatch):
    def flock(handle, how, real=fcntl.flock):
        if os.path.isdir(handle):
            raise OSError(errno.EBADF, "Bad file descriptor")
        real(handle, how)

    project.settings()
    monkeypatch.setattr(fcntl, "flock", flock)
    assert_keeps_out(project.root, monkeypatch, tempfile.gettempdir())
