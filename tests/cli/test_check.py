import json

from tests.support import cli, program


def test_a_sound_program_is_not_run(tmp_path):
    done = cli("check", "-", cwd=tmp_path, stdin=program('console.log("ran"); throw 1'))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_diagnostics_have_the_form_that_editors_parse(tmp_path):
    (tmp_path / "job.ts").write_text('function main() {\n  return "a".lenght;\n}')
    done = cli("check", "job.ts", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    message, place, *rest = done.stderr.splitlines()
    assert (message[:7], place.strip()) == ("error: ", "--> job.ts:2:14")
    assert "`length`" in "\n".join([message, *rest])


def test_a_blueprint_decides_the_imports_and_needs_no_volume_or_variable(tmp_path):
    (tmp_path / "b.yaml").write_text(
        "name: t\nvariables: {user: {required: true}}\nvfs: {mode: named, volume: data}\n"
        "git: {identity: {name: A, email: a@example.test}}"
    )
    source = program('import { Repository } from "submilli:git"; Repository.open("/")')
    assert cli("check", "-", cwd=tmp_path, stdin=source).returncode == 1
    assert cli("check", "-", "--blueprint", "b.yaml", cwd=tmp_path, stdin=source).stderr == ""


def test_the_schemas_of_typed_model_calls(tmp_path):
    source = program(
        'import llm from "submilli:llm"; import session from "submilli:session";\n'
        'session.get<number>("n"); llm.call("m", "untyped"); llm.batch<boolean[]>("m", []);\n'
        'llm.call<string[]>("m", "typed")'
    )
    lines = cli("check", "-", "--schemas", cwd=tmp_path, stdin=source).stdout.splitlines()
    assert {place: json.loads(text) for place, text in (line.split(": ", 1) for line in lines)} == {
        "<stdin>:2": {"type": "boolean"},
        "<stdin>:3": {"type": "array", "items": {"type": "string"}},
    }
