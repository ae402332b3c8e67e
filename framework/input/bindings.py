"""Which controls stand for which actions, and for which player."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import count

from framework.core.controls import MAX_PLAYERS, split_action
from framework.input.events import unknown_action
from framework.scene.loading import current_project

Target = tuple[str, int]  # an action and a player

KEYBOARD, RIGHT_HALF, PAD = SEATS = "keyboard", "keyboard_right", "pad"
_HALVES = {KEYBOARD: 0, RIGHT_HALF: 1}
_DIRECTIONS = {"left": "a", "right": "d", "up": "w", "down": "s"}

DEFAULT_BINDINGS: dict[str, Sequence[str]] = {
    **{
        f"move_{way}": (f"key:{way}", f"key:{letter}", f"pad:dpad_{way}", f"pad:left_stick_{way}")
        for way, letter in _DIRECTIONS.items()
    },
    "jump": ("key:space", "key:z", "pad:a"),
    "interact": ("key:e", "key:enter", "pad:y"),
    "attack": ("key:x", "key:j", "pad:x"),
    "dash": ("key:left_shift", "key:c", "pad:b"),
    "defend": ("key:v", "key:l", "pad:left_shoulder", "pad:left_trigger"),
    "grapple": ("key:f", "key:i", "pad:right_shoulder", "pad:right_trigger"),
    "pause": ("key:escape", "key:p", "pad:start"),
    "leave": (),
    "click": ("mouse:left",),
    **{
        f"ui_{way}": (f"key:{way}", f"pad:dpad_{way}", f"pad:left_stick_{way}")
        for way in _DIRECTIONS
    },
    "ui_text": (),
    "ui_text_backspace": ("key:backspace",),
    "ui_text_delete": ("key:delete",),
    "ui_text_select_all": ("key:control+a",),
    "ui_copy": ("key:control+c",),
    "ui_cut": ("key:control+x",),
    "ui_text_submit": ("key:enter", "key:kp_enter"),
    "ui_shift": ("key:left_shift", "key:right_shift"),
    "ui_scroll_up": ("mouse:wheel_up",),
    "ui_scroll_down": ("mouse:wheel_down",),
    "ui_accept": ("key:enter", "key:kp_enter", "key:space", "pad:a"),
    "ui_select": ("key:space", "pad:y"),
    "ui_cancel": ("key:escape", "pad:b"),
    "ui_focus_next": ("key:tab", "pad:right_shoulder"),
    "ui_focus_prev": ("key:shift+tab", "pad:left_shoulder"),
    **{f"ui_{key}": (f"key:{key}",) for key in ("page_up", "page_down", "home", "end")},
}
# The second player's half of a shared keyboard, for each action that has no "@1" keys.
RIGHT_HALF_KEYS: dict[str, Sequence[str]] = {
    **{f"move_{way}": (f"key:{way}",) for way in _DIRECTIONS},
    "jump": ("key:period", "key:kp_0"),
    "interact": ("key:enter", "key:kp_enter"),
    "attack": ("key:slash", "key:kp_1"),
    "dash": ("key:right_shift", "key:kp_2"),
    "defend": ("key:comma", "key:kp_3"),
    "grapple": ("key:apostrophe", "key:kp_5"),
    "leave": ("key:backspace",),
}
_LEAVE = ("key:q", "pad:back")  # only where players join


def is_for_menus(action: str) -> bool:
    return action.startswith("ui_") or action == "click"


def first_free(players: Container[int]) -> int:
    return next(player for player in count() if player not in players)


def device_of(control: str) -> str:
    return PAD if control.startswith("pad:") else KEYBOARD


def action_problems(subject: str, action: str) -> Iterator[str]:
    """For a node's `problems`: whether the project lacks an action."""
    listed = (entry.partition("@")[0] for entry in current_project().settings.input)
    if action not in (known := [*DEFAULT_BINDINGS, *listed]):
        yield f"{subject}: {unknown_action(action, known)}"


class Bindings:
    """The defaults, with a project's `input` laid over them, and the user's choices over that.

    Controls belong to profiles. A profile is a player's number, except that once players join,
    the keyboard's two halves are 0 and 1 whoever sits there.
    """

    def __init__(self, listed: Mapping[str, Sequence[str]]) -> None:
        self._listed = {split_action(k): v for k, v in {**DEFAULT_BINDINGS, **listed}.items()}
        self._leave = listed.get("leave", _LEAVE)
        self.actions = dict.fromkeys(action for action, _ in self._listed)
        self.chosen: dict[tuple[str, int, str], list[str]] = {}  # by action, profile and device
        self.seats: dict[int, str] | None = None  # by player, once joining is in use
        self.join_action = "jump"
        self._tables: dict[tuple[str, int | None], dict[str, list[Target]]] = {}

    def forget_tables(self) -> None:
        """Call this after changing `chosen`, `seats` or `join_action`."""
        self._tables.clear()

    def with_defaults(self) -> list[str]:
        """The actions that the game itself binds."""
        bound = {action for (action, _), controls in self._listed.items() if controls}
        return [action for action in self.actions if action in bound]

    def profile(self, player: int, device: str) -> int | None:
        """None for a player who has no part of the keyboard."""
        if device == PAD or self.seats is None:
            return player
        return _HALVES.get(self.seats.get(player) or self._seat_to_come(player))

    def keyboard_player(self) -> int:
        """Whose text and menu keys these are."""
        return next((p for p, seat in (self.seats or {}).items() if seat == KEYBOARD), 0)

    def controls(self, action: str, player: int, device: str) -> list[str]:
        profile = self.profile(player, device)
        if device == KEYBOARD and is_for_menus(action) and self.seats is not None:
            profile = 0
        return [] if profile is None else self._of_profile(action, profile, device)

    def join_controls(self, seat: str) -> list[str]:
        """A pad takes the defaults too, since nobody knows yet whose it will be."""
        if seat == PAD:
            return self._of_profile(self.join_action, 0, PAD) + self._own(
                self.join_action, None, PAD
            )
        return self._of_profile(self.join_action, _HALVES[seat], KEYBOARD)

    def key_targets(self, control: str) -> list[Target]:
        """The actions that a key or mouse button drives, each with its player."""
        return self._table(KEYBOARD, None).get(control, [])

    def pad_targets(self, control: str, player: int | None) -> list[Target]:
        """The same for that player's pad. One that nobody holds works only menus."""
        return self._table(PAD, player).get(control, [])

    def companions(self, action: str, player: int) -> list[Target]:
        """An action, and the others that one of its controls drives too."""
        found = [(action, player)]
        for table in (self._table(KEYBOARD, None), self._table(PAD, player)):
            found += [t for targets in table.values() if found[0] in targets for t in targets]
        return found

    def _table(self, device: str, player: int | None) -> dict[str, list[Target]]:
        if (device, player) not in self._tables:
            table = self._tables[device, player] = {}
            for action in self.actions:
                for profile, whose in self._drivers(action, device, player):
                    for control in self._of_profile(action, profile, device):
                        table.setdefault(control, []).append((action, whose))
        return self._tables[device, player]

    def _drivers(self, action: str, device: str, player: int | None) -> list[tuple[int, int]]:
        """The profiles through which a device drives an action, each with its player."""
        needs_no_seat = is_for_menus(action) or action == "pause"
        if device == PAD:
            return [(player or 0, player or 0)] if player is not None or needs_no_seat else []
        if self.seats is None:
            return [(each, each) for each in range(MAX_PLAYERS)]
        halves = {_HALVES[seat]: each for each, seat in self.seats.items() if seat != PAD}
        return list(({0: 0} | halves if needs_no_seat else halves).items())

    def _seat_to_come(self, player: int) -> str:
        """Where someone who has not joined would sit, for a prompt that invites them."""
        seats = self.seats or {}
        free = [half for half in _HALVES if half not in seats.values()]
        place = sum(each not in seats for each in range(player))
        return free[place] if place < len(free) else PAD

    def _own(self, action: str, profile: int | None, device: str) -> list[str]:
        joining = self.seats is not None
        listed = self._listed.get((action, profile), ())
        if joining and (action, profile) == ("leave", None):
            listed = self._leave
        own = [control for control in listed if device_of(control) == device]
        if joining and (profile, device) == (1, KEYBOARD):
            return own or list(RIGHT_HALF_KEYS.get(action, ()))
        return own

    def _of_profile(self, action: str, profile: int, device: str) -> list[str]:
        shares = device == PAD or profile == 0
        shared = self._own(action, None, device) if shares else []
        controls = self.chosen.get((action, profile, device))
        if controls is None:
            controls = list(dict.fromkeys(self._own(action, profile, device) + shared))
        if device == PAD or not shared or action.startswith("ui_"):
            return list(controls)
        taken = self._taken_keys()
        return [each for each in controls if each not in taken or each not in shared]

    def _taken_keys(self) -> set[str]:
        """A key that is bound for one player stops moving player 0."""
        if self.seats is None:
            owners = [(action, profile) for action, profile in self._listed if profile]
        elif RIGHT_HALF in self.seats.values():
            owners = [(action, 1) for action in self.actions]
        else:
            owners = [(self.join_action, 1)]
        taken = {key for action, profile in owners for key in self._own(action, profile, KEYBOARD)}
        kept = (keys for (_, profile), keys in self._listed.items() if profile == 0)
        return taken.difference(*kept)
