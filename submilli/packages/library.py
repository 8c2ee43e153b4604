"""What every kind of Package gives the runtime."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from submilli.lang.check import ModuleInterface
    from submilli.lang.interpret import Unit
    from submilli.packages.linker import Linker
    from submilli.policy.capabilities import PackageFacts

TOOLS = "@tools"
MCP_SCOPE = "@mcp/"


def needs_listing(name: str) -> bool:
    """Whether a program may import it only if the Blueprint has it under `packages:`."""
    return name != TOOLS and not name.startswith(MCP_SCOPE)


class Linked(NamedTuple):
    """A compiled module: its types for the checker, and its code for the interpreter."""

    interface: ModuleInterface
    unit: Unit


class Library(ABC):
    """The contents of a Package. Several `Runtime`s and threads may share one."""

    def __init__(self, name: str, description: str) -> None:
        self.name = name
        self.description = description

    @abstractmethod
    def facts(self) -> PackageFacts:
        """What it provides and needs. Asked when a `Runtime` binds its Blueprint."""

    @abstractmethod
    def declarations(self) -> str:
        """Its exports as TypeScript declarations with doc comments, for people and models."""

    def prepare(self, poll: Callable[[], object]) -> None:  # noqa: B027
        """Do what may be slow before `compile`, with no lock held. `poll` raises to stop it."""

    @abstractmethod
    def compile(self, linker: Linker) -> Linked:
        """Called under the linker's lock, on first import. Only a success is remembered.

        Raises `CompileError` for a fault in its source, or `ImportRefused` if it is unavailable.
        """
