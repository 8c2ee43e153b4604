"""The `Response` that a program gets, with its body read within the run's memory."""

from collections import deque
from contextlib import suppress

from submilli.lang.unwind import Fatal
from submilli.lang.utf16 import to_units
from submilli.lang.values.errors import error, range_error
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.keyed import Map
from submilli.lang.values.model import HostObject
from submilli.net import TimedOut, TooLarge, TransportError
from submilli.net.exchange import Response as WireResponse
from submilli.stdlib.context import SessionRun
from submilli.stdlib.http.sending import Arrival
from submilli.stdlib.outbound import MAX_BODY_BYTES, paid_chunks

_USE_DOWNLOAD = "save it to a file with `http.download` instead"


class Response(HostObject):
    __slots__ = ("body", "headers", "status", "status_text", "url")

    def __init__(self, run: SessionRun, function: str, arrival: Arrival) -> None:
        self.status = arrival.response.status
        self.status_text: str = to_guest(run, arrival.reason)
        self.url: str = to_guest(run, arrival.url)
        self.headers = Map.from_strings(run, to_guest(run, arrival.headers))
        try:
            self.body = _read_text(run, arrival.response)
        except TooLarge as refusal:
            raise range_error(f"{function}: {refusal}; {_USE_DOWNLOAD}") from None
        except UnicodeDecodeError:
            raise error(f"{function}: the response is not UTF-8 text; {_USE_DOWNLOAD}") from None

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def status_line(self) -> str:
        return f"{self.status} {self.status_text}".rstrip()


def _read_text(run: SessionRun, response: WireResponse) -> str:
    """The bytes are paid for as they arrive, and the text takes their place."""
    body = bytearray()
    chunks = paid_chunks(run, response, MAX_BODY_BYTES)
    try:
        for chunk in chunks:
            run.meter.allocate(len(chunk))
            body += chunk
    except Fatal as fatal:
        # The default memory limit equals the bound on a body, and would hide that catchable error.
        if fatal.kind == "memory_exhausted":
            body.clear()
            with suppress(TimedOut, TransportError):
                deque(chunks, maxlen=0)
        raise
    if not body.isascii():
        run.meter.allocate(len(body))
        run.meter.spend(len(body) >> 2)
    return to_units(body.decode("utf-8-sig"))
