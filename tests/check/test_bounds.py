"""Checking ends quickly, at any depth, and leaves nothing behind."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from submilli.lang.builtins import DECLARATIONS
from submilli.lang.check import Ambient, check_module
from submilli.lang.check.typesystem.display import show_members
from submilli.lang.check.typesystem.model import ObjectType
from submilli.lang.check.typesystem.work import Work
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source

LINKS = range(2000)
EVERYDAY = Source(
    "everyday.ts", Path(__file__).with_name("programs").joinpath("everyday.ts").read_text()
)

LARGE = {
    "sum": "const s = 'a';" + "+".join("s" for _ in LINKS),
    "or": "const s = String(1); if (" + "||".join(f"s === 'a{i}'" for i in LINKS) + ") s",
    "methods": "[1]" + ".map((x) => x)" * len(LINKS),
    "else-if": "const n = +'1';" + " else ".join(f"if (n === {i}) n;" for i in LINKS),
    "arrays": "[" * 190 + "]" * 190,
    "callbacks": "[1].reduce((a, x) => a + " * 40 + "'s'" + ", '')" * 40,
    "generic calls": "const id = <T>(x: T) => x;" + "id({ a: " * 60 + "1" + "})" * 60,
    "loops": "let f = false; for (const x of [1]) { f = true; {" * 30 + "}}" * 30,
    "inferred results": "".join(f"function f{i}() {{ return f{i + 1}() }}" for i in LINKS)
    + "function f2000() { return 1 } f0().toFixed()",
    "aliases": "".join(f"type A{i} = A{i + 1};" for i in LINKS) + "type A2000 = 1; let a: A0 = 1",
    "table": "([" + ",".join(f"{{ id: {i} }}" for i in LINKS) + "] as const).map((x) => x.id)",
}


@pytest.mark.parametrize("name", LARGE)
def test_long_and_deep_code_is_accepted(errors_in, name):
    assert errors_in(f"function main() {{ {LARGE[name]} }}") == []


@pytest.mark.parametrize(
    "code",
    [
        "type F<T> = T extends 0 ? 0 : F<[T]>; let x: F<1>",
        "type D = 0|1|2|3|4|5|6|7|8|9; let x: `${D}${D}${D}${D}${D}${D}${D}`",
    ],
)
def test_a_type_that_explodes_is_refused(errors_in, code):
    assert [error.code for error in errors_in(f"function main() {{ {code} }}")] == ["source-limit"]


def fuel_for_everyday(ambient):
    paid = []
    check_module(parse(EVERYDAY), EVERYDAY, ambient, None, program=True, tick=paid.append)
    return sum(paid)


def test_threads_share_cold_globals_and_each_pays_the_same():
    ambient = Ambient(DECLARATIONS)
    with ThreadPoolExecutor(4) as pool:
        (fuel,) = set(pool.map(fuel_for_everyday, [ambient] * 6))
    assert fuel > 0


def test_the_globals_keep_nothing_of_a_program(check):
    checked = check(EVERYDAY.text)
    own = weakref.ref(checked.interface.values["main"])
    del checked
    gc.collect()
    assert own() is None


def test_every_declaration_of_a_global_resolves():
    ambient = Ambient(DECLARATIONS)

    def show_all(scope_types):
        for symbol in scope_types.values():
            if symbol.namespace is not None:
                yield from show_all(symbol.namespace)
            elif isinstance(symbol.type, ObjectType):
                yield show_members(symbol.type, room=10**6)

    shown = Work(ambient, allowance=10**6).run(lambda: list(show_all(ambient.scope.types)))
    assert any("toZonedDateTimeISO(" in text for text in shown)
