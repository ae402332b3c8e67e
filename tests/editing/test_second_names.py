"""One file under two names must not be written twice."""

from typer.testing import CliRunner

import cli


def test_a_move_to_a_link_to_the_same_file_loses_nothing(project):
    project.scenes(a={"type": "Node2D"}, b={"type": "Node2D"})
    (project.root / "link.json").symlink_to("level.json")
    before = (project.root / "level.json").read_bytes()
    result = CliRunner().invoke(cli.app, ["mv", "level.json#a", "link.json#c"])
    assert "they are one file" in result.output
    assert (project.root / "level.json").read_bytes() == before
