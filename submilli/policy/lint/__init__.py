"""Everything that is wrong with, or suspect in, a Blueprint that loads. Nothing is run."""

from collections.abc import Collection, Iterator

from submilli.policy.blueprint import Blueprint
from submilli.policy.capabilities import (
    FindPackage,
    PackageFacts,
    known_capabilities,
    reachable_packages,
)
from submilli.policy.errors import SecretUnavailable
from submilli.policy.fit import missing_packages, unknown_fields
from submilli.policy.lint.findings import Finding, error
from submilli.policy.lint.packages import package_findings
from submilli.policy.lint.rules import rule_findings
from submilli.policy.lint.wide_grants import wide_grants
from submilli.policy.secrets import Secrets, SecretStore

__all__ = ["Finding", "lint"]


def lint(
    blueprint: Blueprint,
    find_package: FindPackage,
    *,
    external: Collection[str] = (),
    secret_store: SecretStore | None = None,
) -> list[Finding]:
    """Errors, then warnings, each in the order of the file.

    `external` names Packages that the embedder supplies, about which nothing else is known.
    Without a `secret_store`, stored secrets are not looked for.
    """
    packages = reachable_packages(
        blueprint.packages,
        lambda name: PackageFacts(name) if name in external else find_package(name),
    )
    known = known_capabilities(blueprint, packages.values())
    all_known = all(facts and name not in external for name, facts in packages.items())
    misfits = (*missing_packages(blueprint, packages), *unknown_fields(blueprint, known))
    findings = [
        *(Finding("error", problem) for problem in misfits),
        *(() if secret_store is None else _stored_secrets(blueprint, secret_store)),
        *package_findings(blueprint, packages, external),
        *rule_findings(blueprint, known, all_known),
        *wide_grants(blueprint, known),
    ]
    return sorted(findings, key=lambda finding: (finding.level, finding.problem.line or 0))


def _stored_secrets(blueprint: Blueprint, store: SecretStore) -> Iterator[Finding]:
    secrets = Secrets(blueprint.secrets, store)
    for name, secret in blueprint.secrets.items():
        try:
            if secret.store is not None:
                secrets.require(name)
        except SecretUnavailable as problem:
            fix = f"store it with `submilli secret put {secret.store}`"
            yield error(blueprint, ("secrets", name), "missing_secret", str(problem), fix)
