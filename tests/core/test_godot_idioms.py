"""What someone who knows Godot writes without looking it up."""

import pytest

import framework
from framework import CharacterBody2D, Door, Goal, Marker2D, Node, Node2D, Signal, TreeError


class Bell(Node):
    rang = Signal(int)
    pitch: int = 3

    def ring(self):
        self.emit_signal("rang", self.pitch)


def test_members_by_name():
    bell, heard = Bell(), []
    names = ("ring", "rang", "pitch", "position", "gong")
    assert [name for name in names if bell.has_method(name)] == ["ring"]
    assert [name for name in names if bell.has_signal(name)] == ["rang"]
    bell.rang.connect(heard.append)
    bell.ring()
    assert heard == [3]
    with pytest.raises(TreeError, match=r'no signal "rung".*rang'):
        bell.emit_signal("rung")


def test_finding_by_class_name_and_among_children_alone():
    top, child, grandchild = Node("Top"), Node2D("Child"), Marker2D("Grandchild")
    top.add_child(child)
    child.add_child(grandchild)
    assert top.find_children("", "Node2D") == [child, grandchild]
    assert top.find_children("*", "Marker2D") == [grandchild]
    assert top.find_children("*", "", False) == [child]
    assert top.find_child("Grandchild", recursive=False) is None


@pytest.mark.parametrize(
    ("kind", "name", "choice"),
    [
        (Node, "process_mode", "when_paused"),
        (CharacterBody2D, "motion_mode", "floating"),
        (CharacterBody2D, "platform_on_leave", "do_nothing"),
        (Door, "mode", "all"),
        (Goal, "mode", "all"),
    ],
)
def test_a_choice_equals_the_name_that_set_it(kind, name, choice):
    assert getattr(kind(**{name: choice}), name) in {choice}
    assert getattr(kind(), name) != choice


def test_constants_on_the_class():
    body = CharacterBody2D(process_mode=Node.PROCESS_MODE_ALWAYS)
    body.motion_mode = body.MOTION_MODE_FLOATING
    assert (body.process_mode, body.motion_mode) == ("always", "floating")


def test_a_hook_under_its_godot_name_is_refused_with_ours():
    with pytest.raises(TypeError, match=r'Slime._physics_process; .* "physics_update"'):

        class Slime(Node):
            def _physics_process(self, delta): ...


def test_a_private_method_may_have_the_name_of_a_godot_hook(tree):
    class Queue(Node):
        def ready(self):
            self.done = [self._process(job) for job in (1, 2)]

        def _process(self, job):
            return -job

    tree.root.add_child(queue := Queue())
    assert queue.done == [-1, -2]


def test_an_async_hook_is_refused():
    with pytest.raises(TypeError, match="ready is a hook, so it cannot be async"):

        class Waiter(Node):
            async def ready(self): ...


@pytest.mark.parametrize(
    ("kind", "name", "value", "wanted"),
    [
        ("Node2D", "z_index", "a", "a number, not 'a'"),
        ("Sprite2D", "hframes", 0, "a number >= 1, not 0"),
        ("Label", "font_size", 9999, "a number >= 1 <= 512, not 9999"),
    ],
)
def test_a_bad_number_is_refused_where_it_is_assigned(kind, name, value, wanted):
    node = getattr(framework, kind)()
    before = getattr(node, name)
    with pytest.raises(ValueError, match=f"{kind}.{name} takes {wanted}"):
        setattr(node, name, value)
    assert getattr(node, name) == before
