"""JSON Schema to TypeScript: one reading gives both the declaration and the run-time check."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from submilli.lang.check import shapes
from submilli.lang.check.shapes import Shape
from submilli.lang.utf16 import to_units
from submilli.packages.python import spelling

MAX_DEPTH = 12
_MAX_NODES = 5_000
"""References can multiply a small schema without end."""

_BASIC = {
    "string": "string",
    "boolean": "boolean",
    "null": "null",
    "number": "number",
    "integer": "number",
}

Schema = Mapping[str, Any]


class Mapped(NamedTuple):
    shape: Shape
    declared: str
    """The type with its fields' descriptions, which `shape.text` leaves out."""


class SchemaType:
    """The type that a schema describes. A part that has no TypeScript type is `unknown`."""

    def __init__(self, schema: object) -> None:
        self.is_complete = True
        """Whether every part has a type."""
        self._root = schema
        self._following = ["#"]
        self._nodes = 0
        self.shape, self.declared = self._map(schema, 0, "")

    def _map(self, schema: object, depth: int, indent: str) -> Mapped:
        self._nodes += 1
        mapped = None
        within_limits = depth <= MAX_DEPTH and self._nodes <= _MAX_NODES
        if within_limits and isinstance(schema, Mapping) and not {"allOf", "not"} & set(schema):
            mapped = self._map_keywords(schema, depth + 1, indent)
        if mapped is None:
            self.is_complete = False
            return _plain(shapes.Anything("unknown"))
        return mapped

    def _map_keywords(self, schema: Schema, depth: int, indent: str) -> Mapped | None:
        kind = schema.get("type")
        if "$ref" in schema:
            return self._reference(schema["$ref"], depth - 1, indent)
        if "enum" in schema:
            return _enumeration(schema["enum"], kind)
        if isinstance(kind, list):
            options = [{**schema, "type": each} for each in kind if isinstance(each, str)]
            return _union([self._map(option, depth - 1, indent) for option in options])
        if kind in (None, "object") and _has(schema, "properties", Mapping):
            return self._object(schema, depth, indent)
        for keyword in ("anyOf", "oneOf"):
            if _has(schema, keyword, list) and not (isinstance(kind, str) and kind in _BASIC):
                return _union([self._map(option, depth, indent) for option in schema[keyword]])
        if kind in (None, "object") and _has(schema, "additionalProperties", Mapping):
            item = self._map(schema["additionalProperties"], depth, indent)
            shape = shapes.ObjectOf(f"Record<string, {item.shape.text}>", (), item.shape)
            return Mapped(shape, f"Record<string, {item.declared}>")
        if kind == "array" and _has(schema, "items", Mapping) and "prefixItems" not in schema:
            item = self._map(schema["items"], depth, indent)
            is_union = isinstance(item.shape, shapes.AnyOf)
            array = shapes.ArrayOf(spelling.array_of(item.shape.text, is_union), item.shape)
            return Mapped(array, spelling.array_of(item.declared, is_union))
        return _basic(_BASIC[kind]) if isinstance(kind, str) and kind in _BASIC else None

    def _reference(self, pointer: object, depth: int, indent: str) -> Mapped | None:
        if not isinstance(pointer, str) or not pointer.startswith("#/"):
            return None
        if pointer in self._following or len(self._following) > 2 * MAX_DEPTH:
            return None
        target = self._root
        for step in unquote(pointer).split("/")[1:]:
            key = step.replace("~1", "/").replace("~0", "~")
            target = target.get(key) if isinstance(target, Mapping) else None
        self._following.append(pointer)
        mapped = self._map(target, depth, indent)
        self._following.pop()
        return mapped

    def _object(self, schema: Schema, depth: int, indent: str) -> Mapped:
        required = schema["required"] if _has(schema, "required", list) else ()
        inner = indent + "  "
        fields, plain, lines = [], [], []
        for name, part in sorted(schema["properties"].items()):
            shape, declared = self._map(part, depth, inner)
            optional = name not in required
            doc = part.get("description") if isinstance(part, Mapping) else None
            comment = spelling.doc_comment(doc if isinstance(doc, str) else "", indent=inner)
            fields.append(shapes.Field(to_units(name), shape, optional))
            plain.append(spelling.member(name, shape.text, optional))
            lines.append(f"{comment}{inner}{spelling.member(name, declared, optional)};\n")
        text = f"{{ {'; '.join(plain)} }}"
        has_comments = any(line.count("\n") > 1 for line in lines)
        declared = f"{{\n{''.join(lines)}{indent}}}" if has_comments else text
        return Mapped(shapes.ObjectOf(text, tuple(fields)), declared)


def _has(schema: Schema, keyword: str, kind: type) -> bool:
    return isinstance(schema.get(keyword), kind) and bool(schema[keyword])


def _plain(shape: Shape) -> Mapped:
    return Mapped(shape, shape.text)


def _basic(kind: str) -> Mapped:
    return _plain(shapes.Basic(kind, kind))


def _enumeration(values: object, kind: object) -> Mapped | None:
    if not isinstance(values, list) or not values:
        return None
    texts = [value for value in values if value is not None]
    if not texts or not all(isinstance(text, str) for text in texts):
        return None
    options = [_plain(shapes.Exactly(spelling.literal(text), to_units(text))) for text in texts]
    if len(set(texts)) == 1:
        options = [_basic("string")]
    nullable = None in values and kind != "string"
    return _union([*options, _basic("null")] if nullable else options)


def _union(options: Sequence[Mapped]) -> Mapped | None:
    distinct = list({option.shape.text: option for option in options}.values())
    if not distinct or any(isinstance(option.shape, shapes.Anything) for option in distinct):
        return None
    if len(distinct) == 1:
        return distinct[0]
    text = spelling.union(option.shape.text for option in distinct)
    shape = shapes.AnyOf(text, tuple(option.shape for option in distinct))
    return Mapped(shape, spelling.union(option.declared for option in distinct))
