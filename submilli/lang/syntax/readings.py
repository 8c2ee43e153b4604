"""The terminals that each ambiguous kind of token can be, in the order they are tried.

A token is the first one that the parser can take next and whose guard, if any, holds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.syntax import lookahead
from submilli.lang.syntax.lookahead import introduces_name, modifies_key, same_line
from submilli.lang.syntax.tokens import CONTEXTUAL_WORDS, RESERVED_WORDS, STRICT_RESERVED_WORDS

if TYPE_CHECKING:
    from submilli.lang.syntax.classifier import Classifier

Guard = Callable[["Classifier", int], bool]
Reading = tuple[str, Guard | None]


def _before(*kinds: str) -> Guard:
    return lambda parse, index: parse.tokens[index + 1].type in kinds


def _assigns(parse: Classifier, index: int) -> bool:
    return parse.tokens[index].text in (">>=", ">>>=")


_MODIFIER = ("MODIFIER", modifies_key)
_CAST = ("CAST", same_line)

_PUNCTUATION: dict[str, list[str | Reading]] = {
    "(": [
        ("ARROW_OPEN", lookahead.opens_arrow),
        ("FUNCTION_TYPE_OPEN", lookahead.opens_function_type),
        "(",
    ],
    "{": ["BODY_OPEN", ("MAPPED_OPEN", lookahead.opens_mapped_type), "{"],
    "[": [("TYPE_INDEX", same_line), ("INDEX_OPEN", lookahead.opens_index_signature), "["],
    "<": [
        "PARAMETERS_LT",
        ("ARROW_LT", lookahead.opens_generic_arrow),
        ("TYPE_LT", lookahead.opens_type_arguments),
        "BINARY",
        ("TYPE_LT", same_line),
        "ASSERTION_LT",
    ],
    ">": ["TYPE_GT", "BINARY"],
    "GREATER": ["TYPE_GT", ("ASSIGN", _assigns), ("BINARY", lambda *at: not _assigns(*at))],
    "|": ["TYPE_OPERATOR", "BINARY"],
    "&": ["TYPE_OPERATOR", "BINARY"],
    "+": ["BINARY", "+"],
    "-": ["BINARY", "-"],
    "*": ["BINARY", "*"],
    "!": [("NON_NULL", same_line), "!"],
    "?": [("OPTIONAL_LABEL", _before(":")), "?"],
    "UPDATE": [("POSTFIX", same_line), "PREFIX"],
}

# What a word can be besides a name or a key. One that is not listed can be itself.
_KEYWORDS: dict[str, list[str | Reading]] = {
    "abstract": [_MODIFIER, ("abstract", _before("class", "new"))],
    "as": ["as", _CAST],
    "asserts": [("asserts", introduces_name)],
    "class": ["CLASS_DECLARATION", "class"],
    "declare": [_MODIFIER, ("declare", introduces_name)],
    "delete": [("NAME", lookahead.names_delete), "delete"],
    "else": [("ELSE_IF", _before("if")), "else"],
    "extends": ["INFER_EXTENDS", "extends", ("TYPE_EXTENDS", same_line)],
    "function": ["FUNCTION_DECLARATION", "function"],
    "get": [_MODIFIER],
    "in": ["FOR_IN", "BINARY", "VARIANCE"],
    "infer": [("infer", introduces_name)],
    "instanceof": ["BINARY"],
    "is": [("is", same_line)],
    "namespace": [("namespace", introduces_name)],
    "new": [("CONSTRUCT", _before("(", "<")), "new"],
    "out": [("VARIANCE", _before("NAME"))],
    "override": [_MODIFIER],
    "private": [_MODIFIER],
    "protected": [_MODIFIER],
    "public": [_MODIFIER],
    "readonly": [_MODIFIER, "readonly"],
    "satisfies": [_CAST],
    "set": [_MODIFIER],
    "static": [("STATIC_BLOCK", _before("{")), _MODIFIER],
    "type": [("type", lookahead.introduces_type)],
}


def _all_readings() -> dict[str, list[Reading]]:
    choices = dict(_PUNCTUATION)
    last_resorts: list[tuple[frozenset[str], list[str | Reading]]] = [
        (RESERVED_WORDS | {"CONSTANT"}, ["RESERVED"]),
        (STRICT_RESERVED_WORDS, ["RESERVED", ("NAME", lookahead.in_declaration_file)]),
        (CONTEXTUAL_WORDS, ["NAME"]),
    ]
    for words, last in last_resorts:
        choices |= {word: _KEYWORDS.get(word, [word]) + last for word in words}
    return {
        kind: [(choice, None) if isinstance(choice, str) else choice for choice in listed]
        for kind, listed in choices.items()
    }


READINGS = _all_readings()
