"""Levelling up several characters at once."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.ledger import Changed, Entry, Facts
from bot.model.messages import Message, joined, say
from bot.model.records import Character, Npc
from bot.play.engine.referee import server_action
from bot.play.engine.turn import Turn
from bot.play.finding import recipients
from bot.play.roster import sheets
from bot.play.table import character_access
from bot.rules.fate_dice import ecl_at, told_level
from bot.store.finders import tables_seating
from bot.words.entries import list_names


class Levelled(NamedTuple):
    entry: Entry
    # Those of the party whom the caller may not change, or who can go no higher.
    skipped: list[Creature]


@server_action
async def level_up(turn: Turn, who: str | None = None) -> Levelled:
    """One who is named and cannot be levelled stops it all. One of the party is only skipped."""
    if not (turn.caller.manages_server and turn.has_table):
        turn.require_gm("level up its characters")
    is_party = not who or recipients.is_everyone(turn, who)
    named = turn.party() if is_party else recipients.named(turn, who or "")
    if not named:
        raise Refusal("Nobody is seated, so there is nobody to level up. Players press Join first.")
    raised, skipped = [], []
    for actor in named:
        try:
            raised.append(await _raise(turn, actor))
        except Refusal:
            if not is_party:
                raise
            skipped.append(actor)
    if not raised:
        raise Refusal.saying(why_skipped(skipped))
    ids = [each.id for each in raised if isinstance(each, Character)]
    for table_id in await tables_seating(turn.store, turn.server.id, ids):
        if table_id != turn.state.id:
            record_levels(await turn.visit(table_id), [c for c in raised if type(c) is Character])
    return Levelled(record_levels(turn, raised), skipped)


def why_skipped(skipped: Sequence[Creature]) -> Message:
    highest = [a.name for a in skipped if a.character and a.character.level >= limits.LEVEL]
    untold = [a.name for a in skipped if a.character and told_level(a.character) is None]
    shared = [a.name for a in skipped if a.name not in (*highest, *untold)]
    reasons = []
    if shared:
        reasons.append(
            say(
                "Not levelled: {who}. Their player must first join or act during a session here, "
                "or use /character edit.",
                who=list_names(shared),
            )
        )
    if untold:
        reasons.append(
            say("No level yet: {who}. /character edit gives one.", who=list_names(untold))
        )
    if highest:
        reasons.append(say("At the highest level already: {who}.", who=list_names(highest)))
    return joined(reasons)


def record_levels(table: Turn, holders: Sequence[Character | Npc]) -> Entry:
    """One entry for those of them who belong to this table."""
    actors, changes = [], []
    for each in holders:
        if isinstance(each, Npc):
            actor, before = table.npc(each), table.state.original.by_id(Npc)[each.id].level
        elif seat := table.seat_of(each):
            actor, before = table.pc(seat), table.server.original.by_id(Character)[each.id].level
        else:
            continue
        actors.append(actor.party)
        changes.append(Changed("level", before, each.level))
    return table.record("level_up", *actors, facts=Facts(tuple(changes)))


async def _raise(turn: Turn, actor: Creature) -> Character | Npc:
    holder = sheets.holder_behind(turn, actor)
    if isinstance(holder, Character):
        await character_access.require_may_change(turn, holder)
    else:
        turn.require_gm("change an NPC")
    if told_level(holder) is None:
        raise Refusal.saying(why_skipped([actor]))
    if holder.level >= limits.LEVEL:
        raise Refusal(
            "{name} is level {most}, which is the highest.", name=holder.name, most=limits.LEVEL
        )
    level = holder.level + 1
    return turn.change(holder, level=level, ecl=ecl_at(level, holder.level, holder.ecl))
