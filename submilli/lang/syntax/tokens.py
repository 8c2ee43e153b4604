"""Tokens, and the words and punctuation that the language gives a meaning."""

from sys import intern

from attrs import define

NO_MATE = -2
"""Makes `tokens[mate + 1]` the end of the text, for a bracket that is never closed."""

END = "$END"


@define(eq=False, weakref_slot=False)
class Token:
    type: str
    """The token's kind when scanned, then the terminal of the grammar that it was taken as."""
    text: str
    start: int
    end: int
    newline: bool = False
    """Whether a line break comes between the token before and this one."""
    doc: int | None = None
    """The offset of the `/** */` comment before it."""
    mate: int = NO_MATE
    """For an opening bracket, the index of the closing one."""


def _words(text: str) -> frozenset[str]:
    return frozenset(map(intern, text.split()))


RESERVED_WORDS = _words(
    "await break case catch class const continue debugger default delete do else enum export"
    " extends finally for function if import in instanceof let new return super switch this throw"
    " try typeof var void while with yield"
)
STRICT_RESERVED_WORDS = _words("implements interface package private protected public static")
"""Reserved in a program, and ordinary names in a declaration file."""
CONTEXTUAL_WORDS = _words(
    "abstract as asserts async declare from get infer is keyof namespace of out override readonly"
    " satisfies set type"
)
NAMES = CONTEXTUAL_WORDS | {"NAME"}
WORDS = NAMES | RESERVED_WORDS | STRICT_RESERVED_WORDS | {"CONSTANT"}

KINDS = {
    **{word: word for word in RESERVED_WORDS | STRICT_RESERVED_WORDS | CONTEXTUAL_WORDS},
    **{mark: mark for mark in _words("( ) [ ] { } ; , : ? . ?. ... => = ! ~ + - * / /= | & < > `")},
    **dict.fromkeys(_words("true false null"), "CONSTANT"),
    **dict.fromkeys(_words("== != === !== <= << % ** ^ && || ??"), "BINARY"),
    **dict.fromkeys(_words("+= -= *= %= **= <<= &= |= ^= &&= ||= ??="), "ASSIGN"),
    **dict.fromkeys(_words(">= >> >>> >>= >>>="), "GREATER"),
    **dict.fromkeys(_words("++ --"), "UPDATE"),
    "": END,
}
"""The kind of each token whose text is fixed."""
