"""The budgets of a run."""

from __future__ import annotations

import math

from attrs import Attribute, field, frozen

from submilli.errors import SubmilliError

_MB = 1 << 20


class LimitError(SubmilliError, ValueError):
    """A limit is not a positive number."""


def _count(limits: object, limit: Attribute[int], value: object) -> None:
    if type(value) is not int or value <= 0:
        raise LimitError(f"the limit `{limit.name}` must be a whole number above 0, not {value!r}")


def _seconds(limits: object, limit: Attribute[float], value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value < math.inf:
        raise LimitError(f"the limit `{limit.name}` must be seconds above 0, not {value!r}")


def _whole(value: float) -> int:
    """Lets `1e9` stand for a count. The validator refuses what is not whole."""
    return int(value) if type(value) is float and value.is_integer() else value  # type: ignore[return-value]


@frozen(kw_only=True)
class Limits:
    """What one run may use. A Blueprint cannot raise these, and Packages spend from them too.

    Passing `fuel`, `timeout`, `memory` or `stack` ends the run past every `catch`. Passing one of
    the budgets from `disk` on throws a `QuotaExceededError` that the program can catch.
    """

    fuel: int = field(default=100_000_000, converter=_whole, validator=_count)
    """Work done: a unit is about one loop iteration, call or element. Waiting is free."""
    timeout: float = field(default=600.0, validator=_seconds)
    """Seconds to compile, run and render. Waiting for a turn or an approval is not counted."""
    memory: int = field(default=50 * _MB, converter=_whole, validator=_count)
    """Bytes that the run holds at one moment, not the size of the process."""
    stack: int = field(default=5_000, converter=_whole, validator=_count)
    """Nested calls."""
    source: int = field(default=_MB, converter=_whole, validator=_count)
    """UTF-8 bytes in one module. A larger one is a compile error."""
    disk: int = field(default=1024 * _MB, converter=_whole, validator=_count)
    """Bytes in an `ephemeral` or `per_session` root whose Blueprint sets no `size_limit`."""
    llm_tokens: int = field(default=1_000_000, converter=_whole, validator=_count)
    llm_concurrency: int = field(default=4, validator=_count)
    """Prompts of one batch in flight. The rest wait."""
    embedding_tokens: int = field(default=2_000_000, converter=_whole, validator=_count)
    embedding_requests: int = field(default=1_000, converter=_whole, validator=_count)
    embedding_concurrency: int = field(default=4, validator=_count)
    """Requests of one call in flight. The rest wait."""
    runtime_llm_tokens: int = field(default=20_000_000, converter=_whole, validator=_count)
    """For all the live runs of a `Runtime`."""
    runtime_embedding_tokens: int = field(default=50_000_000, converter=_whole, validator=_count)
    """For all the live runs of a `Runtime`."""
    runtime_session_state: int = field(default=1024 * _MB, converter=_whole, validator=_count)
    """Bytes of `submilli:session` state, for all the open sessions of a `Runtime`."""
