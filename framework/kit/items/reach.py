"""`Reaching`: finds what each player touches or could take, and shows the prompt for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.service import Service
from framework.kit.items.common import is_in_sight
from framework.kit.items.loose import LooseBody
from framework.kit.items.thaw import Thaw
from framework.kit.players.traits import color_of, is_playing, number_of
from framework.kit.prompts import stand_prompt, world_prompt
from framework.physics.collision_object import CollisionObject2D
from framework.physics.space import EVERYTHING

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.input.claims import Claim
    from framework.input.events import InputEvent
    from framework.ui.prompt import PromptLabel

_REACH = 8.0  # pixels from a player's body
_PROMPT_HEIGHT = 26.0


class Offer(NamedTuple):
    """What a press would do to a thing."""

    action: str
    priority: int
    prompt: str


class Reachable(LooseBody):
    """The base of what players can touch or take."""

    _reaching_: Reaching

    def _enter_(self) -> None:
        self._reaching_ = self.get_tree().service(Reaching)
        self._reaching_.population += 1

    def _exit_(self) -> None:
        self._reaching_.population -= 1

    def _touched_by_(self, player: Node) -> None:
        """A player overlaps it. The nearest comes first."""

    def _offer_(self, player: Node) -> Offer | None:
        return None

    def _take_offer_(self, player: Node) -> None:
        """The player has pressed the offer's action."""


@dataclass
class _Standing:
    """An offer that is open to one player."""

    thing: Reachable
    offer: Offer
    claim: Claim
    label: PromptLabel | None


class Reaching(Service):
    """It asks around each player, so things that nobody is near cost nothing."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.population = 0
        self._thaw = tree.service(Thaw)
        self._open: dict[CollisionObject2D, _Standing] = {}

    def step_update(self, dt: float) -> None:
        if not dt or not (self.population or self._open):
            return
        bodies = self.tree.get_nodes_in_group("player")
        players = [body for body in bodies if isinstance(body, CollisionObject2D)]
        players = sorted(filter(is_playing, players), key=number_of)
        self._touch(players)
        best = {player: _best_offer(player) for player in players if is_playing(player)}
        for player, standing in list(self._open.items()):
            if not standing.claim.active or best.get(player) != (standing.thing, standing.offer):
                self._withdraw(player)
        for player, found in best.items():
            if found is not None and player not in self._open:
                self._make(player, *found)
        self._place_prompts()

    def _touch(self, players: list[CollisionObject2D]) -> None:
        pairs = [(thing, player) for player in players for thing in _near(player, 0.0)]
        for thing, player in sorted(pairs, key=lambda pair: _distance(*pair)):
            if thing.is_inside_tree() and thing.can_process() and is_playing(player):
                thing._touched_by_(player)

    def _make(self, player: CollisionObject2D, thing: Reachable, offer: Offer) -> None:
        press = partial(self._press, player, thing)
        claim = player.input.register(offer.action, press, offer.priority, node=thing)
        label = None
        if offer.prompt:
            number = number_of(player)
            label = world_prompt(f"Prompt{number}", text=offer.prompt, player=number)
            thing.add_child(label, force_readable_name=True)
        self._open[player] = _Standing(thing, offer, claim, label)

    def _withdraw(self, player: CollisionObject2D) -> None:
        standing = self._open.pop(player)
        standing.claim.cancel()
        if standing.label is not None:
            standing.label.free()

    def _place_prompts(self) -> None:
        for player, standing in self._open.items():
            if (label := standing.label) is not None:
                thing = standing.thing
                label.visible = player.input.get_claimant(standing.offer.action) is thing
                if label.color != (color := color_of(player)):
                    label.color = color
                if label.visible:
                    label._stay_legible_()
                    x = _shift_into_view(thing, label.size.x) * label.scale.x
                    stand_prompt(label, (x, -_PROMPT_HEIGHT))

    def _press(self, player: Node, thing: Reachable, event: InputEvent) -> None:
        self._thaw.call(partial(self._take, player, thing))

    def _take(self, player: Node, thing: Reachable) -> None:
        # Someone else's press may have come first.
        if thing.is_inside_tree() and is_playing(player) and thing._offer_(player) is not None:
            thing._take_offer_(player)


def _shift_into_view(thing: Reachable, width: float) -> float:
    """How far a prompt has to move sideways, for a thing that is in view, not to be cut off."""
    x = thing.get_canvas_transform().xform(thing.global_position).x
    right, margin = thing.get_viewport_rect().end.x, width / 2 + 2
    return round(min(max(x, margin), right - margin) - x) if 0 <= x <= right else 0


def _near(player: CollisionObject2D, reach: float) -> list[Reachable]:
    """The things whose bounds come within `reach` of the player's."""
    me = player._located_()
    left, top, right, bottom = me.x + me.left, me.y + me.top, me.x + me.right, me.y + me.bottom
    found = me.world._within_(EVERYTHING, left - reach, top - reach, right + reach, bottom + reach)
    nodes = (each.node for each in found)
    return [node for node in nodes if isinstance(node, Reachable) and not node._queued_]


def _best_offer(player: CollisionObject2D) -> tuple[Reachable, Offer] | None:
    """The highest in priority and then the nearest, of those that are not behind a wall."""
    things = (thing for thing in _near(player, _REACH) if thing.can_process())
    offers = [(thing, offer) for thing in things if (offer := thing._offer_(player))]
    offers.sort(key=lambda each: (-each[1].priority, _distance(each[0], player)))
    for thing, offer in offers:
        if is_in_sight(player, thing.collision_mask, player.global_position, thing.global_position):
            return thing, offer
    return None


def _distance(thing: Any, player: Any) -> float:
    distance: float = thing.global_position.distance_to(player.global_position)
    return round(distance, 6)
