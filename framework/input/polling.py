"""`Input`: what scripts ask about the actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, get_args

from framework.core.errors import suggest
from framework.core.signal import node_behind
from framework.core.vector import Vec2
from framework.input.events import unknown_action

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.input.actions import InputHub
    from framework.input.claims import Claim, Handler
    from framework.input.input_map import InputMap
    from framework.input.players import LocalPlayers

MouseMode = Literal["visible", "hidden", "confined"]


class _Strengths(dict[str, float]):
    def __missing__(self, action: str) -> float:
        raise unknown_action(action, self)


class Input:
    """The actions of one player, or of all together, as they stand in this tick."""

    def __init__(self, hub: InputHub, player: int | None) -> None:
        self.player = player
        self._hub = hub
        self._strengths = _Strengths.fromkeys(hub.bindings.actions, 0.0)
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        self._buffered_at: dict[str, int] = {}

    @staticmethod
    def of(tree: SceneTree) -> Input:
        from framework.input.actions import InputHub

        return tree.service(InputHub).everyone

    def for_player(self, player: int) -> Input:
        return self._hub.players.get(player) or self._hub.add_view(player)

    @property
    def map(self) -> InputMap:
        """The bindings, for rebinding and prompts."""
        return self._hub.input_map

    @property
    def players(self) -> LocalPlayers:
        """Who has joined."""
        from framework.input.players import LocalPlayers

        return self._hub.tree.service(LocalPlayers)

    @property
    def typing(self) -> bool:
        """While true, printable keys give `ui_text` events instead of actions."""
        return self._hub.typing

    @typing.setter
    def typing(self, typing: bool) -> None:
        self._hub.typing = typing

    def get_prompt(self, action: str) -> str:
        """What this player would press, such as "Space"."""
        return self.map.get_prompt(action, self.player)

    def format(self, text: str) -> str:
        """Text with each `{action}` as its prompt."""
        return self.map.format(text, self.player)

    def register(
        self,
        action: str,
        on_press: Handler,
        priority: int = 0,
        consume: bool = True,
        on_release: Handler | None = None,
        node: Node | None = None,
    ) -> Claim:
        """Get this player's presses first, until the claim is cancelled or `node` is freed.

        `on_press` may overrule `consume` by returning True or False. `node` defaults to its owner.
        """
        from framework.input.claims import Claim, Claims

        self._hub.check_action(action)
        if not callable(on_press) or (node := node or node_behind(on_press)) is None:
            raise TypeError("register takes a node's method, or else a function and `node`")
        claims = self._hub.claims = self._hub.claims or Claims()
        return claims.add(Claim(action, self.player, node, on_press, on_release, priority, consume))

    def get_claimant(self, action: str) -> Any:
        """The node that this player's next press would go to first, or None."""
        self._hub.check_action(action)
        line = self._hub.claims.in_line(action, self.player or 0) if self._hub.claims else ()
        return next((claim.node for claim in line), None)

    def get_action_strength(self, action: str) -> float:
        """From 0 to 1. A key gives one or the other, and a stick anything between."""
        return self._strengths[action]

    def is_action_pressed(self, action: str) -> bool:
        return self._strengths[action] > 0

    def is_action_just_pressed(self, action: str) -> bool:
        """True for the one tick in which a press arrives."""
        return self._strengths[action] >= 0 and action in self._pressed  # refuses an unknown one

    def is_action_just_released(self, action: str) -> bool:
        return self._strengths[action] >= 0 and action in self._released

    def is_anything_pressed(self) -> bool:
        return any(self._strengths.values())

    def get_axis(self, negative: str, positive: str) -> float:
        return self._strengths[positive] - self._strengths[negative]

    def get_vector(
        self,
        negative_x: str,
        positive_x: str,
        negative_y: str,
        positive_y: str,
        deadzone: float = 0.0,
    ) -> Vec2:
        """A direction no longer than 1. Its length counts from the edge of `deadzone`."""
        x, y = self.get_axis(negative_x, positive_x), self.get_axis(negative_y, positive_y)
        way = Vec2(x, y).limit_length()
        if deadzone <= 0.0:
            return way
        beyond = way.length() - deadzone
        if beyond <= 0 or deadzone >= 1:
            return Vec2.ZERO
        return way.normalized() * (beyond / (1 - deadzone))

    def take_buffered(self, action: str, within: float = 0.08) -> bool:
        """Use up a press from the last `within` seconds, and say whether there was one."""
        self._hub.check_action(action)
        tree = self._hub.tree
        oldest = tree.tick - round(within * tree.tick_rate)
        for view in self._hub.players.values() if self.player is None else (self,):
            if view._buffered_at.get(action, oldest - 1) >= oldest:
                del view._buffered_at[action]
                return True
        return False

    def get_mouse_position(self) -> Vec2:
        """The pointer, in the viewport's pixels."""
        return self._hub.pointer

    def get_mouse_motion(self) -> Vec2:
        """How far the pointer has moved since the last tick; zero, and so false, at rest."""
        return self._hub.pointer - self._hub.pointer_before

    @property
    def mouse_mode(self) -> MouseMode:
        """The system's cursor is "visible", "hidden" over the window, or "confined" to it."""
        return self._hub.mouse_mode

    @mouse_mode.setter
    def mouse_mode(self, mode: MouseMode) -> None:
        if mode not in (modes := get_args(MouseMode)):
            raise ValueError(f'there is no mouse mode "{mode}"{suggest(str(mode), modes)}')
        self._hub.mouse_mode = mode

    def action_press(self, action: str, strength: float = 1.0) -> None:
        """Press an action from a script. It arrives with the next tick."""
        self._hub.enqueue(action, strength, self.player or 0)

    def action_release(self, action: str) -> None:
        self._hub.enqueue(action, 0.0, self.player or 0)
