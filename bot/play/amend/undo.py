"""Reversing an action, whole, by a new entry."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.game import consistency, order
from bot.game.game import Game
from bot.model import names
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Edit, Entry, Trace
from bot.model.messages import joined, say
from bot.model.records import Battle, Character, Link, Seat
from bot.model.reversal import KINDS, depends_on, restored
from bot.play.amend import shared_characters
from bot.play.engine import aftermath
from bot.play.engine.referee import server_action
from bot.play.engine.turn import Turn
from bot.store.finders import tables_having
from bot.store.history import Logged, find_entry, scan
from bot.store.numbering import is_newly_restored
from bot.words.entries import describe

_NAMED_AT_MOST = 5
# Restoring a record can clash with a later one of its own kind, or of these.
_CLASHES = {
    "Table": "Seat",
    "Character": "Seat",
    "Seat": "Character",
    "Session": "Seat",
    "Npc": "Combatant",
    "Combatant": "Npc",
}


class Undone(NamedTuple):
    entry: Entry
    target: Entry


class Confirm(NamedTuple):
    """The board was out of date, so the GM may not mean this action."""

    target: Entry


@server_action
async def undo(
    turn: Turn, entry: int | str | None = None, seen: int | None = None
) -> Undone | Confirm:
    """`seen` is the last entry that the board knew of when its button was pressed."""
    turn.require_gm("undo, since for a player that would be a free reroll")
    logged = await (_latest(turn) if entry is None else _chosen(turn, entry))
    target, trace = logged.entry, _trace(logged)
    is_behind = seen not in (None, turn.state.last_entry)
    if is_behind and not await _only_own_secrets(turn, seen or 0):
        return Confirm(target)

    who = target.who
    if target.kind == "roll":
        trace = await _without_shared_sheet(turn, trace)
    elif target.kind == "level_up":
        who, trace = await shared_characters.own_share(turn, target, trace)
    shared_characters.check_still_stands(turn, target, trace)
    rivals = await _check_later_entries(turn, target, trace)
    shared_characters.check_levels(turn, target, who)
    for edit in trace.edits:
        if not _outlasts_undo(edit, target):
            await _reverse(turn, edit)
    if target.kind in ("turn", "round"):
        _resume_turns(turn)
    for movement in reversed(target.movements):
        turn.move(movement.pool, movement.name, -movement.change)
    if target.traits.strikes_directly:
        await aftermath.take_back(turn, target.id, target.hit_points)
    if _is_inconsistent(turn):
        raise _blocked(turn, target, rivals)
    if turn.sitting_out and not turn.gms:
        raise Refusal("That would leave the session with no GM, as the others are playing in it.")
    shared_characters.enter_elsewhere(turn, target)
    if target.kind == "reveal":
        # The roll is secret again, so the notice must not repeat it.
        target = replace(target, secret=True)
    elif target.kind == "check_close":
        # So may its DC be.
        target = replace(target, facts=None)
    reversal = turn.record(
        "undo",
        *who,
        session=target.session,
        undoes=target.id,
        detail=target.kind,
        roll=target.roll,
        secret=target.secret,
    )
    return Undone(reversal, target)


async def _latest(turn: Turn) -> Logged:
    async for logged in scan(turn.store, turn.state.id, batch=20):
        if logged.stands:
            return logged
    raise Refusal("Nothing has happened at this table yet, so there is nothing to undo.")


async def _only_own_secrets(turn: Turn, since: int) -> bool:
    """The board is not edited for a secret, but whoever made it knows of it."""
    async for logged in scan(turn.store, turn.state.id, beyond=since, oldest_first=True, batch=20):
        if not (logged.entry.secret and logged.entry.by.id == turn.member_id):
            return False
    return True


async def _chosen(turn: Turn, entry: int | str) -> Logged:
    # Autocomplete's label is the number, a colon and the entry.
    given = re.fullmatch(r"#?([0-9]{1,9})(?:(@[0-9]+)|: .*)?", str(entry).strip())
    logged = await find_entry(turn.store, turn.state.id, int(given[1])) if given else None
    if given is None or logged is None:
        raise Refusal("There is no such entry. Pick one from the list, or see /history.")
    found = logged.entry
    if given[2] and given[0] != found.reference:
        raise Refusal("That entry is gone: the bot's data has been restored from a backup.")
    may_be_reused = not given[2] and logged.stands and found.id > turn.table.restored_to
    if may_be_reused and await is_newly_restored(turn.store, turn.table):
        prompt = say(
            "The bot's data was restored from a backup, so numbers may have changed. Entry "
            "{number} is now: {told}",
            number=found.id,
            told=names.shorten(describe(found, turn.rules.system), 300),
        )
        turn.ask("entry", prompt, [Answer("Undo it", found.reference)])
    return logged


def _trace(logged: Logged) -> Trace:
    entry = logged.entry
    if logged.undone:
        raise Refusal("Entry {number} has been undone already.", number=entry.id)
    if entry.kind == "undo":
        raise Refusal(
            "Entry {number} is itself an undo. Repeat the action, or use /gm adjust.",
            number=entry.id,
        )
    if entry.kind == "table_open":
        raise Refusal("That entry opened the table. To remove the table, use /table delete.")
    if (trace := logged.trace) is None:
        raise Refusal(
            "Entry {number} is from before an import, or before a member erased their data, so it "
            "cannot be undone. Use /gm adjust to correct a pool.",
            number=entry.id,
        )
    return trace


async def _without_shared_sheet(turn: Turn, trace: Trace) -> Trace:
    """A modifier kept from a check stays on a sheet that the GM may not change. Its roll can go."""
    for edit in trace.edits:
        character = turn.server.find(Character, edit.id) if edit.kind == "Character" else None
        if character and await tables_having(turn.store, turn.server.id, character) - {
            turn.state.id
        }:
            return replace(trace, edits=tuple(each for each in trace.edits if each is not edit))
    return trace


async def _check_later_entries(turn: Turn, target: Entry, trace: Trace) -> list[Entry]:
    """Refuses if any depends on the target. Returns those that its reversal could clash with."""
    dependants, rivals, spenders = [], [], []
    pools = _overdrawn(turn, target)
    kinds = {kind for edit in trace.edits for kind in (edit.kind, _CLASHES.get(edit.kind))}
    async for later in scan(turn.store, turn.state.id, beyond=target.id, oldest_first=True):
        entry = later.entry
        # An action and its undo cancel out, unless the action came before the target.
        cancelled = later.undone or (entry.undoes or 0) > target.id
        if cancelled or (later_trace := later.trace) is None:
            continue
        if later.stands and depends_on(entry, later_trace, target, trace):
            dependants.append(entry)
            if len(dependants) > _NAMED_AT_MOST:
                break
        if any(edit.kind in kinds for edit in later_trace.edits):
            rivals.append(entry)
        if any(move.pool in pools and move.change < 0 for move in entry.movements):
            spenders.append(entry)
    if dependants or pools:
        raise _blocked(turn, target, dependants or spenders)
    return rivals


def _overdrawn(turn: Turn, target: Entry) -> set[str]:
    """Pools that no longer hold the dice which the entry gave them."""
    left: dict[str, int] = {}
    for movement in target.movements:
        left[movement.pool] = left.get(movement.pool, turn.dice(movement.pool)) - movement.change
    return {pool for pool, dice in left.items() if dice < 0}


def _outlasts_undo(edit: Edit, target: Entry) -> bool:
    """A first session's channel keeps its table and ledger, and a player their new character."""
    return (edit.kind, target.kind) in (("Link", "session_start"), ("Character", "join"))


async def _reverse(turn: Turn, edit: Edit) -> None:
    current = await turn.fetch(KINDS[edit.kind], edit.id)
    if isinstance(current, Link) and current.table_id != turn.state.id:
        raise Refusal("That channel belongs to another table now, so this cannot be undone.")
    before = restored(edit, current)
    if isinstance(current, Character) and isinstance(before, Character):
        await shared_characters.restore(turn, current, before)
    elif before is not None:
        turn.put(before)
    elif current is not None:
        turn.remove(current)


def _resume_turns(turn: Turn) -> None:
    """Whoever has the turn again has not had it. An entry from before `due_round` cannot say so."""
    for battle in turn.battles():
        slot = order.present(turn, battle)
        for each in slot.fighters if slot and slot.is_over else ():
            turn.change(each.combatant, due_round=0)


def _is_inconsistent(turn: Turn) -> bool:
    if any(not turn.server.find(Character, seat.character_id) for seat in turn.state.all(Seat)):
        return True
    if all(link.table_id != turn.state.id for link in turn.server.all(Link)):
        return True
    # An import can put two battles in one channel, so only a revived one counts as a clash.
    channels = [battle.channel for battle in turn.battles()]
    revived = (new for _, _, old, new in turn.state.changes() if old and not old.live)
    if any(isinstance(each, Battle) and channels.count(each.channel) > 1 for each in revived):
        return True
    # Only a new one counts, since an older game may hold such a ghost already.
    if _ghosts(turn) - _ghosts(Game(turn.server, turn.state.original)):
        return True
    return any(consistency.problems(turn))


def _ghosts(game: Game) -> set[str]:
    """Labels that fight under the name of an NPC, who would then be two creatures."""
    npcs = game.npc_names()
    return {label.key for label in game.fighting_labels().things if npcs.exact(label.name)}


def _blocked(turn: Turn, target: Entry, later: list[Entry]) -> Refusal:
    lines = [say("Entry {id} cannot be undone, because later actions depend on it:", id=target.id)]
    for entry in later[:_NAMED_AT_MOST]:
        lines.append(
            say(
                "• {id}: {told}",
                id=entry.id,
                told=names.shorten(describe(entry, turn.rules.system), 120),
            )
        )
    if len(later) > _NAMED_AT_MOST:
        lines.append(say("• and more"))
    if any(entry.kind != "undo" for entry in later):
        lines.append(say("Undo those first, newest first, or correct a pool with /gm adjust."))
    else:
        lines.append(say("Correct a pool with /gm adjust."))
    return Refusal.saying(joined(lines, as_lines=True))
