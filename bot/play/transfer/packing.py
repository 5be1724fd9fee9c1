"""Fitting a file into Discord's uploads, and opening one however it was packed or saved."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers.decoding import decode_pieces

# Room for the rest of the message, which counts against the same limit.
_HEADROOM = 0.98
_PART_NUMBER = re.compile(r"\.gz\.([0-9]{3})")
_CHUNK = 2**20
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"

# As many as `/table import` has options for.
MOST_PARTS = 4


class File(NamedTuple):
    name: str
    data: bytes


def pack(file: File, limit: int) -> list[File]:
    """The file as it is, or else gzipped, or else that in numbered parts."""
    if len(file.data) <= (size := int(limit * _HEADROOM)):
        return [file]
    # gzip allows zeros at the end. With them, no export can be taken for a bomb on its way back.
    least = len(file.data) // limits.IMPORT_COMPRESSION + 1
    packed = gzip.compress(file.data, 6, mtime=0).ljust(least, b"\0")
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


def is_compressed(upload: bytes) -> bool:
    return upload.startswith((_GZIP, _ZIP))


def require_importable_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(
            "That file is over the import limit of {most} MB. Import the export as Storyfate made "
            "it.",
            most=limits.IMPORT_BYTES // 2**20,
        )


def text_of(upload: bytes) -> bytes:
    """An upload's text, as UTF-8. A Python string of it could take four times the memory."""
    text = io.BytesIO()
    try:
        text.writelines(piece.encode() for piece in decode_pieces(_contents(upload)))
    except UnicodeError:
        raise Refusal(
            "That file is not UTF-8 text, or is truncated. Import the JSON export as Storyfate "
            "made it, with all its parts, or save it as UTF-8."
        ) from None
    return text.getvalue()


def _contents(upload: bytes) -> Iterator[bytes]:
    try:
        with _opened(upload) as file:
            while piece := file.read(_CHUNK):
                require_importable_size(file.tell())
                _require_no_bomb(len(upload), file.tell())
                yield piece
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile):
        raise Refusal(
            "That compressed file is truncated or damaged. If the export came in parts, attach "
            "them all, in order; otherwise download it again."
        ) from None


def _require_no_bomb(packed: int, unpacked: int) -> None:
    """Otherwise a tiny upload could cost as much as the longest game."""
    if unpacked > packed * limits.IMPORT_COMPRESSION:
        raise Refusal(
            "That file unpacks to over {most} times its size, which no export does. Import the "
            "export as Storyfate made it.",
            most=limits.IMPORT_COMPRESSION,
        )


def _opened(upload: bytes) -> IO[bytes] | gzip.GzipFile:
    if upload.startswith(_GZIP):
        return gzip.open(io.BytesIO(upload))
    if upload.startswith(_ZIP):
        return _only_file_in(zipfile.ZipFile(io.BytesIO(upload)))
    return io.BytesIO(upload)


def _only_file_in(archive: zipfile.ZipFile) -> IO[bytes]:
    # macOS adds a folder of its own to every archive.
    files = [f for f in archive.infolist() if not f.is_dir() and "__MACOSX" not in f.filename]
    if len(files) != 1 or files[0].compress_type > zipfile.ZIP_DEFLATED:
        raise Refusal("That zip does not hold one plain file. Attach the JSON export itself.")
    return archive.open(files[0])
