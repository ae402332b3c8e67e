"""`Game`: a scene running in its project, with autoloads and input."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from framework.core.controls import check_control
from framework.core.errors import NodeNotFoundError, RaytreeError, suggest
from framework.core.node import Node, is_instance_valid
from framework.core.node2d import Node2D
from framework.core.tree import SceneTree
from framework.input.actions import InputHub
from framework.input.events import TEXT, Notice
from framework.input.recording import Recording
from framework.run import report
from framework.scene import loading
from framework.scene.catalogue import split_reference
from framework.scene.limits import room_to_load
from framework.scene.packed import PackedScene
from framework.scene.paths import absolute, find_root
from framework.scene.problems import SceneError
from framework.scene.settings import LINKED

if TYPE_CHECKING:
    from framework.graphics.texture import Texture2D
    from framework.input.devices import Devices
    from framework.storage.vault import Vault

_N = TypeVar("_N", bound=Node)


def scene_to_open(reference: str | Path) -> PackedScene:
    """A scene in its own project, even if that lies inside the one which the path starts from."""
    written, root = str(reference), loading.current_project().root
    file = split_reference(written)[0]
    path = absolute(root / file.replace("\\", "/"))
    if os.path.isfile(path) and find_root(path) not in (None, root):
        written = f"{path}{written[len(file) :]}"
    return loading.load_scene(written, check=False)


class Game:
    """A scene or set, opened as `raytree open` does it. It needs no window; `Display` adds one."""

    def __init__(
        self,
        scene: str | Path | PackedScene,
        seed: int = 0,
        on_signal: Callable[[report.Emission], None] | None = None,
        replay: Recording | None = None,
        *,
        first_tick: int = 0,
        record_into: Recording | None = None,
    ) -> None:
        """Given `replay`, even `ready` sees the saves of that recording, and none of the user's.

        `record_into` fills as `record` does, and holds what was read even if `ready` fails.
        """
        packed = scene if isinstance(scene, PackedScene) else scene_to_open(scene)
        self.project = project = packed.project
        settings = project.settings
        if settings.findings:
            raise SceneError(settings.findings)
        self.seed = seed
        # The running `SceneTree`.
        self.tree = SceneTree(seed=seed, tick_rate=settings.tick_rate, viewport=settings.viewport)
        self.tree.tick = first_tick  # a reloaded game goes on counting
        self.tree.root.background = settings.background
        self._open = True
        self._started_at: str | None = None
        self._traced: Collection[str] = ()
        loading.begin_running(project)
        try:
            for key in LINKED:
                project.linked(key)
            self._hub = self.tree.service(InputHub)
            if replay is not None:
                self.feed(replay)
            if record_into is not None:
                self._record_into(record_into)
            if on_signal is not None:
                self._traced = report.trace(
                    self.tree, lambda each: on_signal(each) if self._open else None
                )
            with room_to_load():
                self.tree.change_scene_to_packed(packed)
                self.tree._start_([project.make_autoload(name) for name in settings.autoload])
        except BaseException:
            loading.end_running(project)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.close(run_exit_hooks=error_type is None)

    def close(self, run_exit_hooks: bool = True) -> None:
        if self._open:
            self._open = False
            try:
                if run_exit_hooks:
                    with loading.running(self.project):
                        self.tree.close()
            finally:
                loading.end_running(self.project)

    @property
    def tick(self) -> int:
        return self.tree.tick

    def step(self, ticks: int = 1) -> None:
        """Play ticks, or fewer if the game quits."""
        if not self._open:
            raise RaytreeError("this game has been closed")
        with loading.running(self.project):
            for _ in range(ticks):
                if self.tree.exit_code is not None:
                    break
                self.tree.step()

    # Input

    def press(self, action: str, player: int = 0, strength: float = 1.0) -> None:
        """Hold an action down from the next tick on."""
        self._hub.feed(action, strength, player)

    def release(self, action: str, player: int = 0) -> None:
        self._hub.feed(action, 0.0, player)

    def hold(self, action: str, ticks: int = 1, player: int = 0) -> None:
        """Press an action, play ticks, and release it."""
        self.press(action, player)
        self.step(ticks)
        self.release(action, player)

    def point_at(self, x: float, y: float) -> None:
        """Move the pointer, in the viewport's pixels."""
        self._hub.feed_pointer(x, y)

    def click(self, x: float, y: float) -> None:
        """Press and release `click` at a point, which plays two ticks."""
        self.point_at(x, y)
        self.tap("click")

    def tap(self, action: str, player: int = 0) -> None:
        """Press and release an action, which plays two ticks."""
        self.hold(action, 1, player)
        self.step()

    def type_text(self, text: str) -> None:
        """Type or paste some text, which plays a tick."""
        if text:
            self._hub.feed(TEXT, text, 0)
        self.step()

    @cached_property
    def devices(self) -> Devices:
        """Simulated hardware, which goes through the bindings."""
        from framework.input.devices import Devices

        return Devices(self._hub)

    def set_control(self, control: str, value: float, pad: int = 0) -> None:
        """Move a key or button, such as `"key:k"`, or a control of the pad in slot `pad`."""
        with loading.running(self.project):
            if check_control(control).startswith("pad:"):
                self.devices.pad_changed(pad, control, value)
            else:
                self.devices.control_changed(control, value)

    def tap_control(self, control: str, pad: int = 0) -> None:
        """Press and release a control, which plays two ticks."""
        for value in (1.0, 0.0):
            self.set_control(control, value, pad)
            self.step()

    def join(self, player: int, seat: str = "pad") -> None:
        """Have a player join with the next tick, if there is room."""
        self._hub.feed(Notice.JOIN, seat, player)

    def leave(self, player: int) -> None:
        self._hub.feed(Notice.LEAVE, self.tree.input.players.get_seat(player) or "pad", player)

    def read_input(self, file: str | Path) -> Recording:
        return Recording.read(self.project.root / file, self._hub.bindings.actions)

    def feed(self, recording: Recording) -> None:
        """Have the coming ticks take their input from a recording. Saves then stay in memory."""
        self._vault().pretend(recording.files, recording.clock)
        self._hub.replay(recording)

    def record(self) -> Recording:
        """A recording that fills as the game is played."""
        if self.tick:
            raise RaytreeError("a replay begins at the start, so record before the first tick")
        return self._record_into(Recording(self.seed, start_at=self._started_at))

    def _record_into(self, recording: Recording) -> Recording:
        recording.files, recording.clock = self._vault().found, self._vault().clock
        self._hub.recording = recording
        return recording

    def _vault(self) -> Vault:
        from framework.storage.vault import Vault

        with loading.running(self.project):
            return self.tree.service(Vault)

    # Looking at it

    @overload
    def node(self, path: str) -> Any: ...
    @overload
    def node(self, path: str, kind: type[_N]) -> _N: ...
    def node(self, path: str, kind: type[Node] | None = None) -> Any:
        """A node, by its path from `/root` or from the scene's root, or by a unique name.

        Given `kind`, it is checked, and type checkers know it.
        """
        found = self._find(path)
        return found if kind is None else self.tree.root.get_node(found.get_path(), kind)

    def _find(self, path: str) -> Any:
        root, scene = self.tree.root, self.tree.current_scene
        if "/" in path or path == ".":
            in_scene = is_instance_valid(scene) and (
                scene.has_node(path) or not root.has_node(path)
            )
            return (scene if in_scene else root).get_node(path)
        nodes = list(root._branch_())
        matches = [node for node in nodes if node.name == path]
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = ", ".join(node.get_path() for node in matches[:8])
            raise NodeNotFoundError(
                f'{len(matches)} nodes are named "{path}"; use a path: {choices}'
            )
        raise NodeNotFoundError(
            f'no node is named "{path}"{suggest(path, [n.name for n in nodes])}'
        )

    def start_at(self, path: str) -> None:
        """Put every player at a node, and make that their start."""
        place, players = self.node(path), self.tree.get_nodes_in_group("player")
        if not isinstance(place, Node2D):
            raise RaytreeError(f'"{path}" is a {type(place).__name__}, which has no position')
        if not players:
            raise RaytreeError(f'nobody can start at "{path}": no node is in the group "player"')
        position, self._started_at = place.global_position, path
        if self._hub.recording is not None and not self.tick:
            self._hub.recording.start_at = path
        for player in players:
            player.global_position = player.start_position = position
            player.reset_physics_interpolation()

    def dump(self) -> dict[str, Any]:
        """The tick, and every node's type and properties, as `--dump` prints them."""
        return report.dump(self.tree, self.project)

    def screenshot(self) -> Texture2D:
        """What the camera sees at the latest tick. It needs no display."""
        from framework.run.screen import Screen

        with loading.running(self.project):
            return self.tree.service(Screen).screenshot()
