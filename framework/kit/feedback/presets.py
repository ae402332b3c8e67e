"""`Feedback` presets, which make an event felt, and a node that plays one."""

from __future__ import annotations

from collections.abc import Iterator

from framework.audio.events import AudioEventName
from framework.core.bounds import NotNegative, Share
from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.signal import Signal
from framework.core.vector import Pair
from framework.graphics.cameras.view import Cameras
from framework.kit.feedback.effects import effect_problems, place_of, play_effect
from framework.kit.feedback.flashes import Flashes
from framework.kit.feedback.freezing import hit_stop
from framework.scene.packed import PackedScene


class Feedback(Resource):
    """A preset of shake, flash, sound, hit-stop, effect and rumble. Each is off until it is set."""

    shake: Share = 0.0  # trauma for the camera
    flash_time: NotNegative = 0.0  # seconds for which the node lights up
    flash_color: Color = watched(Color.WHITE)  # what it lights up in
    screen_flash_time: NotNegative = 0.0  # seconds in which a flash of the whole screen fades
    screen_flash_color: Color = watched(Color(1, 1, 1, 0.3))  # what covers the screen
    sound: AudioEventName = watched(AudioEventName(""))  # an event in the project's table
    hit_stop: NotNegative = 0.0  # seconds for which the world stands still
    effect: PackedScene | None = watched(None)  # such as "raytree:effects.json#hit"
    rumble: Share = 0.0  # published as the event "rumble", since GLFW cannot shake a gamepad
    rumble_time: NotNegative = 0.2  # seconds

    def play(self, node: Node, at: Pair | None = None) -> None:
        """Play it on a node. The effect and the sound come from there, or from the point `at`."""
        tree, place = node.get_tree(), place_of(node if at is None else at)
        if self.shake:
            Cameras.of(tree).add_trauma(self.shake)
        if self.flash_time and isinstance(node, Node2D):
            Flashes.of(tree).flash(node, self.flash_time, self.flash_color)
        if self.screen_flash_time:
            Flashes.of(tree).flash_screen(self.screen_flash_color, self.screen_flash_time)
        if self.sound:
            tree.audio.play_event(self.sound, place)
        hit_stop(tree, self.hit_stop)
        if self.effect is not None:
            play_effect(self.effect, place, tree)
        if self.rumble:
            players = (getattr(each, "player", None) for each in node._lineage_())
            player = next((each for each in players if type(each) is int), None)
            tree.events.publish("rumble", self.rumble, self.rumble_time, player)

    def problems(self) -> Iterator[str]:
        yield from effect_problems("effect", self.effect)


class FeedbackPlayer(Node2D):
    """Plays a `Feedback` where it stands, each time that `play` is called."""

    played = Signal()  # each time

    feedback: Feedback | None = watched(None)  # the preset
    target: NodePath = watched(NodePath(""))  # the node that flashes; by default the parent

    def play(self) -> None:
        if self.feedback is not None and self._tree_ is not None:
            target = self.get_node_or_null(self.target or "..")
            self.feedback.play(target if target and target._tree_ else self, self.global_position)
            self.played.emit()

    def problems(self) -> Iterator[str]:
        if self.feedback is None:
            yield 'a FeedbackPlayer needs a feedback, such as "raytree:effects.json#heavy_hit"'
