"""Appending to a string costs what is appended, wherever the string is kept."""

import pytest

from tests.support import run

PLACES = {
    "local": ("", 'let t = "";', "t"),
    "captured": ("", 'let t = ""; const read = () => t;', "t"),
    "module variable": ('let t = "";', "", "t"),
    "field": ("", 'const o = { t: "" };', "o.t"),
    "array item": ("", 'const a = [""];', "a[0]"),
    "item by variable": ("", 'const a = [""]; const k = 0;', "a[k]"),
    "record entry": ("", 'const o: Record<string, string> = { t: "" }; const k = "t";', "o[k]"),
    "own field": ("", "", "this.t"),
    "private field": ("", "", "this.#t"),
    "static field": ("", "", "Holder.t"),
}
FORMS = ["T += piece + i", "T = T + piece + i", "T = T + piece", "T = `${T}${piece}${i}`"]


def fuel_of(place, form, rounds):
    top, start, target = PLACES[place]
    result = run(f"""{top}
        class Holder {{
          static t = "";
          t = "";
          #t = "";
          fill(piece: string) {{
            {start}
            for (let i = 0; i < {rounds}; i++) {form.replace("T", target)};
            return {target}.length;
          }}
        }}
        function main() {{ return new Holder().fill("é".repeat(100)); }}""")
    result.raise_for_error()
    assert result.value >= 100 * rounds
    return result.usage.fuel


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("place", PLACES)
def test_appending_is_linear(place, form):
    assert fuel_of(place, form, 1000) < 5 * fuel_of(place, form, 250)
