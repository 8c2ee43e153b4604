import operator
import re
import shutil
from itertools import count, islice

import pytest
from hypothesis import HealthCheck, given, settings

import submilli
from submilli import fuzz
from submilli.lang.builtins.regexp import metering
from submilli.lang.values.operators import ON_NUMBERS
from tests.support import cli

RUNTIME = submilli.Runtime()
TYPED = {"typed": fuzz.typed_programs()}


class FixedNode:
    def __init__(self, *lines):
        self.lines = list(lines)

    def outcome(self, source):
        return self.lines


class Enough(Exception):
    pass


def broken_promise(sample, node=None):
    with pytest.raises(fuzz.BrokenPromise) as caught:
        fuzz.check(sample, node)
    return caught.value


@pytest.mark.parametrize("name", fuzz.GENERATORS)
def test_the_promises_hold(name):
    @settings(
        max_examples=4 if name == "runaway" else 15,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(fuzz.GENERATORS[name])
    def keeps_promises(sample):
        fuzz.check(sample)
        if sample.valid and sample.kind == "program":
            errors = [d for d in RUNTIME.check(sample.generic) if d.severity == "error"]
            assert errors == []

    keeps_promises()


def test_a_seed_decides_the_samples():
    def first_samples(seed):
        seen = []

        def note(sample):
            seen.append(sample)
            if len(seen) == 4:
                raise Enough

        with pytest.raises(Enough):
            list(fuzz.Campaign(seed, generators=TYPED, on_sample=note).run(100))
        return seen

    assert first_samples(1) == first_samples(1) != first_samples(2)


def test_a_wrong_fast_path_is_found_and_shrunk(monkeypatch):
    def floored(x, y):
        return operator.mod(x, y) if y else float("nan")

    monkeypatch.setitem(ON_NUMBERS, "%", floored)
    [finding] = islice(fuzz.Campaign(1, generators=TYPED).run(100), 1)
    assert finding.promise == "fast paths agree with the generic operations"
    assert "%" in finding.sample.text
    assert finding.sample.plain_draft.count("\n") < 10
    assert RUNTIME.check(finding.sample.text) == []


def test_an_internal_error_is_named_by_its_place(monkeypatch):
    monkeypatch.setitem(ON_NUMBERS, "/", lambda x, y: x / y)
    broken = broken_promise(fuzz.Sample("function main() { let n = 0; return 1 / n; }"))
    assert re.fullmatch(
        r"no internal error \(ZeroDivisionError at test_fuzz.py:\d+\)", broken.promise
    )


@pytest.mark.parametrize(
    ("text", "kind"), [("function main( {", "program"), ("n ==", "filter"), ("[", "blueprint")]
)
def test_only_valid_text_must_be_accepted(text, kind):
    fuzz.check(fuzz.Sample(text, kind))
    assert broken_promise(fuzz.Sample(text, kind, valid=True)).promise == "valid text is accepted"


def test_only_portable_programs_are_compared_with_node():
    source = "function main() { console.log(1); return 2; }"
    fuzz.check(fuzz.Sample(source), FixedNode())
    fuzz.check(fuzz.Sample(source, portable=True), FixedNode("1", "returned 2"))
    broken = broken_promise(fuzz.Sample(source, portable=True), FixedNode("1", "returned 3"))
    assert broken.detail == "output line 2 is 'returned 2', not 'returned 3'"


def test_text_with_no_marks_is_shrunk_by_its_tokens(monkeypatch):
    monkeypatch.setitem(ON_NUMBERS, "/", lambda x, y: x / y)
    sample = fuzz.Sample("function main() { let n = 0; console.log(n, [n]); return 1 / n; }")
    small, _ = fuzz.shrink(sample, broken_promise(sample))
    assert "/" in small.text
    assert "console" not in small.text


def test_node_gives_outcomes():
    try:
        node = fuzz.Node()
    except submilli.SubmilliError as error:
        pytest.skip(str(error))
    with node:
        source = "enum E { A }\nfunction main(): void { console.log([E.A]); BigInt(0.5); }"
        assert node.outcome(source) == ["[ 0 ]", "threw RangeError"]


def test_the_command_counts_and_leaves_nothing_behind(tmp_path):
    done = cli("fuzz", "--seed", "7", "--time", "1", "--only", "filters", cwd=tmp_path)
    assert done.returncode == 0
    assert "--seed 7" in done.stderr
    assert re.fullmatch(r"\d+ checked \((\d+ filters)?\), 0 failed\n", done.stdout)
    assert list(tmp_path.iterdir()) == []


def test_the_command_writes_a_runnable_failure(tmp_path, monkeypatch):
    from click.testing import CliRunner

    from submilli.cli import cli as command

    finding = fuzz.Finding(
        "typed", fuzz.Sample("function main() { return ⟦1¦2⟧; }"), "p", "a\nb", 3
    )
    monkeypatch.setattr(fuzz.Campaign, "run", lambda self, seconds: iter([finding]))
    done = CliRunner().invoke(command, ["fuzz", "--seed", "7", "--out", str(tmp_path)])
    assert done.exit_code == 1
    assert submilli.run((tmp_path / "7-1-typed.ts").read_text()).value == 1


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--node", "./missing"], 1, "cannot find `./missing`"),
        (["--node", shutil.which("true")], 1, "is not Node 24 or later"),
        (["--only", "nothing"], 2, "there are typed, lying"),
    ],
)
def test_the_command_names_a_mistake(tmp_path, flags, status, message):
    done = cli("fuzz", *flags, cwd=tmp_path)
    assert done.returncode == status
    assert message in done.stderr


def test_a_slow_moment_in_a_plain_search_costs_no_fuel(monkeypatch):
    source = 'function main() { return /[a-z]/.test("a"); }'
    usual = RUNTIME.run(source).usage.fuel
    for clock in ("perf_counter", "thread_time"):
        monkeypatch.setattr(metering, clock, count(0, 0.001).__next__)
    assert RUNTIME.run(source).usage.fuel == usual
