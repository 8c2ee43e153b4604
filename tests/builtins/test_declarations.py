"""What is declared is implemented, and the other way round."""

from collections import defaultdict

import pytest

from submilli.lang.builtins import DECLARATIONS, GLOBAL_NAMES, find_global
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source
from submilli.lang.values.classes import FUNCTION, Class, Namespace, NativeFunction
from submilli.lang.values.iteration import ITERATOR

# These are fields of a value, or are read from it directly: they are in no class's table.
OWN_PROPERTIES = {
    "Array": {"length"},
    "Object": {"constructor"},
    "PermissionDeniedError": {"caller", "capability", "reason"},
    "String": {"length"},
    "Uint8Array": {"length"},
}


class Declared:
    """The values and the types of the globals, or of a namespace."""

    def __init__(self, statements):
        self.values = {}
        self.types = defaultdict(list)
        for statement in statements:
            if isinstance(statement, ast.VariableDeclaration):
                self.values.update({each.target.name: each for each in statement.declarators})
            elif isinstance(statement, ast.InterfaceDeclaration):
                self.types[statement.name.name].append(statement)
            elif not isinstance(statement, ast.TypeAliasDeclaration):
                self.values[statement.name.name] = statement

    def members(self, name):
        """Of an interface, with those it inherits, or of a class."""
        found = []
        for interface in self.types[name]:
            found += interface.members
            for base in interface.extends:
                found += self.members(base.name)
        if isinstance(cls := self.values.get(name), ast.ClassDeclaration):
            found += cls.definition.members
        return found


GLOBALS = Declared(
    statement
    for path in DECLARATIONS
    for statement in parse(Source(path.name, path.read_text("utf-8")), ambient=True).body
)


def names(members, static=False):
    return {
        member.key
        for member in members
        if member.kind in ("property", "method", "get", "set")
        and ("static" in member.modifiers) == static
    }


def inherited(cls):
    return set(cls.own_members()) | (inherited(cls.parent) if cls.parent else set())


def assert_instances_agree(scope, name, cls):
    assert inherited(cls) | OWN_PROPERTIES.get(name, set()) == names(scope.members(name)), name


def assert_agree(scope, name, value):
    declaration = scope.values[name]
    if isinstance(declaration, ast.FunctionDeclaration):
        assert isinstance(value, NativeFunction), name
    elif isinstance(declaration, ast.NamespaceDeclaration):
        inner = Declared(declaration.body)
        assert set(value.members) == set(inner.values), name
        for member, item in value.members.items():
            assert_agree(inner, member, item)
    elif isinstance(declaration, ast.ClassDeclaration):
        assert set(value.own_statics()) == names(scope.members(name), static=True), name
        assert_instances_agree(scope, name, value)
    elif isinstance(value, (Class, Namespace)):
        written = declaration.type
        is_inline = isinstance(written, ast.ObjectType)
        table = value.own_statics() if isinstance(value, Class) else value.members
        assert set(table) == names(written.members if is_inline else scope.members(written.name))
        if isinstance(value, Class):
            assert_instances_agree(scope, name, value)
    else:
        assert type(value) is float and declaration.type.name == "number", name


def test_the_same_globals():
    assert set(GLOBALS.values) == GLOBAL_NAMES
    assert find_global("fetch") is None


@pytest.mark.parametrize("name", sorted(GLOBAL_NAMES))
def test_the_same_members(name):
    assert_agree(GLOBALS, name, find_global(name))


@pytest.mark.parametrize("cls", [FUNCTION, ITERATOR], ids=lambda cls: cls.name)
def test_the_same_members_of_a_type_without_a_global(cls):
    assert_instances_agree(GLOBALS, cls.name, cls)
