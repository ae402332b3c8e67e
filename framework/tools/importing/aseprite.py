"""An Aseprite sheet's JSON, as `SpriteFrames` and a scene that plays them."""

from __future__ import annotations

from typing import Any

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.texture import check_image_size
from framework.tools.importing.job import Item, Job, Naming, sprite_frames, timing, unusual
from framework.tools.importing.sources import blaming, flag, number, whole

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_MOST_FRAMES = 100_000  # in one animation, with its repeats


def import_sheet(job: Job, data: dict[str, Any]) -> None:
    meta, frames = data.get("meta", {}), data["frames"]
    frames = list(frames.values()) if isinstance(frames, dict) else frames
    if not frames:
        raise ValueError("the sheet has no frames")
    written = meta.get("image") or job.source.with_suffix(".png").name
    beside = written.replace("\\", "/").rpartition("/")[2]  # older versions save a whole path
    folder = job.source.parent
    is_beside = (folder / beside).is_file() and not (folder / written).exists()
    path, texture = job.image(folder, beside if is_beside else written)
    regions, size = [], Vec2.ONE
    for index, frame in enumerate(frames):
        with blaming(job.source, f"frame {index}"):
            if flag(frame, "rotated"):
                raise ValueError("it is rotated on the sheet; export the sheet without rotation")
            rect = Rect2(*(whole(frame["frame"], key) for key in "xywh"))
            if not Rect2(0, 0, *texture.get_size()).encloses(rect):
                raise ValueError(f"it is outside {beside}; export the sheet and its JSON again")
            trimmed = Rect2(*(whole(frame.get("spriteSourceSize", {}), key, 0) for key in "xywh"))
            offset, padding = trimmed.position, (rect.size - trimmed.size) / 2
            if trimmed.has_area() and padding.x == padding.y > 0:  # the export's "inner padding"
                rect = rect.grow(-padding.x)
            full = Vec2(*(whole(frame.get("sourceSize", {}), key, 0) for key in "wh"))
            size = size.max(full).max(offset + rect.size)
            check_image_size(*map(int, size))
            regions.append(unusual(texture=path, rect=rect, offset=offset))
    durations = [number(frame, "duration", 100) for frame in frames]
    animations: dict[str, dict[str, Any]] = {}
    names = Naming()
    for tag in meta.get("frameTags") or [{"name": "default", "from": 0, "to": len(frames) - 1}]:
        with blaming(job.source, f'tag "{tag["name"]}"'):
            order = _order(tag, len(frames))
            animation = {"frames": order, **timing([durations[frame] for frame in order])}
            animations[names.take(tag["name"])] = animation | {"loop": not whole(tag, "repeat", 0)}
        if tag.get("data"):
            job.leave_out("its user data is left out", f'tag "{tag["name"]}"')
    played = {frame for animation in animations.values() for frame in animation["frames"]}
    for index in sorted({*range(len(frames))} - played):
        job.leave_out("no tag has it, so no animation plays it", f"frame {index}")
    for layer in meta.get("layers", ()):
        if any(part.get("data") for part in (layer, *layer.get("cels", ()))):
            job.leave_out("its user data is left out", f'layer "{layer["name"]}"')
    for part in meta.get("slices", ()):
        job.leave_out("slices are left out", f'slice "{part["name"]}"')
    job.counts.update(frame=len(frames), animation=len(animations))
    name = job.source.name.partition(".")[0]
    resource = sprite_frames(regions, size, animations=animations)
    properties = {
        "sprite_frames": job.add(job.resources, f"{name}_frames", resource),
        "autoplay": next(iter(animations)),
    }
    job.main = job.add(job.scenes, name, Item(name, "AnimatedSprite2D", properties))


def _order(tag: dict[str, Any], count: int) -> list[int]:
    """The frames that a tag plays. Each way of a ping-pong counts as one of its repeats."""
    first, last, repeat = whole(tag, "from"), whole(tag, "to"), whole(tag, "repeat", 0)
    if not first <= last < count:
        raise ValueError(f"it runs from {first} to {last}, but the frames are 0 to {count - 1}")
    if (direction := tag.get("direction", "forward")) not in _DIRECTIONS:
        raise ValueError(f'its direction is "{direction}", not one of {", ".join(_DIRECTIONS)}')
    if repeat * (last - first + 1) > _MOST_FRAMES:
        raise ValueError(f"its repeats come to more than {_MOST_FRAMES:,} frames")
    run = list(range(first, last + 1))[:: -1 if direction.endswith("reverse") else 1]
    if not direction.startswith("pingpong") or len(run) == 1:
        return run * max(repeat, 1)
    cycle = run + run[-2:0:-1]
    return (cycle * repeat)[: repeat * (len(run) - 1) + 1] if repeat else cycle
