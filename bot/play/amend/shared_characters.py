"""Undoing a change to a character, which every table that seats them has to hear of."""

from bot.model import names
from bot.model.errors import Refusal
from bot.model.ledger import Entry, Facts, changes_between
from bot.model.records import Character
from bot.play.engine.turn import Turn
from bot.play.sheet_import import merging
from bot.play.table import custody, levels, seating
from bot.store.finders import tables_seating


async def restore(turn: Turn, current: Character, before: Character) -> None:
    if current.deleted != before.deleted:
        await custody.require_custody(turn, current, "change", proven=True)
    else:
        await custody.require_may_restore(turn, current)
    _check_name_is_free(turn, before)
    for table_id in await tables_seating(turn.store, turn.server.id, [before.id]):
        table = await turn.visit(table_id)
        rivals = seating.namesakes(table, before.name) if before.name != current.name else []
        if table is not turn and any(each.character != current for each in rivals):
            raise Refusal(
                f"Another {before.name} shares their table now, so that name cannot come back."
            )
    turn.put(before)


def enter_elsewhere(turn: Turn, target: Entry) -> None:
    """To the other tables it is a new change, so that no undo there can wipe it out unseen."""
    restored = [
        (old, new)
        for _, _, old, new in turn.server.changes()
        if isinstance(old, Character) and isinstance(new, Character) and old.deleted == new.deleted
    ]
    for table in turn.visits if restored else ():
        if target.kind == "level_up":
            levels.record_levels(table, [new for _, new in restored])
            continue
        ((old, new),) = restored
        seat = table.seat_of(new)
        assert seat is not None
        if old.sheet == new.sheet:
            facts = Facts(changes_between(old, new))
            table.record("character_edit", table.pc(seat).party, facts=facts)
        else:
            table.record("sheet", table.pc(seat).party, facts=Facts(merging.changes(old, new)))


def _check_name_is_free(turn: Turn, character: Character) -> None:
    """Making a character need not leave an entry, so the ledger cannot tell."""
    own = [each for each in turn.characters_of(character.player) if each.id != character.id]
    if not character.only_at and names.named(character.name, own):
        raise Refusal(
            f"That player has another character called {character.name} now. They can rename "
            "that one with /character edit first."
        )
