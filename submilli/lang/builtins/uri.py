"""Percent-encoding: https://tc39.es/ecma262/#sec-uri-handling-functions"""

from __future__ import annotations

import re
from string import ascii_letters, digits

from submilli.lang.builtins.text import Builder, guest_text, pieces_of, substring
from submilli.lang.utf16 import from_units
from submilli.lang.values.classes import NativeFunction
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import URI_ERROR, throw
from submilli.lang.values.model import Value
from submilli.lang.values.run import Run

_UNRESERVED = ascii_letters + digits + "-_.!~*'()"
_RESERVED = ";/?:@&=+$,#"
_MALFORMED = "URI malformed"


def _encoder(name: str, kept: str) -> NativeFunction:
    table = [chr(byte) if chr(byte) in kept else f"%{byte:02X}" for byte in range(256)]

    def encode(run: Run, value: Value) -> str:
        result = Builder(run)
        for piece in pieces_of(to_string(run, value)):
            run.meter.spend(8 + len(piece))
            try:
                data = from_units(piece, "strict").encode()
            except UnicodeError:
                raise throw(URI_ERROR, _MALFORMED) from None
            run.meter.new_string(3 * len(data))
            result.add(data.decode("latin-1").translate(table))
        return result.finish()

    return NativeFunction(name, encode)


def _decoder(name: str, kept: str) -> NativeFunction:
    """The escapes of the characters in `kept` stay as they are."""
    not_kept = "".join(f"(?!{ord(character):02x})" for character in kept)
    escapes = f"(?ai)(?:%{not_kept}[0-9a-f]{{2}})++|(%)(?![0-9a-f]{{2}})"

    def decode(run: Run, value: Value) -> str:
        text = to_string(run, value)
        run.meter.spend(8 + (len(text) >> 1))
        result = Builder(run)
        done = 0
        for found in re.finditer(escapes, text):
            run.meter.spend(12)
            run.meter.new_string(2 * (found.end() - found.start()))
            try:  # A stray `%` is no hex either.
                decoded = bytes.fromhex(found[1] or found[0].replace("%", "")).decode()
            except ValueError:
                raise throw(URI_ERROR, _MALFORMED) from None
            result.add(substring(run, text, done, found.start()))
            result.add(guest_text(run.meter, decoded))
            done = found.end()
        result.add(substring(run, text, done, len(text)))
        return result.finish()

    return NativeFunction(name, decode)


GLOBALS = {
    function.name: function
    for function in (
        _decoder("decodeURI", _RESERVED),
        _decoder("decodeURIComponent", ""),
        _encoder("encodeURI", _UNRESERVED + _RESERVED),
        _encoder("encodeURIComponent", _UNRESERVED),
    )
}
