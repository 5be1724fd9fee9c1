"""What a table is told when one of its characters is changed from elsewhere, and where."""

from typing import NamedTuple

from bot.model.ledger import Entry
from bot.model.records import Character, Link
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.table import character_access
from bot.store.finders import last_board, tables_having

_CHANGES = ("character_edit", "sheet", "level_up", "character_delete")


class Announcement(NamedTuple):
    entry: Entry
    # The likeliest first. A linked one may be a forum or a category, which takes no message.
    channels: list[int]
    may_undo: bool


def is_due(visited: Turn) -> bool:
    """Only where one of those changed had a seat at the time."""
    entry = visited.entry
    if entry is None or entry.kind not in _CHANGES:
        return False
    if entry.kind == "sheet" and not (entry.facts and entry.facts.changes):
        return False
    return any(map(visited.as_it_was.creature, entry.who))


@query
async def of(turn: Turn, entry: Entry) -> Announcement:
    board = await last_board(turn.store, turn.state.id)
    linked = [link.id for link in turn.server.all(Link) if link.table_id == turn.state.id]
    changed = filter(None, map(turn.character_of, entry.who))
    may_undo = any([await _may_undo(turn, each) for each in changed])
    return Announcement(entry, [*([board.channel] if board else []), *linked], may_undo)


async def _may_undo(turn: Turn, character: Character) -> bool:
    if not character.deleted:
        return await character_access.may_restore(turn, character)
    return await tables_having(turn.store, turn.server.id, character) == {turn.state.id}
