"""Fitting a file into Discord's uploads, and opening one however it was packed or saved."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from typing import NamedTuple

from bot.rules import limits
from bot.rules.errors import Refusal

# Room for the rest of the message, which counts against the same limit.
_HEADROOM = 0.98
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_STRING = re.compile(rb'"[^"]*"')

TOO_LARGE = (
    f"That file is over the import limit of {limits.IMPORT_BYTES // 2**20} MB. "
    "Import the export as Storyfate made it."
)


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


def unpack(data: bytes) -> bytes:
    """UTF-8 text within the limits, from the bytes of an upload."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.IMPORT_BYTES + 1)
        elif data.startswith(b"PK\x03\x04"):
            data = _unzip(data)
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile):
        raise Refusal(
            "That compressed file is truncated or damaged. If the export came in parts, attach "
            "them all, in order; otherwise download it again."
        ) from None
    if len(data) > limits.IMPORT_BYTES:
        raise Refusal(TOO_LARGE)
    text = _as_utf8(data)
    _check_depth(text)
    return text


def _unzip(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # macOS adds a folder of its own to every archive.
        files = [f for f in archive.infolist() if not f.is_dir() and "__MACOSX" not in f.filename]
        if len(files) != 1 or files[0].compress_type > zipfile.ZIP_DEFLATED:
            raise Refusal("That zip does not hold one plain file. Attach the JSON export itself.")
        with archive.open(files[0]) as file:
            return file.read(limits.IMPORT_BYTES + 1)


def _as_utf8(data: bytes) -> bytes:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff").encode()
    except UnicodeError:
        raise Refusal(
            "That file is not UTF-8 or UTF-16 text, or is truncated. Import the JSON export as "
            "Storyfate made it, or save it again as UTF-8."
        ) from None


def _check_depth(text: bytes) -> None:
    """Count brackets outside strings, before any parser recurses."""
    structure = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = structure.translate(_ONE_BRACKET, _NOT_STRUCTURE).replace(b'""', b"")
    depth = 0
    for bracket in _STRING.sub(b"", structure).partition(b'"')[0]:
        depth += 1 if bracket == ord("[") else -1
        if depth > limits.IMPORT_DEPTH:
            raise Refusal(
                f"That file is nested more than {limits.IMPORT_DEPTH} deep, which no export is. "
                "Import the file that /table export made."
            )
