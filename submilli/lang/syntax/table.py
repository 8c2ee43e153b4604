"""The parse table that Lark's LALR driver runs, loaded once per process and shared by all threads.

Building it is slow, so a wheel has it beside the grammar: running this module puts it there.
A checkout keeps it beside this package's `.pyc` files and trusts it as they are. It never goes to a
shared directory; where it cannot be kept, each process builds it.
"""

import marshal
import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from threading import get_ident
from typing import Any

from lark.parsers.lalr_analysis import IntParseTable, Reduce, Shift
from lark.parsers.lalr_parser_state import ParseConf

Build = Callable[[list[Any]], object]

GRAMMAR = Path(__file__).parents[2] / "grammar" / "typescript.lark"
_SHIPPED = GRAMMAR.with_suffix(".lalr")
_FORMAT = 2
_MARSHAL_VERSION = 4  # One wheel serves every version of Python.


class Reduction:
    """What the driver reads of a rule. Lark's own `Rule` is slow to load and to hash."""

    __slots__ = ("expansion", "name", "origin")

    def __init__(self, name: str, size: int) -> None:
        self.name = name
        self.origin = self  # The driver wants only `origin.name` and `len(expansion)`.
        self.expansion = "." * size


def load_table(builders: Mapping[str, Build]) -> ParseConf[int]:
    """The driver's configuration, where each alias in the grammar calls its namesake."""
    table = _cached_table()
    # Rows share their `[action, argument]` cells, so filling in each cell once completes them all.
    for cell in table["shifts"]:
        cell[0] = Shift
    callbacks: dict[Any, Any] = {}
    for cell, origin, size, alias, gaps in table["reductions"]:
        reduction = Reduction(origin, size)
        cell[:] = Reduce, reduction
        callbacks[reduction] = _with_gaps(builders[alias], gaps) if gaps else builders[alias]
    states = IntParseTable(table["states"], {"start": 0}, {"start": table["end"]})  # type: ignore[no-untyped-call]
    return ParseConf(states, callbacks, "start")


def _with_gaps(build: Build, gaps: list[int]) -> Build:
    def build_with_gaps(parts: list[Any]) -> object:
        for gap in gaps:
            parts.insert(gap, None)
        return build(parts)

    return build_with_gaps


def _cached_table() -> Any:
    grammar = GRAMMAR.read_bytes()
    kept = Path(cache_from_source(__file__)).with_suffix(".lalr")
    for path in (_SHIPPED, kept):
        with suppress(OSError):
            stored = path.read_bytes()
            if stored[:4] == _checksum(grammar, stored[4:]):
                return marshal.loads(stored[4:])
    stored = _table_file(grammar)
    _write_atomically(kept, stored)
    return marshal.loads(stored[4:])


def _table_file(grammar: bytes) -> bytes:
    from submilli.lang.syntax.table_builder import build_table

    data = marshal.dumps(build_table(grammar.decode()), _MARSHAL_VERSION)
    return _checksum(grammar, data) + data


def _checksum(grammar: bytes, data: bytes) -> bytes:
    """Differs for another grammar, another format or a damaged file."""
    return zlib.crc32(data, zlib.crc32(grammar, _FORMAT)).to_bytes(4)


def _write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_suffix(f".{os.getpid()}.{get_ident()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()


if __name__ == "__main__":
    _SHIPPED.write_bytes(_table_file(GRAMMAR.read_bytes()))
