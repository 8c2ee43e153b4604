"""`Client`: one session's way out. It holds that session's open connections and nothing else."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from httpcore import ConnectionPool

    from submilli.net.deadline import Deadline
    from submilli.net.exchange import Response
    from submilli.net.network import Network
    from submilli.net.urls import Url


class Client:
    """Safe to use from several threads. Costs nothing until its first request."""

    __slots__ = ("_lock", "_pools", "network")

    def __init__(self, network: Network) -> None:
        self.network = network
        self._lock = threading.Lock()
        self._pools: dict[str, ConnectionPool] = {}

    def open(
        self,
        method: str,
        url: Url,
        headers: Mapping[str, str],
        body: bytes | None,
        deadline: Deadline,
    ) -> AbstractContextManager[Response]:
        """Make one request, following no redirect. `deadline` covers reading the body too."""
        from submilli.net.exchange import exchange, new_pool

        with self._lock:
            if url.scheme not in self._pools:
                self._pools[url.scheme] = new_pool(self.network, url.scheme)
            pool = self._pools[url.scheme]
        return exchange(pool, method, url, headers, body, deadline)

    def close(self) -> None:
        with self._lock:
            while self._pools:
                self._pools.popitem()[1].close()
