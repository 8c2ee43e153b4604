"""Operators. The grammar reads binary ones from left to right, and precedence is applied here."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import Parts, rule
from submilli.lang.syntax.rules.patterns import simple_target, target_of
from submilli.lang.syntax.tokens import Token

_LEVELS = (
    "?? ||",
    "&&",
    "|",
    "^",
    "&",
    "== != === !==",
    "< > <= >= in instanceof as satisfies",
    "<< >> >>>",
    "+ -",
    "* / %",
    "**",
)
_PRECEDENCE = {operator: level for level, row in enumerate(_LEVELS) for operator in row.split()}
_LOGICAL = ("&&", "||", "??")


@rule
def binary(parts: Parts) -> nodes.Expr:
    left, token, right = parts
    operator = token.text
    if operator in _LOGICAL:
        if type(left) is nodes.Logical:
            _refuse_mixed_coalescing(left, token)
        return nodes.Logical(left.start, right.end, operator, left, right)
    if operator == "**" and type(left) is nodes.Unary and left not in current.get().parenthesized:
        fail(left, problems.UNARY_POWER, left.operator)
    if operator == "in" and type(left) is nodes.Name:
        current.get().unsettled.pop(left, None)  # `#name in object`
    return nodes.Binary(left.start, right.end, operator, left, right)


def _refuse_mixed_coalescing(left: nodes.Logical, token: Token) -> None:
    mixed = (left.operator == "??") != (token.text == "??")
    if mixed and left not in current.get().parenthesized:
        fail(token, problems.MIXED_COALESCE, left.operator if token.text == "??" else token.text)


@rule
def cast(parts: Parts) -> nodes.Expr:
    value, token, target = parts
    if type(target) is not Token:
        return nodes.Cast(value.start, target.end, token.text, value, target)
    if token.text == "satisfies":
        fail(target, problems.UNEXPECTED, "a type", "`const`")
    return nodes.Cast(value.start, target.end, "as", value, None)


@rule
def assertion(parts: Parts) -> nodes.Cast:
    opening, target, _, value = parts
    return nodes.Cast(
        opening.start, value.end, "as", value, None if type(target) is Token else target
    )


@rule
def extend_operation(parts: Parts) -> nodes.Expr:
    """Adds an operator to a tree, below each operator on its right edge that binds less tightly."""
    root, token, right = parts
    level = _PRECEDENCE[token.text] + (token.text == "**")  # `**` groups to the right.
    build = cast if token.type == "CAST" else binary
    above, operand = None, root
    for _ in range(problems.MAX_NESTING + len(_LEVELS)):  # Only `**` can nest further.
        if (
            type(operand) not in (nodes.Binary, nodes.Logical)
            or _PRECEDENCE[operand.operator] >= level
            or operand in current.get().parenthesized
        ):
            break
        if token.text == "&&":
            _refuse_mixed_coalescing(operand, token)
        operand.end = right.end
        above, operand = operand, operand.right
    else:
        fail(token, problems.NESTED_TOO_DEEPLY)
    built = build([operand, token, right])
    if above is None:
        return built
    above.right = built
    return root  # type: ignore[no-any-return]


@rule
def unary(parts: Parts) -> nodes.Unary:
    token, operand = parts
    return nodes.Unary(token.start, operand.end, token.text, operand)


@rule
def prefix_update(parts: Parts) -> nodes.Update:
    token, target = parts
    return nodes.Update(token.start, target.end, token.text, simple_target(target), True)


@rule
def postfix_update(parts: Parts) -> nodes.Update:
    target, token = parts
    return nodes.Update(target.start, token.end, token.text, simple_target(target), False)


@rule
def optional_update(parts: Parts) -> None:
    fail(parts[0], problems.OPTIONAL_TARGET)


@rule
def assign(parts: Parts) -> nodes.Assign:
    left, token, value = parts
    target = target_of(left) if token.text == "=" else simple_target(left)
    return nodes.Assign(left.start, value.end, token.text, target, value)


@rule
def first_choice(parts: Parts) -> Parts:
    return [(parts[0], parts[2])]


@rule
def next_choice(parts: Parts) -> Parts:
    choices: Parts = parts[0]
    choices.append((parts[1], parts[3]))
    return choices


@rule
def conditional(parts: Parts) -> nodes.Expr:
    result: nodes.Expr = parts[1]
    for test, then in reversed(parts[0]):
        result = nodes.Conditional(test.start, result.end, test, then, result)
    return result


@rule
def comma(parts: Parts) -> nodes.Comma:
    items = parts[0]
    return nodes.Comma(items[0].start, items[-1].end, items)


@rule
def pair(parts: Parts) -> Parts:
    return parts[::2]
