"""A limit can strike at any step, and the same program always uses the same fuel."""

import json
import subprocess
import sys

import pytest

import submilli
from tests.limits.test_stack import from_a_deep_host
from tests.support import REPOSITORY, allowing

SAMPLES = {
    "collections": """
        const words = "b a c a".split(" ").toSorted((x, y) => (x < y ? -1 : 1));
        const counts = new Map<string, number>();
        for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
        for (const [word] of counts) counts.delete(word);
        const [first, ...rest] = new Set(words).values().map((word) => word.repeat(900));
        return structuredClone({ first, rest, ...Object.groupBy(words, (word) => word) });""",
    "classes": """
        class Base { #t = ""; get text() { return this.#t; } add(s: string) { this.#t += s; } }
        class Sub extends Base { toJSON() { return [this.text, String(2n ** 90n)]; } }
        const sub = new Sub();
        for (let i = 0; i < 5; i++) sub.add(`${i}é`.padEnd(500));
        return JSON.parse(JSON.stringify([sub], null, 1)) as string[][];""",
    "patterns": """
        const text = "2024-03-01 and 2025-01-09".replace(/\\d+/g, (digits) => "" + +digits);
        return [...text.matchAll(/(?<year>\\d{4})/g)].map((found) => new Date(found[0]));""",
    "modules": """
        const writer = fs.writer("/notes");
        writer.writeLine("é");
        writer.close();
        for (const line of fs.lines("/notes")) session.set("line", { line });
        return [session.get<{ line: string }>("line"), crypto.sha256("a").toHex()];""",
}
BLUEPRINT = allowing("fs.read", "fs.write", "session.read", "session.write")


def guarded(body):
    """Logs if a `catch` runs, or a `finally` before the work is done."""
    modules = [name for name in ("fs", "session", "crypto") if f"{name}." in body]
    imports = "".join(f'import * as {name} from "submilli:{name}";' for name in modules)
    return f"""{imports}
        function work() {{ {body} }}
        function main() {{
          let result: unknown;
          try {{ return (result = work()); }}
          catch {{ console.log("caught"); }}
          finally {{ if (!result) console.log("finally"); }}
        }}"""


def outcomes(source, limit, values):
    runtime = submilli.Runtime(BLUEPRINT)
    shared = runtime._shared  # One compiled program serves every value of the limit.
    for value in values:
        shared.limits = submilli.Limits(**{limit: value})
        result = runtime.run(source)
        assert result.console == [], f"at {value}"
        yield result.error.kind if result.error else result.text


@pytest.mark.parametrize("name", SAMPLES)
def test_fuel_can_run_out_at_every_unit(name):
    source = guarded(SAMPLES[name])
    whole = submilli.Runtime(BLUEPRINT).run(source)
    whole.raise_for_error()
    *stopped, last = outcomes(source, "fuel", range(1, whole.usage.fuel + 1))
    assert (set(stopped), last) == ({"fuel_exhausted"}, whole.text)


@pytest.mark.parametrize("name", SAMPLES)
def test_memory_can_run_out_anywhere(name):
    source = guarded(SAMPLES[name])
    whole = submilli.Runtime(BLUEPRINT).run(source)
    peak = whole.usage.peak_memory
    sizes = [*range(1, peak, max(peak // 300, 1)), peak]
    assert set(outcomes(source, "memory", sizes)) == {"memory_exhausted", whole.text}


CHURN = """
    const error = new RangeError("kept");
    const dive = (n: number): number => ("x".repeat(5000) + n).length + (n && [n - 1].map(dive)[0]);
    return [dive(1500), error.message, /a+/.test("a".repeat(3000))];"""
REPEATED = [guarded(body) for body in (*SAMPLES.values(), CHURN)]


def fuel_of_each(sources, runtime=None):
    """The memory limit is small, so that counting live memory is part of the cost."""
    runtime = runtime or submilli.Runtime(BLUEPRINT, limits=submilli.Limits(memory=3 << 20))
    results = [runtime.run(source) for source in sources]
    assert [result.error for result in results] == [None] * len(sources)
    return [result.usage.fuel for result in results]


def test_fuel_is_the_same_on_every_run():
    script = (
        "from tests.limits.test_stopping_anywhere import REPEATED, fuel_of_each;"
        "print(fuel_of_each(REPEATED[::-1])[::-1])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=REPOSITORY)
    in_a_new_process = json.loads(printed)
    assert fuel_of_each(REPEATED * 2) == in_a_new_process * 2
    assert from_a_deep_host(lambda: fuel_of_each(REPEATED)) == in_a_new_process
