"""A filter's tree to closures. Whatever can be decided from the filter alone is decided here.

A comparison is false when its field is missing, its variable is unbound or the types differ.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any, Final

from submilli.policy.filters import Predicate, glob
from submilli.policy.filters.tree import Comparison, Expression, Not, Template, Value

Fields = Mapping[str, Any]
Variables = Mapping[str, str]
ValueTest = Callable[[object, Variables], bool]

MISSING: Final = object()
DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")

_SPECIAL_NUMBERS = {sign + name for sign in ("", "+", "-") for name in ("inf", "infinity", "nan")}
_BOOLEANS = {"true": True, "false": False}
_MAX_INDEX_DIGITS = 18
_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def build(tree: Expression) -> Predicate:
    if isinstance(tree, Comparison):
        return _comparison(tree)
    if isinstance(tree, Not):
        operand = build(tree.operand)
        return lambda fields, variables: not operand(fields, variables)
    *firsts, last = [build(each) for each in tree.operands]
    join = _both if tree.keyword == "and" else _either
    for first in reversed(firsts):
        last = join(first, last)
    return last


def look_up(value: object, path: tuple[str, ...]) -> object:
    """The value of a dotted field, or `MISSING`."""
    for segment in path:
        if isinstance(value, (dict, Mapping)):
            value = value.get(segment, MISSING)
        elif isinstance(value, (list, tuple)) and segment.isdigit():
            digits = segment.lstrip("0")[:_MAX_INDEX_DIGITS]
            index = int(digits or 0)
            value = value[index] if index < len(value) else MISSING
        else:
            return MISSING
    return value


def _both(left: Predicate, right: Predicate) -> Predicate:
    return lambda fields, variables: left(fields, variables) and right(fields, variables)


def _either(left: Predicate, right: Predicate) -> Predicate:
    return lambda fields, variables: left(fields, variables) or right(fields, variables)


def _comparison(comparison: Comparison) -> Predicate:
    test = _value_test(comparison)
    path = comparison.field
    if len(path) > 1:
        return lambda fields, variables: test(look_up(fields, path), variables)
    (name,) = path
    return _shortcut(name, comparison, test) or (
        lambda fields, variables: test(fields.get(name, MISSING), variables)
    )


def _shortcut(name: str, comparison: Comparison, test: ValueTest) -> Predicate | None:
    """The commonest comparisons in one call. Any value of another type goes to `test`."""
    kind, wanted = comparison.operator, comparison.value

    if isinstance(wanted, float) and kind in _RELATIONS:
        holds = _RELATIONS[kind]

        def compare_number(fields: Fields, variables: Variables) -> bool:
            value = fields.get(name, MISSING)
            if type(value) is float or (type(value) is int and -(2**53) < value < 2**53):
                return holds(value, wanted)
            return test(value, variables)

        return compare_number

    if isinstance(wanted, str) and kind == "==":

        def equal_text(fields: Fields, variables: Variables) -> bool:
            value = fields.get(name, MISSING)
            return value == wanted if type(value) is str else test(value, variables)

        return equal_text

    if isinstance(wanted, Template) and wanted.bare and kind == "==":
        (variable,) = wanted.names

        def equal_variable(fields: Fields, variables: Variables) -> bool:
            value = fields.get(name, MISSING)
            return (
                value == variables.get(variable) if type(value) is str else test(value, variables)
            )

        return equal_variable

    if isinstance(wanted, str) and kind in ("glob", "matches"):
        needed = _needed_text(kind, wanted)

        def fit_pattern(fields: Fields, variables: Variables) -> bool:
            value = fields.get(name, MISSING)
            return (type(value) is not str or needed in value) and test(value, variables)

        return fit_pattern

    return None


def _needed_text(kind: str, pattern: str) -> str:
    """Text that every match holds, which rules out most values before the pattern is tried."""
    if kind == "glob":
        return glob.needed_text(pattern)
    from submilli.policy.filters import regex

    return regex.translate(pattern).needed_text


def _value_test(comparison: Comparison) -> ValueTest:
    kind, wanted = comparison.operator, comparison.value
    if kind == "glob":
        assert isinstance(wanted, str | Template)
        return glob.build(wanted)
    if kind == "matches":
        from submilli.policy.filters import regex

        search = regex.build(str(wanted), comparison.offset)
        return lambda value, variables: isinstance(value, str) and search(value)
    if kind == "contains":
        equal = _relation("==", wanted)
        return lambda value, variables: (
            isinstance(value, (list, tuple)) and any(equal(item, variables) for item in value)
        )
    return _relation(kind, wanted)


def _relation(kind: str, wanted: Value) -> ValueTest:
    holds = _RELATIONS[kind]
    if wanted is None:
        return lambda value, variables: value is not MISSING and holds(value is None, True)
    if isinstance(wanted, bool):
        return lambda value, variables: isinstance(value, bool) and holds(value, wanted)
    if isinstance(wanted, str):
        return lambda value, variables: isinstance(value, str) and holds(value, wanted)
    if isinstance(wanted, float):
        return lambda value, variables: (
            (number := _as_double(value)) is not None and holds(number, wanted)
        )
    if wanted.bare:
        return _variable_relation(kind, wanted.names[0])
    fill = wanted.filler()
    return lambda value, variables: (
        isinstance(value, str) and (text := fill(variables)) is not None and holds(value, text)
    )


def _variable_relation(kind: str, name: str) -> ValueTest:
    """A bare variable is read as whatever type the field has."""
    holds = _RELATIONS[kind]
    is_equality = kind in ("==", "!=")

    def test(value: object, variables: Variables) -> bool:
        text = variables.get(name)
        if text is None:
            return False
        number = _as_double(value)
        if number is not None:
            return _reads_as_number(text) and holds(number, float(text))
        if isinstance(value, bool):
            return is_equality and text in _BOOLEANS and holds(value, _BOOLEANS[text])
        return is_equality and isinstance(value, str) and holds(value, text)

    return test


def _reads_as_number(text: str) -> bool:
    # `float` alone would also take spaces, `_` and the digits of other scripts.
    return DECIMAL.fullmatch(text) is not None or text.lower() in _SPECIAL_NUMBERS


def _as_double(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        return None
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf
