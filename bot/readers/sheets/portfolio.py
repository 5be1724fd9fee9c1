"""Hero Lab Classic's .por: a zip with each character's stat block as XML and as text."""

import re
from collections.abc import Iterator

from bot.model.errors import Refusal
from bot.readers.sheets import herolab
from bot.readers.sheets.guarded_zip import DAMAGED, GuardedZip
from bot.readers.sheets.herolab import SAVE_AGAIN
from bot.readers.sheets.model import ImportedCreature

# "2_Name.xml" is the second character, and "2.1_Name.txt" is its first minion.
_BLOCK = re.compile(
    r"(?:^|/)statblocks_(?P<kind>xml|text)/(?!\.)"
    r"(?:(?P<master>[0-9]{1,5})(?:\.(?P<minion>[0-9]{1,5}))?)?[^/]{0,255}\.(?:xml|txt)$"
)
_SETTINGS = "herolab/portfolio.xml"


def read(archive: GuardedZip) -> list[ImportedCreature]:
    """Empty if the zip is not a portfolio."""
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


def _creatures(archive: GuardedZip, blocks: list[re.Match[str]]) -> Iterator[ImportedCreature]:
    """A character's XML holds its minions too, so text is only for those with no XML."""
    in_xml = {each["master"] for each in blocks if each["kind"] == "xml"}
    for block in sorted(blocks, key=lambda b: (int(b["master"] or 0), int(b["minion"] or 0))):
        if block["kind"] == "xml":
            if not (creatures := herolab.read(archive.unpack(block.string))):
                raise Refusal.saying(DAMAGED)
            yield from creatures
        elif block["master"] not in in_xml:
            yield from herolab.read_block(herolab.text_of(archive.unpack(block.string)))
