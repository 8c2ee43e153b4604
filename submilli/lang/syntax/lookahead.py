"""Questions about the tokens ahead, which one token of LALR look-ahead cannot answer.

Each is asked of the token at `index`. They cross a bracketed run in one step, by its mate, and
none reads the same stretch over and over, so the parse stays linear.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.syntax.tokens import END, NAMES, NO_MATE, WORDS, Token

if TYPE_CHECKING:
    from submilli.lang.syntax.classifier import Classifier

_KEY_STARTS = WORDS | {"STRING", "NUMBER", "PRIVATE_NAME", "[", "*"}
_INFIX_WORDS = frozenset({"as", "satisfies", "in", "instanceof", "of", "from"})
_TYPE_TOKENS = NAMES | {
    *("STRING", "NUMBER", "CONSTANT", "MEMBER", "TEMPLATE", "TEMPLATE_HEAD", "TEMPLATE_MIDDLE"),
    *("TEMPLATE_TAIL", "void", "this", "typeof", "new", "extends", "const"),
    *(",", "|", "&", "-", "=>", "...", "?", ":", "(", ")", "[", "]", "{", "<", ">", "GREATER"),
}
_AFTER_TYPE_ARGUMENTS = frozenset(
    {"(", "TEMPLATE", "TEMPLATE_HEAD", ")", "]", "}", ";", ",", ":", "?", "as", "satisfies", END}
)
_MAX_ARROW_SEARCH = 300


def same_line(parse: Classifier, index: int) -> bool:
    return not parse.tokens[index].newline


def in_declaration_file(parse: Classifier, index: int) -> bool:
    return parse.context.ambient


def modifies_key(parse: Classifier, index: int) -> bool:
    """`readonly name`, as against a member that is called `readonly`."""
    word, following = parse.tokens[index : index + 2]
    return following.type in _KEY_STARTS and (
        not following.newline or word.text in ("get", "set", "static")
    )


def introduces_name(parse: Classifier, index: int) -> bool:
    """`declare const`, `namespace A` or `asserts x`, as against a variable of that name."""
    following = parse.tokens[index + 1]
    if following.newline or following.type not in WORDS:
        return False
    return following.type not in _INFIX_WORDS or parse.tokens[index + 2].type in ("=", "from", "is")


def introduces_type(parse: Classifier, index: int) -> bool:
    tokens = parse.tokens
    if tokens[index + 1].type in ("{", "*"):
        return tokens[index - 1].type in ("import", "export")
    return introduces_name(parse, index)


def names_delete(parse: Classifier, index: int) -> bool:
    """`delete(url)` where `delete` was imported, and the declaration of that function."""
    if parse.context.ambient:
        return parse.tokens[index - 1].text == "function"
    return parse.context.imports_delete and parse.tokens[index + 1].type == "("


def opens_index_signature(parse: Classifier, index: int) -> bool:
    return parse.tokens[index + 2].type == ":"


def opens_mapped_type(parse: Classifier, index: int) -> bool:
    tokens = parse.tokens
    index += 2 if tokens[index + 1].type in ("+", "-") else 1
    if tokens[index].type == "readonly":
        index += 1
    return tokens[index].type == "[" and tokens[index + 2].type == "in"


def opens_function_type(parse: Classifier, index: int) -> bool:
    """`(a) => R`, as against `(A | B)`, which may also come before the `=>` of an arrow."""
    tokens = parse.tokens
    first = tokens[index + 1]
    if first.type in (")", "..."):
        return True
    after = tokens[first.mate + 1 if first.type in ("{", "[") else index + 2].type
    if after == ")":
        return tokens[tokens[index].mate + 1].type == "=>"
    return after in (":", ",", "?", "=")


def opens_arrow(parse: Classifier, index: int) -> bool:
    tokens = parse.tokens
    after = tokens[index].mate + 1
    if tokens[after].type == "=>" or _starts_only_parameters(tokens, index + 1):
        return True
    if tokens[after].type != ":":
        return False
    # `(a): T => b`, unless the colon belongs to a conditional or a `case` around it.
    return not parse.accepts("NUMBER", ":") or _arrow_then_colon(tokens, after + 1)


def _starts_only_parameters(tokens: list[Token], index: int) -> bool:
    first, second = tokens[index].type, tokens[index + 1].type
    if first == ")":
        return second in (":", "{")
    return first == "..." or second == ":" or (second == "?" and tokens[index + 2].type == ":")


def _arrow_then_colon(tokens: list[Token], index: int) -> bool:
    """Whether `T => value :` follows, as it does in `test ? (a): T => value : other`."""
    in_body = False
    conditionals = 0
    for _ in range(_MAX_ARROW_SEARCH):
        token = tokens[index]
        kind = token.type
        if token.mate != NO_MATE:
            index = token.mate + (kind in ("(", "[", "{"))
            continue
        if not in_body:
            if kind not in _TYPE_TOKENS or kind in ("?", ":", ")", "]"):
                return False
            in_body = kind == "=>"
        elif kind in (";", ",", ")", "]", "}", "case", "default", END):
            return False
        elif kind == "?":
            conditionals += 1
        elif kind == ":":
            if not conditionals:
                return True
            conditionals -= 1
        index += 1
    return False


def opens_generic_arrow(parse: Classifier, index: int) -> bool:
    """`<T>(a: T) => a`, as against the assertion `<T>(a)`."""
    name, after, bracket = (token.type for token in parse.tokens[index + 1 : index + 4])
    if name == "const":
        return after != ">"
    if after == ">":
        return bracket == "(" and opens_arrow(parse, index + 3)
    return after in (",", "extends", "=")


def opens_type_arguments(parse: Classifier, index: int) -> bool:
    """`f<T>(x)` and `x as A<T>`, as against `f < T`."""
    tokens = parse.tokens
    if index not in parse.angle_mates:
        _match_angles(tokens, index, parse.angle_mates)
    mate = parse.angle_mates[index]
    if mate is None:
        return False
    if parse.accepts("TYPE_INDEX"):  # A type has just been named.
        return not tokens[index].newline
    following = tokens[mate + 1]
    return following.type in _AFTER_TYPE_ARGUMENTS or following.newline


def _match_angles(tokens: list[Token], index: int, mates: dict[int, int | None]) -> None:
    """Finds the `>` of the `<` at `index` and of each one inside, if only types lie between."""
    opened: list[int] = []
    conditional = False
    while True:
        token = tokens[index]
        kind = token.type
        if kind not in _TYPE_TOKENS:
            break
        if kind == "(" and tokens[index - 1].type in ("NAME", "MEMBER"):
            break
        if kind in ("<", "(", "["):
            opened.append(index)
        elif kind == "{":
            index = token.mate
        elif kind in (")", "]"):
            if tokens[opened[-1]].type == "<":
                break
            opened.pop()
        elif kind in (">", "GREATER"):
            closed = opened[-len(token.text) :]
            if "".join(tokens[angle].text for angle in closed) != "<" * token.text.count(">"):
                break
            mates.update(dict.fromkeys(closed, index))
            del opened[-len(closed) :]
            if not opened:
                return
        elif kind == "extends":
            conditional = True
        elif kind in ("?", ":") and not conditional and tokens[opened[-1]].type == "<":
            break
        index += 1
    mates.update(dict.fromkeys(opened))


def is_async_marker(parse: Classifier, index: int) -> bool:
    """The `async` of a function, arrow or method, as against a name."""
    following, after = parse.tokens[index + 1 : index + 3]
    if following.newline:
        return False
    if parse.accepts("MODIFIER"):
        return modifies_key(parse, index)
    if following.type == "(":
        return opens_arrow(parse, index + 1)
    if following.type == "<":
        return opens_generic_arrow(parse, index + 1)
    return following.type == "function" or (following.type in NAMES and after.type == "=>")
