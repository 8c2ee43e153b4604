"""What a session owns: its queue of runs, its files, its state and its connections."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, Literal

from submilli.errors import SessionError
from submilli.policy import ApprovalRequest, AuditFailure, Bindings, Deny, Mount, Vfs

if TYPE_CHECKING:
    from submilli.net import Client
    from submilli.runtime.compiler import Compiler
    from submilli.runtime.execution import Execution
    from submilli.runtime.shared import Shared
    from submilli.stdlib.session.state import SessionState, StateStore
    from submilli.vfs import Attachment, Filesystem

Approver = Callable[[ApprovalRequest], bool | Deny | Awaitable[bool | Deny]]
Ending = Literal["deleted", "expired"]


class Workspace:
    """Each resource is made on first use, and freed once it is closed and no run is left."""

    def __init__(
        self,
        shared: Shared,
        bindings: Bindings,
        compiler: Compiler,
        root: str | os.PathLike[str] | None,
        deps: object,
        approve: Approver | None,
        store: StateStore | None,
    ) -> None:
        self.shared = shared
        self.compiler = compiler
        self.bindings = bindings
        self.deps = deps
        self.approve = approve
        self.ending: Ending | None = None
        self._process = os.getpid()
        self._root = root
        self._store = store
        self._lock = threading.RLock()
        self._queue: deque[Execution] = deque()
        self._waiting: set[Execution] = set()
        self._last_used = monotonic()
        self._filesystem: Filesystem | None = None
        self._client: Client | None = None
        self._state: SessionState | None = None
        if root is not None or bindings.vfs.volume or bindings.vfs.mounts:
            self.filesystem()  # What is wrong with a host directory is said at once.
        self._record("created")
        shared.open_sessions.add(self)

    # The queue

    def join(self, execution: Execution) -> None:
        self.use()
        with self._lock:
            self._require_open()
            if self._queue:
                execution.turn.acquire()
                self._waiting.add(execution)
            self._queue.append(execution)

    def wake(self, execution: Execution) -> None:
        with self._lock:
            if execution in self._waiting:
                self._waiting.remove(execution)
                execution.turn.release()

    def leave(self, execution: Execution) -> None:
        with self._lock:
            self._queue.remove(execution)
            self._last_used = monotonic()
            if self._queue:
                self.wake(self._queue[0])
            elif self.ending is not None:
                self._free()

    def cancel(self) -> None:
        with self._lock:
            for execution in list(self._queue):
                execution.cancel()

    # Its life

    def use(self) -> None:
        self.shared.expire_idle_sessions()
        self.expire_if_idle()
        self._require_open()
        self._last_used = monotonic()

    def expire_if_idle(self) -> None:
        if monotonic() - self._last_used > self.shared.blueprint.idle_timeout:
            # Whoever happens to notice is not the one to be told that the sink failed.
            with self._lock, suppress(SessionError):
                if not self._queue:
                    self.close("expired")

    def drop(self) -> None:
        """For the collector and for exit. A forked child leaves its parent's files alone."""
        if self._process == os.getpid():
            with suppress(SessionError):
                self.close()

    def close(self, ending: Ending = "deleted") -> None:
        with self._lock:
            if self.ending is not None:
                return
            self.ending = ending
            self.shared.open_sessions.discard(self)
            if self._queue:
                self.cancel()
            else:
                self._free()
        self._record(ending)

    def _require_open(self) -> None:
        if self.ending == "expired":
            seconds = self.shared.blueprint.idle_timeout
            raise SessionError(
                f"the session was unused for longer than its idle_timeout of {seconds:,} s, "
                "so its state and files are gone: open a new one"
            )
        if self.ending is not None:
            raise SessionError("the session is closed: open a new one")

    def _record(self, event: Literal["created"] | Ending) -> None:
        if self.bindings.audit is not None:
            try:
                self.bindings.audit.session_event(event)
            except AuditFailure as failure:
                message = f"the audit sink failed to record that the session was {event}"
                raise SessionError(message) from failure.__cause__

    def _free(self) -> None:
        for resource in (self._state, self._client, self._filesystem):
            if resource is not None:
                resource.close()

    # Resources

    def end_run(self) -> None:
        if self._state is not None:
            self._state.end_run()
        if self._filesystem is not None:
            self._filesystem.end_run()

    def filesystem(self) -> Filesystem:
        if self._filesystem is not None:
            return self._filesystem
        from submilli.vfs import Filesystem

        vfs = self.bindings.vfs
        with self._lock:
            self._filesystem = self._filesystem or Filesystem(
                vfs.mode,
                size_limit=self.shared.limits.disk if vfs.size_limit is None else vfs.size_limit,
                root=self._root,
                volume=self._attachment(vfs) if vfs.volume else None,
                mounts={mount.path: self._attachment(mount) for mount in vfs.mounts},
                cwd=vfs.cwd,
            )
        return self._filesystem

    def _attachment(self, place: Vfs | Mount) -> Attachment:
        from submilli.vfs import Attachment

        assert place.volume is not None
        volume = self.shared.volumes[place.volume]
        return Attachment(place.volume, volume, place.sub_path, place.access)

    def client(self) -> Client:
        from submilli.net import Client, Network

        with self._lock:
            self._client = self._client or Client(self.shared.network or Network())
        return self._client

    def state(self) -> SessionState:
        if self._state is None:
            from submilli.stdlib.session.state import SessionState

            self._state = SessionState(self._store, self.shared.state_pool)
        return self._state
