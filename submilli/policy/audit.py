"""Audit records: one for each decision, run and session, handed to the embedder's sink.

A record is JSON data, and holds no secret, source text, file content or credential in a URL.
"""

from __future__ import annotations

import json
import os
import re
import threading
from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING
from uuid import uuid4

from submilli.policy.blueprint import Blueprint, Rule
from submilli.policy.contexts import Context, Copier, shorten
from submilli.policy.errors import AuditFailure
from submilli.policy.secrets import Secrets

if TYPE_CHECKING:
    from submilli.policy.binding import AuditSink

SCHEMA = "submilli.audit/1"

# In characters. One can take twelve bytes as JSON, and the record stays under 1 MiB even then.
_SAFE_BUDGET = 64 * 1024
_MAX_CONTEXT_BYTES = 1024 * 1024 - 32 * 1024
_SENSITIVE_NAME = re.compile("secret|token|password|credential|authorization|api_key", re.I)
_URL_AFTER_SCHEME = re.compile(r"://(?:[^\s/?#]*@)?([^\s?#]*)\S*")
_OUTCOMES = ("fuel_exhausted", "timeout", "memory_exhausted", "stack_exhausted", "cancelled")


class JsonLinesSink:
    """Appends each record to a file as one line, before the effect that it records.

    The file is opened for each record, so it can be rotated, and processes can share it.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.path.abspath(path)
        self._lock = threading.Lock()
        self._append(b"")  # A path that cannot be written fails now, and not in a run.

    def __call__(self, record: Mapping[str, object]) -> None:
        self._append(json.dumps(record, separators=(",", ":")).encode() + b"\n")

    def _append(self, data: bytes) -> None:
        with self._lock, open(self._path, "ab", opener=_open_private) as file:
            file.write(data)


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class AuditLog:
    """The sink, and what every record says about the Blueprint."""

    def __init__(self, sink: AuditSink, blueprint: Blueprint) -> None:
        self._sink = sink
        self.blueprint = blueprint
        document = blueprint.document
        self._hash = _digest(document.text_to_hash() if document else repr(blueprint.packages))

    def session(self, variables: Mapping[str, str], secrets: Secrets) -> SessionAudit:
        return SessionAudit(self, variables, secrets)

    def write(self, kind: str, session_id: str, fields: Mapping[str, object]) -> None:
        record = {
            "ts": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "type": kind,
            "event_id": str(uuid4()),
            "schema": SCHEMA,
            "blueprint": self.blueprint.name,
            "blueprint_hash": self._hash,
            "session_id": session_id,
            **fields,
        }
        try:
            self._sink(record)
        except Exception as error:
            raise AuditFailure(f"the audit sink raised {type(error).__name__}") from error


class SessionAudit:
    def __init__(self, log: AuditLog, variables: Mapping[str, str], secrets: Secrets) -> None:
        self._log = log
        self._variables = variables
        self._secrets = secrets
        self.session_id = str(uuid4())

    def run(self) -> RunAudit:
        return RunAudit(self)

    def session_event(self, event: str) -> None:
        """Record that the session was `created`, was `deleted` or has `expired`."""
        mode = self._log.blueprint.vfs.mode
        self.write("session", event=event, vars=self.variables(), file_area_mode=mode)

    def write(self, kind: str, **fields: object) -> None:
        self._log.write(kind, self.session_id, fields)

    def variables(self) -> dict[str, str]:
        # By value, so that an alias with a harmless name does not give its target away.
        hidden = {value for name, value in self._variables.items() if _SENSITIVE_NAME.search(name)}
        return {
            name: "[redacted]" if value in hidden else self.clean(value)
            for name, value in self._variables.items()
        }

    def clean(self, text: str) -> str:
        return shorten(_URL_AFTER_SCHEME.sub(r"://\1", self._secrets.mask(text)))


class RunAudit:
    def __init__(self, session: SessionAudit) -> None:
        self._session = session
        self._source: dict[str, object] = {}
        self.execution_id = str(uuid4())

    def started(self, source: str) -> None:
        size = len(source.encode(errors="replace"))
        self._source = {"source_hash": _digest(source), "source_size": size}
        self._execution("started")

    def finished(
        self,
        error_kind: str | None,
        *,
        fuel: int,
        memory_peak: int,
        model_tokens: int,
        wall_ms: float,
    ) -> None:
        failure = error_kind if error_kind in _OUTCOMES else "error"
        self._execution(
            "finished",
            outcome="ok" if error_kind is None else failure,
            error_class=error_kind,
            fuel=fuel,
            memory_peak=memory_peak,
            model_tokens=model_tokens,
            wall_ms=round(wall_ms),
        )

    def decision(
        self,
        caller: str,
        capability: str,
        context: Context,
        source: str,
        rule: Rule | None,
        refusal: str | None,
    ) -> None:
        clean = self._session.clean
        fields: dict[str, object] = {
            "caller": caller,
            "capability": clean(capability),
            **self._context(capability, context),
            "decision": "allow" if refusal is None else "deny",
            "source": source,
            "rule": rule.index if rule else "default" if source == "policy" else None,
        }
        if rule and rule.name:
            fields["rule_name"] = shorten(rule.name)
        if refusal is not None:
            fields["reason"] = clean(refusal)
        self._session.write("decision", execution_id=self.execution_id, **fields)

    def _context(self, capability: str, context: Context) -> dict[str, object]:
        """As much of the context as fits: a small one is known to, a large one is measured."""
        copier = Copier(self._session.clean, _SAFE_BUDGET)
        start = copier.report(capability, context)
        if not copier.shortened:
            return {"context": start}
        copier = Copier(self._session.clean, 8 * _MAX_CONTEXT_BYTES)
        whole = copier.report(capability, context)
        if not copier.shortened and len(json.dumps(whole)) <= _MAX_CONTEXT_BYTES:
            return {"context": whole}
        return {"context": start, "truncated": True}

    def _execution(self, event: str, **fields: object) -> None:
        self._session.write(
            "execution",
            event=event,
            execution_id=self.execution_id,
            vars=self._session.variables(),
            **self._source,
            **fields,
        )


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
