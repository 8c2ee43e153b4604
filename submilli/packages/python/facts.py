"""Python values as the gate reads them.

They are read from the very objects that the function gets, after any validator has had its say.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Any

from submilli.lang.values.run import Run
from submilli.packages.python import classes
from submilli.packages.python.codecs.crossing import descend
from submilli.packages.python.codecs.formats import iso_text
from submilli.packages.python.spelling import camel_case

_PLAIN = frozenset({str, int, float, bool, type(None)})


def as_fields(run: Run, facts: Mapping[str, object]) -> dict[str, Any]:
    return {camel_case(name): as_fact(run, value) for name, value in facts.items()}


def as_fact(run: Run, value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    run.meter.spend(10)
    if isinstance(value, Enum):
        return as_fact(run, value.value)
    if isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (bytes, bytearray)):
        return {"length": len(value)}
    if _is_a(value, "decimal", "Decimal"):
        return float(value)
    if _is_a(value, "datetime", "date"):
        return iso_text(value)
    if _is_a(value, "uuid", "UUID"):
        return str(value)
    return descend(run, _with_parts, value)


def _with_parts(run: Run, value: Any) -> Any:
    if classes.is_record(type(value)):
        names = [field.name for field in classes.public_fields(type(value))]
        value = {name: getattr(value, name, None) for name in names}
    if isinstance(value, Mapping):
        return {key: as_fact(run, item) for key, item in value.items()}
    if isinstance(value, (Sequence, Set)):
        return [as_fact(run, item) for item in value]
    return value


def _is_a(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
