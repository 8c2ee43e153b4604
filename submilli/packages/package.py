"""The public face of every kind of Package."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, TypeVar

from submilli.errors import PackageError
from submilli.packages.library import MCP_SCOPE, Library
from submilli.policy.blueprint import PACKAGE_NAME

F = TypeVar("F", bound=Callable[..., object])
Passing = Iterable[type[BaseException]]


class Package:
    """A library that programs import by its name, `@scope/name`.

    `Package(name, description)` holds Python functions. Other kinds come from the class methods.
    """

    __slots__ = ("library",)

    library: Library

    def __init__(self, name: str, description: str, *, passthrough: Passing = ()) -> None:
        from submilli.packages.python.library import PythonLibrary

        self.library = PythonLibrary(valid_name(name), description, passthrough)

    def function(
        self,
        *,
        capability: str | None,
        facts: Callable[..., object] | None = None,
        name: str | None = None,
        passthrough: Passing = (),
    ) -> Callable[[F], F]:
        """A decorator that offers a function to programs, and returns it unchanged.

        Each call is checked as `capability` (`None`: unchecked), with the arguments as its fields,
        or else with what `facts` returns. An exception of a `passthrough` type ends the run and
        reaches its caller.
        """
        from submilli.packages.python.library import PythonLibrary

        library = self.library
        if not isinstance(library, PythonLibrary):
            raise PackageError(f"{self.name} holds no Python functions: make a Package for them")

        def register(function: F) -> F:
            library.add(function, capability, facts, name, passthrough)
            return function

        return register

    @classmethod
    def of(cls, library: Library) -> Package:
        package = cls.__new__(cls)
        package.library = library
        return package

    @classmethod
    def from_source(
        cls, name: str, source: str | Mapping[str, str], description: str = ""
    ) -> Package:
        """A TypeScript Package: the text of `lib.ts`, or of several modules by their paths.

        It may import the other Packages of its `Runtime`. A syntax error raises `PackageError`
        now; its types are checked when a program first imports it.
        """
        from submilli.packages.source import SourceLibrary

        files = {"lib.ts": source} if isinstance(source, str) else source
        return cls.of(SourceLibrary.from_files(valid_name(name), description, files))

    @classmethod
    def from_directory(
        cls,
        path: str | PathLike[str],
        *,
        name: str | None = None,
        config: Mapping[str, str | float | bool] | None = None,
    ) -> Package:
        """A Package of a `submilli.toml` project: the one at `path`, or the one called `name`.

        `config` has its build parameters. Give the `Runtime` its dependencies too.
        """
        from submilli.packages.project.layout import read_directory

        texts = {k: v if isinstance(v, str) else str(v).lower() for k, v in (config or {}).items()}
        return cls.of(read_directory(path, name, texts))

    @classmethod
    def installed(cls, *names: str, store: str | PathLike[str] | None = None) -> list[Package]:
        """These Packages as `submilli install` left them, and their dependencies.

        One that is not installed is left out, for the `Runtime` that needs it to report.
        """
        from submilli.packages.project.store import Store

        return [cls.of(entry.library) for entry in Store(store).closure(names).values()]

    @classmethod
    def from_schemas(
        cls,
        tools: Iterable[object],
        call: Callable[[str, dict[str, Any]], object],
        *,
        passthrough: Passing = (),
    ) -> Package:
        """`@tools`: tools described by JSON Schema. `call(name, args)`, sync or async, runs one."""
        from submilli.packages.python.host_tools import HostTools

        return cls.of(HostTools(tools, call, passthrough))

    @property
    def name(self) -> str:
        return self.library.name

    @property
    def description(self) -> str:
        return self.library.description

    @property
    def declarations(self) -> str:
        """Its exports, as TypeScript declarations."""
        return self.library.declarations()

    def __repr__(self) -> str:
        return f"<Package {self.name}>"


def valid_name(name: str) -> str:
    if not isinstance(name, str) or not re.fullmatch(PACKAGE_NAME, name):
        raise PackageError(
            f"{name!r} is not a Package name: write @scope/name, as in @acme/billing"
        )
    if name.startswith(MCP_SCOPE):
        raise PackageError(f"{name}: the scope @mcp is reserved for a Blueprint's MCP servers")
    return name
