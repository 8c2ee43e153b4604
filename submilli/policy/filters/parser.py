"""Filter text to a tree. The grammar is `grammar/filter.lark`; tokens are validated here."""

import re
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from submilli.policy.errors import BlueprintError, excerpt_at
from submilli.policy.filters import Predicate
from submilli.policy.filters.predicates import DECIMAL, build
from submilli.policy.filters.tree import (
    Comparison,
    Expression,
    FilterFault,
    Junction,
    Not,
    Template,
    Value,
)
from submilli.policy.references import VARIABLE, utf8_size

MAX_BYTES = 65_536
MAX_OPERATORS = 128

_KEYWORD_VALUES = {"true": True, "false": False, "null": None}
_ESCAPES = {'"': '"', "\\": "\\", "n": "\n", "t": "\t", "r": "\r"}
_OPERATORS = ("==", "!=", "<", "<=", ">", ">=", "glob", "matches", "contains")
_ORDERED = (("NUMBER", "VARIABLE"), "a number or `${vars.NAME}`")
_ACCEPTED = {
    **dict.fromkeys(("<", "<=", ">", ">="), _ORDERED),
    **dict.fromkeys(("glob", "matches"), (("STRING",), "a string in double quotes")),
    "contains": (
        ("STRING", "NUMBER", "VARIABLE", "TRUE", "FALSE"),
        "a string, a number, a boolean or `${vars.NAME}`",
    ),
}
_VARIABLE_FORM = "a variable is written `${vars.NAME}`, with letters, digits, `_` and `-` in NAME"
_CHARACTER_FIXES = {
    "=": "compare with `==`",
    "!": "write `not`, or `!=`",
    "&": "write `and`",
    "|": "write `or`",
    "'": "put strings in double quotes",
    "“": "put strings in straight double quotes",
    '"': "close the string with a double quote",
    "[": "there are no lists: join comparisons with `or`, and write an index as `items.0`",
    ".": "start a number with a digit, as in `0.5`",
    "$": _VARIABLE_FORM,
}


def parse_filter(text: str) -> tuple[Expression, Predicate]:
    try:
        tree = _expression(_parse(text), text)
        return tree, build(tree)
    except FilterFault as fault:
        excerpt = excerpt_at(text, fault.offset)
        raise BlueprintError(f"bad filter: {fault.message}", fault.fix, excerpt=excerpt) from None


@cache
def _parser() -> Lark:
    grammar = Path(__file__).parents[2] / "grammar" / "filter.lark"
    # Building the table takes longer than a small run, so it is kept beside this module's `.pyc`.
    table = Path(cache_from_source(__file__)).with_suffix(".lalr")
    with suppress(OSError):
        table.parent.mkdir(parents=True, exist_ok=True)
    return Lark(grammar.read_text("utf-8"), parser="lalr", lexer="basic", cache=str(table))


def _parse(text: str) -> Tree[Token]:
    if utf8_size(text) > MAX_BYTES:
        raise FilterFault(f"it is over {MAX_BYTES:,} bytes", "split it over several rules", 0)
    parser = _parser().parse_interactive(text)
    accepted = latest = None
    operators = 0
    try:
        for token in parser.iter_parse():  # Each token is yielded before it is fed.
            accepted, latest = latest, token
            operators += token in ("and", "or", "not", "(")
            if operators > MAX_OPERATORS:
                problem = f"it has over {MAX_OPERATORS} of `and`, `or`, `not` and `(`"
                raise FilterFault(problem, "split it over several rules", _start(token))
        accepted = latest
        tree: Tree[Token] = parser.feed_eof(latest)  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        fix = _CHARACTER_FIXES.get(error.char)
        raise FilterFault(f"unexpected {error.char!r}", fix, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        fix = _expected_after(accepted)
        if error.token.type == "$END":
            raise FilterFault("it ends too soon", fix, len(text.rstrip())) from None
        raise FilterFault(f"unexpected `{error.token}`", fix, _start(error.token)) from None
    return tree


def _expected_after(token: Token | None) -> str:
    if token is None or token in ("and", "or", "not", "("):
        return 'start a comparison with a field, as in `path glob "/data/*"`'
    if token.type == "FIELD":
        return f"follow the field with one of {', '.join(f'`{each}`' for each in _OPERATORS)}"
    if token in _OPERATORS:
        return 'follow the operator with a "string", a number, true, false, null or `${vars.NAME}`'
    return "join comparisons with `and` or `or`, and close each `(` with one `)`"


def _expression(tree: Tree[Token], text: str) -> Expression:
    if tree.data == "comparison":
        return _comparison(text, *(child for child in tree.children if isinstance(child, Token)))
    operands = [_expression(child, text) for child in tree.children if isinstance(child, Tree)]
    if tree.data == "negation":
        return Not(operands[0])
    return Junction("and" if tree.data == "both" else "or", tuple(operands))


def _comparison(text: str, field: Token, operator: Token, token: Token) -> Comparison:
    segments = tuple(field.split("."))
    if "" in segments:
        raise FilterFault(f"`{field}` has an empty part", "remove the stray dot", _start(field))
    offset = _start(token)
    value = _value(token)
    if operator in _ACCEPTED and token.type not in _ACCEPTED[operator][0]:
        fix = f"give it {_ACCEPTED[operator][1]}"
        raise FilterFault(f"`{operator}` cannot take `{token}`", fix, offset)
    if operator == "matches" and isinstance(value, Template):
        raise FilterFault("`matches` cannot take a variable", "use `glob` or `==`", offset)
    return Comparison(segments, str(operator), value, text[_start(field) : token.end_pos], offset)


def _value(token: Token) -> Value:
    if token.type == "NUMBER":
        if not DECIMAL.fullmatch(token):
            fix = "write a decimal number, such as `7`, `-1.5` or `2e3`"
            raise FilterFault(f"`{token}` is not a number", fix, _start(token))
        return float(token)
    if token.type == "VARIABLE":
        return Template(tuple(VARIABLE.split(token)), bare=True)
    if token.type != "STRING":
        return _KEYWORD_VALUES[token]
    string = re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), token[1:-1])
    parts = VARIABLE.split(string)
    if any("${vars." in part for part in parts[::2]):
        raise FilterFault("the string holds a malformed variable", _VARIABLE_FORM, _start(token))
    return Template(tuple(parts)) if len(parts) > 1 else string


def _start(token: Token) -> int:
    return token.start_pos or 0
