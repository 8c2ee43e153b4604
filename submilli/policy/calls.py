"""A gated call and its outcome, as a run's result reports it."""

from typing import Any

from attrs import frozen


@frozen
class Call:
    """`decision` is `allow` or `deny`, and `source` says who or what decided.

    In `context`, secrets are masked and long values are cut.
    """

    capability: str
    caller: str
    line: int | None
    decision: str
    source: str
    context: dict[str, Any]

    @property
    def allowed(self) -> bool:
        return self.decision == "allow"
