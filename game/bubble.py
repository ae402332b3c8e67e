"""How a keeper gets to the others."""

from framework import CarriedItem, Node2D, PlatformerPlayer, ProcessMode, Signal, Vec2, Vitals

_STRIDE = 24  # pixels of floor that a runner needs ahead, for it to be a safe place to land
_PERCHES = ((-12, -30), (12, -30), (-34, -18), (34, -18))  # where each player waits, by the leader


class Bubble(Node2D):
    """Carries the keeper who is its parent. Inside, nothing touches them, or what they hold."""

    closed = Signal()
    popped = Signal()

    speed: float = 260.0  # pixels a second
    grace: float = 1.0  # seconds after it pops in which nothing hurts

    def ready(self) -> None:
        self._keeper = self.get_node("..", PlatformerPlayer)
        self._layer = self._keeper.collision_layer
        self.input.players.left.connect(self._leave_item_in_reach)

    @property
    def is_closed(self) -> bool:
        return self.visible

    def close(self, place: Vec2) -> None:
        """Take the keeper in, and appear at a place."""
        self._keeper.put_at(place)
        self._keeper.collision_layer = 0
        self._set_process_modes(ProcessMode.DISABLED)
        if vitals := Vitals.of(self._keeper):
            vitals.may_be_hurt.deny(self)
        self.show()
        self.closed.emit()

    def drift_to(self, leader: PlatformerPlayer, dt: float, is_away: bool) -> None:
        """Follow a keeper, and pop there once they are on safe ground.

        One who is away lands only to hand over an item, and is otherwise left out of the game.
        """
        keeper, item = self._keeper, CarriedItem.held_by(self._keeper)
        sits_out = is_away and item is None
        if sits_out and keeper.is_in_group("player"):  # which snails, foes and the tide go by
            keeper.remove_from_group("player")
        lands = not sits_out and _is_safe(leader)
        goal = leader.global_position + (Vec2.ZERO if lands else _PERCHES[keeper.player])
        keeper.global_position = keeper.global_position.move_toward(goal, self.speed * dt)
        keeper.start_position = leader.start_position
        if lands and keeper.global_position.is_equal_approx(goal):
            self.pop(goal)
            if is_away and item:
                item.put_down()

    def pop(self, place: Vec2) -> None:
        self._keeper.put_at(place)
        self._keeper.add_to_group("player")
        self._keeper.collision_layer = self._layer
        self._set_process_modes(ProcessMode.INHERIT)
        if vitals := Vitals.of(self._keeper):
            vitals.may_be_hurt.undo(self)
            vitals.make_invulnerable(self.grace)
        self.hide()
        self.popped.emit()

    def _set_process_modes(self, mode: ProcessMode) -> None:
        """An item has to rest too, or it could be put down or thrown on the way."""
        item = CarriedItem.held_by(self._keeper)
        for node in (self._keeper, *(item.parts if item else ())):
            node.process_mode = mode

    def _leave_item_in_reach(self, player: int) -> None:
        """One who drops out on the way would let go of it over water, or inside a wall."""
        keeper = self._keeper
        if self.is_closed and player == keeper.player and (item := CarriedItem.held_by(keeper)):
            self.pop(keeper.start_position)
            item.put_down()


def _is_safe(keeper: PlatformerPlayer) -> bool:
    """Whether they are on a floor, and not about to run off it."""
    if not keeper.is_on_floor():
        return False
    ahead = keeper.global_transform.translated((_STRIDE * keeper.facing, -8))
    return not keeper.vx or keeper.test_move(ahead, (0, 24))
