import json

import pytest

import submilli
from tests.support import allowing, error_of, run


@pytest.mark.parametrize(
    ("expression", "text", "value"),
    [
        ("6 * 7", "42", 42),
        ("0.1 + 0.2", "0.30000000000000004", 0.1 + 0.2),
        ("1e21", "1e+21", 1e21),
        ("1 / 0", "Infinity", float("inf")),
        ("2n ** 70n", str(2**70), 2**70),
        ("true", "true", True),
        ("null", "null", None),
        ("undefined", None, None),
        ('""', "", ""),
        ("'say \"é😀\"'", 'say "é😀"', 'say "é😀"'),
        ('"\\ud83d"', "\ufffd", "\ufffd"),
        ('[1, 2.5, "😀", undefined]', '[1,2.5,"😀",null]', [1, 2.5, "😀", None]),
        ('["\\ud83d"]', '["\\ud83d"]', ["\ufffd"]),
        ("{ b: 1, 2: [], gone: undefined }", '{"2":[],"b":1}', {"2": [], "b": 1}),
        ("{ toJSON: () => 7 }", "7", 7),
    ],
)
def test_text_and_value(expression, text, value):
    result = run(f"return {expression}")
    assert (result.ok, result.text, result.value) == (True, text, value)
    assert type(result.value) is type(value)


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("new Map([[1, 2]])", "Object.fromEntries"),
        ("{ deep: [new Set([1])] }", "[...set]"),
        ("[1].values()", "[...iterator]"),
    ],
)
def test_a_collection_is_never_written_as_an_empty_object(expression, advice):
    error = error_of(f"return {expression}")
    assert error.kind == "runtime_error"
    assert advice in error.message


def test_an_uncaught_error_has_its_class_place_and_stack():
    result = run(
        "class Late extends Error {}\n"
        "function ship(): void {\n"
        '  throw new Late("by a day");\n'
        "}\n"
        'function main() { console.log("start", 1); ship(); }'
    )
    error = result.error
    assert (error.kind, error.name, error.message) == ("runtime_error", "Late", "by a day")
    assert error.line == 3
    assert [(frame.function, frame.line) for frame in error.stack] == [("ship", 3), ("main", 5)]
    assert 'throw new Late("by a day");' in str(error)
    assert (result.console, result.text, result.value) == (["start 1"], None, None)
    with pytest.raises(submilli.ProgramError, match="Late: by a day"):
        result.raise_for_error()


@pytest.mark.parametrize(
    ("thrown", "message"),
    [
        ('"text"', "text"),
        ("{ code: 7 }", '{"code":7}'),
        ("null", "null"),
        ("{ n: 1n }", "an object"),
    ],
)
def test_any_value_can_be_thrown(thrown, message):
    error = error_of(f"throw {thrown}")
    assert (error.kind, error.name, error.message) == ("runtime_error", None, message)


def test_a_compile_error_runs_nothing():
    result = run('console.log("ran");\nconst n: number = "one";\nreturn nn;')
    assert (result.error.kind, result.error.line) == ("compile_error", 2)
    assert [diagnostic.line for diagnostic in result.error.diagnostics] == [2, 3]
    assert result.console == []


def test_check_compiles_without_running():
    runtime = submilli.Runtime()
    assert runtime.check("function main() { while (true) {} }") == []
    (diagnostic,) = runtime.check("function main() {\n  return missing;\n}", name="job.ts")
    assert "--> job.ts:2:10" in diagnostic.render()


def test_only_the_runtime_makes_a_denial():
    real = error_of('import fs from "submilli:fs"; fs.readText("a")', allowing())
    assert (real.kind, real.name) == ("permission_denied", "PermissionDeniedError")
    assert (real.caller, real.capability, real.source) == ("main", "fs.read", "policy")
    fake = error_of('const e = new Error("no"); e.name = "PermissionDeniedError"; throw e')
    assert (fake.kind, fake.capability) == ("runtime_error", None)


WRITES_THEN_FAILS = """import fs from "submilli:fs";
function main() {
  for (let i = 0; i < 3; i++) fs.writeText("private-name", "x");
  console.log("written");
  return fs.readText("private-name");
}"""


def test_a_failed_run_tells_the_model_what_took_effect():
    result = run(WRITES_THEN_FAILS, allowing("fs.write"))
    assert [(call.capability, call.line, call.decision) for call in result.calls] == [
        *[("fs.write", 3, "allow")] * 3,
        ("fs.read", 5, "deny"),
    ]
    _, calls, console = result.for_model().split("\n\n")
    assert calls.splitlines()[1:] == [
        "- line 3: fs.write allowed (3 times)",
        "- line 5: fs.read denied",
    ]
    assert console == "Console:\nwritten"


def test_a_successful_run_gives_the_model_its_text_alone():
    assert run(WRITES_THEN_FAILS).for_model() == "x\n\nConsole:\nwritten"
    assert run("return [1]").for_model() == "[1]"
    assert "nothing" in run("return").for_model()


@pytest.mark.parametrize("limit", [0, 10, 300, 8000])
def test_the_text_for_a_model_is_bounded(limit):
    result = run(
        'import fs from "submilli:fs"; console.log("c".repeat(1e5));'
        'for (let i = 0; i < 2000; i++) { fs.exists("a");\nfs.mkdir("d", true); }'
        'throw new Error("e".repeat(1e5))'
    )
    text = result.for_model(limit)
    assert len(text) <= limit
    if limit == 8000:
        assert "error: Error: eee" in text and "fs.mkdir allowed" in text and "ccc" in text
    assert (len(result.calls), result.calls_omitted) == (1000, 3000)


def test_a_result_converts_to_json():
    data = json.loads(json.dumps(run(WRITES_THEN_FAILS, allowing("fs.write")).to_dict()))
    assert list(data) == ["ok", "text", "console", "error", "calls", "usage"]
    assert data["error"]["kind"] == "permission_denied"
    assert data["calls"][0]["context"] == {"path": "/private-name", "length": 1}
    assert data["usage"]["fuel"] > 0


def test_a_remembered_program_costs_the_same():
    runtime = submilli.Runtime()
    source = "function main() { return [3, 1, 2].map(n => n * 2).sort().join() }"
    first, second = runtime.run(source).usage, runtime.run(source).usage
    assert (first.fuel, first.peak_memory) == (second.fuel, second.peak_memory)


@pytest.mark.parametrize(
    ("specifier", "advice"),
    [
        ("node:fs", '"submilli:fs"'),
        ("axios", '"submilli:http"'),
        ("submilli:sesion", 'did you mean "submilli:session"'),
        ("submilli:git", "no `git` block"),
        ("submilli:test", "build test"),
        ("./helper", "single module"),
        ("@acme/billing", "does not provide it"),
    ],
)
def test_a_refused_import_says_what_to_write(specifier, advice):
    error = error_of(f'import * as x from "{specifier}"; return x.y()')
    assert (error.kind, len(error.diagnostics)) == ("compile_error", 1)
    assert advice in error.message


def test_the_source_limit_is_named():
    error = error_of(f'return "{"é" * 60}"', limits=submilli.Limits(source=100))
    assert error.kind == "compile_error"
    assert "source limit of 100 bytes" in error.message


@pytest.mark.parametrize(
    "limit", [{"fuel": 0}, {"memory": 1.5}, {"stack": True}, {"timeout": float("inf")}]
)
def test_limits_are_finite_and_positive(limit):
    with pytest.raises(submilli.SubmilliError, match=f"`{next(iter(limit))}`"):
        submilli.Limits(**limit)


def test_every_public_name_resolves():
    assert [name for name in submilli.__all__ if not hasattr(submilli, name)] == []
    assert not hasattr(submilli, "Runtim")
