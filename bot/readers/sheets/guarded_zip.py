"""An untrusted zip, of which only so much may be listed and unpacked."""

import io
import zipfile
import zlib
from dataclasses import dataclass

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say

DAMAGED = say("That zip is damaged or cut short. Save it or zip it again, and upload that.")
_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_LISTING = b"PK\x01\x02"
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
# Python unpacks any other method with no bound on one read's size.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_LESS = say("Upload one with just the creatures that you want.")


class TooMuch(Refusal):
    """Past a limit on the whole upload, which passing over one file in it would not mend."""


@dataclass
class _Used:
    files: int = 0
    unpacked: int = 0


def is_zip(data: bytes) -> bool:
    return data.startswith(_STARTS)


class GuardedZip:
    def __init__(self, data: bytes, inside: "GuardedZip | None" = None) -> None:
        """A zip inside another counts against the same limits."""
        self._used: _Used = inside._used if inside else _Used()
        # Counted before it is opened, since opening builds an object for each.
        self._used.files += data.count(_LISTING)
        if self._used.files > limits.SHEET_ZIP_MEMBERS:
            most = limits.SHEET_ZIP_MEMBERS
            raise TooMuch("That zip holds over {most:,} files. {advice}", most=most, advice=_LESS)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _BROKEN:
            raise Refusal.saying(DAMAGED) from None
        listed = ((_path(each), each) for each in self._zip.infolist())
        self.members = {path: each for path, each in listed if not path.endswith("/")}

    def unpack(self, path: str) -> bytes:

        member = self.members[path]
        if member.flag_bits & _ENCRYPTED:
            raise Refusal("That zip has a password. Zip it again without one.")
        if member.compress_type not in _METHODS:
            raise Refusal(
                "That zip is packed in a way that the bot does not read. Zip it again with the "
                "usual method, Deflate."
            )
        # No more comes out than is declared, and a damaged file has cost that much by its end.
        self._used.unpacked += member.file_size
        if self._used.unpacked > limits.SHEET_UNPACKED_BYTES:
            size = limits.SHEET_UNPACKED_BYTES // 2**20
            raise TooMuch("That zip unpacks to over {size} MB. {advice}", size=size, advice=_LESS)
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _BROKEN:
            raise Refusal.saying(DAMAGED) from None


def _path(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and some of Windows' tools write backslashes."""
    path = member.filename.replace("\\", "/")
    if path.isascii() or member.flag_bits & _NAMED_IN_UTF8:
        return path
    try:
        return path.encode("cp437").decode()
    except UnicodeError:
        return path
