"""Renaming and removing nodes, with everything that refers to them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.names import name_problem
from framework.scene.document import Entry
from framework.scene.editing.mentions import note_mentions
from framework.scene.editing.node_links import Link, NodeLinks
from framework.scene.editing.outline import Home, Spot, steps_of
from framework.scene.editing.workspace import Edit, Refused
from framework.scene.problems import locate


def rename_node(edit: Edit, entry: Entry, spot: Spot, name: str) -> None:
    """Rename a node where it is written, which for one inside an instance is another scene."""
    if problem := name_problem(name):
        raise RaytreeError(problem)
    if name == spot.name:
        return
    if spot.parent is not None and name in spot.parent.children:
        raise RaytreeError(f'"{spot.parent.name}" already has a child named "{name}"')
    home, links = Home(edit.project, entry, spot), NodeLinks(edit)
    edit.renames = True
    note_mentions(edit, [spot.name], links.untyped)
    if spot is home.root:
        file, raw = home.file, home.raw
        rename_root(edit, links, home.entry, name, alone=True)
    else:
        file, raw = spot.file, spot.raw
        _follow_rename(links, _written_at(spot), name)
    edit.open(file)
    write_name(raw, name)


def rename_root(edit: Edit, links: NodeLinks, entry: Entry, name: str, alone: bool) -> None:
    """Repair what a new name for a scene's root would break; `alone`, also when opened alone.

    A nameless instance keeps the name that it has. A set cannot name its members, so there the
    paths change.
    """
    reference, project = edit.project.reference_to(entry), edit.project

    def is_renamed(spot: Spot) -> bool:
        if spot.parent is None:
            return alone and spot is links.roots.get(entry)
        return spot.draft.scene == reference and not spot.raw

    nameless = []
    for owner, root in links.roots.items():
        for spot in root.branch():
            raw = spot.raw
            if "name" not in raw and isinstance(written := raw.get("instance"), str):
                try:
                    if project.entry(written, spot.file.path, False, []) == entry:
                        named = spot is not root or project.compile(owner).named
                        nameless.append((spot, spot.name if named else owner.name))
                except ValueError:
                    continue
    _follow_rename(links, is_renamed, name)
    for spot, kept in nameless:
        edit.open(spot.file)
        write_name(spot.raw, kept)


def write_name(raw: dict[str, Any], name: str) -> None:
    first = {key: raw[key] for key in ("type", "instance") if key in raw and "name" not in raw}
    whole = first | ({"name": name} if first else {}) | raw | {"name": name}
    raw.clear()
    raw.update(whole)


def _written_at(*spots: Spot) -> Callable[[Spot], bool]:
    """Tells the nodes, in any scene, that come from the same objects in a file."""
    places = {(id(spot.draft.place.container), spot.draft.place.steps) for spot in spots}
    return lambda other: (id(other.draft.place.container), other.draft.place.steps) in places


def _follow_rename(links: NodeLinks, is_renamed: Callable[[Spot], bool], name: str) -> None:
    def new_path(link: Link) -> str:
        hits = {index: spot for index, spot in enumerate(link.trail) if spot and is_renamed(spot)}
        if not hits:
            return link.path
        steps = steps_of(link.path)
        for index, spot in hits.items():
            steps[index] = name if steps[index] == spot.name else f"%{name}"
        return "/".join(steps)

    links.rewrite(new_path)


def remove_nodes(edit: Edit, entry: Entry, spots: list[Spot], with_references: bool) -> None:
    """Remove nodes, none of which is below another, and their children.

    What refers to them is dropped too, or else is a refusal.
    """
    parents = {_parent_of_removed(edit, entry, spot): None for spot in spots}
    links, is_removed = NodeLinks(edit), _written_at(*spots)

    def new_path(link: Link) -> str | None:
        way = [each for each in link.trail if each]
        if "%" in link.path:  # which passes over the nodes between
            way = [above for each in way for above in each.lineage()]
        lost = any(map(is_removed, way))
        return None if lost and not any(map(is_removed, link.start.lineage())) else link.path

    users = locate(
        link.finding(f'{link.subject} of "{link.start.name}": "{link.path}"')._replace(topic="use")
        for link in links.links
        if new_path(link) is None
    )
    if users and not with_references:
        advice = "change them first, or pass --force to drop them as well"
        raise Refused(f'these still refer to "{spots[0].name}"; {advice}.', users)
    edit.notes += [f"Dropped {user}" for user in users]
    note_mentions(edit, [spot.name for spot in spots], links.untyped)
    links.rewrite(new_path)
    homes = [Home(edit.project, entry, parent) for parent in parents]
    removed = {(id(spot.draft.place.container), spot.draft.place.steps[0]) for spot in spots}
    for home in homes:
        edit.open(home.file)
        children = home.raw["children"]
        children[:] = [raw for i, raw in enumerate(children) if (id(children), i) not in removed]
        if not children:
            del home.raw["children"]


def _parent_of_removed(edit: Edit, entry: Entry, spot: Spot) -> Spot:
    home = Home(edit.project, entry, spot)
    if spot is home.root or spot.parent is None:
        raise RaytreeError(f'"{spot.name}" is the root of its scene, which cannot be without one')
    if home.inside:
        scene = next(s.draft.scene for s in reversed(spot.lineage()[:-1]) if s.draft.scene)
        raise RaytreeError(
            f'"{spot.path}" comes from an instance ({home.raw.get("instance", scene)}); '
            "remove it in that scene, or hide it here with visible=false"
        )
    return spot.parent
