"""The layouts of our files, as pydantic schemas, and pydantic's errors in our words.

These are core schemas, which are quicker to build and to run than pydantic's model classes.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from typing import Any

from pydantic_core import ErrorDetails, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from framework.core.errors import nearest, suggest
from framework.scene.json_file import JsonFile
from framework.scene.limits import FORMAT
from framework.scene.problems import Finding, Place

TEXT = core.str_schema(strict=True)
FLAG = core.bool_schema(strict=True)
ANYTHING = core.any_schema()
OBJECT = core.dict_schema(strict=True)
LIST = core.list_schema(strict=True)

_MOST_VALIDATORS = 256  # for one model

_EXPECTED = {
    "bool_type": "expected true or false",
    "int_type": "expected a whole number",
    "int_from_float": "expected a whole number",
    "float_type": "expected a number",
    "finite_number": "expected a finite number",
    "string_type": "expected text in double quotes",
    "string_too_short": "expected a name",
    "list_type": "expected a list, in [ ]",
    "tuple_type": "expected a list, in [ ]",
    "dict_type": "expected an object, in {{ }}",
    "greater_than": "expected more than {gt:g}",
    "greater_than_equal": "expected {ge:g} or more",
    "less_than": "expected less than {lt:g}",
    "less_than_equal": "expected {le:g} or less",
}


class Reported(ValueError):
    """A value is unusable for a reason that has been reported at its own place."""


def checked_by(check: Callable[[Any], Any]) -> core.CoreSchema:
    return core.no_info_plain_validator_function(check)


def whole_number(**bounds: Any) -> core.CoreSchema:
    """An integer. `3.0` is one too, since some programs write every number that way."""
    return core.no_info_before_validator_function(
        lambda value: int(value) if type(value) is float and value.is_integer() else value,
        core.int_schema(strict=True, **{"ge": -(2**63), "lt": 2**63, **bounds}),
    )


def list_of(item: core.CoreSchema) -> core.CoreSchema:
    return core.list_schema(item, strict=True)


def without_note(value: Any) -> Any:
    """An object whose keys are the user's own, less its note."""
    if isinstance(value, dict) and isinstance(value.get("note"), str):
        return {key: item for key, item in value.items() if key != "note"}
    return value


def mapping_of(item: core.CoreSchema, key: core.CoreSchema = TEXT) -> core.CoreSchema:
    return core.no_info_before_validator_function(
        without_note, core.dict_schema(key, item, strict=True)
    )


class Model:
    """One kind of JSON object: its keys, and what each holds. Any of them may carry a `note`."""

    def __init__(
        self,
        title: str,
        fields: Mapping[str, core.CoreSchema],
        required: Collection[str] = (),
        noun: str = "key",
        hints: Mapping[str, str] = {},
        renamed: Mapping[str, str] = {},
        otherwise: str = "",
    ) -> None:
        """`hints` answer the unknown keys that are more than slips of the pen, and `otherwise`
        those that are near no right key. A hint may simply be the right key.

        `renamed` gives the keys that `read` returns in place of the file's.
        """
        self.title, self.fields, self.required = title, fields, required
        self._noun, self._hints, self._renamed = noun, hints, renamed
        self._otherwise = otherwise
        self._drops_note = "note" not in fields
        self._schemas = {"note": TEXT, **fields}
        self._meant = lru_cache(self._nearest_key)  # a slip is often made thousands of times
        self._by_keys: dict[tuple[str, ...] | None, Callable[..., dict[str, Any]]] = {}

    def _validator(self, keys: tuple[str, ...] | None) -> Callable[..., dict[str, Any]]:
        """For objects with just these keys, which takes half the time; or else for anything."""
        if keys and (len(self._by_keys) > _MOST_VALIDATORS or set(keys) - self._schemas.keys()):
            keys = None
        if keys not in self._by_keys:
            members = {
                self._renamed.get(key, key): core.typed_dict_field(
                    schema, required=key in self.required, validation_alias=key
                )
                for key, schema in self._schemas.items()
                if keys is None or key in keys or key in self.required
            }
            extras: core.ExtraBehavior = "forbid" if keys is None else "ignore"
            whole = core.typed_dict_schema(members, extra_behavior=extras, strict=True)
            self._by_keys[keys] = SchemaValidator(whole).validate_python
        return self._by_keys[keys]

    def read(
        self, raw: Any, place: Place, findings: list[Finding], context: object = None
    ) -> dict[str, Any]:
        """The object's valid members. The others are added to `findings`."""
        return self.read_whole(raw, place, findings, context)[0]

    def read_whole(
        self,
        raw: Any,
        place: Place,
        findings: list[Finding],
        context: object = None,
        step: str = "",
    ) -> tuple[dict[str, Any], bool]:
        """The same, and whether all were valid. The object is a `step` on from `place`."""
        keys = tuple(raw) if type(raw) is dict else None
        validate = self._by_keys.get(keys) or self._validator(keys)
        try:
            valid, whole = validate(raw, context=context), True
        except ValidationError as error:
            details, place = error.errors(include_url=False), place.at(step) if step else place
            findings += filter(None, (self._finding(each, raw, place) for each in details))
            bad = {each["loc"][0] for each in details if each["loc"]}
            valid, whole = self._salvage(raw, bad, context), False
        if "note" in valid and self._drops_note:
            del valid["note"]
        return valid, whole

    def lost(self, raw: Any, valid: Collection[str]) -> set[str]:
        """The members that the object tried to have, but which were misspelt or invalid."""
        if not isinstance(raw, dict):
            return set(self.fields)
        meant = (key if key in self.fields else self._meant(key) for key in raw)
        return {key for key in meant if key and self._renamed.get(key, key) not in valid}

    def _nearest_key(self, key: str) -> str | None:
        if key in self._hints:
            return self._hints[key] if self._hints[key] in self.fields else None
        return nearest(key, (*self.fields, "note"))

    def _hint(self, key: str) -> str:
        if meant := self._meant(key):
            return f'; did you mean "{meant}"?'
        hint = self._hints.get(key, self._otherwise)
        return f"; {hint}" if hint else suggest(key, self.fields)

    def _salvage(self, raw: Any, bad: set[str | int], context: object) -> dict[str, Any]:
        keys = [key for key in raw if key in self.fields] if isinstance(raw, dict) else []
        return {
            self._renamed.get(key, key): self._singly[key].validate_python(
                raw[key], context=context
            )
            for key in keys
            if key not in bad
        }

    @cached_property
    def _singly(self) -> dict[str, SchemaValidator]:
        return {key: SchemaValidator(schema) for key, schema in self.fields.items()}

    def _finding(self, error: ErrorDetails, raw: Any, place: Place) -> Finding | None:
        kind, steps, cause = error["type"], error["loc"], error.get("ctx", {})
        if isinstance(cause.get("error"), Reported):
            return None
        if kind == "extra_forbidden":
            key = str(steps[0])
            message = f'{self.title} has no {self._noun} "{key}"{self._hint(key)}'
            return Finding(place.at_key(key), message)
        if kind == "missing" and len(steps) == 1:
            if steps[0] in self.lost(raw, ()):
                return None  # the misspelt key has its own message
            example = f": {FORMAT}" if steps[0] == "format" else ""
            return Finding(place, f'{self.title} needs "{steps[0]}"{example}')
        if steps[-1:] == ("[key]",):
            return Finding(place.at_key(*steps[:-1]), str(cause.get("error", error["msg"])))
        message = str(cause["error"]) if "error" in cause else _EXPECTED.get(kind, error["msg"])
        if kind in _EXPECTED:
            message = message.format(**cause)
        if message.startswith("expected"):
            expected, semicolon, hint = message.partition(";")
            message = f"{expected}, but found {_quote(error['input'])}{semicolon}{hint}"
        message += _likely_fix(kind, error["input"])
        subject = steps[0] if steps else self.title
        return Finding(place.at(*steps), f"{subject}: {message}")


def _quote(value: object) -> str:
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False, default=repr).iterencode(value):
        text += piece
        if len(text) > 48:
            return text[:45] + "..."
    return text


def _likely_fix(kind: str, value: object) -> str:
    if kind == "list_type" and isinstance(value, str):
        return f"; write [{_quote(value)}]"
    if kind == "string_type" and type(value) in (int, float):
        return f'; write "{_quote(value)}"'
    if kind == "pair" and isinstance(value, list):
        return "; remove the quotes" if any(map(_is_quoted_literal, value)) else ""
    if kind in ("bool_type", "int_type", "float_type") and _is_quoted_literal(value):
        return "; remove the quotes"
    return ""


def _is_quoted_literal(value: object) -> bool:
    return isinstance(value, str) and (
        value.lower() in ("true", "false") or value.lstrip("-").replace(".", "", 1).isdigit()
    )


def is_newer(data: Any) -> bool:
    version = data.get("format") if isinstance(data, dict) else None
    return isinstance(version, int | float) and FORMAT < version < 2**63


def read_versioned(file: JsonFile, model: Model, findings: list[Finding]) -> dict[str, Any] | None:
    """A file's top-level members, or None if nothing in it can be trusted."""
    findings += file.findings
    if not file.parsed:
        return None
    if is_newer(file.data):
        version = file.data["format"]
        message = f"format {version} is newer than this raytree reads ({FORMAT}); upgrade raytree"
        findings.append(Finding(file.top.at("format"), message))
        return None
    members = model.read(file.data, file.top, findings)
    return members if isinstance(file.data, dict) else None


def versioned(
    title: str, fields: dict[str, core.CoreSchema], *required: str, hints: Mapping[str, str] = {}
) -> Model:
    """The model of a whole file, which starts with `"format": 1`."""
    common = {"format": whole_number(ge=1), "$schema": TEXT}
    return Model(title, common | fields, ("format", *required), hints=hints)
