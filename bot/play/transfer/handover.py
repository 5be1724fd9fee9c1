"""A checked game on its way from the capped process to the bot.

Each record has a line, since msgspec holds up every other thread for as long as one call takes.
"""

import io
from itertools import chain

import msgspec

from bot.game.game import Game
from bot.model.ledger import Entry
from bot.model.records import TABLE_KINDS, Character, Record
from bot.model.state import State
from bot.store.archive import Archive

_KINDS: tuple[type[Record | Entry], ...] = (Character, *TABLE_KINDS, Entry)
_DECODERS = {kind.__name__.encode(): msgspec.json.Decoder(kind) for kind in _KINDS}


def to_lines(archive: Archive) -> bytes:
    file = io.BytesIO()
    for value in chain(archive.game.server, archive.game.state, archive.ledger):
        file.write(b"%s %s\n" % (type(value).__name__.encode(), msgspec.json.encode(value)))
    return file.getvalue()


def from_lines(lines: bytes) -> Archive:
    characters: list[Character] = []
    records: list[Record] = []
    ledger: list[Entry] = []
    for line in io.BytesIO(lines):
        kind, _, text = line.partition(b" ")
        match _DECODERS[kind].decode(text):
            case Character() as character:
                characters.append(character)
            case Entry() as entry:
                ledger.append(entry)
            case Record() as record:
                records.append(record)
    return Archive(Game(State(0, characters), State(0, records, len(ledger))), ledger)
