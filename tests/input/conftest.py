import pytest

from framework.input.actions import InputHub
from framework.input.devices import Devices

SCRIPT = """
from framework import *

class Ear(Node2D):
    '''Writes down events, and what polling says of `jump`.'''

    player: int | None = None
    greedy: bool = False
    events: list[str] = []
    pressed_at: list[int] = []
    released_at: list[int] = []

    def handle_input(self, event):
        sign = "+" if event.is_pressed() else "-"
        self.events.append(f"{sign}{event.action}@{event.player}")
        if self.greedy:
            self.get_viewport().set_input_as_handled()

    def physics_update(self, dt):
        if self.input.is_action_just_pressed("jump"):
            self.pressed_at.append(self.get_tree().tick)
        if self.input.is_action_just_released("jump"):
            self.released_at.append(self.get_tree().tick)

class Rover(Ear):
    '''Lets every kind of input, and chance, leave a mark.'''

    def update(self, dt):
        way = self.input.get_vector("move_left", "move_right", "move_up", "move_down")
        self.position += way * self.get_tree().random.random() + self.get_global_mouse_position()
        if self.input.take_buffered("attack"):
            self.input.action_press("jump")
            self.input.action_release("jump")

class Pauser(Node):
    process_mode = ProcessMode.ALWAYS

    def handle_input(self, event):
        if event.is_action_pressed("pause"):
            self.get_tree().paused = not self.get_tree().paused
"""


@pytest.fixture
def start(project, play):
    """Opens a scene of listening nodes. The game has `devices`, to take simulated hardware."""

    def node(kind, name, *children, **properties):
        return {
            "type": f"ears:{kind}",
            "name": name,
            "properties": properties,
            "children": children,
        }

    project.write("ears.py", SCRIPT)
    two = node("Rover", "Two", node("Ear", "Hat"), player=1)
    project.scenes(
        it=node("Ear", "Any", node("Rover", "One", player=0), two, node("Pauser", "Pauser"))
    )

    def start(bindings=None, seed=0):
        project.settings(input=bindings or {})
        game = play("level.json", seed)
        game.devices = Devices(game.tree.service(InputHub))
        return game

    return start
