"""`submilli:fs`: the program's files."""

import codecs
import math
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from submilli.lang.builtins.text import encode, guest_text
from submilli.lang.utf16 import encode_utf8, to_units
from submilli.lang.values.errors import Thrown, describe, range_error
from submilli.lang.values.iteration import GuestIterator
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import UNDEFINED, Bytes, Undefined, Value
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import MAX_READ_SIZE, FileAccess, explain, for_reading, for_writing
from submilli.stdlib.fs.handles import FileWriter, open_reader, stream
from submilli.stdlib.fs.text import decode_utf8, encoded_size, lines_of, without_bom
from submilli.stdlib.module import Module
from submilli.vfs import BadLink, Entry, FileError, Reader, changes, directories, transfers
from submilli.vfs.disk import Buffer
from submilli.vfs.mount import Mount
from submilli.vfs.reader import BLOCK_SIZE

module = Module("submilli:fs", Path(__file__).with_name("fs.d.ts"))
module.translates(FileError)(explain)

PEEK_SIZE = 256
_SHORT_LINE = 256
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}

# The filesystem


@module.function("cwd")
def cwd(run: SessionRun) -> str:
    return guest_text(run.meter, run.filesystem.cwd)


@module.function("maxReadSize")
def max_read_size(run: SessionRun) -> float:
    return float(MAX_READ_SIZE)


@module.function("info")
def info(run: SessionRun) -> dict[str, Value]:
    filesystem = run.filesystem
    run.meter.new_array(len(filesystem.mounts))
    mounts = [
        {"path": mount.path, "mode": "named", **_describe_mount(run.meter, mount)}
        for mount in filesystem.mounts
    ]
    root = _describe_mount(run.meter, filesystem.root)
    return {"mode": filesystem.mode, **root, "mounts": mounts}


def _describe_mount(meter: Meter, mount: Mount) -> dict[str, Value]:
    meter.spend(10)
    meter.new_object(5)
    limit = mount.store.limit
    return {
        "access": "read_only" if mount.read_only else "read_write",
        "volume": to_units(mount.volume),
        "sizeLimit": -1.0 if limit is None else float(limit),
    }


# Looking


@module.function("exists")
def exists(run: SessionRun, path: str) -> bool:
    try:
        with for_reading(run, "fs.stat", path) as place:
            return place.exists
    except BadLink:
        return False


@module.function("stat")
def stat(run: SessionRun, path: str) -> dict[str, Value] | None:
    access = FileAccess(run)
    with access.locate("fs.stat", access.resolve(path, "fs.stat")) as place:
        if not place.exists:
            return None
        entry = directories.describe(place.name, place.status)
    run.meter.new_object(3)
    return {"kind": entry.kind, "size": float(entry.size), "modifiedAt": float(entry.modified_at)}


@module.function("size")
def size(run: SessionRun, path: str) -> float:
    with for_reading(run, "fs.stat", path) as place:
        place.require("file")
        return float(place.size)


@module.function("peek")
def peek(run: SessionRun, path: str) -> dict[str, Value]:
    with for_reading(run, "fs.stat", path) as place, place.reader() as reader:
        head = bytes(reader.read(0, PEEK_SIZE))
    is_whole = reader.size <= PEEK_SIZE
    mark = next(filter(head.startswith, _BYTE_ORDER_MARKS), b"")
    preview, _ = codecs.utf_8_decode(head[len(mark) :], "replace", is_whole)
    run.meter.new_object(4)
    return {
        "preview": guest_text(run.meter, preview),
        "encoding": _BYTE_ORDER_MARKS.get(mark) or _unmarked_encoding(head, is_whole),
        "lineEnding": "crlf" if "\r\n" in preview else "lf",
        "size": float(reader.size),
    }


def _unmarked_encoding(head: bytes, is_whole: bool) -> str:
    try:
        codecs.utf_8_decode(head, "strict", is_whole)
    except UnicodeDecodeError:
        return "latin1"
    return "utf-8"


@module.function("list")
def list_(run: SessionRun, path: str, recursive: bool) -> GuestIterator:
    with for_reading(run, "fs.list", path, recursive=recursive) as place:
        found = directories.listing(place, recursive=recursive)
    return stream(run, "fs.list", _directory_entries(run.meter, found))


def _directory_entries(meter: Meter, found: Iterator[tuple[str, Entry]]) -> Iterator[Value]:
    for path, entry in found:
        meter.spend(15)
        meter.new_object(4)
        yield {
            "name": guest_text(meter, entry.name),
            "path": guest_text(meter, path),
            "kind": entry.kind,
            "size": float(entry.size),
        }


# Reading


@module.function("read")
def read(run: SessionRun, path: str) -> Bytes | None:
    with for_reading(run, "fs.read", path) as place, place.reader() as reader:
        return None if reader.size > MAX_READ_SIZE else Bytes(reader.read(0, reader.size))


@module.function("readText")
def read_text(run: SessionRun, path: str) -> str | None:
    with for_reading(run, "fs.read", path) as place, place.reader() as reader:
        if reader.size > MAX_READ_SIZE:
            return None
        return decode_utf8(run.meter, without_bom(reader.chunks(BLOCK_SIZE)), "replace")


@module.function("readBytes")
def read_bytes(run: SessionRun, path: str, offset: float, length: float) -> Bytes:
    if not 0 <= offset < math.inf:
        raise _out_of_range("fs.readBytes: offset must be 0 or more", offset)
    if not 0 <= length <= MAX_READ_SIZE:
        raise _out_of_range(f"fs.readBytes: length must be from 0 to {MAX_READ_SIZE}", length)
    with for_reading(run, "fs.read", path, length=int(length)) as place, place.reader() as reader:
        return Bytes(reader.read(int(offset), int(length)))


def _out_of_range(rule: str, number: float) -> Thrown:
    return range_error(f"{rule}, not {describe(number)}")


@module.function("lines")
def lines(run: SessionRun, path: str) -> GuestIterator:
    with for_reading(run, "fs.read", path) as place:
        reader = open_reader(run, place)
    return stream(run, "fs.lines", _lines(run.meter, reader), reader)


def _lines(meter: Meter, reader: Reader) -> Iterator[str]:
    for block in without_bom(reader.line_blocks()):
        yield from lines_of(meter, decode_utf8(meter, [block], "replace"))


@module.function("bytes")
def bytes_(run: SessionRun, path: str, chunk_size: float) -> GuestIterator:
    if not 1 <= chunk_size < math.inf:
        raise _out_of_range("fs.bytes: chunkSize must be 1 or more", chunk_size)
    with for_reading(run, "fs.read", path, chunkSize=int(chunk_size)) as place:
        reader = open_reader(run, place)
    return stream(run, "fs.bytes", _chunks(run.meter, reader, int(chunk_size)), reader)


def _chunks(meter: Meter, reader: Reader, chunk_size: int) -> Iterator[Bytes]:
    for chunk in reader.chunks(chunk_size):
        meter.new_object(0)
        yield Bytes(chunk)


# Writing


@module.function("write")
def write(run: SessionRun, path: str, content: Bytes) -> Undefined:
    return _replace(run, path, *_own_bytes(content))


@module.function("writeText")
def write_text(run: SessionRun, path: str, content: str) -> Undefined:
    return _replace(run, path, *_utf8(run.meter, content))


@module.function("append")
def append(run: SessionRun, path: str, content: Bytes) -> Undefined:
    return _append(run, path, *_own_bytes(content))


@module.function("appendText")
def append_text(run: SessionRun, path: str, content: str) -> Undefined:
    return _append(run, path, *_utf8(run.meter, content))


def _own_bytes(content: Bytes) -> tuple[Iterable[Buffer], int]:
    return [content.data], len(content.data)


def _utf8(meter: Meter, content: str) -> tuple[Iterable[Buffer], int]:
    return encode(meter, content), encoded_size(meter, content)


def _replace(run: SessionRun, path: str, chunks: Iterable[Buffer], length: int) -> Undefined:
    with for_writing(run, "fs.write", path, length=length) as place:
        changes.write(place, chunks, length)
    return UNDEFINED


def _append(run: SessionRun, path: str, chunks: Iterable[Buffer], length: int) -> Undefined:
    with for_writing(run, "fs.write", path, follow=True, length=length) as place:
        changes.append(place, chunks, length)
    return UNDEFINED


@module.function("writer")
def writer(run: SessionRun, path: str) -> FileWriter:
    with for_writing(run, "fs.write", path) as place:
        return FileWriter(run, place)


file_writer = module.type("FileWriter", FileWriter)


@file_writer.method("writeLine")
def write_line(run: SessionRun, this: FileWriter, line: str) -> Undefined:
    run.meter.spend(20)
    if len(line) <= _SHORT_LINE:
        data = encode_utf8(line) + b"\n"
        this.write(run, [data], len(data))
    else:
        chunks, length = _utf8(run.meter, line)
        this.write(run, chain(chunks, [b"\n"]), length + 1)
    return UNDEFINED


@file_writer.method("writeBytes")
def write_bytes(run: SessionRun, this: FileWriter, content: Bytes) -> Undefined:
    run.meter.spend(20)
    this.write(run, *_own_bytes(content))
    return UNDEFINED


@file_writer.method("close")
def close(run: SessionRun, this: FileWriter) -> Undefined:
    run.meter.poll()
    this.close()
    return UNDEFINED


# Arranging


@module.function("mkdir")
def mkdir(run: SessionRun, path: str, recursive: bool) -> Undefined:
    access = FileAccess(run)
    path = access.resolve(path, "fs.mkdir")
    context = {"path": path, "recursive": recursive}
    if not recursive:
        access.require_writable(path, "fs.mkdir", context)
    with access.locate("fs.mkdir", path, follow=recursive, recursive=recursive) as place:
        if place.kind != "directory":  # One that is there already needs no change.
            access.require_writable(path, "fs.mkdir", context)
        changes.make_directory(place, parents=recursive)
    return UNDEFINED


@module.function("remove")
def remove(run: SessionRun, path: str, recursive: bool) -> Undefined:
    with for_writing(run, "fs.remove", path, recursive=recursive) as place:
        changes.remove(place, recursive=recursive)
    return UNDEFINED


@module.function("move")
def move(run: SessionRun, source: str, target: str) -> Undefined:
    with FileAccess(run).locate_pair("fs.move", source, target) as (start, end):
        transfers.move(start, end)
    return UNDEFINED


@module.function("copy")
def copy(run: SessionRun, source: str, target: str, recursive: bool) -> Undefined:
    access = FileAccess(run)
    with access.locate_pair("fs.copy", source, target, recursive=recursive) as (start, end):
        transfers.copy(start, end, recursive=recursive)
    return UNDEFINED
