"""A parsed filter, and the questions that loading, lint and Git ask of one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

import attrs
from attrs import frozen


class FilterFault(Exception):
    """What is wrong with a filter, how to fix it, and the offset of the fault."""

    def __init__(self, message: str, fix: str | None, offset: int) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.offset = offset


@frozen
class Template:
    """A value that holds variables. `parts` alternates text and names, with text at both ends.

    A `bare` one is `${vars.NAME}` outside quotes, which can also stand for a number or a boolean.
    """

    parts: tuple[str, ...]
    bare: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return self.parts[1::2]

    def filler(self) -> Callable[[Mapping[str, str]], str | None]:
        """A function from variables to the whole text, or to `None` if one is unbound."""
        form = "".join(
            f"%({part})s" if position % 2 else part.replace("%", "%%")
            for position, part in enumerate(self.parts)
        )

        def fill(variables: Mapping[str, str]) -> str | None:
            try:
                return form % variables
            except KeyError:
                return None

        return fill


Value = str | float | bool | Template | None


@frozen
class Comparison:
    """`field operator value`. `text` is how it was written, and `offset` where its value starts."""

    field: tuple[str, ...]
    operator: str
    value: Value = attrs.field(eq=repr)  # By `repr`, since `True == 1.0`.
    text: str = attrs.field(eq=False)
    offset: int = attrs.field(eq=False)

    @property
    def variables(self) -> tuple[str, ...]:
        return self.value.names if isinstance(self.value, Template) else ()

    def comparisons(self, negated: bool = False) -> Iterator[tuple[Comparison, bool]]:
        """Each comparison, and whether it stands under an odd number of `not`."""
        yield self, negated

    def tests(self, name: str, positively: bool = False, negated: bool = False) -> bool:
        """Whether every way of matching involves the field `name`.

        With `positively`, a test counts only if it says what the field is, not what it is not.
        """
        excludes = negated != (self.operator == "!=")
        return self.field == (name,) and not (positively and excludes)


@frozen
class Not:
    operand: Expression

    def comparisons(self, negated: bool = False) -> Iterator[tuple[Comparison, bool]]:
        return self.operand.comparisons(not negated)

    def tests(self, name: str, positively: bool = False, negated: bool = False) -> bool:
        return self.operand.tests(name, positively, not negated)


@frozen
class Junction:
    """Two or more operands, joined by `and` or by `or`."""

    keyword: str
    operands: tuple[Expression, ...]

    def comparisons(self, negated: bool = False) -> Iterator[tuple[Comparison, bool]]:
        for operand in self.operands:
            yield from operand.comparisons(negated)

    def tests(self, name: str, positively: bool = False, negated: bool = False) -> bool:
        enough = any if (self.keyword == "and") != negated else all
        return enough([operand.tests(name, positively, negated) for operand in self.operands])


Expression = Comparison | Not | Junction
