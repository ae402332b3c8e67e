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


def test_fmt_lays_out_a_file_that_has_a_link(project):
    project.settings()
    path = project.write("level.json", '{"format":1,"scenes":{"a":{"type":"Node"}}}')
    (project.root / "link.json").symlink_to("level.json")
    assert CliRunner().invoke(cli.app, ["fmt"]).exit_code == 0
    assert (project.root / "link.json").is_symlink()
    assert "\n" in path.read_text()
