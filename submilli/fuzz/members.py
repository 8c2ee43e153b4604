"""Uses of the built-ins, written from their declarations, so that a new member is fuzzed too."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from submilli.fuzz.writer import Writer, sections
from submilli.lang.builtins import DECLARATIONS
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source

VALUES = "values.txt"

_SECTIONS = {
    "BigInt": "bigint",
    "Boolean": "boolean",
    "Number": "number",
    "String": "string",
    "ReadonlyMap": "Map",
    "ReadonlySet": "Set",
    "ReadonlySetLike": "Set",
    "Record": "Object",
    "object": "Object",
}
_UNREPEATABLE = re.compile(r"Math\.random|Date\.(now|call|construct/0)|Temporal\.Now\.")


class Member(NamedTuple):
    owner: str
    """A global, a section of the values if `on_instance`, or nothing for a global function."""
    on_instance: bool
    kind: str
    name: str
    parameters: Sequence[ast.Parameter]

    @property
    def path(self) -> str:
        return f"{self.owner}.{self.name or self.kind}".lstrip(".")


def _walk(body: Sequence[ast.Stmt], prefix: str) -> Iterator[tuple[str, ast.Stmt]]:
    for statement in body:
        if isinstance(statement, ast.NamespaceDeclaration):
            yield from _walk(statement.body, f"{prefix}{statement.name.name}.")
        else:
            yield prefix, statement


@cache
def _declarations() -> list[tuple[str, ast.Stmt]]:
    sources = [Source(path.name, path.read_text("utf-8")) for path in DECLARATIONS]
    return [found for source in sources for found in _walk(parse(source, ambient=True).body, "")]


@cache
def _types() -> dict[str, ast.InterfaceDeclaration | ast.TypeAliasDeclaration]:
    return {
        prefix + statement.name.name: statement
        for prefix, statement in _declarations()
        if isinstance(statement, (ast.InterfaceDeclaration, ast.TypeAliasDeclaration))
    }


@cache
def members() -> list[Member]:
    """Each overload of each member whose result depends on its arguments alone."""
    found = (member for declared in _declarations() for member in _members_of(*declared))
    return [
        member
        for member in found
        if not _UNREPEATABLE.match(f"{member.path}/{len(member.parameters)}")
    ]


def _members_of(prefix: str, statement: ast.Stmt) -> Iterator[Member]:
    if isinstance(statement, ast.FunctionDeclaration):
        name, parameters = statement.name.name, statement.function.parameters
        yield Member(prefix.rstrip("."), False, "method", name, parameters)
    elif isinstance(statement, ast.VariableDeclaration):
        target, declared = statement.declarators[0].target, statement.declarators[0].type
        assert isinstance(target, ast.Name) and isinstance(declared, ast.TypeReference)
        if isinstance(interface := _types().get(prefix + declared.name), ast.InterfaceDeclaration):
            yield from (_member(prefix + target.name, False, each) for each in interface.members)
    elif isinstance(statement, ast.ClassDeclaration):
        for each in statement.definition.members:
            on_class = "static" in each.modifiers or each.kind == "constructor"
            yield _member(prefix + statement.name.name, not on_class, each)
    elif isinstance(statement, ast.InterfaceDeclaration):
        owner = _SECTIONS.get(statement.name.name, prefix + statement.name.name)
        if owner in sections(VALUES):
            yield from (_member(owner, True, each) for each in statement.members)


def _member(owner: str, on_instance: bool, declared: ast.MemberDeclaration) -> Member:
    parameters = declared.function.parameters if declared.function else ()
    return Member(owner, on_instance, declared.kind, str(declared.key), parameters)


class Use:
    """One use of a member. `huge` values are made once, in `setup`."""

    def __init__(self, writer: Writer, member: Member, *, huge: bool = False) -> None:
        self._writer = writer
        self._huge = huge
        self._namespace = member.owner.partition(".")[0]
        self._member = member
        self.setup: list[str] = []
        if member.owner:
            subject = self._value(member.owner) if member.on_instance else member.owner
            self.setup.append(f"const subject: any = {subject};")
        self.expression = self._expression(", ".join(self._arguments()))

    def _expression(self, arguments: str) -> str:
        member = self._member
        if not member.owner:
            return f"lie<any>({member.name})({arguments})"
        if member.kind in ("construct", "constructor"):
            return f"new subject({arguments})"
        if member.kind == "call":
            return f"subject({arguments})"
        if member.kind == "index":
            return f"subject[{arguments}]"
        read = f'subject⟦.{member.name}¦[same("{member.name}")]⟧'
        return f"{read}({arguments})" if member.kind == "method" else read

    def _arguments(self) -> Iterator[str]:
        writer = self._writer
        for parameter in self._member.parameters:
            if parameter.optional and writer.one_in(3):
                return
            name = parameter.target.name if isinstance(parameter.target, ast.Name) else ""
            if name == "compare":
                yield writer.write("comparator")  # With an inconsistent one, any order is right.
            elif (self._member.path, name) == ("Object.assign", "target"):
                yield writer.write("target")  # Only an object takes named fields here.
            elif not self._huge and writer.one_in(8):
                yield writer.write("awkward")
            else:
                yield "..." * parameter.rest + self._of_type(parameter.type)

    def _of_type(self, declared: ast.TypeNode | None) -> str:
        writer = self._writer
        match declared:
            case ast.TypeReference():
                return self._named(declared)
            case ast.UnionType():
                return self._of_type(writer.pick(declared.types))
            case ast.LiteralType():
                return json.dumps(declared.value)
            case ast.TypeOperator():
                return self._of_type(declared.operand)
            case ast.ArrayType():
                items = [self._of_type(declared.element) for _ in range(writer.pick((1, 0, 2)))]
                return f"[{', '.join(items)}]"
            case ast.TupleType():
                return f"[{', '.join(self._of_type(each.type) for each in declared.elements)}]"
            case ast.FunctionType():
                return writer.write("Function")
            case ast.ObjectType():
                return self._object(declared.members)
        return self._value("any")

    def _named(self, reference: ast.TypeReference) -> str:
        name = _SECTIONS.get(reference.name, reference.name)
        if name in ("undefined", "null"):
            return name
        if name == "U" and self._namespace == "Temporal":
            name = "DateTimeUnit"
        for qualified in (f"{self._namespace}.{name}", name):
            if qualified in self._writer.sections:
                return self._value(qualified)
            declared = _types().get(qualified)
            if declared is not None and "." in qualified:
                self._namespace = qualified.partition(".")[0]
            if isinstance(declared, ast.TypeAliasDeclaration):
                return self._of_type(declared.type)
            if declared is not None:
                return self._object(self._fields(declared))
        return self._value("any")

    def _fields(self, interface: ast.InterfaceDeclaration) -> list[ast.MemberDeclaration]:
        fields = list(interface.members)
        for base in interface.extends:
            found = _types().get(f"{self._namespace}.{base.name}")
            if isinstance(found, ast.InterfaceDeclaration) and "Unsupported" not in base.name:
                fields += self._fields(found)
        return fields

    def _object(self, fields: Sequence[ast.MemberDeclaration]) -> str:
        written = [
            f"{field.key}: {self._field(field)}"
            for field in fields
            if field.kind == "property" and (not field.optional or self._writer.one_in(3))
        ]
        return f"({{ {', '.join(written)} }})" if written else self._value("Object")

    def _field(self, field: ast.MemberDeclaration) -> str:
        section = f"{self._namespace}.{field.key}"
        is_special = section in self._writer.sections
        return self._writer.write(section) if is_special else self._of_type(field.type)

    def _value(self, section: str) -> str:
        writer = self._writer
        if not self._huge or f"{section}.huge" not in writer.sections:
            return writer.write(section)
        if self.setup and writer.one_in(2):
            return writer.write(section)
        name = f"huge{len(self.setup)}"
        self.setup.append(f"const {name}: any = {writer.write(f'{section}.huge')};")
        return name
