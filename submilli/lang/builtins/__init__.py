"""The globals. Each is a module beside its declarations, imported when a program first needs it."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from pathlib import Path

from submilli.lang.values import classes
from submilli.lang.values.errors import ERROR
from submilli.lang.values.iteration import ITERATOR
from submilli.lang.values.keyed import MAP, SET
from submilli.lang.values.model import Value

__all__ = ["DECLARATIONS", "GLOBAL_NAMES", "find_global"]

_MODULES = {
    "array": "Array",
    "bigint": "BigInt",
    "boolean": "Boolean assert",
    "clone": "structuredClone",
    "console": "console",
    "date": "Date",
    "encoding": "TextDecoder TextEncoder atob btoa",
    "error": "AggregateError Error PermissionDeniedError QuotaExceededError RangeError "
    "ReferenceError SyntaxError TimeoutError TypeError URIError",
    "intl": "Intl",
    "json": "JSON",
    "map": "Map",
    "math": "Math",
    "number": "Infinity NaN Number isFinite isNaN parseFloat parseInt",
    "object": "Object",
    "regexp": "RegExp",
    "set": "Set",
    "string": "String",
    "temporal": "Temporal",
    "uint8array": "Uint8Array",
    "uri": "decodeURI decodeURIComponent encodeURI encodeURIComponent",
    "url": "URL URLSearchParams",
}
"""Each module has a table `GLOBALS` of these names."""

_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
_found: dict[str, Value] = {}

GLOBAL_NAMES = frozenset(_HOMES)

_HERE = Path(__file__).parent
DECLARATIONS = tuple(sorted([*_HERE.glob("*.d.ts"), *_HERE.glob("*/*.d.ts")]))


def find_global(name: str) -> Value | None:
    """The value of a global, or `None` if there is none by that name."""
    if name not in _found and name in _HOMES:
        _found.update(import_module(f"{__name__}.{_HOMES[name]}").GLOBALS)
    return _found.get(name)


# A program can hold a value of these types without ever naming their global.
for _type, _module in (
    (classes.ARRAY, "array"),
    (classes.BIGINT, "bigint"),
    (classes.BOOLEAN, "boolean"),
    (classes.BYTES, "uint8array"),
    (classes.FUNCTION, "function"),
    (classes.NUMBER, "number"),
    (classes.OBJECT, "object"),
    (classes.STRING, "string"),
    (ERROR, "error"),
    (ITERATOR, "iterator"),
    (MAP, "map"),
    (SET, "set"),
):
    _type.defer(partial(import_module, f"{__name__}.{_module}"))
