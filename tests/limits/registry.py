"""Every native there is, and values of a given size to call them with."""

import gc
from copy import copy
from functools import cache
from typing import NamedTuple

from submilli.lang.builtins import GLOBAL_NAMES, find_global
from submilli.lang.values.classes import Namespace, NativeFunction, NativeMethod, NativeType
from submilli.lang.values.iteration import GuestIterator
from submilli.lang.values.keyed import Map, Set
from submilli.lang.values.model import Accessor, BigInt, Bytes
from submilli.stdlib import NAMES, find_module
from submilli.stdlib.embedding import Embeddings


class Native(NamedTuple):
    label: str
    function: NativeFunction
    receiver: type | None


def _in_table(label, table):
    for name, member in table.items():
        if isinstance(member, Namespace):
            yield from _in_table(f"{label}.{name}", member.members)
        for function in (member.get, member.set) if type(member) is Accessor else (member,):
            if isinstance(function, NativeFunction):
                receiver = function.receiver if type(function) is NativeMethod else None
                yield Native(f"{label}.{name}", function, receiver)


def _of_type(cls):
    yield from _in_table(cls.name, cls.own_members())
    yield from _in_table(cls.name, cls.own_statics())
    construct = NativeFunction("new", lambda run, *args: cls.construct(run, args))
    yield Native(f"{cls.name}.new", construct, None)
    if call := cls.plain_call():
        yield Native(f"{cls.name}.call", call, None)


def all_natives():
    """By group: `global`, a module, or a class, whether or not a program can name it."""
    natives = [*_in_table("global", {name: find_global(name) for name in sorted(GLOBAL_NAMES)})]
    for name in NAMES:
        natives += _in_table(name, find_module(name).exports)
    types = [found for found in gc.get_objects() if isinstance(found, NativeType)]
    for cls in sorted(types, key=lambda cls: cls.name):
        if cls.python_type.__module__.partition(".")[0] in ("builtins", "submilli"):
            natives += _of_type(cls)
    groups = {}
    for native in {native.function: native for native in natives}.values():
        group = (
            native.label.removeprefix("global.") if native.label.count(".") > 1 else native.label
        )
        groups.setdefault(group.partition(".")[0], []).append(native)
    return groups


def _keyed(kind, entries):
    made = kind()
    made.entries = entries.copy()
    return made


def _text(unit):
    return lambda size: unit * (size // len(unit))


def _numbers(size):
    return [float(n * 7919 % 10_007) for n in range(size // 32)]


def _words(size):
    return [f"k{n}" for n in range(size // 128)]


MAKERS = {
    "words": _text("ab cd,\n"),
    "digits": _text("1"),
    "spaces": _text(" "),
    "surrogates": _text("\ud83d\ude00é\ud800"),
    "escapes": _text("%C3%A9=&"),
    "json": lambda size: "[" + "{}," * (size // 3) + "1]",
    "count": float,
    "bigint": lambda size: BigInt((1 << min(size, 1_000_000)) - 1),
    "numbers": _numbers,
    "strings": _words,
    "pairs": lambda size: [[word, word] for word in _words(size // 2)],
    "object": lambda size: dict.fromkeys(_words(size), "v"),
    "map": lambda size: _keyed(Map, dict.fromkeys(_words(size), 1.0)),
    "set": lambda size: _keyed(Set, dict.fromkeys(_words(size))),
    "bytes": lambda size: Bytes(bytearray(b"a\xff" * (size // 2))),
}
"""Each makes a value that takes about `size` bytes."""


@cache
def _original(kind, size):
    return MAKERS[kind](size)


def sample(kind, size):
    """A large value, which a native is free to change."""
    if kind == "iterator":
        return GuestIterator(iter(_original("numbers", size)))
    if kind == "embeddings":
        return Embeddings("model", "identity", size // 8, bytearray(size), None)
    value = _original(kind, size)
    if isinstance(value, (Map, Set)):
        return _keyed(type(value), value.entries)
    return Bytes(value.data.copy()) if type(value) is Bytes else copy(value)
