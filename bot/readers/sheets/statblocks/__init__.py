"""Stat blocks. Each game's reader takes plain lines, and finds only its own game's blocks."""

from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks import fifth_edition, pathfinder, srd35
from bot.readers.sheets.statblocks.fifth_edition import obsidian
from bot.readers.sheets.statblocks.plain import plain_lines

_READERS = (fifth_edition.read, srd35.read, pathfinder.read)


def read(text: str) -> list[ImportedCreature]:
    lines = plain_lines(obsidian.as_printed(text))
    return [creature for reader in _READERS for creature in reader(lines)]
