"""A stretch of code with a flow of its own: a function, a class's initialisers, or the module."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from attrs import Factory, define

if TYPE_CHECKING:
    from submilli.lang.check.code.absence import AbsenceTest
    from submilli.lang.check.code.flow import Flow
    from submilli.lang.check.declarations.classes import DeclaredClass
    from submilli.lang.check.scopes import Scope
    from submilli.lang.check.typesystem.inference import Inference
    from submilli.lang.check.typesystem.model import Type
    from submilli.lang.check.typesystem.signature import Outcome, Signature
    from submilli.lang.syntax import nodes as ast
    from submilli.lang.syntax.diagnostics import Diagnostic


@define(eq=False, repr=False)
class Jumps:
    """The flows that leave a loop, a `switch` or a labelled statement early."""

    labels: Sequence[str]
    kind: str
    """`loop`, `switch` or `block`."""
    breaks: list[Flow] = Factory(list)
    continues: list[Flow] = Factory(list)


class Returned(NamedTuple):
    type: Type | None
    """`None` for a bare `return`."""
    value: ast.Expr | None
    flow: Flow
    scope: Scope


Finding: TypeAlias = "Diagnostic | Body | AbsenceTest"


class Body:
    """A function's body is checked when its result's type is first needed, or else last of all."""

    signature: Signature
    type: Type
    """Of a function expression."""
    parameters: Sequence[Type] = ()
    """As the code inside sees them."""
    check: Callable[[], None] | None = None
    """Set until the check starts."""
    outcome: Outcome | None = None
    declared: Type | None = None
    """The written return type."""
    wanted: Type | None = None
    """The return type that the function's context would like."""
    inference: Inference | None = None
    captured: Flow | None = None
    """What was known where a function expression was written."""
    runs_at_once = False
    """Whether it is called where it is written."""
    reuse_key: Hashable = None
    assumed: Flow | None = None
    """What a constructor, or a method of a class expression, knows at its start."""
    constructs: DeclaredClass | None = None
    awaits_super = False
    last_flow: Flow | None = None
    """At the ends of a constructor."""
    trail: list[Flow] | None = None
    """Inside `try`, the flow after each assignment: any of them may reach `catch`."""

    def __init__(self, node: ast.Node, scope: Scope) -> None:
        self.node = node
        self.scope = scope
        self.log: list[Finding] = []
        """What was found here. A trial, such as a loop's first pass, takes its part back."""
        self.returns: list[Returned] = []
        self.jumps: list[Jumps] = []
        self.labels: list[str] = []
        """Those on the statement that is about to be checked."""

    def finish(self) -> None:
        if (check := self.check) is not None:
            self.check = None
            check()
