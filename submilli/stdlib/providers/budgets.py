"""Token budgets for models and embeddings: reserved before a request, corrected by its reply."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import define

from submilli.stdlib.pool import OverBudget, Pool

if TYPE_CHECKING:
    from submilli.stdlib.llm.functions import ModelRequest

MAX_HELD_TOKENS = 200_000
"""Past this many tokens of guessed usage, a run may send nothing more."""


class TokenBudget:
    """One run's tokens of one kind. Only the run's own thread uses it."""

    __slots__ = ("_kind", "_limit", "_pool", "held", "used")

    def __init__(self, kind: str, limit: int, pool: Pool) -> None:
        self._kind = kind
        self._limit = limit
        self._pool = pool
        self.held = 0
        self.used = 0

    def reserve(self, tokens: int) -> None:
        if self.held > MAX_HELD_TOKENS:
            raise OverBudget(
                f"{self.held} {self._kind} tokens are held for requests whose usage the provider "
                f"did not report, and a run may hold {MAX_HELD_TOKENS}"
            )
        needs = f"this call needs {tokens} {self._kind} tokens"
        if self.used + tokens > self._limit:
            left = max(0, self._limit - self.used)
            raise OverBudget(f"{needs}, and the run's budget of {self._limit} has {left} left")
        if not self._pool.take(tokens):
            raise OverBudget(
                f"{needs}, and the budget of {self._pool.limit} that is shared with other runs "
                f"has {self._pool.left} left"
            )
        self.used += tokens

    def add(self, tokens: int) -> None:
        self.used += tokens
        self._pool.add(tokens)

    def close(self) -> None:
        self._pool.add(-self.used)


class Reservation:
    """Reserved tokens, a share for each request. Leaving the `with` block settles what is left."""

    __slots__ = ("_budget", "_shares", "sent")

    def __init__(self, budget: TokenBudget, shares: Sequence[int]) -> None:
        budget.reserve(sum(shares))
        self._budget = budget
        self._shares = dict(enumerate(shares))
        self.sent: set[int] = set()

    def __len__(self) -> int:
        """How many requests are not settled yet."""
        return len(self._shares)

    def sending(self, request: int) -> None:
        self.sent.add(request)

    def settle(self, request: int, reported: int = 0, held: int = 0) -> None:
        """Replace a share by the usage that was reported, and a guess at any that was not."""
        self._budget.held += held
        self._budget.add(reported + held - self._shares.pop(request))

    def nothing_was_sent(self) -> None:
        self.sent.clear()

    def __enter__(self) -> Reservation:
        return self

    def __exit__(self, *_: object) -> None:
        for request, share in list(self._shares.items()):
            self.settle(request, held=share if request in self.sent else 0)


@define(kw_only=True)
class ModelServices:
    """What the embedder gives one run's `llm` and `embedding` calls."""

    functions: Mapping[str, Callable[[ModelRequest], object]]
    llm_budget: TokenBudget
    llm_concurrency: int
    embedding_budget: TokenBudget
    embedding_concurrency: int
    embedding_requests: int
    embedding_requests_sent: int = 0

    @property
    def model_tokens(self) -> int:
        return self.llm_budget.used

    def close(self) -> None:
        """Call once, when the run ends: its tokens stop counting against the `Runtime`."""
        self.llm_budget.close()
        self.embedding_budget.close()
