"""`submilli blueprint lint`: every fault and doubt about a Blueprint."""

from pathlib import Path

import click

from submilli.cli._common import Failure, deny_warnings_option, print_diagnostic
from submilli.cli.blueprint._shared import confirm, editing, find_package, load
from submilli.cli.secret import local_store
from submilli.policy import BlueprintError
from submilli.policy.lint import Finding, lint


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--fix", is_flag=True, help="Add the rules that Packages need and lack.")
@deny_warnings_option
@click.option(
    "--external",
    multiple=True,
    metavar="PACKAGE",
    help="A Package that the embedding program supplies. Repeatable.",
)
def command(file: Path, fix: bool, deny_warnings: bool, external: tuple[str, ...]) -> None:
    """Check FILE against the installed Packages and stored secrets. Nothing is run."""
    findings = _findings(file, external)
    repairs = [finding.repair for finding in findings if finding.repair]
    if fix and repairs:
        with editing(file) as draft:
            for caller, need in repairs:
                draft.add_rule(caller, need.capability, filter=need.filter)
        for caller, need in repairs:
            condition = f" when {need.filter}" if need.filter else ""
            confirm(f"allowed {need.capability} for {caller}{condition}")
        findings = _findings(file, external)
    for finding in findings:
        print_diagnostic(f"{finding.level}: {file}: {finding.problem}")
    if any(finding.level == "error" for finding in findings):
        raise click.exceptions.Exit(1)
    if findings and deny_warnings:
        count = f"{len(findings)} warning{'s' * (len(findings) > 1)}"
        raise Failure(f"{file}: {count}, and warnings are denied")
    confirm(f"{file} is valid")


def _findings(file: Path, external: tuple[str, ...]) -> list[Finding]:
    try:
        blueprint = load(file)
    except BlueprintError as error:
        return [Finding("error", error)]
    return lint(blueprint, find_package, external=external, secret_store=local_store())
