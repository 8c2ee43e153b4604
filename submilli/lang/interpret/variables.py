"""Reading and writing variables, wherever the resolver put them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from submilli.lang.interpret import functions, rights
from submilli.lang.interpret.frames import UNSET, Frame, Node, Step, Store, constant
from submilli.lang.interpret.resolve.scopes import Variable
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.errors import Thrown, reference_error, type_error
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def failure(site: ast.Node, make: Callable[[str], Thrown], message: str) -> Callable[..., Value]:
    """A node, or a store, that throws."""

    def fail(*ignored: object) -> Value:
        error = make(message)
        error.mark(site)
        raise error

    return fail


def too_early(site: ast.Node, variable: Variable) -> Callable[..., Value]:
    return failure(site, reference_error, f"Cannot access '{variable.name}' before initialization")


def name(b: Builder, node: ast.Name) -> Node:
    return named(b, node, node.name)


def named(b: Builder, node: ast.Node, name: str) -> Node:
    variable = b.found.references.get(node)
    if variable is None:
        value = b.known_name(node, name)
        if value is UNSET:
            return failure(node, reference_error, f"{name} is not defined")
        return constant(value)
    if variable.kind == "import":
        return rights.imported(b, read(b, variable, node))
    return read(b, variable, node)


def read(b: Builder, variable: Variable, site: ast.Node) -> Node:
    if variable.shared:
        cell, changes = b.module.locate(variable)
        if not changes and cell[0] is not UNSET:
            return constant(cell[0])
        fail = too_early(site, variable)
        return lambda frame: value if (value := cell[0]) is not UNSET else fail()
    slot = b.layout.slot_of(variable)
    if not variable.in_cell:
        return lambda frame: frame[slot]
    fail = too_early(site, variable)
    return lambda frame: value if (value := frame[slot][0]) is not UNSET else fail()


def cell_of(b: Builder, variable: Variable) -> tuple[int, list[Value] | None]:
    """For `frame[slot] if cell is None else cell`."""
    return (0, b.module.cell(variable)) if variable.shared else (b.layout.slot_of(variable), None)


def writable(b: Builder, node: ast.Target) -> Variable | None:
    """The variable that `node` names, if it is one that may be assigned."""
    variable = b.found.references.get(node) if isinstance(node, ast.Name) else None
    return None if variable is None or variable.kind in ("const", "import") else variable


def initialiser(b: Builder, variable: Variable) -> Store:
    if not variable.in_cell:
        own = b.layout.slot_of(variable)

        def store(frame: Frame, value: Value) -> None:
            frame[own] = value

        return store
    slot, cell = cell_of(b, variable)

    def fill(frame: Frame, value: Value) -> None:
        (cell or frame[slot])[0] = value

    return fill


def writer(b: Builder, node: ast.Name) -> Store:
    variable = writable(b, node)
    if variable is None:
        return failure(node, type_error, f"Assignment to constant variable '{node.name}'")
    if not variable.in_cell:
        return initialiser(b, variable)
    slot, shared = cell_of(b, variable)
    fail = too_early(node, variable)

    def replace(frame: Frame, value: Value) -> None:
        cell = shared or frame[slot]
        if cell[0] is UNSET:
            fail()
        cell[0] = value

    return replace


def initialise(b: Builder, variable: Variable, value: Node) -> Step:
    if not variable.in_cell:
        return variable.slot, value
    store = initialiser(b, variable)
    return 0, lambda frame: store(frame, value(frame))


def enter_scope(b: Builder, scope: ast.Node) -> list[Step]:
    return prologue(b, b.found.scopes.get(scope, ()))


def prologue(b: Builder, variables: Iterable[Variable]) -> list[Step]:
    """Make a scope's cells, and then the functions that it declares."""
    cells: list[Step] = []
    hoisted: list[Step] = []
    for variable in variables:
        if variable.in_cell:
            cells.append((variable.slot, _new_cell(variable)))
        if isinstance(variable.definition, ast.Function):
            hoisted.append(initialise(b, variable, functions.closure(b, variable.definition)))
    return cells + hoisted


def _new_cell(variable: Variable) -> Node:
    slot = variable.slot
    if variable.kind == "parameter":
        return lambda frame: [frame[slot]]
    first = UNDEFINED if variable.kind == "var" else UNSET
    return lambda frame: [first]
