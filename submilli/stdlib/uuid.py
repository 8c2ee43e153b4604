"""`submilli:uuid`: versions 4 and 7 of RFC 9562."""

import re
import secrets
import time
from pathlib import Path
from uuid import UUID, uuid4

from submilli.lang.values.run import Run
from submilli.stdlib.module import Module

module = Module("submilli:uuid", Path(__file__).with_suffix(".d.ts"))

_HYPHENATED = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_FORMS = re.compile(
    rf"(?:urn:uuid:)?{_HYPHENATED}|\{{{_HYPHENATED}\}}|[0-9a-f]{{32}}", re.IGNORECASE | re.ASCII
)
_VERSION_7_AND_VARIANT = 0x7 << 76 | 0b10 << 62
_FUEL = 20


class _Clock:
    """Milliseconds above a 12-bit counter, which carries into them when it is full."""

    last = 0

    def tick(self) -> int:
        self.last = max(self.last + 1, time.time_ns() // 1_000_000 << 12)
        return self.last


@module.function("v4")
def v4(run: Run) -> str:
    return _text(run, uuid4())


@module.function("v7")
def v7(run: Run) -> str:
    milliseconds, counter = divmod(run.cache(_Clock).tick(), 1 << 12)
    bits = milliseconds << 80 | counter << 64 | secrets.randbits(62)
    return _text(run, UUID(int=bits | _VERSION_7_AND_VARIANT))


@module.function("validate")
def validate(run: Run, text: str) -> bool:
    return _FORMS.fullmatch(text) is not None


def _text(run: Run, identifier: UUID) -> str:
    run.meter.spend(_FUEL)
    run.meter.new_string(36)
    return str(identifier)
