"""Small uploads that unpack to nearly the import limit, or past it, and are no export."""

import gzip
import io
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

SIZE = 199 * 2**20
_START = '{"format":1,"complete":true,'
_EXPORT = (Path(__file__).parents[1] / "fixtures" / "export-1.json").read_text(encoding="utf-8")
_ENTRY = '{"id":1,"session":0,"at":0,"kind":"round","by":{"id":"1","name":"A"}},'

# What each begins with, and then repeats.
TEXTS = {
    "spaces": ("", " "),
    "a brace, then spaces": ("{", " "),
    "a huge string": (_START + '"note":"', "x"),
    "a huge string of emoji": (_START + '"ledger":[{"text":"', "🎲"),
    "a huge name": ('{"', "x"),
    "a huge number": ('{"format":', "1"),
    "escapes": (_START + '"note":"', "\\\\"),
    "unknown keys": (_START, '"a":1,'),
    "long unknown values": (_START, f'"a":"{"x" * 50_000}",'),
    "an unknown list": (_START + '"a":[', "[],"),
    "a ledger of zeros": ('{"ledger":[', "0,"),
    "a ledger of empty objects": (_START + '"ledger":[', "{},"),
    "one entry over and over": (_START + '"ledger":[', _ENTRY),
    "many ledgers": (_START, f'"ledger":[{_ENTRY[:-1]}],'),
    "an export, then spaces": (_EXPORT, " "),
}


def _pieces(start: str, unit: str, encoding: str, size: int) -> Iterator[bytes]:
    yield start.encode(encoding)
    block = unit.encode(encoding) * (2**20 // len(unit.encode(encoding)))
    for _ in range(size // 2**20):
        yield block


def gzipped(start: str, unit: str, encoding: str = "utf-8", size: int = SIZE) -> bytes:
    """Each megabyte is a gzip member, so that it is quick to make."""
    first, block, *rest = _pieces(start, unit, encoding, size)
    return gzip.compress(first) + gzip.compress(block) * (1 + len(rest))


def gzipped_whole(size: int) -> bytes:
    file = io.BytesIO()
    with gzip.open(file, "wb", 6) as packed:
        packed.writelines(_pieces("", " ", "utf-8", size))
    return file.getvalue()


def zipped(encoding: str) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zip, zip.open("a.json", "w") as packed:
        packed.writelines(_pieces("", " ", encoding, SIZE))
    return file.getvalue()


def zip_of_many_files() -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zip:
        for number in range(60_000):
            zip.writestr(str(number), "")
    return file.getvalue()


def uploads() -> Iterator[tuple[str, bytes]]:
    for name, (start, unit) in TEXTS.items():
        yield name, gzipped(start, unit)
    others: dict[str, Callable[[], bytes]] = {
        "spaces in one gzip member": lambda: gzipped_whole(SIZE),
        "spaces past the limit": lambda: gzipped_whole(SIZE + 2 * 2**20),
        "UTF-16 spaces": lambda: gzipped("\ufeff{", " ", "utf-16-le"),
        "UTF-16 text": lambda: gzipped('{"a":"', "語", "utf-16-be"),
        "UTF-32 spaces": lambda: gzipped("{", " ", "utf-32-le"),
        "a zip of spaces": lambda: zipped("utf-8"),
        "a zip of UTF-16": lambda: zipped("utf-16-le"),
        "a zip of many files": zip_of_many_files,
        "empty gzip members": lambda: gzip.compress(b"") * 400_000,
        "an endless gzip header": lambda: b"\x1f\x8b\x08\x08" + bytes(6) + b"x" * 8 * 2**20,
    }
    for name, make in others.items():
        yield name, make()
