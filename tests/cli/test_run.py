import json
import os
import pty
import re
import signal
import subprocess
import sys

import pytest

from tests.support import REPOSITORY, cli, program

FS = 'import fs from "submilli:fs";'
BLUEPRINT = """
name: reports
variables: {user: {required: true}}
permissions:
  main:
  - {capability: fs.read, filter: 'path glob "/${vars.user}/*"', action: allow}
"""


@pytest.fixture
def run(tmp_path):
    def run(source, *flags, blueprint=None, **options):
        (tmp_path / "job.ts").write_text(program(source))
        if blueprint is not None:
            (tmp_path / "policy.yaml").write_text(blueprint)
            flags = ("--blueprint", "policy.yaml", *flags)
        return cli("run", "job.ts", *flags, cwd=tmp_path, **options)

    return run


def test_the_result_and_the_console_go_to_their_own_streams(run):
    done = run('console.log("é"); return { a: "😀" }', env={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert (done.returncode, done.stdout, done.stderr) == (0, '{"a":"😀"}\n', "é\n")


def test_standard_input_as_an_editor_saves_it(tmp_path):
    done = cli("run", "-", cwd=tmp_path, stdin="\ufefffunction main() {\r\n}\r\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_blueprint_with_variables_over_a_directory(run, tmp_path):
    (tmp_path / "data/a=b").mkdir(parents=True)
    (tmp_path / "data/a=b/n.csv").write_text("1\n2\n")
    flags = ("--vfs", "data", "--var", "user=x", "--var", "user=a=b", "--audit", "log.jsonl")
    done = run(
        f'{FS} console.log([...fs.lines("a=b/n.csv")].join("+")); fs.writeText("out", "")',
        *flags,
        blueprint=BLUEPRINT,
    )
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.startswith("1+2\nerror: PermissionDeniedError: ")
    records = map(json.loads, (tmp_path / "log.jsonl").read_text().splitlines())
    assert [each["decision"] for each in records if "decision" in each] == ["allow", "deny"]


def test_a_denial_without_a_blueprint_shows_lines_that_allow_it(run):
    source = 'import { check } from "submilli:security"; check("acme.com/pay", {})'
    denied = run(source)
    assert denied.returncode == 3
    assert run(source, blueprint=denied.stderr.partition("these lines:\n")[2]).returncode == 0


@pytest.mark.parametrize(
    ("source", "flags", "text"),
    [
        ("return nothing", [], "--> job.ts:1:"),
        ('throw new RangeError("no")', [], "error: RangeError: no"),
        ("for (;;) {}", ["--fuel", "5000"], "fuel limit of 5,000"),
        ("for (;;) {}", ["--timeout", "50"], "time limit of 0.05 s"),
        ("const f = (): number => f() + 1; f()", ["--max-stack", "20"], "stack limit of 20"),
        ('return "x".repeat(2e6)', ["--max-memory", "1000000"], "memory limit of 1,000,000"),
        ("", ["--var", "a=b"], "--var needs --blueprint"),
        ("", ["--blueprint", "absent.yaml"], "absent.yaml"),
        ("", ["--vfs", "absent"], "existing directory"),
        ("", ["--env-var", "NOT_EXPORTED"], "NOT_EXPORTED"),
        ("", ["--allow-ip", "nonsense"], "CIDR"),
    ],
)
def test_a_failure_exits_1_and_names_its_cause(run, source, flags, text):
    done = run(source, *flags)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: ")
    assert text in done.stderr


@pytest.mark.parametrize(
    ("blueprint", "text"),
    [
        ("name: t\npermisions: {}", "policy.yaml:2:1"),
        (BLUEPRINT, "`user` is required"),
        ('{name: t, packages: ["@acme/absent"]}', "not installed"),
        ("{name: t, vfs: {mode: named, volume: data}}", "--volume data=DIR"),
    ],
)
def test_a_blueprint_that_does_not_fit_runs_nothing(run, blueprint, text):
    done = run('console.log("ran")', blueprint=blueprint)
    assert (done.returncode, done.stderr[:7]) == (1, "error: ")
    assert text in done.stderr


def test_a_script_that_cannot_be_read(tmp_path):
    (tmp_path / "old.ts").write_bytes("\n// café".encode("latin-1"))
    assert "old.ts:2: this is not UTF-8" in cli("run", "old.ts", cwd=tmp_path).stderr
    done = cli("run", "absent.ts", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: absent.ts: No such file or directory\n")


def test_a_bad_setting_is_named_and_a_flag_beats_its_variable(run):
    variable = {"SUBMILLI_MAX_LLM_CONCURRENCY": "0"}
    done = run("", env=variable)
    assert done.returncode == 2
    assert "SUBMILLI_MAX_LLM_CONCURRENCY" in done.stderr
    assert run("", "--max-llm-concurrency", "2", env=variable).returncode == 0


def test_json_and_the_report_follow_a_failure_too(run):
    done = run(f'{FS} console.log("a"); fs.exists("x"); throw 1', "--json", "--report")
    data = json.loads(done.stdout)
    assert (done.returncode, data["ok"], data["console"]) == (1, False, ["a"])
    assert data["calls"][0]["capability"] == "fs.stat"
    assert re.match(r"fuel [\d,]+, peak memory .*compile .* run ", done.stderr.splitlines()[-1])


def test_a_read_only_volume(run, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a").write_text("kept")
    done = run(
        f'{FS} console.log(fs.readText("a")); fs.remove("a", false)',
        *("--volume", "data=data:ro"),
        blueprint="{name: t, default: allow, vfs: {mode: named, volume: data}}",
    )
    assert (done.returncode, done.stderr[:5]) == (3, "kept\n")


def test_a_harness_secret_comes_from_the_environment_and_is_masked(run):
    blueprint = "{name: t, secrets: {KEY: {harness: {required: true}}}}"
    done = run(
        'console.log("s3cr3t")', "--env-var", "KEY", blueprint=blueprint, env={"KEY": "s3cr3t"}
    )
    assert (done.returncode, done.stderr) == (0, "[secret]\n")


def start(tmp_path, source, *flags, stdin):
    (tmp_path / "job.ts").write_text(program(source))
    return subprocess.Popen(
        [sys.executable, "-m", "submilli", "run", "job.ts", *flags],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(REPOSITORY)},
        stdin=stdin,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(("answer", "code"), [(b"y\n", 0), (b"\n", 3)])
def test_a_terminal_is_asked_for_approval(tmp_path, answer, code):
    (tmp_path / "ask.yaml").write_text(
        "{name: t, permissions: {main: [{capability: fs.stat, action: ask-human}]}}"
    )
    keyboard, terminal = pty.openpty()
    source = f'{FS} fs.exists("\\x1b[2J")'
    with start(tmp_path, source, "--blueprint", "ask.yaml", stdin=terminal) as process:
        assert process.stderr.readline() == 'main asks for "fs.stat" with {"path": "/\\u001b[2J"}\n'
        os.write(keyboard, answer)
        process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == code


def test_console_lines_arrive_at_once_and_ctrl_c_stops_the_run(tmp_path, ctrl_c):
    with start(tmp_path, 'console.log("up"); for (;;) {}', stdin=subprocess.DEVNULL) as process:
        assert process.stderr.readline() == "up\n"
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "error: interrupted\n"
    assert process.returncode == 130
