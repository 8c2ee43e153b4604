"""`=`, the compound assignments, `++` and `--`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import trunc
from typing import TYPE_CHECKING

from submilli.lang.interpret import access, patterns, places, text, variables
from submilli.lang.interpret.frames import UNSET, Frame, Node, Operand
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import operators
from submilli.lang.values.convert import to_numeric, truthy
from submilli.lang.values.keyed import SHORT_KEY
from submilli.lang.values.model import PRIMITIVES, Accessor, Value, is_nullish
from submilli.lang.values.properties import set_index, set_property

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

_ASSIGNS_WHEN: dict[str, Callable[[Value], bool]] = {
    "&&=": truthy,
    "||=": lambda value: not truthy(value),
    "??=": is_nullish,
}


def plain_slot(b: Builder, node: ast.Assign) -> int | None:
    """The slot of `x = value`, if storing the value there is all there is to do."""
    target = node.target
    if variables.writable(b, target) and not _addends(node):
        return b.slot(target)
    return None


def assign(b: Builder, node: ast.Assign) -> Node:
    target = ast.bare_target(node.target)
    if node.operator in _ASSIGNS_WHEN:
        return _conditional(b, target, node)
    if node.operator != "=":
        return _compound(b, node, target, node.operator[:-1], node.value)
    if addends := _addends(node):
        if len(addends) == 1 and isinstance(node.value, ast.Binary):
            return _compound(b, node, target, "+", addends[0])
        return _extension(b, node, target, addends)
    if isinstance(target, ast.Member) and places.is_ordinary(target):
        return _set_field(b, target, node.value)
    if isinstance(target, ast.Index) and places.is_ordinary(target):
        return _set_item(b, target, node.value)
    value = b.expression(node.value)
    if isinstance(target, (ast.Member, ast.Index)):
        return _set_any(places.place(b, target), value)
    store = patterns.store(b, target, declares=False)

    def run(frame: Frame) -> Value:
        item = value(frame)
        store(frame, item)
        return item

    return run


def _set_field(b: Builder, target: ast.Member, source: ast.Expr) -> Node:
    slot, holder = b.operand(target.object)
    value_slot, value = b.operand(source)
    name, frozen, write = target.name, b.run.frozen, b.slow(target, set_property)

    def run(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        item = frame[value_slot] if value is None else value(frame)
        if isinstance(x, dict) and name in x and not (frozen and id(x) in frozen):
            x[name] = item
        else:
            write(x, name, item)
        return item

    return run


def _set_item(b: Builder, target: ast.Index, source: ast.Expr) -> Node:
    slot, holder = b.operand(target.object)
    key_slot, key_node = b.operand(target.index)
    value_slot, value = b.operand(source)
    frozen, write = b.run.frozen, b.slow(target, set_index)

    def run(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        key = frame[key_slot] if key_node is None else key_node(frame)
        item = frame[value_slot] if value is None else value(frame)
        if not (frozen and id(x) in frozen):
            if type(x) is list:
                if type(key) is float and key >= 0.0 and key.is_integer():
                    try:
                        x[trunc(key)] = item
                    except IndexError:
                        pass
                    else:
                        return item
            elif type(x) is dict and type(key) is str and len(key) <= SHORT_KEY and key in x:
                x[key] = item
                return item
        write(x, key, item)
        return item

    return run


def _set_any(place: places.Place, value: Node) -> Node:
    holder, key_node, _, write = place

    def run(frame: Frame) -> Value:
        x = holder(frame)
        key = key_node(frame)
        item = value(frame)
        write(x, key, item)
        return item

    return run


def _conditional(b: Builder, target: ast.Target, node: ast.Assign) -> Node:
    holder, key_node, read, write = places.place(b, target)
    assigns, value = _ASSIGNS_WHEN[node.operator], b.expression(node.value)

    def run(frame: Frame) -> Value:
        x = holder(frame)
        key = key_node(frame)
        item = read(x, key)
        if assigns(item):
            item = value(frame)
            write(x, key, item)
        return item

    return run


def _compound(
    b: Builder, site: ast.Node, target: ast.Target, symbol: str, source: ast.Expr
) -> Node:
    """`target op= right`. Appending to a string happens in place, which keeps a loop linear."""
    right = value_slot, value = b.operand(source)
    on_numbers, apply = operators.ON_NUMBERS[symbol], b.slow(site, operators.BINARY[symbol])
    append = text.appender(b, site) if symbol == "+" else None
    variable = variables.writable(b, target)
    if variable is None:
        return _compound_property(b, target, right, on_numbers, apply, append)
    if append is not None and not variable.in_cell and site not in b.found.nested_writes:
        return _add_to_local(b.layout.slot_of(variable), right, b.known(source), apply, append)
    in_cell, fail = variable.in_cell, variables.too_early(site, variable)
    slot, cell = variables.cell_of(b, variable)
    key = 0 if in_cell else slot

    def run(frame: Frame) -> Value:
        holder = (cell or frame[slot]) if in_cell else frame
        x = holder[key]
        y = frame[value_slot] if value is None else value(frame)
        if type(x) is float and type(y) is float:
            holder[key] = x = on_numbers(x, y) if append is None else x + y
        elif append and type(x) is str and holder[key] is x and type(y) in PRIMITIVES:
            del x
            return append(holder, key, y)
        else:
            holder[key] = x = fail() if x is UNSET else apply(x, y)
        return x

    return run


def _add_to_local(
    slot: int, right: Operand, k: Value, add: Callable[[Value, Value], Value], append: text.Appender
) -> Node:
    """`x += right`, where evaluating `right` cannot change `x`."""
    value_slot, value = right
    is_constant = type(k) is float

    def run(frame: Frame) -> Value:
        y = k if is_constant else frame[value_slot] if value is None else value(frame)
        if is_constant or type(y) is float:
            try:
                frame[slot] = total = frame[slot] + y
            except TypeError:
                pass
            else:
                return total
        if type(frame[slot]) is str and type(y) in PRIMITIVES:
            return append(frame, slot, y)
        frame[slot] = total = add(frame[slot], y)
        return total

    return run


def _compound_property(
    b: Builder,
    target: ast.Target,
    right: Operand,
    on_numbers: operators.OnNumbers,
    apply: Callable[[Value, Value], Value],
    append: text.Appender | None,
) -> Node:
    holder, key_node, read, write = places.place(b, target)
    value_slot, value = right
    run, frozen = b.run, b.run.frozen

    def change(frame: Frame) -> Value:
        subject = holder(frame)
        key = key_node(frame)
        found = places.storage(run, subject, key)
        x = found[0][found[1]] if found else read(subject, key)
        if found and type(x) is Accessor:
            x = read(subject, key)
        y = frame[value_slot] if value is None else value(frame)
        if value is not None:  # It may have frozen or shrunk the holder.
            found = places.storage(run, subject, key)
        if found and found[0][found[1]] is x:
            if type(x) is float and type(y) is float:
                found[0][found[1]] = x = on_numbers(x, y)
                return x
            if append is not None and type(x) is str and type(y) in PRIMITIVES:
                del x
                return append(found[0], found[1], y)
        write(subject, key, x := apply(x, y))
        return x

    field = access.local_field(b, target)
    if field is None:
        return change
    slot, name = field

    def change_field(frame: Frame) -> Value:
        subject = frame[slot]
        if frozen or not (isinstance(subject, dict) and type(subject.get(name)) is float):
            return change(frame)
        x = subject[name]
        y = frame[value_slot] if value is None else value(frame)
        if type(y) is float and not frozen and name in subject:
            subject[name] = x = on_numbers(x, y)
        else:
            write(subject, name, x := apply(x, y))
        return x

    return change_field


def _addends(node: ast.Assign) -> Sequence[ast.Expr]:
    """What follows the target in `t = t + a + b`, or in a template that starts with it."""
    value = node.value
    if isinstance(value, ast.Template):
        return [value] if not value.strings[0] and _same(node.target, value.values[0]) else []
    addends = []
    while isinstance(value, ast.Binary) and value.operator == "+":
        addends.append(value.right)
        value = value.left
    return addends[::-1] if addends and _same(node.target, value) else []


def _same(one: ast.Node, other: ast.Node) -> bool:
    """Whether both are one place, and finding it once is as good as finding it twice."""
    if isinstance(one, ast.Member) and isinstance(other, ast.Member):
        return one.name == other.name and _same_atom(one.object, other.object)
    if isinstance(one, ast.Index) and isinstance(other, ast.Index):
        return _same_atom(one.index, other.index) and _same_atom(one.object, other.object)
    return _same_atom(one, other)


def _same_atom(one: ast.Node, other: ast.Node) -> bool:
    if isinstance(one, ast.Literal) and isinstance(other, ast.Literal):
        return type(one.value) is type(other.value) and one.value == other.value
    if isinstance(one, ast.Name) and isinstance(other, ast.Name):
        return one.name == other.name
    return isinstance(one, ast.This) and isinstance(other, ast.This)


def _extension(b: Builder, node: ast.Assign, target: ast.Target, parts: Sequence[ast.Expr]) -> Node:
    """`t = t + a + b`, in place if `t` is a string."""
    holder, key_node, read, write = places.place(b, target)
    extend, append, run = text.extender(b, node.value, parts), text.appender(b, node), b.run
    variable = variables.writable(b, target)
    slot, cell = variables.cell_of(b, variable) if variable else (0, None)

    def change(frame: Frame) -> Value:
        subject = holder(frame)
        key = key_node(frame)
        x = read(subject, key)
        if type(x) is str:
            suffix = extend(frame, "")
            if variable is None:
                found = places.storage(run, subject, key)
            else:
                found = (cell or frame[slot], 0) if variable.in_cell else (frame, slot)
            if found is None or found[0][found[1]] is not x:
                found = [x], 0
            del x
            x = append(found[0], found[1], suffix)
        else:
            x = extend(frame, x)
        write(subject, key, x)
        return x

    return change


def update(b: Builder, node: ast.Update) -> Node:
    target = ast.bare_target(node.target)
    step, prefix = 1.0 if node.operator == "++" else -1.0, node.prefix
    numeric, increment = b.slow(node, to_numeric), b.slow(node, operators.increment)
    holder, key_node, read, write = places.place(b, target)
    run = b.run

    def change(frame: Frame) -> Value:
        subject = holder(frame)
        key = key_node(frame)
        found = places.storage(run, subject, key)
        if found is not None and type(old := found[0][found[1]]) is float:
            found[0][found[1]] = new = old + step
        else:
            old = numeric(read(subject, key))
            write(subject, key, new := increment(old, step))
        return new if prefix else old

    if field := access.local_field(b, target):
        (subject_slot, name), frozen = field, run.frozen

        def change_field(frame: Frame) -> Value:
            subject = frame[subject_slot]
            if frozen or not (isinstance(subject, dict) and type(subject.get(name)) is float):
                return change(frame)
            old = subject[name]
            subject[name] = new = old + step
            return new if prefix else old

        return change_field
    variable = variables.writable(b, target)
    if variable is None:
        return change
    in_cell = variable.in_cell
    slot, cell = variables.cell_of(b, variable)
    key = 0 if in_cell else slot

    def change_variable(frame: Frame) -> Value:
        holder = (cell or frame[slot]) if in_cell else frame
        old = holder[key]
        if type(old) is not float:
            return change(frame)
        holder[key] = new = old + step
        return new if prefix else old

    return change_variable
