"""Following one file's references to scenes, resources and assets, and making its resources."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from framework.core.properties import Configurable, declarations, unshared
from framework.core.resource import Resource
from framework.scene import models
from framework.scene.catalogue import EXPECTED_REFERENCE
from framework.scene.document import Entry
from framework.scene.json_file import JsonFile
from framework.scene.limits import MAX_INLINE
from framework.scene.models import OBJECT, TEXT, Reported
from framework.scene.packed import PackedScene
from framework.scene.problems import Finding, Place
from framework.scene.trial import own_problems, place_of
from framework.scene.values import is_typed, resource_model

if TYPE_CHECKING:
    from framework.scene.project import Project

MISPLACED_PROPERTY = 'a property goes under "properties", and a remark under "note"'
_RESOURCE = models.Model(
    "a resource",
    {"type": TEXT, "properties": OBJECT},
    required=("type",),
    otherwise=MISPLACED_PROPERTY,
)


@dataclass
class Compiled:
    """An entry's blueprint or resource, and what it depends on."""

    value: Any = None
    named: bool = True  # whether the root has a name of its own
    over_limit: bool = False  # or it holds a scene that is
    autoload: str = ""  # its name, if it is one
    findings: list[Finding] = field(default_factory=list)
    parts: dict[Entry, None] = field(default_factory=dict)  # instanced or used, so needed to load
    mentions: dict[Entry, None] = field(default_factory=dict)  # `PackedScene`s, loaded later


class Linker:
    """The context in which a file's properties are read. `result` notes what they have used."""

    def __init__(self, project: Project, file: JsonFile) -> None:
        self.project, self.file = project, file
        self.result = Compiled()
        self.findings = self.result.findings
        self._inline = 0

    def _report(self, place: Place, message: str) -> None:
        self.findings.append(Finding(place, message))

    def _attempt(self, place: Place, action: Any, *args: Any) -> Any:
        """The action's result, or None once its ValueError has been reported."""
        try:
            return action(*args)
        except Reported:
            return None
        except ValueError as error:
            self._report(place, str(error))
            return None

    # References

    def _entry(self, reference: Any, resource: bool) -> Entry:
        if not isinstance(reference, str):
            raise ValueError(EXPECTED_REFERENCE)
        return self.project.entry(reference, self.file.path, resource, self.findings)

    def _use(self, entry: Entry) -> Compiled:
        compiled = self.project.compile(entry)
        self.result.parts[entry] = None
        self.result.over_limit |= compiled.over_limit
        if compiled.value is None:
            raise Reported
        return compiled

    def packed_scene(self, value: Any) -> PackedScene:
        entry = self._entry(value, resource=False)
        self.result.mentions[entry] = None
        return self.project.packed(entry)

    def asset(self, kind: Any, value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError("expected the path of a file")
        return self.project.asset(kind, self.file.path.parent, value)

    # Resources

    def resource(self, kind: type[Resource], value: Any) -> Resource:
        if isinstance(value, str):
            found: Resource = self._use(self._entry(value, resource=True)).value
        elif not isinstance(value, dict):
            raise ValueError(f'expected a {kind.__name__}: an object, or a reference like "#name"')
        elif is_typed(value, kind):
            found = self._typed_resource(value, Place(self.file, value), kind)
        else:
            found = self._make(kind, value, Place(self.file, value))
        if not isinstance(found, kind):
            raise ValueError(f"this needs a {kind.__name__}, not a {type(found).__name__}")
        return found

    def _typed_resource(
        self, raw: Any, place: Place, default: type[Resource] | None = None
    ) -> Resource:
        cls: Any = None
        if default is not None and "type" not in raw:
            cls, fields = default, _RESOURCE.read(raw | {"type": ""}, place, self.findings)
        elif "type" in (fields := _RESOURCE.read(raw, place, self.findings)):
            cls = self._attempt(place.at("type"), self.project.find_class, fields["type"], Resource)
        if cls is None or "properties" in _RESOURCE.lost(raw, fields):
            raise Reported
        return self._make(cls, raw.get("properties", {}), place.at("properties"))

    def _make(self, cls: Any, raw: dict[str, Any], place: Place) -> Resource:
        if self._inline >= MAX_INLINE:
            message = f"resources are nested too deeply here; the limit is {MAX_INLINE}"
            self._report(place, f'{message}, so move some under "resources"')
            raise Reported
        model = resource_model(cls)
        self._inline += 1
        self.project.nesting += 1
        try:
            values, whole = model.read_whole(raw, place, self.findings, self)
        finally:
            self._inline -= 1
            self.project.nesting -= 1
        if not whole:
            raise Reported
        declared = declarations(cls)
        if missing := [name for name in declared.required if name not in values]:
            self._report(place, f"{cls.__name__} needs a value for {', '.join(missing)}")
            raise Reported
        try:
            made = cls() if declared.own_constructor else Configurable.__new__(cls)
            for name, value in values.items():
                setattr(made, name, unshared(value))
        except Exception as error:
            self._report(place, f"making {cls.__name__} failed: {self.project.describe(error)}")
            raise Reported from None
        assert isinstance(made, Resource)
        if found := own_problems(made, self.project):
            self.findings += (Finding(place_of(text, (place,), place), text) for text in found)
            raise Reported
        return made
