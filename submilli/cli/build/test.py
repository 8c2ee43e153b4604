"""`submilli build test`"""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import click
from attrs import evolve

from submilli import Network, Package, Runtime
from submilli.cli._common import print_aside, print_diagnostic, read_text
from submilli.cli._runtime import harness_secrets, network_of, network_options
from submilli.cli.build._shared import build_options, build_project
from submilli.packages.project.build import Build
from submilli.packages.project.layout import README
from submilli.packages.project.suites import find_tests, needs_network, readme_examples
from submilli.packages.source import permissive_blueprint
from submilli.policy import Secret


@click.command()
@build_options
@click.option("--env-var", multiple=True, metavar="NAME[,NAME]", help="Supply these as secrets.")
@click.option("--env-file", metavar="PATH", help="Supply its NAME=value lines as secrets.")
@click.option("--all-env", is_flag=True, help="Supply the whole environment as secrets.")
@click.option("--skip-network", is_flag=True, help="Leave out network.test.ts, network_*.test.ts.")
@network_options
def command(skip_network: bool, **flags: Any) -> None:
    """Compile the project's Packages, run their tests and compile their readmes' examples.

    Every gated call is allowed, and logged.
    """
    secrets = _secrets(flags["env_var"], flags["env_file"], flags["all_env"])
    project, build = build_project(flags["package"], flags["deny_warnings"], flags["config"])
    tally: Counter[str] = Counter()
    for spec in build.own:
        if flags["package"] not in (None, spec.name):
            continue
        runtime = _runtime(build, spec.name, secrets, network_of(flags))
        for file in find_tests(project, spec):
            if skip_network and needs_network(file):
                click.echo(f"skip {file} (--skip-network)")
                tally["skipped"] += 1
            else:
                tally.update(["files", *_run_file(runtime, file, project.files.text(file) or "")])
        if examples := list(readme_examples(build.entries[spec.name].readme)):
            tally.update(["files", *_compile_examples(runtime, spec.file(README), examples)])
    if tally["files"]:
        click.echo(f"\n{tally['ok']} passed, {tally['FAIL']} failed across {tally['files']} files")
    else:
        click.echo("no tests to run: they are tests/**/*.test.ts, and `ts` blocks in the readme")
    if tally["skipped"]:
        click.echo(f"{tally['skipped']} network test files skipped (--skip-network)")
    if tally["FAIL"]:
        sys.exit(1)


def _runtime(
    build: Build, name: str, secrets: Mapping[str, str], network: Network | None
) -> Runtime:
    blueprint = evolve(
        permissive_blueprint(),
        packages=tuple(build.entries),
        secrets={secret: Secret(store=secret) for secret in secrets},
    )
    packages = [Package.of(entry.library) for entry in build.entries.values()]
    return Runtime(
        blueprint,
        packages=packages,
        secret_store=secrets,
        network=network,
        audit=_log,
        _tested=name,
    )


def _log(record: Mapping[str, Any]) -> None:
    if record["type"] == "decision":
        context = json.dumps(
            record["context"], separators=(",", ":"), sort_keys=True, ensure_ascii=False
        )
        print_aside(
            f"[security] caller={record['caller']} capability={record['capability']} "
            f"context={context}"
        )


def _run_file(runtime: Runtime, file: str, source: str) -> Iterator[str]:
    labels: list[str] = []
    with runtime.session(deps=labels) as session:
        error = session.run(source, name=file, on_console=print_aside).error
    if error is not None and error.kind == "compile_error":
        yield _verdict(f"{file}  (compile error)", str(error))
        return
    *earlier, last = [f"{file} :: {label}" for label in labels] or [file]
    yield from (_verdict(test, None) for test in earlier)
    yield _verdict(last, str(error) if error else None)


def _compile_examples(runtime: Runtime, readme: str, examples: list[str]) -> Iterator[str]:
    for number, source in enumerate(examples, 1):
        errors = [each for each in runtime.check(source, name=readme) if each.severity == "error"]
        failure = "\n\n".join(each.render() for each in errors)
        yield _verdict(f"{readme} :: example {number} (compile)", failure)


def _verdict(test: str, failure: str | None) -> str:
    verdict = "FAIL" if failure else "ok"
    click.echo(f"{verdict:<4} {test}")
    if failure:
        print_diagnostic(failure)
    return verdict


def _secrets(variables: tuple[str, ...], file: str | None, everything: bool) -> dict[str, str]:
    secrets = dict(os.environ) if everything else {}
    for line in read_text(file).splitlines() if file else ():
        name, equals, value = map(str.strip, line.strip().removeprefix("export ").partition("="))
        if equals and not name.startswith("#"):
            is_quoted = len(value) > 1 and value[0] == value[-1] in "\"'"
            secrets[name] = value[1:-1] if is_quoted else value
    names = [name.strip() for listed in variables for name in listed.split(",") if name.strip()]
    return secrets | harness_secrets({"env_vars": names})
