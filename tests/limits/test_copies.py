"""Loops that copy a large value, or drop a collection's first key, cost only what they do."""

import pytest

from submilli import Limits
from tests.support import error_of, run, value_of

LIMITS = Limits(memory=4 << 20)
LOOPS = [
    'let s = "é".repeat(20000); for (let i = 0; i < 2000; i++) s = s.slice(1);',
    'let s = "a".repeat(20000); for (let i = 0; i < 2000; i++) s = i + s;',
    'let s = "a".repeat(20000); for (let i = 0; i < 2000; i++) s = `${i},${s}`;',
    "let a = [0]; for (let i = 0; i < 2000; i++) a = [...a, i];",
    "let a = [0]; for (let i = 0; i < 2000; i++) a = a.concat([i]);",
    "let a = new Array(2000).fill(0); while (a.length) a = a.slice(1);",
    "let o = {}; for (let i = 0; i < 2000; i++) o = { ...o, [i]: i };",
]
COPIES = ["text.slice(1)", "text + 1", "`${text}!`", "[...list]", "list.slice()", "list.concat()"]


def fuel_of(source):
    result = run(source, limits=LIMITS)
    result.raise_for_error()
    return result.usage.fuel


@pytest.mark.parametrize("loop", LOOPS)
def test_dropped_copies_cost_the_same_beside_live_data(loop):
    data = "const live = Array.from({ length: 15000 }, () => [1, 2]);"
    assert fuel_of(data + loop) < 1.2 * (fuel_of(data) + fuel_of(loop))


@pytest.mark.parametrize("copy", COPIES)
def test_kept_copies_count_among_dropped_ones(copy):
    source = f"""const text = "a".repeat(64000), list = new Array(2000).fill(0);
        const kept: unknown[] = [];
        for (let i = 0; i < 400; i++) {{ const x = {copy}; if (i % 4 === 0) kept.push(x); }}"""
    assert error_of(source, limits=LIMITS).kind == "memory_exhausted"


def test_evicting_the_oldest_key_is_linear():
    cache = """const cache = new Set<number>();
        for (let i = 0; i < 2 * SIZE; i++) {
          cache.add(i);
          if (i > SIZE) for (const oldest of cache) { cache.delete(oldest); break; }
        }"""
    assert fuel_of(cache.replace("SIZE", "4000")) < 6 * fuel_of(cache.replace("SIZE", "1000"))


def test_an_iteration_goes_on_after_its_first_key_is_deleted():
    source = """const set = new Set([1, 2, 3]), seen: number[] = [];
        for (const x of set) {
          seen.push(x);
          if (x !== 3) set.delete(x);
          if (x === 1 && seen.length === 1) set.add(4).add(1);
        }
        return [seen, [...set]];"""
    assert value_of(source) == [[1, 2, 3, 4, 1], [3]]
