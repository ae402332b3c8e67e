"""Moving nodes to another parent, or among their siblings."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping

from framework.core.errors import RaytreeError
from framework.core.names import numbered
from framework.core.paths import owner_of
from framework.core.transform import Transform2D
from framework.editor.node_paths import child_path, counted, parent_path, path_between, topmost
from framework.editor.numbers import tidy
from framework.editor.operations import own_home, parent_home, pose_of
from framework.editor.rebasing import rebase_branch
from framework.editor.session import Session
from framework.scene.editing import renaming
from framework.scene.editing.node_links import CONNECTION, Link, NodeLinks
from framework.scene.editing.outline import Home, Spot, member, steps_of
from framework.scene.editing.workspace import Edit


def reparent(
    session: Session, paths: Iterable[str], parent: str, before: str | None = None
) -> None:
    """Put nodes under a parent, ahead of its child named `before`, or else last.

    They keep their places in the world, and paths to and from them are mended. It also reorders.
    """
    paths, moves = topmost(paths), {}
    with session.edit(counted("Rearrange", paths)) as edit:
        target = parent_home(session, edit, parent)
        parent, taken = target.spot.path, set(target.spot.children)
        homes = [own_home(session, path, "moved") for path in paths]
        for path, home in zip(paths, homes, strict=True):
            if home.spot in target.spot.lineage():
                raise RaytreeError(f'"{home.spot.name}" cannot go inside itself')
            if home.spot.parent is not target.spot:
                taken.add(name := numbered(home.spot.name, taken))
                moves[path] = child_path(parent, name)
        sources = [session.home(parent_path(path)) for path in paths]
        raws = {id(home.raw): home.raw for home in homes}
        later = list(target.spot.children.values())
        later = later[list(target.spot.children).index(before) :] if before else []
        later_ids = {id(spot.raw) for spot in later}
        if moves:
            _mend_links(session, edit, moves, any(h.entry != target.entry for h in homes))
        for path, home in zip(paths, homes, strict=True):
            edit.open(home.file)
            if path in moves:
                _keep_pose(session, home, parent)
                rebase_branch(edit.project, home.raw, home.file.path, target.file.path)
                renaming.write_name(home.raw, moves[path].rpartition("/")[2])
        edit.open(target.file)
        for source in {id(each.raw): each.raw for each in sources}.values():
            source["children"] = [raw for raw in source["children"] if id(raw) not in raws]
            if not source["children"]:
                del source["children"]
        children = member(target.raw, "children", list)
        index = next((i for i, raw in enumerate(children) if id(raw) in later_ids), len(children))
        children[index:index] = raws.values()
    session.select(moves.get(path, path) for path in paths)


def _mend_links(session: Session, edit: Edit, moves: Mapping[str, str], crosses: bool) -> None:
    """In every scene and set that shows the moved nodes, however it reaches them.

    A path keeps its form, except that `%Name` cannot follow a move that `crosses` between scenes.
    """
    top = session.spot(".")
    places = {}
    for old, new in moves.items():
        place = top.at(old).draft.place  # type: ignore[union-attr]
        places[id(place.container), place.steps] = path_between(old, new)

    def path_after(spot: Spot) -> str:
        for each in spot.lineage():
            if way := places.get((id(each.draft.place.container), each.draft.place.steps)):
                return posixpath.normpath(f"{each.path}/{way}/{each.path_to(spot)}")
        return spot.path

    def new_path(link: Link) -> str:
        start, steps, lead = link.start, steps_of(link.path), ""
        if link.path[0] == "/" and link.top is not None and len(steps) > 2 and link.trail[2]:
            start, steps, lead = link.trail[2], steps[3:], "/".join(steps[:3])
        elif link.path[0] == "%" and not crosses and link.trail[:1] and link.trail[0]:
            start, steps, lead = link.trail[0], steps[1:], steps[0]
        elif link.path[0] == "/":
            return link.path
        if (end := start.at("/".join(steps))) is None:
            return link.path
        after = path_after(start), path_after(end)
        if after == (start.path, end.path) or any(p.startswith("..") for p in after):
            return link.path
        way = path_between(*after)
        return f"{lead}/{way}".removesuffix("/.") if lead else way

    links = NodeLinks(edit)
    links.links = [each for each in links.links if new_path(each) != each.path or _stays(each)]
    links.rewrite(new_path)


def _stays(link: Link) -> bool:
    """Whether an unchanged link has a say. A scene seen alone cannot tell where a node went."""
    return link.subject != CONNECTION and owner_of(link.start).parent is not None


def _keep_pose(session: Session, home: Home, parent: str) -> None:
    if hasattr(node := session.node(home.spot.path), "global_transform"):
        pose = pose_of(session, parent).affine_inverse() @ node.global_transform
        if not pose.origin.is_equal_approx(node.position):
            home.put("position", tidy(pose.origin))
        if not Transform2D(*pose[:4]).is_equal_approx(Transform2D(*node.transform[:4])):
            home.put("rotation", tidy([pose.get_rotation()], 6)[0])
            home.put("scale", tidy(pose.get_scale(), 6))
