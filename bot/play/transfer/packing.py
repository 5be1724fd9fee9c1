"""Fitting a file into Discord's uploads, and opening one however it was packed or saved."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.model import limits
from bot.model.errors import Refusal
from bot.play.transfer.shape import checked
from bot.readers.decoding import decode_pieces

# Room for the rest of the message, which counts against the same limit.
_HEADROOM = 0.98
_PART_NUMBER = re.compile(r"\.gz\.([0-9]{3})")
# One call on a whole file would hold up every other thread until it returned.
_CHUNK = 2**16
_LARGE_BYTES = 2 * 2**20
_GZIP, _ZIP, _ZIP_LISTING = b"\x1f\x8b", b"PK\x03\x04", b"PK\x01\x02"
# Each of these takes time or memory to open, even if it is empty.
_MOST_ZIPPED_FILES = 100
_MOST_GZIP_MEMBERS = 10_000

# As many as `/table import` has options for.
MOST_PARTS = 4

TOO_LARGE = (
    f"That file is over the import limit of {limits.IMPORT_BYTES // 2**20} MB. "
    "Import the export as Storyfate made it."
)
_NOT_ONE_FILE = "That zip does not hold one plain file. Attach the JSON export itself."


class File(NamedTuple):
    name: str
    data: bytes


def pack(file: File, limit: int) -> list[File]:
    """The file as it is, or else gzipped, or else that in numbered parts."""
    if len(file.data) <= (size := int(limit * _HEADROOM)):
        return [file]
    packed = gzip.compress(file.data, 6, mtime=0)
    if len(packed) <= size:
        return [File(f"{file.name}.gz", packed)]
    starts = enumerate(range(0, len(packed), size), 1)
    return [File(f"{file.name}.gz.{n:03}", packed[start : start + size]) for n, start in starts]


def join(parts: Sequence[File]) -> bytes:
    """By the numbers that `pack` gave them, or as attached if they have been renamed."""
    numbered = {found[1]: part for part in parts if (found := _PART_NUMBER.search(part.name))}
    if len(numbered) == len(parts):
        parts = [numbered[number] for number in sorted(numbered)]
    return b"".join(part.data for part in parts)


def unpack(data: bytes) -> bytes:
    """UTF-8 text within the limits, from the bytes of an upload."""
    return b"".join(piece.encode() for piece in text_of(data))


def text_of(upload: bytes) -> Iterator[str]:
    """An upload's text, in pieces. No more of it is unpacked than is asked for."""
    # A gzip ends with its size. So that a cut one is not called too large, this counts to be sure.
    if upload.startswith(_GZIP) and int.from_bytes(upload[-4:], "little") > limits.IMPORT_BYTES:
        for _ in _contents(upload):
            pass
    try:
        yield from checked(decode_pieces(_contents(upload)))
    except UnicodeError:
        raise Refusal(
            "That file is not UTF-8 text, or is truncated. Import the JSON export as Storyfate "
            "made it, with all its parts, or save it as UTF-8."
        ) from None


def is_large(upload: bytes) -> bool:
    return any(size > _LARGE_BYTES for size in accumulate(map(len, _contents(upload))))


def _contents(upload: bytes) -> Iterator[bytes]:
    opener = _gunzip if upload.startswith(_GZIP) else _unzip if upload.startswith(_ZIP) else _chunks
    size = 0
    try:
        for piece in opener(upload):
            if (size := size + len(piece)) > limits.IMPORT_BYTES:
                raise Refusal(TOO_LARGE)
            yield piece
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile):
        raise Refusal(
            "That compressed file is truncated or damaged. If the export came in parts, attach "
            "them all, in order; otherwise download it again."
        ) from None


def _gunzip(data: bytes) -> Iterator[bytes]:
    """The gzip module would read a header or padding of any length a byte at a time."""
    member, members = zlib.decompressobj(wbits=31), 1
    for packed in _chunks(data):
        while packed := packed.lstrip(b"\0") if member.eof else packed:
            if member.eof:
                if (members := members + 1) > _MOST_GZIP_MEMBERS:
                    raise ValueError("too many members")
                member = zlib.decompressobj(wbits=31)
            yield member.decompress(packed, _CHUNK)
            packed = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        raise EOFError


def _unzip(data: bytes) -> Iterator[bytes]:
    if sum(chunk.count(_ZIP_LISTING) for chunk in _chunks(data)) > _MOST_ZIPPED_FILES:
        raise Refusal(_NOT_ONE_FILE)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # macOS adds a folder of its own to every archive.
        files = [f for f in archive.infolist() if not f.is_dir() and "__MACOSX" not in f.filename]
        if len(files) != 1 or files[0].compress_type > zipfile.ZIP_DEFLATED:
            raise Refusal(_NOT_ONE_FILE)
        if files[0].file_size > limits.IMPORT_BYTES:
            raise Refusal(TOO_LARGE)
        with archive.open(files[0]) as file:
            while piece := file.read(_CHUNK):
                yield piece


def _chunks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))
