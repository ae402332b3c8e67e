"""Writing items into a scene file's data, beside whatever its user has added to it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from framework.core.paths import between
from framework.scene.document import SECTIONS
from framework.scene.editing.slots import members
from framework.scene.limits import FORMAT
from framework.scene.paths import absolute
from framework.tools.importing.job import Item, Job, Link, Naming, plain
from framework.tools.importing.marks import Mark, mark_of, safe

Data = dict[str, Any]


def entries_from(data: Data, source: Path, out: Path) -> dict[str, str]:
    """The sections, by name, of the entries that came from a file, though it may have moved."""
    found = {}
    for section in ("scenes", "resources"):
        for name, entry in data.get(section, {}).items():
            if mark := mark_of(entry, is_entry=True):
                old = absolute(out.parent / mark.source)
                same_name = old.name == safe(source.name)
                if same_name and (old == source or not os.path.exists(old)):
                    found[name] = section
    return found


def renamed_entries(job: Job, old: Data) -> dict[str, str]:
    """The names that the user has given imported entries, by those that the import would give.

    A scene is known by its root's name, and a resource by its type and texture.
    """

    def likeness(kind: Any, name: Any, properties: Data) -> str:
        return repr((kind, name or None, properties.get("texture")))

    new, replaced = job.scenes | job.resources, entries_from(old, job.source, job.out)
    orphans: dict[str, list[str]] = {}
    for name, section in replaced.items():
        if name not in new:
            raw = old[section][name]
            key = likeness(raw.get("type"), raw.get("name"), members(raw.get("properties")))
            orphans.setdefault(key, []).append(name)
    renamed = {}
    for name, item in new.items():
        key = likeness(item.type, item.name and Naming().take(item.name), item.properties)
        if name not in replaced and orphans.get(key):
            renamed[name] = orphans[key].pop(0)
    return renamed


def _name_of(node: Data) -> str:
    fallback = str(node.get("type") or node.get("instance")).rpartition("#")[2].rpartition(":")[2]
    return str(node.get("name", fallback))


class Merger:
    """Makes the new data of the scene file. The old data is not changed."""

    def __init__(self, job: Job, old: Data) -> None:
        self._job, self._old = job, old
        self._replaced = entries_from(old, job.source, job.out)
        self._olds: dict[Item, Data] = {}
        self._kept: dict[Item, list[tuple[Item | None, Data]]] = {}  # each after which sibling
        self._routes: dict[Item, list[Item]] = {}  # from the root of its scene
        self._instances: dict[Item, Item] = {}  # of imported scenes, by their roots
        self._by_key: dict[str, Item] = {}
        self._old_by_key: dict[str, Data] = {}
        self.items: dict[int, Item] = {}  # by the id of the data that each became

    def merged(self) -> Data:
        job = self._job
        data: Data = {"format": FORMAT, **self._old}
        self._job.counts["reference"] = 0
        keys = {item.key for root in job.scenes.values() for item in root.branch()} - {""}
        for name, section in self._replaced.items():
            self._index(self._old[section][name], keys)
        for section, entries in (("scenes", job.scenes), ("resources", job.resources)):
            for name, item in entries.items():
                item.name, item.overrides = item.name and Naming().take(item.name), {}
                self._match(item, self._old.get(section, {}).get(name, {}), [])
        for root in job.scenes.values():
            for item in root.branch():
                self._link(item)
                self._anchor(item)
        for section, entries in (("scenes", job.scenes), ("resources", job.resources)):
            source = safe(job.path_to(job.source))
            new = {name: self._data(item, source) for name, item in entries.items()}
            data[section] = dict(self._section(section, new))
        main = str(data.get("main")).removeprefix("#")
        if not any(main in data.get(section, {}) for section in SECTIONS):
            data.pop("main", None)
            # A file with one scene of the user's has had that as its main all along.
            others = [n for n in self._old.get("scenes", {}) if n != "note" and n in data["scenes"]]
            if job.main:
                data["main"] = others[0] if len(others) == 1 else job.main.removeprefix("#")
        return {key: value for key, value in data.items() if value or key in self._old}

    def _section(self, section: str, new: Data) -> Iterator[tuple[str, Any]]:
        for name, entry in self._old.get(section, {}).items():
            if name in new or name not in self._replaced:
                yield name, new.pop(name, entry)
            elif remains := self._remains(entry, is_entry=True):
                yield name, remains
        yield from new.items()

    # Which old node each item replaces

    def _index(self, node: Any, keys: set[str]) -> None:
        """Note the objects that are still there, which may have moved to another layer."""
        for child in node.get("children", ()):
            if mark := mark_of(child):
                if mark.key in keys and not mark.key.startswith("layer"):
                    self._old_by_key.setdefault(mark.key, child)
                self._index(child, keys)

    def _match(self, item: Item, old: Data, route: list[Item]) -> None:
        self._olds[item], self._routes[item] = old, (route := [*route, item])
        if item.inner is not None:
            self._instances[item.inner] = item
        elif item.key and item.thing:
            self._by_key.setdefault(item.key, item)
        if not (item.children or old.get("children")):
            return
        olds = [(child, mark_of(child)) for child in old.get("children", ())]
        by_key = {mark.key: child for child, mark in olds if mark and mark.key}
        by_name = {_name_of(child): child for child, mark in olds if mark and not mark.key}
        pairs: dict[Item, Data] = {}
        for child in item.children:
            if found := by_key.pop(child.key, None) or self._old_by_key.get(child.key):
                pairs[child] = found
        claimed = {id(found) for found in pairs.values()}
        leftovers = [
            (child, self._remains(child) if mark else child)
            for child, mark in olds
            if id(child) not in claimed and (mark is None or mark.key)
        ]
        naming = Naming([_name_of(kept) for _, kept in leftovers if kept])
        # What has no name of its own keeps the one that it got, so that paths to it hold.
        steady = [c for c in pairs if c.thing and not c.thing.named and _has_stem(c, pairs[c])]
        names = {child: naming.take(_name_of(pairs[child])) for child in steady}
        for child in item.children:
            child.name = names.get(child) or naming.take(child.name)
            if not child.key and child.name in by_name:
                pairs[child] = by_name.pop(child.name)
            self._match(child, pairs.get(child, {}), route)
        leftovers += [(child, self._remains(child)) for child in by_name.values()]
        staying = {id(child): kept for child, kept in leftovers if kept}
        heirs, before = {id(found): child for child, found in pairs.items()}, None
        for node, _ in olds:
            before = heirs.get(id(node), before)
            if id(node) in staying:
                self._kept.setdefault(item, []).append((before, staying[id(node)]))

    def _remains(self, node: Data, is_entry: bool = False) -> Data | None:
        """What is left of a node that is no longer imported: a place for the user's children."""
        mark = mark_of(node, is_entry)
        if mark is None:
            return node
        if self._old_by_key.get(mark.key) is node:
            return None
        if not (children := [kept for c in node.get("children", ()) if (kept := self._remains(c))]):
            return None
        what = "it is gone from the imported file, and stays as a Node2D for the nodes added to it"
        self._job.leave_out(what, f'node "{_name_of(node)}"')
        placing = ("position", "rotation", "scale")
        place = {k: v for k, v in node.get("properties", {}).items() if k in placing}
        remains = {"type": "Node2D", "name": _name_of(node), "properties": place}
        return {k: v for k, v in remains.items() if v} | {"children": children}

    # References

    def _address(self, item: Item) -> list[Item]:
        """The way to an item from the outermost scene that holds it."""
        route = self._routes[item]
        holder = self._instances.get(route[0])
        return [*self._address(holder), *route[1:]] if holder else route

    def _link(self, item: Item) -> None:
        """Turn references into paths. One that leaves its level is set by the scene around it."""
        if not (item.thing or item.type == "MapMarker"):
            return
        for key, value in list(item.properties.items()):
            if not (links := list(_links(value))):
                continue
            address = self._address(item)
            scopes = [self._routes[item][0]]
            while holder := self._instances.get(scopes[-1]):
                scopes.append(self._routes[holder][0])
            last = self._paths(value, item, scopes[0])
            item.properties[key] = last
            for inner, scope in pairwise(scopes):
                if (wider := self._paths(value, item, scope)) != last:
                    holder, last = self._instances[inner], wider
                    self._override(holder, item)[key] = wider
            for link in links:
                if link.key in self._by_key:
                    self._job.counts["reference"] += 1
                else:
                    title = next(each.thing.title for each in address[::-1] if each.thing)
                    self._job.leave_out("a reference to something deleted is left out", title)

    def _anchor(self, item: Item) -> None:
        """Editors scroll a layer from a point of its own level, so that moves with the level."""
        if item.thing or (origin := item.properties.get("scroll_origin")) is None:
            return
        inner = item
        while holder := self._instances.get(self._routes[inner][0]):
            if "position" in holder.properties:
                origin += holder.properties["position"]
                self._override(holder, item)["scroll_origin"] = origin
            inner = holder

    def _override(self, holder: Item, item: Item) -> Data:
        """What an instance sets on an item inside it."""
        address = self._address(item)
        inside = "/".join(each.name for each in address[address.index(holder) + 1 :])
        return holder.overrides.setdefault(inside, {}) if inside else holder.properties

    def _paths(self, value: Any, item: Item, scope: Item) -> Any:
        """A value with paths for the references that stay within a scene."""
        if isinstance(value, dict):
            return {key: self._paths(each, item, scope) for key, each in value.items()}
        if isinstance(value, list):
            return [path for each in value if (path := self._paths(each, item, scope)) != ""]
        if not isinstance(value, Link):
            return value
        if (target := self._by_key.get(value.key)) is None:
            return ""
        here, there = self._address(item), self._address(target)
        if self._instances.get(scope, scope) not in there:
            return ""
        return between([each.name for each in here], [each.name for each in there])

    # The new data

    def _data(self, item: Item, source: str = "") -> Data:
        old = self._olds[item]
        mark = mark_of(old, is_entry=bool(source)) or Mark()
        groups = list(dict.fromkeys(item.groups))
        own = [group for group in old.get("groups", ()) if f"@{safe(str(group))}" not in mark.parts]
        properties = {k: v for k, v in old.get("properties", {}).items() if k not in mark.parts}
        parts = [key for key in item.properties if key not in properties]
        parts += [f"@{safe(group)}" for group in groups if group not in own]
        for key in sorted(item.properties.keys() & properties.keys()):
            if plain(item.properties[key]) != properties[key]:
                what = f'its "{key}" is left out, since you set that in the scene file'
                self._job.leave_out(what, f'node "{item.name}"' if item.name else "")
        overrides = {}
        for path in {**item.overrides, **old.get("overrides", {})}:
            before = old.get("overrides", {}).get(path, {})
            kept = {k: v for k, v in before.items() if f"{safe(path)}>{k}" not in mark.parts}
            overrides[path] = plain(item.overrides.get(path, {})) | kept
            parts += [f"{safe(path)}>{key}" for key in overrides[path] if key not in kept]
        note = Mark(source, "" if source else safe(item.key), parts, mark.remark).note(item.type)
        data = {"instance" if item.is_instance else "type": item.type, "name": item.name}
        children = []
        after: dict[Item | None, list[Data]] = {}
        for sibling, node in self._kept.get(item, ()):
            after.setdefault(sibling, []).append(node)
        for child in (None, *item.children):
            children += [*([self._data(child)] if child else []), *after.get(child, ())]
        more = {
            "note": note,
            "groups": list(dict.fromkeys(groups + own)),
            "properties": _plain_properties(item.properties) | properties,
            "overrides": {path: keys for path, keys in overrides.items() if keys},
            "children": children,
            "connections": old.get("connections"),
        }
        made = {key: value for key, value in (data | more).items() if value}
        self.items[id(made)] = item
        return made


def _plain_properties(properties: Data) -> Data:
    return {key: value if key == "rows" else plain(value) for key, value in properties.items()}


def _has_stem(item: Item, old: Data) -> bool:
    """Whether an old name is one that the item could have been given."""
    return _name_of(old).rstrip("0123456789_") == item.name.rstrip("0123456789_")


def _links(value: Any) -> Iterator[Link]:
    if isinstance(value, Link):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from () if isinstance(each, str) else _links(each)
