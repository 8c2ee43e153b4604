"""From a Blueprint to a run's gate: bound once by the embedder, then opened for each session."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from submilli.errors import SessionError
from submilli.policy.approvals import Ask
from submilli.policy.blueprint import NOTHING, Blueprint, Variable
from submilli.policy.gate import Gate, index_rules
from submilli.policy.secrets import Secrets, SecretStore
from submilli.suggestions import choices

if TYPE_CHECKING:
    from submilli.policy.audit import AuditLog
    from submilli.policy.capabilities import FindPackage

AuditSink = Callable[[dict[str, Any]], object]


class Policy:
    """A Blueprint that fits what the embedder supplies. Threads may share it.

    `volumes` gives each volume's access. Raises `BlueprintError` for a volume or Package that is
    not there, and for a filter on a field that its capability never reports.
    """

    __slots__ = ("audit", "blueprint", "rules", "secret_store", "vfs_has_variables")

    def __init__(
        self,
        blueprint: Blueprint,
        *,
        find_package: FindPackage | None = None,
        volumes: Mapping[str, str] = NOTHING,
        secret_store: SecretStore | None = None,
        audit: AuditSink | None = None,
    ) -> None:
        if blueprint.document is not None or blueprint.packages:
            from submilli.policy.fit import check_fit

            check_fit(blueprint, find_package or NOTHING.get, volumes)
        self.blueprint = blueprint
        self.rules = index_rules(blueprint)
        self.secret_store = secret_store
        vfs = blueprint.vfs
        paths = (vfs.cwd, vfs.sub_path, *(mount.sub_path for mount in vfs.mounts))
        self.vfs_has_variables = any("${vars." in path for path in paths)
        self.audit: AuditLog | None = None
        if audit is not None:
            from submilli.policy import audit as auditing

            self.audit = auditing.AuditLog(audit, blueprint)

    def open(
        self, variables: Mapping[str, str] = NOTHING, secrets: Mapping[str, str] = NOTHING
    ) -> Bindings:
        """Fix one session's variables and secrets, or raise `SessionError`."""
        blueprint = self.blueprint
        supplied = _bind_secrets(blueprint, secrets)
        return Bindings(
            self,
            bind_variables(blueprint.variables, variables),
            Secrets(blueprint.secrets, self.secret_store, supplied),
        )


class Bindings:
    """One session's view of the policy, with every `${vars.NAME}` filled in."""

    __slots__ = ("_policy", "_variables", "audit", "git", "secrets", "vfs")

    def __init__(self, policy: Policy, variables: dict[str, str], secrets: Secrets) -> None:
        self._policy = policy
        self._variables = variables
        self.secrets = secrets
        self.vfs = policy.blueprint.vfs
        self.git = policy.blueprint.git
        if policy.vfs_has_variables or self.git:
            from submilli.policy import references

            self.vfs = references.fill_vfs(self.vfs, variables)
            self.git = self.git and references.fill_git(self.git, variables)
        self.audit = policy.audit.session(variables, secrets) if policy.audit else None

    @property
    def variables(self) -> Mapping[str, str]:
        """The final values. A variable that is unbound is absent."""
        return MappingProxyType(self._variables)

    def gate(self, ask: Ask | None = None) -> Gate:
        """A gate for one run."""
        policy = self._policy
        audit = self.audit.run() if self.audit else None
        return Gate(
            policy.blueprint, policy.rules, self._variables, self.secrets, self.vfs.cwd, ask, audit
        )


def bind_variables(declared: Mapping[str, Variable], supplied: Mapping[str, str]) -> dict[str, str]:
    for name in supplied:
        _check_supplied("variable", name, supplied[name], declared)
        if alias := declared[name].alias:
            raise SessionError(f"the variable `{name}` is an alias: supply `{alias}` instead")
    bound = {}
    for name, variable in declared.items():
        origin, source = name, variable
        while source.alias is not None:
            origin, source = source.alias, declared[source.alias]
        value = supplied.get(origin) or source.default
        if value is not None:
            bound[name] = value
        elif variable.required:
            raise SessionError(f"the variable `{origin}` is required, and has no value")
    return bound


def _bind_secrets(blueprint: Blueprint, supplied: Mapping[str, str]) -> dict[str, str]:
    declared = blueprint.secrets
    bound = {}
    for name in supplied:
        _check_supplied("secret", name, supplied[name], declared)
        if declared[name].store is not None:
            raise SessionError(f"the secret `{name}` comes from the store, and cannot be supplied")
        if supplied[name]:
            bound[name] = supplied[name]
    for name, secret in declared.items():
        if secret.required and name not in bound:
            raise SessionError(f"the secret `{name}` is required, and has no value")
    return bound


def _check_supplied(kind: str, name: str, value: object, declared: Mapping[str, object]) -> None:
    if name not in declared:
        fix = choices(str(name), declared, f"declared {kind}s")
        raise SessionError(f"the Blueprint does not declare the {kind} `{name}`: {fix}")
    if not isinstance(value, str):
        raise SessionError(f"the {kind} `{name}` must be a str, not {type(value).__name__}")
