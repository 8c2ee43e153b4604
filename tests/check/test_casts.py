"""What a correct program casts must pass the check that `as` makes at run time."""

import pytest

from tests.support import error_of, value_of

COLOURS = """type Colour = "red" | "blue"; const colours: Colour[] = ["red", "blue"];
const table = { red: 1, blue: 2 }; const text: string = "pink";"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("const slots = new Array(2) as number[]; return slots.length", 2),
        ('const found = "a".match(/(a)(b)?/); return (found as RegExpMatchArray)[1]', "a"),
        (
            'try { throw { name: "E", message: "m" } } catch (e) { return (e as Error).message }',
            "m",
        ),
        (
            "const own = { next: () => ({ done: false, value: 4 }) };"
            "return (own as Iterator<number>).next().value",
            4,
        ),
        ("const raw: unknown = { n: 1 }; return typeof (raw as { n: string }).n", "number"),
        ("const raw: unknown = null; return typeof (raw as { n: string })?.n", "undefined"),
        ("enum Flag { A = 1, B = 2 } return (Flag.A | Flag.B) as Flag", 3),
        ('const o = { n: 1, "x-a": "s" }; return (o as Record<`x-${string}`, string>)["x-a"]', "s"),
    ],
)
def test_a_natural_cast_passes(body, expected):
    assert value_of(body) == expected


@pytest.mark.parametrize(
    ("lookup", "expected"),
    [
        ("table[text as keyof typeof table] ?? 0", 0),
        ("table?.[text as unknown as Colour] ?? 0", 0),
        ("colours.includes(text as Colour)", False),
        ("colours.indexOf(text as Colour)", -1),
        ("new Set(colours).has(text as Colour)", False),
        ("new Map<Colour, number>().get(text as Colour) ?? 0", 0),
    ],
)
def test_the_key_of_a_lookup_may_be_missing(lookup, expected):
    assert value_of(f"{COLOURS} return {lookup}") == expected


@pytest.mark.parametrize(
    "body",
    [
        f"{COLOURS} table[text as Colour] = 1",
        f"{COLOURS} table[text as Colour] += 1",
        f"{COLOURS} table[text as Colour]++",
        f"{COLOURS} colours.push(text as Colour)",
        'try { throw "text" } catch (e) { return (e as Error).message }',
        "enum Flag { A = 1, B = 2 } const n: number = 7; return n as Flag",
        "const idle: unknown = { next: 1 }; (idle as Iterator<number>).next",
        "const found: unknown = [1]; return found as RegExpMatchArray",
    ],
)
def test_a_wrong_cast_throws(body):
    assert "TypeError" in str(error_of(body))
