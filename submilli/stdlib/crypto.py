"""`submilli:crypto`: hashes, HMAC and random bytes."""

import hashlib
import hmac
import os
from pathlib import Path

from submilli.lang.utf16 import encode_utf8
from submilli.lang.values.errors import describe, range_error
from submilli.lang.values.model import Bytes
from submilli.lang.values.run import Run
from submilli.stdlib.module import Module

module = Module("submilli:crypto", Path(__file__).with_suffix(".d.ts"))

MAX_RANDOM_BYTES = 1 << 20
_BYTES_PER_FUEL = 32
_OVERHEAD_BYTES = 128


@module.function("sha256")
def sha256(run: Run, data: str | Bytes) -> Bytes:
    return _new_bytes(run, hashlib.sha256(_paid_input(run, data)).digest())


@module.function("sha512")
def sha512(run: Run, data: str | Bytes) -> Bytes:
    return _new_bytes(run, hashlib.sha512(_paid_input(run, data)).digest())


@module.function("hmacSha256")
def hmac_sha256(run: Run, key: Bytes, message: str | Bytes) -> Bytes:
    run.meter.allocate(len(key.data))
    secret = bytes(_paid_input(run, key))
    return _new_bytes(run, hmac.digest(secret, _paid_input(run, message), "sha256"))


@module.function("randomBytes")
def random_bytes(run: Run, length: float) -> Bytes:
    if not (length.is_integer() and 0 <= length <= MAX_RANDOM_BYTES):
        raise range_error(
            f"crypto.randomBytes: length must be an integer from 0 to {MAX_RANDOM_BYTES}, "
            f"not {describe(length)}"
        )
    run.meter.spend(int(length) // _BYTES_PER_FUEL)
    run.meter.allocate(int(length))
    return _new_bytes(run, os.urandom(int(length)))


@module.function("timingSafeEqual")
def timing_safe_equal(run: Run, first: Bytes, second: Bytes) -> bool:
    return hmac.compare_digest(_paid_input(run, first), _paid_input(run, second))


def _paid_input(run: Run, data: str | Bytes) -> bytes | bytearray | memoryview:
    if isinstance(data, Bytes):
        run.meter.spend(len(data.data) // _BYTES_PER_FUEL)
        return data.data
    most = len(data) if data.isascii() else 3 * len(data)
    run.meter.spend(most // _BYTES_PER_FUEL)
    run.meter.allocate(most)
    return encode_utf8(data)


def _new_bytes(run: Run, data: bytes) -> Bytes:
    run.meter.allocate(_OVERHEAD_BYTES + len(data))
    return Bytes(bytearray(data))
