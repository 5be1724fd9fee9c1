"""Important NPCs, each with a pool of its own (G5)."""

from typing import Any

from msgspec.structs import replace

from bot.play.characters import check_level, check_not_reserved, list_changes
from bot.play.referee import action, query
from bot.play.turn import Turn
from bot.rules import keys, limits, names
from bot.rules.alignment import parse_alignment
from bot.rules.errors import Refusal
from bot.rules.ledger import Entry
from bot.rules.records import Npc

REVEALED = "no longer hidden"


@action
async def add(turn: Turn, name: str, level: int, alignment: str, hidden: bool = False) -> Entry:
    turn.require_gm("add an NPC")
    turn.require_fate()
    if len(turn.npcs()) >= limits.NPCS_PER_TABLE:
        raise Refusal(f"A table can have {limits.NPCS_PER_TABLE:,} NPCs. Remove one first.")
    name = _free_name(turn, name)
    npc = Npc(turn.next_serial(), name, check_level(level), parse_alignment(alignment), hidden)
    actor = turn.npc(turn.put(npc))
    if session := turn.session:
        turn.move_fate(actor, session.fate_dice)
    # A label that is fighting already keeps its place, and its bonus, under the new key.
    if combatant := turn.combatant(keys.mob(name)):
        turn.remove(combatant)
        turn.change(combatant, id=keys.combatant(combatant.battle, actor.key), who=actor.party)
    return turn.record("npc_add", actor.party)


@action
async def edit(
    turn: Turn,
    npc: str,
    name: str | None = None,
    level: int | None = None,
    alignment: str | None = None,
    hidden: bool | None = None,
) -> Entry:
    turn.require_gm("change an NPC")
    turn.require_fate()
    before = names.find(npc, turn.npcs(), "saved NPC")
    fields: dict[str, Any] = {}
    if name is not None:
        fields["name"] = _free_name(turn, name, renaming=before)
    if level is not None:
        fields["level"] = check_level(level)
    if alignment is not None:
        fields["alignment"] = parse_alignment(alignment)
    if hidden is not None:
        fields["hidden"] = hidden
    after = turn.put(replace(before, **fields))
    # What it was while hidden, such as its old name, is not announced.
    detail = REVEALED if before.hidden and not after.hidden else list_changes(before, after)
    return turn.record("npc_edit", turn.npc(after).party, detail=detail)


@action
async def remove(turn: Turn, npc: str) -> Entry:
    turn.require_gm("remove an NPC")
    turn.require_fate()
    found = names.find(npc, turn.npcs(), "saved NPC")
    actor = turn.npc(found)
    turn.move_fate(actor, -turn.dice(actor.pool))
    if combatant := turn.combatant(actor.key):
        turn.remove(combatant)
    turn.change(found, removed=True)
    return turn.record("npc_remove", actor.party)


@query
async def listing(turn: Turn) -> list[Npc]:
    turn.require_fate()
    return [npc for npc in turn.npcs() if turn.by_gm or not npc.hidden]


def _free_name(turn: Turn, text: str, renaming: Npc | None = None) -> str:
    name = check_not_reserved(names.tidy_name(text))
    others = [npc for npc in turn.npcs() if npc != renaming]
    seated = {names.fold(actor.name) for actor in turn.party()}
    if names.fold(name) in {names.fold(each.name) for each in others} | seated:
        raise Refusal(f"Someone at this table is called {name} already. Choose another name.")
    return name
