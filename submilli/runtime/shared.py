"""What all the sessions of one `Runtime` have in common."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Mapping
from time import monotonic
from typing import TYPE_CHECKING

from submilli.stdlib.pool import Pool

if TYPE_CHECKING:
    from submilli.net import Network
    from submilli.policy import Blueprint
    from submilli.runtime.compiler import Compiler
    from submilli.runtime.limits import Limits
    from submilli.runtime.loops import PrivateLoop
    from submilli.runtime.workspace import Workspace
    from submilli.stdlib.llm.functions import ModelRequest
    from submilli.stdlib.providers.budgets import ModelServices
    from submilli.vfs import Volume

Models = Mapping[str, Callable[["ModelRequest"], object]]


class Shared:
    def __init__(
        self,
        blueprint: Blueprint,
        limits: Limits,
        compiler: Compiler,
        volumes: Mapping[str, Volume],
        network: Network | None,
        models: Models,
    ) -> None:
        self.blueprint = blueprint
        self.limits = limits
        self.compiler = compiler
        self.volumes = volumes
        self.network = network
        self.state_pool = Pool(limits.runtime_session_state)
        self.open_sessions: set[Workspace] = set()
        self._models = models
        self._llm_pool = Pool(limits.runtime_llm_tokens)
        self._embedding_pool = Pool(limits.runtime_embedding_tokens)
        self._lock = threading.Lock()
        self._loop: PrivateLoop | None = None
        self._next_expiry = monotonic() + blueprint.idle_timeout

    def model_services(self) -> ModelServices:
        from submilli.stdlib.providers.budgets import ModelServices, TokenBudget

        limits = self.limits
        return ModelServices(
            functions=self._models,
            llm_budget=TokenBudget("model", limits.llm_tokens, self._llm_pool),
            llm_concurrency=limits.llm_concurrency,
            embedding_budget=TokenBudget(
                "embedding", limits.embedding_tokens, self._embedding_pool
            ),
            embedding_requests=limits.embedding_requests,
            embedding_concurrency=limits.embedding_concurrency,
        )

    def private_loop(self) -> PrivateLoop:
        from submilli.runtime.loops import PrivateLoop

        with self._lock:
            if self._loop is None or self._loop.process != os.getpid():  # A fork needs its own.
                self._loop = PrivateLoop()
            return self._loop

    def expire_idle_sessions(self) -> None:
        """Called whenever the `Runtime` is used, so that no thread has to watch the clock."""
        now = monotonic()
        if now < self._next_expiry:
            return
        self._next_expiry = now + min(self.blueprint.idle_timeout / 10, 60)
        for workspace in self.open_sessions.copy():
            workspace.expire_if_idle()
