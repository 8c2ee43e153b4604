"""`TextEncoder`, `TextDecoder`, `btoa` and `atob`: https://encoding.spec.whatwg.org/#api"""

from __future__ import annotations

import codecs

from submilli.lang.builtins import text as texts
from submilli.lang.builtins.uint8array.codecs import decode_base64, to_base64
from submilli.lang.builtins.uint8array.making import data_of, reserve
from submilli.lang.values.classes import NativeFunction, NativeType
from submilli.lang.values.convert import to_string, truthy
from submilli.lang.values.errors import ERROR, ErrorType, describe, range_error, throw, type_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Bytes, HostObject, Value, is_nullish
from submilli.lang.values.run import Run

_LABELS = ("utf-8", "utf8", "unicode-1-1-utf-8")
_DECODER_BYTES = 400


class TextEncoder(HostObject):
    __slots__ = ()


class TextDecoder(HostObject):
    __slots__ = ("at_start", "fatal", "ignore_bom", "utf8")

    def __init__(self, *, fatal: bool, ignore_bom: bool) -> None:
        self.fatal = fatal
        self.ignore_bom = ignore_bom
        self.utf8 = codecs.getincrementaldecoder("utf-8")("strict" if fatal else "replace")
        self.at_start = True

    def footprint(self) -> int:
        return _DECODER_BYTES


TEXT_ENCODER = NativeType("TextEncoder", TextEncoder)
TEXT_DECODER = NativeType("TextDecoder", TextDecoder)
INVALID_CHARACTER_ERROR = ErrorType("InvalidCharacterError", ERROR)

TEXT_ENCODER.members["encoding"] = TEXT_DECODER.members["encoding"] = "utf-8"


@TEXT_ENCODER.constructor
def new_encoder(run: Run) -> TextEncoder:
    run.meter.new_object(0)
    return TextEncoder()


@TEXT_ENCODER.method("encode")
def encode(run: Run, this: TextEncoder, value: Value = UNDEFINED) -> Bytes:
    text = "" if value is UNDEFINED else to_string(run, value)
    reserve(run, 0)
    data = bytearray()
    for piece in texts.encode(run.meter, text):
        run.meter.allocate(len(piece))
        data += piece
    return Bytes(data)


def _flag(run: Run, options: Value, name: str) -> bool:
    return not is_nullish(options) and truthy(get_property(run, options, name))


@TEXT_DECODER.constructor
def new_decoder(run: Run, label: Value = UNDEFINED, options: Value = UNDEFINED) -> TextDecoder:
    if label is not UNDEFINED and to_string(run, label)[:64].strip().lower() not in _LABELS:
        raise range_error(f'The {describe(label)} encoding is not supported: only "utf-8" is')
    run.meter.allocate(_DECODER_BYTES)
    return TextDecoder(
        fatal=_flag(run, options, "fatal"), ignore_bom=_flag(run, options, "ignoreBOM")
    )


@TEXT_DECODER.getter("fatal")
def fatal(run: Run, this: TextDecoder) -> bool:
    return this.fatal


@TEXT_DECODER.getter("ignoreBOM")
def ignore_bom(run: Run, this: TextDecoder) -> bool:
    return this.ignore_bom


@TEXT_DECODER.method("decode")
def decode(
    run: Run, this: TextDecoder, value: Value = UNDEFINED, options: Value = UNDEFINED
) -> str:
    chunks = [] if value is UNDEFINED else [data_of(value)]
    is_last = not _flag(run, options, "stream")
    run.meter.spend(12)
    try:
        text = texts.decode(run.meter, chunks, this.utf8, final=is_last)
    except UnicodeDecodeError:
        this.utf8.reset()
        raise type_error("The encoded data was not valid for encoding utf-8") from None
    drops_bom = this.at_start and not this.ignore_bom
    this.at_start = is_last or (this.at_start and not text)
    return text.removeprefix(texts.BOM) if drops_bom else text


def btoa(run: Run, value: Value) -> str:
    text = to_string(run, value)
    reserve(run, len(text))
    try:
        data = bytearray(text, "latin-1")
    except UnicodeEncodeError:
        raise throw(INVALID_CHARACTER_ERROR, "Invalid character") from None
    return to_base64(run, Bytes(data))


def atob(run: Run, value: Value) -> str:
    data = decode_base64(run, to_string(run, value))
    if data is None:
        raise throw(INVALID_CHARACTER_ERROR, "The string to be decoded is not correctly encoded.")
    return data.decode("latin-1")


GLOBALS = {
    "TextDecoder": TEXT_DECODER,
    "TextEncoder": TEXT_ENCODER,
    "atob": NativeFunction("atob", atob),
    "btoa": NativeFunction("btoa", btoa),
}
