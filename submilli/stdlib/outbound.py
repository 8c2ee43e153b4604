"""Ties the outbound path to a run: its costs, its clock, its audit trail and its errors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import unquote

from submilli.lang.values.errors import error, range_error, type_error
from submilli.net import BlockedAddress, Deadline, InvalidRequest, NetError, TooLarge
from submilli.policy import SecretUnavailable
from submilli.stdlib.context import SessionRun

if TYPE_CHECKING:
    from submilli.net.exchange import Response

MAX_BODY_BYTES = 52_428_800
REQUEST_FUEL = 3_000
"""For the HTTP stack's own work on one request."""
_CHUNK_FUEL = 100


def deadline_for(run: SessionRun, seconds: float) -> Deadline:
    """A call's own time limit. The run's limit and its cancellation end the call sooner."""
    return Deadline(seconds, run.meter.poll)


def paid_chunks(run: SessionRun, response: Response, limit: int) -> Iterator[bytes]:
    """The body, at a price for each piece however small the server makes them."""
    for chunk in response.chunks(limit):
        run.meter.spend(_CHUNK_FUEL)
        yield chunk


@contextmanager
def network_errors(
    run: SessionRun, function: str, capability: str, context: Mapping[str, object]
) -> Iterator[None]:
    """Turn a failed request into the program's error, for a call allowed with `context`."""
    try:
        yield
    except (NetError, SecretUnavailable) as failure:
        reason = without_secrets(run, str(failure))
        if isinstance(failure, BlockedAddress):
            run.refuse(capability, dict(context), "egress_guard", reason)
        if isinstance(failure, InvalidRequest):
            raise type_error(f"{function}: {reason}") from None
        if isinstance(failure, TooLarge):
            raise range_error(f"{function}: {reason}") from None
        raise error(f"{function}: {reason}") from None


def without_secrets(run: SessionRun, text: str) -> str:
    """Mask the session's secrets, also where a URL, or a URL inside a URL, has escaped them."""
    mask = run.bindings.secrets.mask
    text = decoded = mask(text)
    for _ in range(2):
        decoded = unquote(decoded)
        if (masked := mask(decoded)) != decoded:
            text = decoded = masked
    return text
