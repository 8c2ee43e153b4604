"""The TypeScript declarations of a Package's Python functions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from submilli.packages.python import spelling
from submilli.packages.python.codecs.base import Codec, Names
from submilli.packages.python.codecs.records import Field, Record, Recursive
from submilli.packages.python.codecs.scalars import Choice
from submilli.packages.python.codecs.unions import Alternatives
from submilli.packages.python.functions import Export
from submilli.policy import capabilities

_BUILT_IN_TYPES = (
    *("Array", "Record", "Set", "Uint8Array"),
    *("any", "bigint", "boolean", "never", "number", "object", "string", "symbol", "unknown"),
)


def declare(description: str, exports: Sequence[Export]) -> str:
    outgoing = _records(export.result for export in exports)
    incoming = _records(each.field.codec for export in exports for each in export.parameters)
    names = _name_records(outgoing, incoming, {export.name for export in exports})
    interfaces = {names[record]: _interface(record, names) for record in (*incoming, *outgoing)}
    functions = (_function(export, names) for export in exports)
    return spelling.module(description, [*interfaces.values(), *functions])


def reported_fields(export: Export) -> tuple[capabilities.Field, ...]:
    """What a filter on the function's capability can test."""
    return tuple(
        capabilities.Field(
            spelling.camel_case(field.name),
            _kind(field.codec),
            field.optional and export.facts is not None,  # A default is always filled in.
            field.doc,
        )
        for field in export.checked_fields
    )


def _kind(codec: Codec) -> str:
    if isinstance(codec, Alternatives):
        return spelling.union(map(_kind, codec.parts))
    return codec.spell({}) if isinstance(codec, Choice) else codec.kind


def _records(codecs: Iterable[Codec]) -> list[Record]:
    found = (part for codec in codecs for part in codec.walk() if isinstance(part, Record))
    return list(dict.fromkeys(found))


def _name_records(outgoing: list[Record], incoming: list[Record], functions: set[str]) -> Names:
    """A class that goes both ways is one interface, unless a program may leave some of it out."""
    names: dict[Codec, str] = {}
    twins = {record.hint: record for record in outgoing}
    for record in (*outgoing, *incoming):
        name = spelling.identifier(re.sub(r"\W+", "_", record.name).strip("_"))
        twin = twins.get(record.hint, record)
        if twin is not record and _outline(twin) == _outline(record):
            names[record] = names[twin]
        else:
            name += "Input" if twin is not record else ""
            names[record] = spelling.unused(name, {*_BUILT_IN_TYPES, *functions, *names.values()})
    return names


def _outline(record: Record) -> dict[object, list[tuple[str, bool]]]:
    return {each.hint: [(f.name, f.optional) for f in each.fields] for each in _records([record])}


def _interface(record: Record, names: Names) -> str:
    members = "".join(
        spelling.doc_comment(_field_doc(field), indent="  ")
        + f"  {spelling.member(field.name, field.codec.spell(names), field.optional)};\n"
        for field in record.fields
    )
    return f"{spelling.doc_comment(record.doc)}export interface {names[record]} {{\n{members}}}"


def _function(export: Export, names: Names) -> str:
    parameters: dict[str, Field] = {}
    for field in (each.field for each in export.positional):
        parameters[spelling.unused(spelling.identifier(field.key), parameters)] = field
    documented = dict(parameters)
    if options := export.options.fields:
        name = spelling.unused(export.options.name, parameters)
        optional = all(field.optional for field in options)
        parameters[name] = Field(name, name, export.options, optional)
        documented |= {f"{name}.{field.key}": field for field in options}
    comment = spelling.doc_comment(export.callee.doc, _tags(export, documented))
    listed = ", ".join(_parameters(parameters, names))
    return f"{comment}export function {export.name}({listed}): {export.result.spell(names)};"


def _parameters(parameters: dict[str, Field], names: Names) -> Iterator[str]:
    fields = list(parameters.values())
    for index, (name, field) in enumerate(parameters.items()):
        spelled = field.codec.spell(names)
        if all(later.optional for later in fields[index:]):
            yield f"{name}?: {spelled}"
        else:  # TypeScript allows no optional parameter ahead of a required one.
            yield f"{name}: {spelled} | undefined" if field.optional else f"{name}: {spelled}"


def _tags(export: Export, parameters: dict[str, Field]) -> Iterator[str]:
    for name, field in parameters.items():
        if doc := _field_doc(field):
            yield f"@param {name} {spelling.one_line(doc)}"
    if export.capability is not None:
        fields = ", ".join(f"{each.name}: {each.type}" for each in reported_fields(export))
        yield f"@capability {export.capability}" + (f" {{ {fields} }}" if fields else "")
    if note := _note(export.result):
        yield f"@returns {note}"


def _field_doc(field: Field) -> str:
    return f"{field.doc} {_note(field.codec)}".strip()


def _note(codec: Codec) -> str:
    """The formats of the strings in it. A record's are on its own fields."""
    if isinstance(codec, (Record, Recursive)):
        return ""
    return " ".join(dict.fromkeys(filter(None, [codec.note, *map(_note, codec.parts)])))
