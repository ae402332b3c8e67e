"""What `check` finds wrong between a `DialoguePlayer`, its dialogue, its actors and its peers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from framework.core.errors import suggest
from framework.core.node import Node
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.graphics.animation.animator import Animator
from framework.graphics.animation.values import known_node, noting
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.nodes import DialogueNode
from framework.kit.dialogue.variables import Value, kind_of

if TYPE_CHECKING:
    from framework.kit.dialogue.player import DialoguePlayer


def can_talk(actor: object) -> bool:
    frames = actor.sprite_frames if isinstance(actor, AnimatedSprite2D) else None
    return frames is not None and frames.has_animation("talk") and frames.has_animation("idle")


def problems_of(player: DialoguePlayer, strict: bool) -> Iterator[str]:
    """In a running game an actor may have been freed, so only `check` is `strict`."""
    dialogue, tag = player.dialogue, player.tag
    if tag not in dialogue._starts_:
        hint = suggest(tag, [each for each in dialogue._starts_ if each])
        yield f'tag: no node of the dialogue has the tag "{tag}"{hint}'
        return
    if player.once and not tag:
        yield 'once needs a "tag" to be remembered by; give this and a node of the dialogue one'
    if any(dialogue.problems()):
        return
    found: list[str] = []
    for name, node in dialogue._animating_(tag).items():
        with noting(found, f'dialogue: nodes["{name}"]'):
            _check_animate(player, node)
    yield from found
    if strict and player.actors:
        yield from _actor_problems(player)


def disagreements(players: Sequence[DialoguePlayer]) -> Iterator[tuple[Node, str]]:
    """Variables and tags are shared by name, so dialogues have to agree about them."""
    firsts: dict[str, Value] = {}
    tagged: dict[str, Dialogue] = {}
    for player in (each for each in players if hasattr(each, "dialogue")):
        for name, value in player.dialogue._first_values_.items():
            first = firsts.setdefault(name, value)
            if first != value or kind_of(first) != kind_of(value):
                problem = (
                    f'dialogue: the variable "{name}" starts as {value!r} here, and as '
                    f"{first!r} in another dialogue; list it once, in a shared story"
                )
                yield player, problem
        if player.once and player.tag:
            if tagged.setdefault(player.tag, player.dialogue) is not player.dialogue:
                yield player, f'tag: another dialogue shows once as "{player.tag}"; rename one'


def _actor_problems(player: DialoguePlayer) -> Iterator[str]:
    dialogue = player.dialogue
    used = [*dialogue._cast_, *(node.actor for node in dialogue.nodes.values() if node.actor)]
    for name, path in player.actors.items():
        actor = known_node(player, path)
        if name not in used:
            yield f'actors["{name}"] is no speaker or actor{suggest(name, used)}'
        elif actor is not None and not (isinstance(actor, Animator) or can_talk(actor)):
            yield (
                f'actors["{name}"] has to be an Animator, or an AnimatedSprite2D that has the '
                'animations "talk" and "idle"'
            )


def _check_animate(player: DialoguePlayer, node: DialogueNode) -> None:
    """Raises ValueError if the node's actor cannot do as it says."""
    assert node.animate is not None
    if node.actor is None or node.actor not in player.actors:
        hint = suggest(str(node.actor), player.actors)
        raise ValueError(f'"actors" has no "{node.actor}"{hint}')
    if (animator := known_node(player, player.actors[node.actor])) is None:
        return
    if not isinstance(animator, Animator):
        raise ValueError(f'the actor "{node.actor}" has to be an Animator')
    if (parameter := animator.parameters.get(node.animate)) is None:
        hint = suggest(node.animate, animator.parameters)
        raise ValueError(f'"{node.actor}" has no parameter "{node.animate}"{hint}')
    if parameter.bind:
        raise ValueError(f'"{node.animate}" follows "{parameter.bind}", so it cannot be set')
    if (parameter.kind == "trigger") != (node.value is None):
        needs = 'needs a "value"' if node.value is None else 'takes no "value"'
        raise ValueError(f'"{node.animate}" is of kind {parameter.kind.name.lower()}, and {needs}')
    if node.value is not None:
        try:
            parameter._fit_(node.value.value)
        except ValueError as error:
            raise ValueError(f'parameter "{node.animate}": {error}') from None
