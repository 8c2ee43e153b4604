"""Regular expressions: JavaScript's syntax and meaning, on the `regex` engine, under the meter.

`parser` reads a pattern and `pieces` writes the engine's; `program` compiles and caches it;
`metering` runs it; `matches`, `objects` and `strings` make guest values of the results.
"""

from submilli.lang.builtins.regexp.objects import REGEXP, RegExp, create, literal
from submilli.lang.builtins.regexp.program import syntax_error
from submilli.lang.builtins.regexp.strings import (
    match,
    match_all,
    replace,
    replace_all,
    search,
    split,
)

__all__ = [
    "REGEXP",
    "RegExp",
    "create",
    "literal",
    "match",
    "match_all",
    "replace",
    "replace_all",
    "search",
    "split",
    "syntax_error",
]

GLOBALS = {"RegExp": REGEXP}
