"""What the checker hands to the interpreter. Nothing here is trusted for safety."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import Factory, define

if TYPE_CHECKING:
    from submilli.lang.check.modules import ModuleInterface
    from submilli.lang.check.shapes import Shape
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.lang.syntax.nodes import Call, Expr, Module
    from submilli.lang.syntax.source import Source


@define(eq=False, repr=False)
class TypeArgument:
    """The `T` of `session.get<T>`, `llm.call<T>` or `llm.batch<T>`."""

    shape: Shape
    schema: str | None = None
    """JSON Schema text for the `llm` functions; for `batch<E[]>`, that of `E`."""


@define(eq=False, repr=False)
class CheckedModule:
    source: Source
    tree: Module
    interface: ModuleInterface
    checks: dict[Expr, Shape] = Factory(dict)
    """Expressions whose value is checked: an `as`, or an `any` that flows into a declared type."""
    type_arguments: dict[Call, TypeArgument] = Factory(dict)
    warnings: list[Diagnostic] = Factory(list)
