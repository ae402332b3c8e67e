"""`types` as a look-up for scripts."""

from framework.core import registry
from framework.scene.loading import current_project
from framework.tools import type_docs
from tests.scene.support import command


def test_it_shows_methods_but_leaves_the_common_ones_to_their_base(project):
    shown = command("types", "CharacterBody2D").stdout
    assert "move_and_collide(motion: Pair, test_only: bool = False)" in shown
    assert "add_child(" not in shown
    assert shown.endswith("It also has the methods of Node2D, Node.\n")
    assert "add_child(" in command("types", "Node").stdout


def test_it_shows_a_scripts_own_methods(project):
    project.write(
        "bell.py",
        '''
        from framework import Node

        class Bell(Node):
            def ring(self, times: int) -> None:
                """Makes a noise."""
        ''',
    )
    assert "ring(times: int) Makes a noise." in " ".join(
        command("types", "bell:Bell").stdout.split()
    )


def test_it_shows_values_and_functions(project):
    assert "  remainder\n" in command("types", "KinematicCollision2D").stdout
    assert "bounce(" in command("types", "Vec2").stdout
    assert "move_toward(value: float" in command("types", "move_toward").stdout


def test_it_takes_every_public_name(project):
    for name in registry.PUBLIC:
        lines = list(type_docs.detail_lines(type_docs.describe(current_project(), name)))
        assert lines[0].split()[0] == name
        assert len(lines) > 1


def test_a_service_does_not_show_the_hooks_that_the_tree_calls(project):
    shown = command("types", "AudioServer").stdout
    assert ("play_music(" in shown, "end_tick(" in shown) == (True, False)


def test_it_shows_attributes_and_signals_of_what_no_file_can_hold(project):
    tree = " ".join(command("types", "SceneTree").stdout.split())
    assert "random the game's chance" in tree
    assert "audio Sound events" in tree
    assert "is_connected(" in command("types", "Signal").stdout
    assert "signal saved(str)" in command("types", "Saves").stdout
    assert command("types", "Enemy").stdout.count("mood_changed") == 1


def test_no_meaning_is_the_docstring_of_pythons_own_getter(project):
    assert "attrgetter" not in command("types", "AStarGrid2D").stdout
    assert "quicker and assignable" in command("types", "Node2D").stdout
