"""Every core native, on odd and on large arguments: it fails only as JavaScript can, and pays."""

import contextlib
import math
import random
import tracemalloc

import pytest

from submilli import Limits
from submilli.lang.builtins import GLOBAL_NAMES, find_global
from submilli.lang.unwind import Fatal
from submilli.lang.values.classes import FUNCTION, Class, Namespace, NativeFunction, NativeType
from submilli.lang.values.errors import Thrown
from submilli.lang.values.iteration import ITERATOR, GuestIterator, to_list
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import (
    UNDEFINED,
    Accessor,
    BigInt,
    Bytes,
    Function,
    HostObject,
    is_primitive,
)
from submilli.lang.values.run import Run
from tests.support import error_of

TESTED_APART = {"Date", "Intl", "RegExp", "Temporal", "URL", "URLSearchParams"}
OWNERS = {name: find_global(name) for name in sorted(GLOBAL_NAMES - TESTED_APART)}
OWNERS |= {"Function": FUNCTION, "Iterator": ITERATOR}
IDENTITY = NativeFunction("identity", lambda run, value: value)


def natives_of(owner):
    found = [owner]
    if isinstance(owner, Namespace):
        found = owner.members.values()
    elif isinstance(owner, Class):
        found += [*owner.own_statics().values(), *owner.own_members().values()]
    for member in found:
        for native in (member.get, member.set) if isinstance(member, Accessor) else (member,):
            if isinstance(native, Function):
                yield native
    if isinstance(owner, NativeType):
        yield NativeFunction("new", lambda run, *args: owner.construct(run, args))


def new_run():
    return Run(Meter(1_000_000, 50 << 20, 60), 5000)


def new(name, *args):
    return find_global(name).construct(new_run(), args)


def odd_values():
    circular = [1.0]
    circular.append(circular)
    return [
        *(UNDEFINED, None, True, 0.0, -0.0, -1.0, 2.5, 36.0, 1e300, 2.0**32, math.nan, -math.inf),
        *("", "12", "%s%d%j%o", "$&", "\ud800", "é\ud83d\ude00", BigInt(5), BigInt(-(2**70))),
        *([], [3.0, "a", None, [1.0]], [["a", 1.0]], circular, {"length": 2.0}, {"raw": ["a"]}),
        *(IDENTITY, OWNERS["Map"], OWNERS["Math"], GuestIterator(iter([1.0, "a"]))),
        *(Bytes(bytearray(b"abc")), Bytes(memoryview(bytearray(b"abc"))[1:])),
        *(new("Map", [[True, 1.0]]), new("Set", "ab"), new("AggregateError", [1.0])),
        *(new("RegExp", "a", "g"), new("Date", 0.0), new("TextEncoder"), new("TextDecoder")),
    ]


def receivers(native, values):
    return [value for value in values if isinstance(value, getattr(native, "receiver", object))]


def outcome(run, native, this, args):
    with contextlib.suppress(Thrown, Fatal):
        result = native.invoke(run, this, args)
        return to_list(run, result) if isinstance(result, GuestIterator) else result
    return UNDEFINED


def is_guest_value(value, depth=2):
    if isinstance(value, (list, dict)):
        items = value.values() if isinstance(value, dict) else value
        return not depth or all(is_guest_value(item, depth - 1) for item in items)
    if isinstance(value, str):
        return max(value, default="") <= "\uffff"
    return is_primitive(value) or isinstance(value, (Function, HostObject))


@pytest.mark.parametrize("name", OWNERS)
def test_odd_arguments_give_a_guest_value_or_a_guest_error(name):
    chance = random.Random(name)
    for native in natives_of(OWNERS[name]):
        for _ in range(25):
            values, run = odd_values(), new_run()
            this = chance.choice(receivers(native, values))
            args = chance.choices(values, k=chance.randint(0, 3))
            assert is_guest_value(run.enter(outcome, run, native, this, args)), native.name


def large_values(size):
    numbers = [float(index * 7919 % size) for index in range(size)]
    return [
        *(numbers, [[str(number), number] for number in numbers], dict.fromkeys(map(str, numbers))),
        *("ab, " * size, "[" + "{}," * size + "1]", "é%41" * size, float(size)),
        *(Bytes(bytearray(4 * size)), new("Set", numbers), GuestIterator(iter(numbers))),
    ]


@pytest.mark.parametrize("name", [name for name in OWNERS if name not in ("Math", "Function")])
def test_what_a_native_keeps_is_paid_for(name):
    large = large_values(600)
    for native in natives_of(OWNERS[name]):
        is_method = hasattr(native, "receiver")
        calls = [(this, [first]) for this in receivers(native, large) for first in (IDENTITY, "")]
        for this, args in (
            calls if is_method else [(UNDEFINED, [value, IDENTITY]) for value in large]
        ):
            this = this.copy() if isinstance(this, list) else this
            outcome(new_run(), native, this, args[:0])  # What it imports is not the run's.
            run = new_run()
            tracemalloc.start()
            result = outcome(run, native, this, args)
            held = tracemalloc.get_traced_memory()[0]
            del result
            kept = held - tracemalloc.get_traced_memory()[0]
            tracemalloc.stop()
            assert kept <= 2 * run.meter.peak_memory + 1000, native.name


@pytest.mark.parametrize(
    "work",
    [
        "numbers.indexOf(-1)",
        "numbers.lastIndexOf(-1)",
        "numbers.fill(0)",
        "numbers.reverse()",
        "numbers.unshift(numbers.shift()!)",
        "numbers.toSorted((a, b) => a - b)",
        "numbers.join()",
        "new Set(numbers)",
        "Math.max(...numbers)",
        "JSON.stringify(numbers)",
        "structuredClone(numbers)",
        'text.includes("b")',
        'text.lastIndexOf("b")',
        'text.split("b")',
        'text.replaceAll("b", "")',
        "text.trim()",
        "parseFloat(text)",
        "encodeURI(text)",
        "bytes.indexOf(1)",
        "bytes.fill(0)",
        "bytes.equals(bytes)",
    ],
)
def test_fuel_is_paid_by_the_size_of_the_input(work):
    """Two thousand calls would fit the limit if each had a flat price."""
    error = error_of(
        f"""
        const numbers: number[] = Array(50_000).fill(1);
        const text = " ".repeat(200_000);
        const bytes = new Uint8Array(200_000);
        for (let i = 0; i < 2000; i++) {work};
        """,
        limits=Limits(fuel=200_000),
    )
    assert error.kind == "fuel_exhausted"


@pytest.mark.parametrize(
    "work",
    [
        'JSON.stringify(Array(1e4).fill("x".repeat(1e4)))',
        'JSON.parse("[" + "{},".repeat(1e5) + "1]")',
        '"a,".repeat(1e5).split(",")',
        'console.log("\\n".repeat(1e5))',
        'console.log({ ["\\x01".repeat(1e5)]: 1 })',
        '"\\ufdfa".repeat(1e5).normalize("NFKD")',
        "Array(1e3).fill(Array(1e3).fill(0)).flat()",
    ],
)
def test_a_small_value_cannot_grow_past_the_limit_inside_a_native(work):
    assert error_of(f"{work};", limits=Limits(memory=2 << 20)).kind == "memory_exhausted"
