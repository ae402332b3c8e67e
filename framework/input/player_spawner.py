"""`PlayerSpawner`, which gives each player who joins a character."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Limit, NotNegative
from framework.core.controls import MAX_PLAYERS
from framework.core.errors import RaytreeError
from framework.core.node import Node, is_instance_valid
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.input.bindings import action_problems
from framework.scene.packed import PackedScene
from framework.scene.problems import SceneError


class PlayerSpawner(Node2D):
    """Lets players join, and holds a scene for each as a child. They stay joined between scenes."""

    spawned = Signal(Node, int)  # the character, and its player
    despawned = Signal(int)  # the player who has left

    scene: PackedScene  # its root has a `player` property, which is set
    # How many can be joined at once.
    most_players: Annotated[int, Limit(ge=1, le=MAX_PLAYERS)] = watched(4, "_configure_")
    accepting: bool = watched(True, "_configure_")  # whether new players can join
    join_action: str = watched("jump", "_configure_")  # pressed on a free seat, it joins
    leave_hold: NotNegative = watched(1.0, "_configure_")  # seconds of holding `leave`
    spacing: Vec2 = Vec2(20, 0)  # from each player's start to the next one's

    _characters_: dict[int, Node] = {}

    def get_character(self, player: int) -> Any:
        """That player's node, or None."""
        character = self._characters_.get(player)
        return character if is_instance_valid(character) else None

    def problems(self) -> Iterator[str]:
        yield from action_problems("join_action", self.join_action)
        try:
            root = self.scene.root_type
        except SceneError:
            return  # which is reported where it is
        if not hasattr(root, "player"):
            yield f'scene: its root, a {root.__name__}, needs a property such as "player: int = 0"'

    def _enter_(self) -> None:
        players = self.input.players
        players.joined.connect(self._spawn_)
        players.left.connect(self._despawn_)
        self._configure_()

    def _ready_(self) -> None:
        for player in self.input.players.get_joined():
            self._spawn_(player)

    def _exit_(self) -> None:
        players = self.input.players
        players.joined.disconnect(self._spawn_)
        players.left.disconnect(self._despawn_)
        players.accepting = False

    def _configure_(self) -> None:
        if self._tree_ is not None:
            for name in ("most_players", "leave_hold", "accepting", "join_action"):
                setattr(self.input.players, name, getattr(self, name))

    def _spawn_(self, player: int) -> None:
        if self.get_character(player) is not None or self._wants_ready_:
            return
        character = self._characters_[player] = self.scene.instantiate()
        if not hasattr(character, "player"):
            raise RaytreeError(f'{self!r}: the root of {self.scene.reference} has no "player"')
        character.name, character.player = f"Player{player}", player
        if isinstance(character, Node2D):
            character.position += self.spacing * player
        self.add_child(character, force_readable_name=True)
        self.spawned.emit(character, player)

    def _despawn_(self, player: int) -> None:
        if (character := self._characters_.pop(player, None)) is not None:
            character.queue_free()
            self.despawned.emit(player)
