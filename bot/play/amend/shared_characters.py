"""Undoing a change to a character, which every table that seats them has to hear of."""

from msgspec.structs import replace

from bot.model import names
from bot.model.errors import Refusal
from bot.model.ledger import Entry, Facts, Trace, changes_between
from bot.model.records import Character, Party
from bot.model.reversal import restored
from bot.play.engine.turn import Turn
from bot.play.roster import levels, sheets
from bot.play.sheet_import import merging
from bot.play.table import character_access, seating
from bot.rules.fate_dice import told_level
from bot.store.finders import tables_seating


async def own_share(turn: Turn, target: Entry, trace: Trace) -> tuple[tuple[Party, ...], Trace]:
    """A level-up names all who ever sat here, and one who has moved on must not block the rest."""
    characters = {who: each for who in target.who if (each := turn.character_of(who))}
    kept = {
        each.id
        for each in characters.values()
        if not await character_access.may_restore(turn, each)
    }
    if len(kept) == len(target.who):
        return target.who, trace
    who = tuple(p for p in target.who if p not in characters or characters[p].id not in kept)
    edits = tuple(each for each in trace.edits if each.kind != "Character" or each.id not in kept)
    return who, replace(trace, edits=edits)


def check_still_stands(turn: Turn, target: Entry, trace: Trace) -> None:
    """Another table's undo is a new entry here, and undoing that first would redo the change."""
    if target.traits.is_imposed and trace.edits:
        now = (
            turn.server.find(Character, e.id) if e.kind == "Character" else None
            for e in trace.edits
        )
        if all(c and restored(edit, c) == c for edit, c in zip(trace.edits, now, strict=True)):
            raise Refusal("That change has been taken back already, so there is nothing to undo.")


def check_levels(turn: Turn, target: Entry, who: tuple[Party, ...]) -> None:
    """A level that `own_share` left standing has no entry here to protect it."""
    changes = target.facts.changes if target.facts else ()
    subjects = target.who if target.kind == "level_up" else target.who[:1] * len(changes)
    for party, change in zip(subjects, changes, strict=False):
        character = turn.character_of(party) if party in who else None
        if character and change.field == "level" and told_level(character) != change.after:
            raise Refusal(
                "{name} has reached level {level} since, so this cannot be undone. /character edit "
                "sets a level.",
                name=character.name,
                level=character.level,
            )


async def restore(turn: Turn, current: Character, before: Character) -> None:
    if current.deleted != before.deleted:
        await character_access.require_custody(turn, current, "change", proven=True)
    else:
        await character_access.require_may_restore(turn, current)
    _check_name_is_free(turn, before)
    for table_id in await tables_seating(turn.store, turn.server.id, [before.id]):
        table = await turn.visit(table_id)
        rivals = seating.namesakes(table, before.name) if before.name != current.name else []
        # Here, undo's own check finds a seated namesake, and says which entry brought them.
        others = (r for r in rivals if not r.character or r.character.id != current.id)
        if any(not (table is turn and r.character) for r in others):
            raise Refusal(
                "Another {name} shares their table now, so that name cannot come back.",
                name=before.name,
            )
    turn.put(before)


def enter_elsewhere(turn: Turn, target: Entry) -> None:
    """To the other tables it is a new change, so that no undo there can wipe it out unseen."""
    changed = [
        (old, new)
        for _, _, old, new in turn.server.changes()
        if isinstance(old, Character) and isinstance(new, Character) and old.deleted == new.deleted
    ]
    for table in turn.visits if changed else ():
        if target.kind == "level_up":
            levels.record_levels(table, [new for _, new in changed])
            continue
        ((old, new),) = changed
        seat = table.seat_of(new)
        assert seat is not None
        if old.sheet == new.sheet:
            facts = Facts(changes_between(old, new))
            table.record("character_edit", table.pc(seat).party, facts=facts)
        else:
            sheets.record_change(table, new, merging.changes(old, new))


def _check_name_is_free(turn: Turn, character: Character) -> None:
    """Making a character need not leave an entry, so the ledger cannot tell."""
    own = [each for each in turn.characters_of(character.player) if each.id != character.id]
    if not character.only_at and names.named(character.name, own):
        raise Refusal(
            "That player has another character called {name} now. They can rename that one with "
            "/character edit first.",
            name=character.name,
        )
