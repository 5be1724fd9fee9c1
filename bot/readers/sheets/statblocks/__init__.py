"""Stat blocks. Each game's reader takes plain lines, and finds only its own game's blocks."""

from bot.readers.sheets import glance
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks import fifth_edition, notes, pathfinder, srd35
from bot.readers.sheets.statblocks.fifth_edition import obsidian
from bot.readers.sheets.statblocks.pathfinder import obsidian as pathfinder_notes
from bot.readers.sheets.statblocks.plain import plain_lines

_READERS = (fifth_edition.read, srd35.read, pathfinder.read)


def read(text: str) -> list[ImportedCreature]:
    parts = list(notes.parts(text, pathfinder_notes.is_block, other_key="stats"))
    noted = [pathfinder_notes.read(part) for part in parts if not isinstance(part, str)]
    rest = "".join(part for part in parts if isinstance(part, str))
    # What surrounds a note's block is nearly always prose, and slow to search.
    if not (glance.has_a_blocks_numbers if noted else glance.has_an_ac)(rest):
        return noted
    lines = plain_lines(obsidian.as_printed(rest))
    return noted + [creature for reader in _READERS for creature in reader(lines)]
