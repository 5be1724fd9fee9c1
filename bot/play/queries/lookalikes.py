"""Names that could be taken for a command, such as an NPC called "Rock /roll"."""

from collections.abc import Iterator, Mapping

from bot.model.records import (
    Attack,
    Character,
    Check,
    Combatant,
    Monster,
    Npc,
    Record,
    Roll,
    Table,
)
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn


@query
async def names_in(turn: Turn, message: str) -> list[str]:
    """Only those that the message holds, so that a secret name makes no difference."""
    caller = turn.caller
    known = [caller.member.name, caller.place_name]
    known += turn.server.indexed(Character, _with_slashes)
    for kind in (Table, Npc, Monster, Attack, Combatant, Roll, Check):
        known += turn.state.indexed(kind, _with_slashes)
    return [name for name in known if name.casefold() in message.casefold()]


def _with_slashes(records: Mapping[int | str, Record]) -> list[str]:
    return [name for record in records.values() for name in _names(record) if "/" in name]


def _names(record: Record) -> Iterator[str]:
    match record:
        case Character() | Npc() | Monster():
            yield record.name
            yield from (roll.name for roll in (record.sheet.rolls if record.sheet else ()))
            yield from record.statements if isinstance(record, Character) else ()
        case Table() | Attack():
            yield record.name
        case Combatant():
            yield record.who.name
        case Roll():
            yield from (record.label, record.owner.name, *(each.name for each in record.victims))
        case Check():
            yield record.what
