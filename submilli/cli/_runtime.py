"""The flags that describe a `Runtime` and its session, for every command that needs one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

import submilli
from submilli.cli._common import Failure, pairs
from submilli.policy import Vfs

if TYPE_CHECKING:
    from submilli.runtime.runtime import SessionOptions

Command = TypeVar("Command", bound=Callable[..., Any])
Flags = Mapping[str, Any]

_POSITIVE = click.IntRange(min=1)
_GRANTS = ("allow_localhost", "allow_private", "allow_ip")

# Flag, the field of `Limits` that it sets, its environment variable, and its help.
_LIMITS = (
    ("--fuel", "fuel", None, "Units of work; one is about a loop iteration."),
    ("--timeout", "timeout", None, "Milliseconds of wall-clock time."),
    ("--max-stack", "stack", None, "Nested calls."),
    ("--max-memory", "memory", None, "Bytes held at one moment."),
    ("--max-llm-tokens", "llm_tokens", "SUBMILLI_MAX_EXECUTION_LLM_TOKENS", "Model tokens."),
    (
        "--max-llm-concurrency",
        "llm_concurrency",
        "SUBMILLI_MAX_LLM_CONCURRENCY",
        "Prompts in flight.",
    ),
    (
        "--max-execution-embedding-tokens",
        "embedding_tokens",
        "SUBMILLI_MAX_EXECUTION_EMBEDDING_TOKENS",
        "Embedding tokens.",
    ),
    (
        "--max-execution-embedding-requests",
        "embedding_requests",
        "SUBMILLI_MAX_EXECUTION_EMBEDDING_REQUESTS",
        "Embedding requests.",
    ),
    (
        "--max-embedding-concurrency",
        "embedding_concurrency",
        "SUBMILLI_MAX_EMBEDDING_CONCURRENCY",
        "Embedding requests in flight.",
    ),
)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _repeatable(flag: str, name: str, metavar: str, text: str) -> Callable[[Any], Any]:
    return click.option(flag, name, metavar=metavar, multiple=True, help=f"{text} Repeatable.")


network_options = _together(
    click.option("--allow-localhost", is_flag=True, help="Allow connections to this machine."),
    click.option("--allow-private", is_flag=True, help="Allow connections to private networks."),
    _repeatable("--allow-ip", "allow_ip", "CIDR", "Allow connections to these addresses."),
)

import_options = _together(
    click.option("--blueprint", metavar="FILE", help="Apply this Blueprint."),
    _repeatable("--env-var", "env_vars", "NAME", "Take a harness secret from the environment."),
    network_options,
)
"""What decides a program's imports. An MCP server is one, and needs the network and its secrets."""

runtime_options = _together(
    import_options,
    _repeatable("--var", "variables", "NAME=VALUE", "Bind a variable of the Blueprint."),
    click.option("--vfs", metavar="DIR", help="Use this directory as the filesystem's root."),
    _repeatable("--volume", "volumes", "NAME=DIR[:ro]", "Declare a named volume."),
    click.option("--audit", metavar="FILE", help="Append audit records as JSON Lines."),
    *(
        click.option(
            flag, name, type=_POSITIVE, metavar="N", envvar=env, show_envvar=True, help=text
        )
        for flag, name, env, text in _LIMITS
    ),
)


def load_blueprint(flags: Flags) -> submilli.Blueprint | None:
    return None if flags["blueprint"] is None else submilli.Blueprint.load(flags["blueprint"])


def open_runtime(blueprint: submilli.Blueprint | None, flags: Flags) -> submilli.Runtime:
    """`flags` are any of those of `runtime_options`."""
    if blueprint and blueprint.mcp:
        import logging

        logging.basicConfig(format="warning: %(message)s")
    audit = flags.get("audit")
    return submilli.Runtime(
        blueprint,
        packages=submilli.Package.installed(*blueprint.packages)
        if blueprint and blueprint.packages
        else (),
        limits=_limits(flags),
        volumes=_volumes(flags.get("volumes", ())),
        secret_store=_secret_store(blueprint),
        network=network_of(flags),
        audit=None if audit is None else submilli.JsonLinesSink(audit),
    )


def runtime_to_inspect(blueprint: submilli.Blueprint | None, flags: Flags) -> submilli.Runtime:
    """For commands that run nothing, and so need not be told where the Blueprint's volumes are."""
    vfs = blueprint.vfs if blueprint else Vfs()
    names = {vfs.volume, *(mount.volume for mount in vfs.mounts)} - {None}
    if not names:
        return open_runtime(blueprint, flags)
    from tempfile import TemporaryDirectory

    keep = click.get_current_context().with_resource
    stand_ins = [f"{name}={keep(TemporaryDirectory())}" for name in names]
    return open_runtime(blueprint, {**flags, "volumes": stand_ins})


def session_options(flags: Flags) -> SessionOptions:
    variables = pairs(flags["variables"], "--var")
    if variables and flags["blueprint"] is None:
        raise Failure("--var needs --blueprint, which declares the variables")
    return {"variables": variables, "secrets": harness_secrets(flags), "root": flags["vfs"]}


def harness_secrets(flags: Flags) -> dict[str, str]:
    for name in flags.get("env_vars", ()):
        if "=" in name:
            raise click.UsageError("--env-var takes a name only: export its value beforehand")
        if name not in os.environ:
            raise Failure(f"--env-var {name}: there is no such environment variable")
    return {name: os.environ[name] for name in flags.get("env_vars", ())}


def _limits(flags: Flags) -> submilli.Limits:
    given = {name: flags[name] for _, name, _, _ in _LIMITS if flags.get(name) is not None}
    if "timeout" in given:
        given["timeout"] /= 1000
    return submilli.Limits(**given)


def _volumes(texts: Iterable[str]) -> dict[str, submilli.Volume]:
    return {
        name: submilli.Volume(
            place.removesuffix(":ro"), access="read_only" if place.endswith(":ro") else "read_write"
        )
        for name, place in pairs(texts, "--volume").items()
    }


def _secret_store(blueprint: submilli.Blueprint | None) -> submilli.SecretStore | None:
    if blueprint is None or all(secret.store is None for secret in blueprint.secrets.values()):
        return None
    from submilli.cli.secret import local_store

    return local_store()


def network_of(flags: Flags) -> submilli.Network | None:
    grants = {name: flags[name] for name in _GRANTS if flags.get(name)}
    return submilli.Network(**grants) if grants else None
