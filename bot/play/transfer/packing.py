"""Fitting a file into Discord's uploads, and opening one however it was packed or saved."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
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
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},:'))
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_PART_NUMBER = re.compile(r"\.gz\.([0-9]{3})")
# One call on a whole file would hold up every other thread until it returned.
_CHUNK = 2**18
# A few bytes of text can become a far larger object, so size alone does not bound memory.
_ITEMS_PER_ENTRY = 10

# As many as `/table import` has options for.
MOST_PARTS = 4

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


def join(parts: Sequence[File]) -> bytes:
    """By the numbers that `pack` gave them, or as attached if they have been renamed."""
    numbered = {found[1]: part for part in parts if (found := _PART_NUMBER.search(part.name))}
    if len(numbered) == len(parts):
        parts = [numbered[number] for number in sorted(numbered)]
    return b"".join(part.data for part in parts)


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
    _check_shape(text)
    # SQLite would cut a text short at one. The second test passes over an escaped backslash.
    if rb"\u0000" in text and rb"\u0000" in text.replace(rb"\\", b""):
        raise Refusal("That file holds a NUL character, which no export does. Import it unedited.")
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
        pieces = [piece.encode() for piece in codecs.iterdecode(_chunks(data), encoding or "utf-8")]
    except UnicodeError:
        raise Refusal(
            "That file is not UTF-8 or UTF-16 text, or is truncated. Import the JSON export as "
            "Storyfate made it, with all its parts, or save it again as UTF-8."
        ) from None
    pieces[:1] = [piece.removeprefix(codecs.BOM_UTF8) for piece in pieces[:1]]
    return b"".join(pieces)


def _chunks(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))


def _punctuation(text: bytes) -> Iterator[bytes]:
    """The brackets, commas and colons that lie outside strings."""
    escape, in_string = b"", False
    for chunk in _chunks(text):
        plain = (escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        escape = b"\\" if plain.endswith(b"\\") else b""
        pieces = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        yield b"".join(pieces[in_string::2])
        in_string ^= len(pieces) % 2 == 0


def _check_shape(text: bytes) -> None:
    """Measure the depth and the breadth before any parser recurses or allocates."""
    depth = items = 0
    most_items = _ITEMS_PER_ENTRY * limits.IMPORT_ENTRIES
    for marks in _punctuation(text):
        # An object's commas and colons cancel out, which leaves objects and the items of lists.
        items += marks.count(b"{") + marks.count(b",") - marks.count(b":")
        if items > most_items:
            raise Refusal(f"That file is over the limit of {most_items:,} objects and list items.")
        brackets = b"[" * depth + marks.translate(_ONE_BRACKET, b",:")
        depth = max(brackets.count(b"[") - brackets.count(b"]"), 0)
        brackets += b"]" * depth
        # Each pass peels off the innermost level.
        for _ in range(limits.IMPORT_DEPTH):
            brackets = brackets.replace(b"[]", b"")
        if b"[]" in brackets:
            raise Refusal(
                f"That file is nested more than {limits.IMPORT_DEPTH} deep, which no export is. "
                "Import the file that /table export made."
            )
