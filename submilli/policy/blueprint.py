"""A Blueprint as immutable data. Whatever is here has passed every check of the loader."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, Literal

from attrs import field, frozen

from submilli.policy.errors import BlueprintError
from submilli.policy.filters import Filter

if TYPE_CHECKING:
    from submilli.policy.embedding import EmbeddingModel
    from submilli.policy.loading.document import Node
    from submilli.policy.services import AuthProxy, GitIdentity, LlmModel, McpServer

Action = Literal["allow", "deny", "ask-human", "ask-admin"]
Access = Literal["read_only", "read_write"]
Mode = Literal["none", "ephemeral", "per_session", "named"]
Default = Literal["deny", "allow", "ask-human"]

MAIN: Final = "main"
"""The caller that is the program itself. Every other caller is a Package's name."""

PACKAGE_NAME = r"@(?=[^/]{1,39}/)[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*/(?!\.\.?\Z)[A-Za-z0-9._-]+"

NOTHING: Final[Mapping[str, Any]] = MappingProxyType({})

_LOCAL_CAPABILITIES = (
    *("fs.read", "fs.write", "fs.stat", "fs.list", "fs.mkdir", "fs.remove", "fs.move", "fs.copy"),
    *("session.read", "session.write", "session.remove", "session.list"),
)


@frozen
class Rule:
    """One entry of a caller's list. `index` is its position there, from 0."""

    capability: str
    action: Action
    filter: Filter | None = None
    name: str | None = None
    index: int = 0

    def pins(self, name: str) -> bool:
        """Whether the rule matches only when the field fits a value or pattern that it names."""
        return self.filter is not None and self.filter.tree.tests(name, positively=True)


@frozen
class Variable:
    required: bool = False
    default: str | None = None
    alias: str | None = None
    description: str | None = None
    example: str | None = None


@frozen
class Secret:
    """Where a secret comes from: the store, under the key `store`, or else the session."""

    store: str | None = None
    required: bool = False


@frozen
class Mount:
    path: str
    volume: str
    sub_path: str = ""
    access: Access | None = None


@frozen
class Vfs:
    """The program's filesystem. An `access` of `None` is the volume's own."""

    mode: Mode = "ephemeral"
    size_limit: int | None = None
    cwd: str = "/"
    volume: str | None = None
    sub_path: str = ""
    access: Access | None = None
    mounts: tuple[Mount, ...] = ()


@frozen(eq=False, repr=False, kw_only=True)
class Blueprint:
    """What a program may do. Make one with `load`, `parse` or `from_dict`.

    Durations are in seconds. `document` is the YAML tree that it was read from.
    """

    name: str
    allow_insecure_http: bool = False
    idle_timeout: int = 24 * 3600
    tool_call_timeout: int = 600
    admin_approval_timeout: int = 600
    vfs: Vfs = field(factory=Vfs)
    secrets: Mapping[str, Secret] = NOTHING
    variables: Mapping[str, Variable] = NOTHING
    packages: tuple[str, ...] = ()
    default: Default = "deny"
    permissions: Mapping[str, tuple[Rule, ...]] = NOTHING
    auth_proxy: tuple[AuthProxy, ...] = ()
    git: GitIdentity | None = None
    mcp: Mapping[str, McpServer] = NOTHING
    llm_models: Mapping[str, LlmModel] = NOTHING
    embedding_models: Mapping[str, EmbeddingModel] = NOTHING
    document: Node | None = None

    @staticmethod
    def parse(text: str, *, file: str | None = None) -> Blueprint:
        """Read YAML text. `file` is the name that errors give it."""
        from submilli.policy import loading

        return loading.read_blueprint(loading.parse_yaml(text, file))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Blueprint:
        """Read a YAML file."""
        from submilli.policy import loading

        return Blueprint.parse(loading.read_file(path), file=os.fspath(path))

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> Blueprint:
        """Read the data that a YAML file would hold."""
        from submilli.policy import loading

        return loading.read_blueprint(loading.from_data(data))

    @staticmethod
    def builtin(packages: Iterable[str] = ()) -> Blueprint:
        """The Blueprint of a runtime that is given none: a session's own files and state."""
        packages = tuple(packages)
        rules = tuple(Rule(name, "allow", index=i) for i, name in enumerate(_LOCAL_CAPABILITIES))
        return Blueprint(
            name="default",
            vfs=Vfs("per_session"),
            packages=packages,
            permissions=MappingProxyType(dict.fromkeys((MAIN, *packages), rules)),
        )

    def __repr__(self) -> str:
        return f"<Blueprint {self.name}>"

    def rules_for(self, caller: str, capability: str) -> list[Rule]:
        return [rule for rule in self.permissions.get(caller, ()) if rule.capability == capability]

    def is_open(self, capability: str) -> bool:
        """Whether a program could ever be granted this, leaving filters and rule order aside."""
        rules = self.rules_for(MAIN, capability)
        return self.default != "deny" or any(rule.action != "deny" for rule in rules)

    def error(
        self, path: tuple[str | int, ...], message: str, fix: str | None, code: str
    ) -> BlueprintError:
        """An error that points at `path` in the YAML, or at as much of it as is written."""
        if self.document is None:
            return BlueprintError(message, fix, code=code)
        return self.document.nearest(path).error(message, fix, code)
