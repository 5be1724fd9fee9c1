"""Which cards an action has put out of date, and what each should show now."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.play.turn import Turn
from bot.rules import keys
from bot.rules.ledger import GROUPS
from bot.rules.records import Battle, Card, Claim, Combatant, Npc, Roll, Session, Shown
from bot.rules.state import Change
from cogs.ui.cards import battles, board, notes, rolls
from cogs.ui.reply import Reply

# Entries that can change who a battle's card lists, or by what name.
_CAST_CHANGES = (*GROUPS["character"], "join", "leave", "settings", "undo")


class Outdated(NamedTuple):
    record: Shown
    # Only a side note differs, so a busy bot may skip the edit.
    cosmetic: bool = False


def outdated_by(turn: Turn, with_cosmetics: bool) -> Iterator[Outdated]:
    changes, entry = turn.state.changes(), turn.entry
    for _, _, before, after in changes:
        if isinstance(record := after or before, Shown):
            overtaken = isinstance(after, Roll) and after.closed in ("next_roll", "limit")
            cosmetic = overtaken and entry is not None and not entry.undoes
            if record.card and (with_cosmetics or not cosmetic):
                yield Outdated(record, cosmetic)
    if not (changes or entry):
        return
    if session := turn.session:
        yield Outdated(session)
    for battle in turn.state.all(Battle):
        fought = {c.battle for _, _, old, new in changes if isinstance(c := new or old, Combatant)}
        if entry is None or entry.kind in _CAST_CHANGES or battle.id in fought:
            yield Outdated(battle)
    yield from _other_rolls(turn, changes, with_cosmetics)


def redraw(turn: Turn, record: Shown | None, card: Card) -> Reply:
    if record is None:
        return notes.undone_card()
    if record.card not in (None, card):
        return notes.moved_card(turn, record)
    match record:
        case Session():
            return board.board(turn, record)
        case Battle():
            return battles.battle_card(turn, record)
        case Claim():
            return notes.claim_card(turn, record)
    return notes.secret_card() if record.secret else rolls.roll_card(turn, record)


def _other_rolls(turn: Turn, changes: list[Change], with_cosmetics: bool) -> Iterator[Outdated]:
    """Open rolls that did not change, but show an NPC, a setting or a pool that did."""
    entry = turn.entry
    if entry is None:
        return
    moved = {movement.pool for movement in entry.movements if with_cosmetics}
    npcs = {keys.npc(int(change.id)) for change in changes if change.kind is Npc}
    new_rules = "settings" in (entry.kind, entry.undoes and entry.detail)
    for roll in turn.open_rolls() if moved or npcs or new_rules else ():
        if roll.card is None or (roll.id == entry.roll and not entry.undoes):
            continue
        if npcs and not npcs.isdisjoint(_cast(roll)):
            yield Outdated(roll)
        elif new_rules or any(keys.pool_of(p.key) in moved for p in rolls.spenders_shown(roll)):
            yield Outdated(roll, cosmetic=True)


def _cast(roll: Roll) -> list[str]:
    """Everyone whom the card names, or would if they were not hidden."""
    victims = [roll.strike.on] if roll.strike else []
    return [party.key for party in (roll.owner, *victims, *(step.who for step in roll.steps))]
