"""`submilli run`"""

import os
import sys
from typing import Any

import click

import submilli
from submilli.cli._common import note, print_aside, print_diagnostic, read_text, source_name
from submilli.cli._runtime import load_blueprint, open_runtime, runtime_options, session_options

_DENIED = 3


@click.command()
@click.argument("script")
@runtime_options
@click.option("--json", "as_json", is_flag=True, help="Print the whole result as one JSON object.")
@click.option("--report", is_flag=True, help="Afterwards, print the fuel, memory and time used.")
def run(script: str, as_json: bool, report: bool, **flags: Any) -> None:
    """Compile and run a program. SCRIPT is a file, or - for standard input.

    The result goes to standard output, and everything else to standard error. The exit code is 3
    if a denial went uncaught, and 1 for any other failure.
    """
    options = session_options(flags)
    source = read_text(script)
    blueprint = load_blueprint(flags)
    if sys.stdin.isatty():
        options["approve"] = _ask_at_terminal
    with open_runtime(blueprint, flags).session(**options) as session:
        result = session.run(source, name=source_name(script), on_console=print_aside)

    for warning in result.warnings:
        print_diagnostic(warning.render())
    if as_json:
        print(_json(result.to_dict()), flush=True)
    elif result.text is not None:
        print(result.text, flush=True)
    error = result.error
    if error is not None:
        print_diagnostic(str(error))
        if blueprint is None and error.source == "policy":
            note(_how_to_allow(result))
    if report:
        print_aside(_report(result.usage))
    if error is not None:
        sys.exit(_DENIED if error.kind == "permission_denied" else 1)


def _json(data: object) -> str:
    """All in ASCII, so that a program's text cannot steer the terminal."""
    import json

    return json.dumps(data)


def _ask_at_terminal(request: "submilli.ApprovalRequest") -> "bool | submilli.Deny":
    if request.approver != "human":
        return submilli.Deny("no administrator can be asked from the command line")
    call = f"{_json(request.capability)} with {_json(request.context)}"
    click.echo(f"{request.caller} asks for {call}\nAllow this call? [y/N] ", err=True, nl=False)
    # Unbuffered: a thread that still waits inside `sys.stdin` would abort Python's exit.
    return os.read(sys.stdin.fileno(), 1024).strip().lower() in (b"y", b"yes")


def _how_to_allow(result: "submilli.Result") -> str:
    from textwrap import indent

    from submilli.policy.explain import allowing_lines

    denials = [call for call in result.calls if call.source == "policy" and not call.allowed]
    lines = "".join(map(allowing_lines, denials[-1:]))
    return (
        "without a Blueprint, only `fs.*` and `session.*` are allowed. "
        "To allow this call, pass --blueprint with a file that has these lines:\n"
    ) + indent(f"name: my-agent\n{lines}", "  ")


def _report(usage: "submilli.Usage") -> str:
    return (
        f"fuel {usage.fuel:,}, peak memory {usage.peak_memory:,} bytes, "
        f"wall time {usage.wall_seconds * 1000:.1f} ms "
        f"(compile {usage.compile_seconds * 1000:.1f} ms, run {usage.run_seconds * 1000:.1f} ms)"
    )
