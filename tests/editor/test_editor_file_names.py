"""The names that the editor accepts for new files."""

import pytest

from framework import RaytreeError
from framework.editor import operations
from framework.editor.session import Session


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Level.json#more", "letter case"), ("NEW.json", "letter case"), ("Project.json", "settings")],
)
def test_a_new_scene_takes_no_files_name_in_another_letter_case(project, name, cause):
    project.scenes(level={"type": "Node2D"})
    session = Session(project.root)
    operations.new_scene(session, "new.json")  # which is not on the disk yet
    with pytest.raises(RaytreeError, match=cause):
        operations.new_scene(session, name)
