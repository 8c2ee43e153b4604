"""A comparator that is recognised sorts just as it does when it is called."""

import json
import random

import pytest

from tests.support import run

CHANCE = random.Random(7)
ROWS = [
    {
        "id": number,
        "n": CHANCE.randint(-5, 5),
        "name": "".join(CHANCE.choices("aAbé 019", k=CHANCE.randint(0, 3))),
        "day": f"2024-03-{CHANCE.randint(1, 28):02}",
        "pair": [CHANCE.choice("xyz"), CHANCE.random()],
        **({"extra": CHANCE.randint(0, 3)} if number % 3 else {}),
    }
    for number in CHANCE.sample(range(1000), 150)
]
PROGRAM = """
interface Row {
  id: number; n: number; name: string; day: string; pair: [string, number]; extra?: number
}
const order = ["z", "x"];
function main() {
  const rows: Row[] = JSON.parse(ROWS);
  const counts: Record<string, number> = { x: 3, y: 1, z: 3 };
  const ranks = new Map([["x", 2], ["y", 1]]);
  const collator = new Intl.Collator("en", { numeric: true });
  let calls = 0;
  SETUP;
  const compare: (a: Row, b: Row) => number = COMPARATOR;
  try { return [rows.sort(CHOSEN).map(row => row.id), calls]; } catch (e) { return String(e); }
}
"""
RECOGNISED = [
    "(a, b) => b.n - a.n || a.name.localeCompare(b.name)",
    "(a, b) => a.name < b.name ? -1 : a.name > b.name ? 1 : 0",
    "(a, b) => b.name > a.name ? 1 : a.name === b.name ? a.id - b.id : -1",
    "(a, b) => a.n < b.n ? -1 : 1",
    "(a, b) => a.n > b.n ? 1 : -1",
    "(a, b) => (a.n < b.n ? -1 : 1) || b.id - a.id",
    "(a, b) => { if (a.n !== b.n) { return b.n - a.n; } return a.id - b.id; }",
    "(a, b) => { if (a.day < b.day) return 1; else if (a.day > b.day) return -1; return 0; }",
    "(a, b) => { const x = a.name.trim(), y = b.name.trim(); return y.length - x.length; }",
    "({ pair: [, x] }, { pair: [, y] }) => y - x",
    "(a, b) => new Date(b.day).getTime() - new Date(a.day).getTime()",
    "(a, b) => Date.parse(a.day) - Date.parse(b.day) || Math.abs(a.n) - Math.abs(b.n)",
    "(a, b) => (a.extra ?? Infinity) - (b.extra ?? Infinity) || (a.n || 9) - (b.n || 9)",
    "(a, b) => a.n * a.id / 2 - b.n * b.id / 2",
    "(a, b) => counts[b.pair[0]] - counts[a.pair[0]]",
    "(a, b) => (ranks.get(a.pair[0]) ?? 0) - (ranks.get(b.pair[0]) ?? 0)",
    "(a, b) => order.indexOf(a.pair[0]) - order.indexOf(b.pair[0])",
    "(a, b) => a.name.toLowerCase().localeCompare(b.name.toLowerCase())",
    "(a, b) => a.name.localeCompare(b.name, undefined, { numeric: true, sensitivity: 'base' })",
    "(a, b) => b.name.localeCompare(a.name, 'en', { sensitivity: 'accent' })",
    "(a, b) => collator.compare(a.name, b.name)",
]
CALLED = [
    ("(a, b) => a.n > b.n ? 1 : 0", ""),
    ("(a, b) => a.n - b.id", ""),
    ("(a, b) => a.n - a.n", ""),
    ("(a, b) => a.extra! - b.extra!", ""),
    ("(a, b) => a.id / a.n - b.id / b.n", ""),
    ("(a, b) => Number(a.name) - Number(b.name)", ""),
    ("(a, b) => a.name.localeCompare(b.name, 'tlh')", ""),
    ("(a, b) => a.n !== b.n ? a.id - b.id : 0", ""),
    ("(a, b) => { const unused = (a as any).no.such; return a.n - b.n; }", ""),
    (
        "(a, b) => { const x: string = (a as any).n; return a.n - b.n; }",
        "",
    ),
    ("(a, b) => a.n - b.n", "rows[9] = { ...rows[9], get n() { return ++calls; } }"),
    ("(a, b) => Number(a.n) - Number(b.n)", "const Number = (n: number) => n + ++calls"),
    ("(a, b) => own.get(a.n) - own.get(b.n)", "const own = { get: (n: number) => n + ++calls }"),
]


def both_ways(comparator, setup=""):
    source = PROGRAM.replace("SETUP", setup).replace("COMPARATOR", comparator)
    source = source.replace("ROWS", json.dumps(json.dumps(ROWS)))
    direct, hidden = (
        run(source.replace("CHOSEN", chosen)) for chosen in ("compare", "(a, b) => compare(a, b)")
    )
    direct.raise_for_error()
    assert direct.value == hidden.value
    return direct


@pytest.mark.parametrize("comparator", RECOGNISED)
def test_keys_give_the_order_of_the_calls(comparator, monkeypatch):
    from submilli.lang.builtins.array import sorting

    merge_sort, merges = sorting._merge_sort, []
    monkeypatch.setattr(sorting, "_merge_sort", lambda *args: merges.append(1) or merge_sort(*args))
    assert isinstance(both_ways(comparator).value, list)
    assert len(merges) == 1


@pytest.mark.parametrize(("comparator", "setup"), CALLED)
def test_ties_errors_and_effects_are_kept(comparator, setup):
    assert both_ways(comparator, setup).value
