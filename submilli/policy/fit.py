"""Whether a Blueprint fits what is around it: the checks that binding and lint share."""

from collections.abc import Iterator, Mapping

from submilli.policy.blueprint import Blueprint, Mount, Vfs
from submilli.policy.capabilities import (
    Capability,
    FindPackage,
    PackageFacts,
    known_capabilities,
    reachable_packages,
)
from submilli.policy.errors import BlueprintError
from submilli.suggestions import choices


def check_fit(blueprint: Blueprint, find: FindPackage, volumes: Mapping[str, str]) -> None:
    """Raise the first misfit."""
    packages = reachable_packages(blueprint.packages, find)
    known = known_capabilities(blueprint, packages.values())
    misfits = [
        *_volume_misfits(blueprint, volumes),
        *missing_packages(blueprint, packages),
        *unknown_fields(blueprint, known),
    ]
    if misfits:
        raise misfits[0]


def missing_packages(
    blueprint: Blueprint, packages: Mapping[str, PackageFacts | None]
) -> Iterator[BlueprintError]:
    for name in (name for name, facts in packages.items() if facts is None):
        path: tuple[str | int, ...] = ("packages",)
        if name in blueprint.packages:
            path, subject = (*path, blueprint.packages.index(name)), f"the Package `{name}`"
        else:
            user = next(each for each in packages.values() if each and name in each.dependencies)
            subject = f"`{name}`, which `{user.name}` depends on,"
        fix = "install it, or pass it in `Runtime(packages=...)`"
        yield blueprint.error(path, f"{subject} is not installed", fix, "invalid_packages")


def unknown_fields(
    blueprint: Blueprint, known: Mapping[str, Capability]
) -> Iterator[BlueprintError]:
    for caller, rules in blueprint.permissions.items():
        for rule in rules:
            capability = known.get(rule.capability)
            if rule.filter is None or capability is None or capability.fields is None:
                continue
            reported = [field.name for field in capability.fields]
            tested = dict.fromkeys(each.field[0] for each, _ in rule.filter.tree.comparisons())
            for name in (name for name in tested if name not in reported):
                yield blueprint.error(
                    ("permissions", caller, rule.index, "filter"),
                    f"`{rule.capability}` never reports a field `{name}`",
                    choices(name, reported, "fields that it reports"),
                    "invalid_permissions",
                )


def _volume_misfits(blueprint: Blueprint, volumes: Mapping[str, str]) -> Iterator[BlueprintError]:
    uses: dict[tuple[str, ...], Vfs | Mount] = {("vfs",): blueprint.vfs}
    uses |= {("vfs", "mounts", mount.path): mount for mount in blueprint.vfs.mounts}
    for path, use in uses.items():
        if use.volume is None:
            continue
        if use.volume not in volumes:
            yield blueprint.error(
                (*path, "volume"),
                f"the volume `{use.volume}` is not declared",
                f"declare it with `Runtime(volumes=...)` or `--volume {use.volume}=DIR`; "
                + choices(use.volume, volumes, "declared volumes"),
                "invalid_vfs",
            )
        elif use.access == "read_write" and volumes[use.volume] == "read_only":
            yield blueprint.error(
                (*path, "access"),
                f"the volume `{use.volume}` is declared read-only, which a Blueprint cannot widen",
                "write `access: read_only`, or declare the volume as writable",
                "invalid_vfs",
            )
