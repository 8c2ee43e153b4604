"""Destructuring: the patterns of declarations, and literals that turn out to be assigned to."""

from collections.abc import Sequence
from typing import Any

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import Parts, name_of, rule
from submilli.lang.syntax.rules.expressions import literal_items, public_key

_PLACES = (nodes.Name, nodes.Member, nodes.Index)


@rule
def binding_item(parts: Parts) -> nodes.PatternElement:
    target, _, default = parts
    return nodes.PatternElement(target.start, (default or target).end, None, target, default)


@rule
def shorthand_binding(parts: Parts) -> nodes.PatternElement:
    token, _, default = parts
    end = (default or token).end
    return nodes.PatternElement(token.start, end, token.text, name_of(token), default)


@rule
def keyed_binding(parts: Parts) -> nodes.PatternElement:
    key, _, target, _, default = parts
    return nodes.PatternElement(
        key.start, (default or target).end, public_key(key), target, default
    )


@rule
def array_pattern(parts: Parts) -> nodes.ArrayPattern:
    elements, rest = _split_rest(literal_items(parts))
    return nodes.ArrayPattern(parts[0].start, parts[3].end, elements, rest)


@rule
def object_pattern(parts: Parts) -> nodes.ObjectPattern:
    elements, rest = _split_rest(literal_items(parts))
    if rest is not None and type(rest) is not nodes.Name:
        fail(rest, problems.BAD_OBJECT_REST)
    return nodes.ObjectPattern(parts[0].start, parts[3].end, elements, rest)


def _split_rest(items: Sequence[Any]) -> tuple[Parts, Any]:
    """The elements before a `...rest`, and its target."""
    for item in items:
        if type(item) is nodes.Spread:
            if item is not items[-1] or item in current.get().trailing_commas:
                fail(item, problems.REST_NOT_LAST)
            return list(items[:-1]), item.value
    return list(items), None


def simple_target(value: nodes.Expr) -> nodes.Expr:
    place = value if type(value) in _PLACES else nodes.bare_target(value)
    if type(place) is nodes.OptionalChain:
        fail(value, problems.OPTIONAL_TARGET)
    if type(place) not in _PLACES:
        fail(value, problems.BAD_TARGET)
    return value


def target_of(value: nodes.Expr) -> nodes.Target:
    """What the left side of `=` means as a target."""
    if type(value) is nodes.ArrayLiteral and value not in current.get().parenthesized:
        items, rest = _split_rest(value.items)
        # Only a gap has no width.
        elements = [_element(item, None, item) if item.start < item.end else None for item in items]
        return nodes.ArrayPattern(value.start, value.end, elements, rest and target_of(rest))
    if type(value) is nodes.ObjectLiteral and value not in current.get().parenthesized:
        items, rest = _split_rest(value.properties)
        properties = [_element(item, item.key, item.value) for item in items]
        return nodes.ObjectPattern(value.start, value.end, properties, rest and simple_target(rest))
    return simple_target(value)


def _element(
    item: nodes.Node, key: str | nodes.Expr | None, value: nodes.Expr
) -> nodes.PatternElement:
    context = current.get()
    if type(value) is nodes.Assign and value.operator == "=" and value not in context.parenthesized:
        context.unsettled.pop(value, None)
        return nodes.PatternElement(item.start, item.end, key, value.target, value.value)
    return nodes.PatternElement(item.start, item.end, key, target_of(value), None)
