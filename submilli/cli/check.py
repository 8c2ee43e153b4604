"""`submilli check`"""

import sys
from typing import Any

import click

import submilli
from submilli.cli._common import print_diagnostic, read_text, source_name
from submilli.cli._runtime import (
    harness_secrets,
    import_options,
    load_blueprint,
    runtime_to_inspect,
)


@click.command()
@click.argument("script")
@import_options
@click.option("--capabilities", is_flag=True, help="List the gated operations that it can reach.")
@click.option("--schemas", is_flag=True, help="Print the JSON Schema of each typed model call.")
def check(script: str, capabilities: bool, schemas: bool, **flags: Any) -> None:
    """Type-check a program without running it. SCRIPT is a file, or - for standard input."""
    source = read_text(script)
    runtime = runtime_to_inspect(load_blueprint(flags), flags)
    diagnostics = runtime.check(source, name=source_name(script), secrets=harness_secrets(flags))
    if diagnostics:
        print_diagnostic("\n\n".join(diagnostic.render() for diagnostic in diagnostics))
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        sys.exit(1)
    if capabilities:
        for operation in runtime.capabilities(source, secrets=harness_secrets(flags)):
            click.echo(f"{source_name(script)}:{operation.line}: {_described(operation)}")
    if schemas:
        for line, schema in runtime.schemas(source, secrets=harness_secrets(flags)):
            click.echo(f"{source_name(script)}:{line}: {schema}")


def _described(operation: "submilli.Operation") -> str:
    import json

    fields = f" {json.dumps(operation.fields)}" if operation.fields else ""
    verdict = "" if operation.possible else " (never allowed)"
    return f"{operation.caller} {operation.capability}{fields}{verdict}"
