"""Types as TypeScript text."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from submilli.lang.check.typesystem import conditional, construct, mapped, operators, templates
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    BOOLEAN,
    ArrayType,
    EnumLiteral,
    Intersection,
    Intrinsic,
    Literal,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    Union,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.utf16 import from_units

_BRIEF = 160
_MAX_DEPTH = 12


def show(type: Type, room: int = _BRIEF) -> str:
    """The type in about `room` characters; what does not fit becomes `...`."""
    return _Printer(room).type(type)


def show_signature(name: str, signature: Signature) -> str:
    return name + _Printer(2 * _BRIEF).signature(signature, ": ")


def show_members(type: ObjectType, room: int = 4 * _BRIEF) -> str:
    return _Printer(room).members(type)


def quote(text: str) -> str:
    return json.dumps(from_units(text), ensure_ascii=False)


class _Printer:
    def __init__(self, room: int) -> None:
        self.room = room
        self.open: list[Type] = []

    def type(self, type: Type) -> str:
        if len(self.open) > _MAX_DEPTH or type in self.open:
            return "..."
        self.open.append(type)
        before = self.room
        text = self._text(type)
        self.room = before - len(text)
        self.open.pop()
        return text

    def _join(self, separator: str, texts: Iterable[str]) -> str:
        """`texts` is lazy, so nothing is worked out once the room is used up."""
        shown: list[str] = []
        for text in texts:
            if self.room < -len(text) and shown:
                shown.append("...")
                break
            shown.append(text)
            self.room -= len(separator)
        return separator.join(shown)

    def _list(self, types: Iterable[Type]) -> str:
        return self._join(", ", map(self.type, types))

    def _operand(self, type: Type) -> str:
        text = self.type(type)
        if isinstance(type, (Union, Intersection)):
            loose = type.alias is None and type.key != BOOLEAN.key
        else:
            loose = isinstance(type, conditional.ConditionalType) or text.startswith(
                ("(", "<", "new ", "keyof ", "readonly ")
            )
        return f"({text})" if loose else text

    def _text(self, type: Type) -> str:
        if isinstance(type, (Intrinsic, TypeParameter, EnumLiteral)):
            return type.name
        if isinstance(type, Literal):
            if isinstance(type.value, str):
                return quote(type.value[:_BRIEF])
            return templates.value_text(type.value) + ("n" if type.flags & F.BIGINT else "")
        if isinstance(type, Union):
            return type.alias or self._join(" | ", self._options(type))
        if isinstance(type, Intersection):
            return type.alias or self._join(" & ", map(self._operand, type.parts))
        if isinstance(type, ArrayType):
            return f"{'readonly ' * type.readonly}{self._operand(type.element)}[]"
        if isinstance(type, TupleType):
            elements = map(self._element, type.elements, type.slots)
            return f"{'readonly ' * type.readonly}[{self._join(', ', elements)}]"
        if isinstance(type, ObjectType):
            return self._object(type)
        return self._computed(type)

    def _options(self, type: Union) -> Iterator[str]:
        has_boolean = BOOLEAN.keys <= type.keys
        for option in sorted(type.options, key=lambda each: bool(each.flags & F.NULLISH)):
            if not (has_boolean and isinstance(option, Literal) and option.flags & F.BOOLEAN):
                yield self.type(option) if isinstance(option, ArrayType) else self._operand(option)
            elif option.value:
                yield "boolean"

    def _element(self, type: Type, slot: Slot) -> str:
        if slot is Slot.OPTIONAL:
            return self._operand(construct.without(type, F.UNDEFINED)) + "?"
        if slot is Slot.REST:
            return f"...{self._operand(type)}[]"
        return "..." * (slot is Slot.SPREAD) + self.type(type)

    def _computed(self, type: Type) -> str:
        if isinstance(type, templates.TemplateType):
            pairs = zip(type.holes, type.texts[1:], strict=True)
            rest = self._join("", (f"${{{self.type(hole)}}}{text}" for hole, text in pairs))
            return f"`{from_units(type.texts[0] + rest)}`"
        if isinstance(type, operators.Operation):
            first = type.operands[0]
            if type.operator == "[]":
                return f"{self._operand(first)}[{self.type(type.operands[1])}]"
            if type.operator == "keyof":
                return f"keyof {self._operand(first)}"
            return f"{type.operator}<{self.type(first)}>"
        assert isinstance(type, conditional.ConditionalType)
        if self.room < 0:
            return "..."
        self.room -= _BRIEF // 4
        return "{} extends {} ? {} : {}".format(*map(self.type, type.parts()))

    def _object(self, type: ObjectType) -> str:
        if type.name is not None:
            written = type.arguments[len(type.arguments) - type.arity :]
            return f"{type.name}<{self._list(written)}>" if written else type.name
        if isinstance(type, mapped.MappedType) and type.flags & F.OPEN:
            key = type.rule.parameter
            return f"{{ [{key.name} in {self.type(type.keys)}]: {self.type(type.value_at(key))} }}"
        own = type.members
        if not own.properties and len(own.calls) + len(own.constructs) == 1:
            only = (own.calls or own.constructs)[0]
            return "new " * len(own.constructs) + self.signature(only, " => ")
        return self.members(type)

    def members(self, type: ObjectType) -> str:
        text = self._join("; ", self._each_member(type))
        return f"{{ {text} }}" if text else "{}"

    def _each_member(self, type: ObjectType) -> Iterator[str]:
        own = type.members
        yield from (self.signature(each, ": ") for each in own.calls)
        yield from ("new " + self.signature(each, ": ") for each in own.constructs)
        for index in own.indexes:
            yield f"[key: {self.type(index.key_type or index.type)}]: {self.type(index.type)}"
        yield from (self._property(p) for p in own.properties.values() if p.access == "public")

    def _property(self, prop: Property) -> str:
        name = prop.name if prop.name.replace("$", "_").isidentifier() else quote(prop.name)
        self.room -= len(name)
        type = prop.type
        if prop.optional and type.flags & F.UNION:
            type = construct.without(type, F.UNDEFINED)
        name += "?" * prop.optional
        if prop.method and isinstance(type, ObjectType) and len(type.members.calls) == 1:
            return name + self.signature(type.members.calls[0], ": ")
        return f"{'readonly ' * prop.readonly}{name}: {self.type(type)}"

    def signature(self, signature: Signature, arrow: str) -> str:
        generic = ", ".join(map(self._type_parameter, signature.type_parameters))
        parameters = self._join(", ", self._parameters(signature))
        returns, predicate = signature.outcome
        if predicate is None:
            result = self.type(returns)
        else:
            subject = "this" if predicate.position < 0 else signature.names[predicate.position]
            claim = f" is {self.type(predicate.type)}" if predicate.type else ""
            result = "asserts " * predicate.asserts + subject + claim
        return f"{f'<{generic}>' if generic else ''}({parameters}){arrow}{result}"

    def _type_parameter(self, parameter: TypeParameter) -> str:
        constraint = parameter.constraint
        return parameter.name + (f" extends {self.type(constraint)}" if constraint else "")

    def _parameters(self, signature: Signature) -> Iterator[str]:
        for position, type in enumerate(signature.parameters):
            name = signature.names[position]
            if position < signature.required:
                yield f"{name}: {self.type(type)}"
            else:
                yield f"{name}?: {self.type(construct.without(type, F.UNDEFINED))}"
        if signature.rest is not None:
            yield f"...{signature.names[-1]}: {self.type(signature.rest)}"
