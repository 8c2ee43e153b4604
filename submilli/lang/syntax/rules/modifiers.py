"""Which modifiers go where, in which order, and with which others."""

from submilli.lang.syntax import problems
from submilli.lang.syntax.context import fail
from submilli.lang.syntax.tokens import Token

ACCESS = frozenset({"public", "protected", "private"})
PARAMETER_MODIFIERS = ACCESS | {"override", "readonly"}
_METHOD_MODIFIERS = ACCESS | {"static", "abstract", "override"}
MEMBER_MODIFIERS = {
    "property": _METHOD_MODIFIERS | {"readonly", "declare"},
    "method": _METHOD_MODIFIERS,
    "get": _METHOD_MODIFIERS,
    "set": _METHOD_MODIFIERS,
    "constructor": ACCESS,
    "index": frozenset({"static", "readonly"}),
}

_MUST_PRECEDE = {
    "static": ACCESS,
    "abstract": ACCESS,
    "override": ACCESS | {"static", "abstract"},
    "readonly": ACCESS | {"static", "override"},
}
_CONFLICTS = (ACCESS, {"abstract", "static"}, {"abstract", "private"}, {"declare", "override"})


def add_modifier(token: Token, later: frozenset[str], allowed: frozenset[str]) -> frozenset[str]:
    """The modifiers of something that has `token` written before the `later` ones."""
    word = token.text
    if word not in allowed:
        fail(token, problems.BAD_MODIFIER, word)
    if word in later:
        fail(token, problems.REPEATED_MODIFIER, word)
    for other in sorted(later):
        if any(word in group and other in group for group in _CONFLICTS):
            fail(token, problems.CONFLICTING_MODIFIERS, word, other)
        if other in _MUST_PRECEDE.get(word, ()):
            fail(token, problems.MODIFIER_ORDER, other, word)
    return later | {word}
