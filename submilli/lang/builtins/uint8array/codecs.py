"""Bytes as hex and as base64: https://tc39.es/proposal-arraybuffer-base64/spec/"""

from __future__ import annotations

import binascii
import re

from submilli.lang.builtins.uint8array.making import reserve
from submilli.lang.values.classes import BYTES
from submilli.lang.values.convert import reserve_string, truthy
from submilli.lang.values.errors import describe, syntax_error, type_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Bytes, Value
from submilli.lang.values.run import Run

_STANDARD, _URL = b"+/", b"-_"
_ASCII_SPACE = b"\t\n\f\r "
_BASE64 = rb"([A-Za-z0-9+/]*+)(={0,2})"


def _text(value: Value) -> str:
    if type(value) is not str:
        raise type_error(f"Expected a string, found {describe(value)}")
    return value


def _option(run: Run, options: Value, name: str) -> Value:
    return UNDEFINED if options is UNDEFINED else get_property(run, options, name)


def _is_for_url(run: Run, options: Value) -> bool:
    alphabet = _option(run, options, "alphabet")
    if alphabet not in (UNDEFINED, "base64", "base64url"):
        raise type_error(f'The alphabet is "base64" or "base64url", not {describe(alphabet)}')
    return bool(alphabet == "base64url")


@BYTES.method("toHex")
def to_hex(run: Run, this: Bytes) -> str:
    reserve_string(run, 2 * len(this.data))
    run.meter.scan(len(this.data))
    return this.data.hex()


@BYTES.static("fromHex")
def from_hex(run: Run, value: Value) -> Bytes:
    text = _text(value)
    reserve(run, len(text) // 2)
    run.meter.scan(len(text))
    try:
        return Bytes(bytearray(binascii.unhexlify(text)))
    except ValueError:
        raise syntax_error(f"{describe(text)} is not hex, with two digits for each byte") from None


@BYTES.method("toBase64")
def to_base64(run: Run, this: Bytes, options: Value = UNDEFINED) -> str:
    for_url, bare = _is_for_url(run, options), truthy(_option(run, options, "omitPadding"))
    reserve_string(run, (len(this.data) + 2) // 3 * 4)
    run.meter.spend(4 + (len(this.data) >> 5))
    encoded = binascii.b2a_base64(this.data, newline=False)
    if for_url:
        encoded = encoded.translate(bytes.maketrans(_STANDARD, _URL))
    if bare:
        encoded = encoded.rstrip(b"=")
    return encoded.decode()


@BYTES.static("fromBase64")
def from_base64(run: Run, value: Value, options: Value = UNDEFINED) -> Bytes:
    data = decode_base64(run, _text(value), for_url=_is_for_url(run, options))
    if data is None:
        raise syntax_error(f"{describe(value)} is not base64 in the given alphabet")
    return Bytes(bytearray(data))


def decode_base64(run: Run, text: str, *, for_url: bool = False) -> bytes | None:
    """White space is skipped and padding may be left out. `None` for anything else."""
    run.meter.spend(12 + (len(text) >> 3))
    run.meter.new_string(2 * len(text))
    swap = bytes.maketrans(_STANDARD + _URL, _URL + _STANDARD) if for_url else None
    encoded = text.encode("ascii", "replace").translate(swap, _ASCII_SPACE)
    parts = re.fullmatch(_BASE64, encoded)
    if parts is None or parts.end(1) % 4 == 1 or (parts[2] and len(encoded) % 4):
        return None
    encoded += b"=" * (-len(encoded) % 4)
    return binascii.a2b_base64(encoded)
