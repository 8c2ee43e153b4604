"""The type that the surrounding code would like an expression to have, and that of its parts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check.typesystem import (
    construct,
    discriminants,
    mapped,
    members,
    operators,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    NUMBER,
    PENDING,
    STRING,
    ArrayType,
    Intrinsic,
    Literal,
    Property,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

CONST = Intrinsic("const", F.UNKNOWN)
"""The context under `as const`."""
ANY_TUPLE = TupleType([PENDING], [Slot.REST])


def hinted(c: Checker, context: Type) -> Type:
    """A type parameter that is being inferred stands for what the call's own context wants."""
    if not context.flags & F.VARIABLE:
        return context
    # An argument of `...items: T` is wanted as `T[0]`.
    whole = context.operands[0] if isinstance(context, operators.Operation) else context
    if isinstance(whole, TypeParameter) and whole.const:
        return CONST
    hints = c.inference.hints if c.inference else None
    if not hints:
        return context

    def hint(option: Type) -> Type:
        found = hints.get(option) if isinstance(option, TypeParameter) else None
        return option if found is None or found.flags & F.TOP else found

    return construct.map_options(context, hint)


def stored(c: Checker, type: Type, context: Type | None) -> Type:
    """The type of a value as an element or a property: a literal widens unless it is wanted."""
    if not type.flags & F.FRESH:
        return type
    if context is not None:
        wanted = hinted(c, context)
        if wanted is CONST or (wanted is not context and widening.wants_literal(wanted, type)):
            return widening.regular(type)
    return widening.for_context(type, context)


def objects_in(c: Checker, context: Type | None) -> list[Type]:
    """The options of a context that an object, array or function may be meant for."""
    if context is None:
        return []
    context = hinted(c, context)
    if context is CONST:
        return [CONST]
    if context.flags & F.VARIABLE:
        known = map(members.constraint_of, options_of(context))
        return [option for each in known for option in options_of(each) if option.flags & F.OBJECT]
    return [option for option in options_of(context) if option.flags & F.OBJECT]


def discriminated(c: Checker, options: list[Type], node: ast.ObjectLiteral) -> list[Type]:
    """The options that agree with the literal's tags."""
    whole = construct.union(options) if len(options) > 1 else None
    if not isinstance(whole, Union):
        return options
    tags = {
        each.key: tag
        for each in node.properties
        if isinstance(each, ast.Property) and isinstance(each.key, str)
        if (tag := _as_tag(c, each.value)) is not None
    }
    return discriminants.with_tags(whole, tags)


def _as_tag(c: Checker, node: ast.Expr) -> Type | None:
    """The type of a literal or an enum member, which can be told without checking it."""
    if isinstance(node, ast.Literal) and node.value is not None:
        return Literal(node.value, c.home)
    if isinstance(node, ast.Member) and isinstance(node.object, ast.Name):
        symbol = c.scope.value(node.object.name)
        if symbol is not None and symbol.kind in ("enum", "import"):
            return members.property_type(symbol.type, node.name)
    return None


def united(found: list[Type]) -> Type | None:
    if len(found) > 1:  # An option that takes anything must not hide what the others want.
        found = [each for each in found if not each.flags & F.TOP] or found[:1]
    return None if not found else found[0] if len(found) == 1 else construct.union(found)


def of_property(c: Checker, options: list[Type], name: str | None) -> Type | None:
    found = []
    for option in options:
        if option is CONST:
            return CONST
        if isinstance(option, mapped.MappedType) and option.flags & F.OPEN:
            found.append(option.value_at(STRING if name is None else Literal(name, c.home)))
        elif not isinstance(option, (ArrayType, TupleType)):
            own = members.members_of(option)
            prop: Property | None
            if name is None:
                prop = own.indexes[0] if own.indexes else None
            else:
                prop = own.properties.get(name) or members.index_for_name(own, name)
            if prop is not None:
                found.append(members.read(prop, option))
    return united(found)


def of_element(options: list[Type], position: int | None) -> Type | None:
    """`position` is `None` after a spread."""
    found = []
    for option in options:
        if option is CONST:
            return CONST
        if isinstance(option, TupleType) and position is not None:
            element = members.tuple_element(option, position)
        else:
            element = members.iterated(option)
            if element is None and (index := members.index_for(members.members_of(option), NUMBER)):
                element = index.type
        if element is not None:
            found.append(element)
    return united(found)


def wants_tuple(options: list[Type]) -> bool:
    return any(
        isinstance(each, TupleType)
        or each is CONST
        or (isinstance(each, mapped.MappedType) and each.flags & F.OPEN and each.rule.follows)
        or _has_positions(each)
        for each in options
    )


def _has_positions(type: Type) -> bool:
    """As `T[] & { 0: T }` and `T[] & { length: 2 }` have."""
    if isinstance(type, ArrayType):
        return False
    own = members.members_of(type).properties
    return "0" in own or ("length" in own and bool(own["length"].type.flags & F.LITERAL))


def signature(c: Checker, context: Type | None) -> Signature | None:
    """The signature that gives a function expression its parameter types."""
    for option in objects_in(c, context):
        if not isinstance(option, (ArrayType, TupleType)) and (
            calls := members.members_of(option).calls
        ):
            return calls[-1]
    return None


def of_pattern(c: Checker, pattern: ast.Node) -> Type | None:
    """`const [a, b] = [1, "x"]` makes its value a tuple."""
    if isinstance(pattern, ast.ArrayPattern):
        elements = [(e and deeper(of_pattern, c, e.target)) or PENDING for e in pattern.elements]
        return TupleType([*elements, PENDING], [*[Slot.REQUIRED] * len(elements), Slot.REST])
    if isinstance(pattern, ast.ObjectPattern):
        properties = {
            each.key: Property(each.key, inner)
            for each in pattern.elements
            if isinstance(each.key, str) and not isinstance(each.target, ast.Name)
            if (inner := deeper(of_pattern, c, each.target)) is not None
        }
        return construct.object_of(properties, c.home) if properties else None
    return None


def is_sensitive(node: ast.Node) -> bool:
    """Whether it holds a function whose parameter types must come from the context."""
    if type(node) is ast.Function:
        if any(parameter.type is None for parameter in node.parameters):
            return True
        body = node.body
        return node.return_type is None and isinstance(body, ast.Expr) and is_sensitive(body)
    if type(node) is ast.ObjectLiteral:
        return any(deeper(is_sensitive, each.value) for each in node.properties)
    if type(node) is ast.ArrayLiteral:
        return any(deeper(is_sensitive, each) for each in node.items)
    if type(node) is ast.Conditional:
        return deeper(is_sensitive, node.then) or deeper(is_sensitive, node.otherwise)
    return type(node) is ast.Logical and deeper(is_sensitive, node.right)
