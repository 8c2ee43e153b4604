"""`submilli install`"""

import click

from submilli.cli._common import deny_warnings_option
from submilli.cli._packages import announce, building, config_option, show_warnings
from submilli.packages.project.repository import parse_target
from submilli.packages.project.store import Store


@click.command()
@click.argument("target", metavar="REPO[@REF]")
@click.argument("package", required=False)
@click.option("--upgrade", is_flag=True, help="Replace what is installed from another commit.")
@deny_warnings_option
@config_option
@click.option("--reset-config", multiple=True, metavar="NAME", help="Drop a stored parameter.")
def install(
    target: str,
    package: str | None,
    upgrade: bool,
    deny_warnings: bool,
    config: tuple[str, ...],
    reset_config: tuple[str, ...],
) -> None:
    """Install a repository's Packages, or only PACKAGE and what it needs.

    REPO is org/repo on GitHub, an https:// URL, or a path that starts with ./, ../ or /. Only what
    is committed counts, and none of it is run.
    """
    repository, ref = parse_target(target)
    store = Store()
    with building(store, config, reset_config, upgrade=upgrade) as build:
        project = build.fetch(repository, ref, is_root=True)
        build.add(project, package)
    click.echo(f"fetched {project.pin}")
    show_warnings(build, deny_warnings)
    store.put(build.to_install(with_own=True))
    own = {spec.name for spec in build.own}
    for name, entry in build.entries.items():
        if name in build.compiled:
            announce(entry, store)
        elif name in own:
            click.echo(f"up to date {name}")
