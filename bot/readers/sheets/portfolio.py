"""Hero Lab Classic's .por: a zip with each character's stat block as XML and as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.readers.sheets import herolab
from bot.readers.sheets.herolab import SAVE_AGAIN
from bot.readers.sheets.model import ImportedCreature

# "2_Name.xml" is the second character, and "2.1_Name.txt" is its first minion.
_BLOCK = re.compile(
    r"(?:^|[/\\])statblocks_(?P<kind>xml|text)[/\\](?!\.)"
    r"(?:(?P<master>[0-9]{1,5})(?:\.(?P<minion>[0-9]{1,5}))?)?[^/\\]{0,255}\.(?:xml|txt)$"
)
_SETTINGS = "herolab/portfolio.xml"
_LISTING = b"PK\x01\x02"
_ENCRYPTED = 1
# Python unpacks any other method with no bound on one read's size.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_DAMAGED = say("That zip is damaged or cut short. {advice}", advice=SAVE_AGAIN)
_TOO_MUCH = say("Save a portfolio of just the characters that you want.")


def read(data: bytes) -> list[ImportedCreature]:
    """Empty if the zip is not a portfolio."""
    archive = _Archive(data)
    # Found by their names and not by index.xml, whose encoding of a name may not be the zip's.
    blocks = [found for name in archive.members if (found := _BLOCK.search(name))]
    if not blocks and _SETTINGS not in archive.members:
        return []
    creatures = herolab.at_most(_creatures(archive, blocks))
    if not creatures:
        raise Refusal(
            "That portfolio has no stat block that can be read. {advice}", advice=SAVE_AGAIN
        )
    return creatures


class _Archive:
    def __init__(self, data: bytes) -> None:
        # Counted before it is opened, since opening builds an object for each.
        if data.count(_LISTING) > limits.SHEET_ZIP_MEMBERS:
            raise Refusal(
                "That zip holds over {most:,} files. {advice}",
                most=limits.SHEET_ZIP_MEMBERS,
                advice=_TOO_MUCH,
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _BROKEN:
            raise Refusal.saying(_DAMAGED) from None
        self.members = {each.filename: each for each in self._zip.infolist()}
        self._bytes_left = limits.SHEET_UNPACKED_BYTES

    def unpack(self, name: str) -> bytes:
        """Counts the bytes that come out, whatever size the zip declares."""
        member = self.members[name]
        if member.flag_bits & _ENCRYPTED:
            raise Refusal("That zip has a password. {advice}", advice=SAVE_AGAIN)
        if member.compress_type not in _METHODS:
            raise Refusal(
                "That zip is not packed as Hero Lab packs them. {advice}", advice=SAVE_AGAIN
            )
        try:
            with self._zip.open(member) as stream:
                data = stream.read(self._bytes_left + 1)
        except _BROKEN:
            raise Refusal.saying(_DAMAGED) from None
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            size = limits.SHEET_UNPACKED_BYTES // 2**20
            raise Refusal(
                "That zip unpacks to over {size} MB. {advice}", size=size, advice=_TOO_MUCH
            )
        return data


def _creatures(archive: _Archive, blocks: list[re.Match[str]]) -> Iterator[ImportedCreature]:
    """A character's XML holds its minions too, so text is only for those with no XML."""
    in_xml = {each["master"] for each in blocks if each["kind"] == "xml"}
    for block in sorted(blocks, key=lambda b: (int(b["master"] or 0), int(b["minion"] or 0))):
        if block["kind"] == "xml":
            if not (creatures := herolab.read(archive.unpack(block.string))):
                raise Refusal.saying(_DAMAGED)
            yield from creatures
        elif block["master"] not in in_xml:
            yield from herolab.read_block(herolab.text_of(archive.unpack(block.string)))
