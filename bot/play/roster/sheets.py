"""Keeping the sheets of characters, NPCs and monsters."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.ledger import Changed, Facts, changes_between
from bot.model.messages import say
from bot.model.name_index import HasName, NameIndex
from bot.model.records import Character, Monster, NamedRoll, Npc, Sheet
from bot.model.roll_kinds import System, is_d20
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creatures, monster_kinds
from bot.play.roster import characters
from bot.play.table import character_access, seating
from bot.readers.defences import read_defences
from bot.rules.kinds import roll_key

_PLAIN_D20 = re.compile(r"1d20([-+][0-9]{1,4})")
# What removes a part.
NONE = ("-", "–", "−", "—")

Holder = Character | Npc | Monster


class Shown(NamedTuple):
    holder: Holder
    # None for a monster, and for a character who is not seated here.
    actor: Creature | None
    changes: tuple[Changed, ...] = ()
    removed: NamedRoll | None = None


@query
async def show(turn: Turn, who: str | None = None) -> Shown:
    holder = find_holder(turn, who)
    if isinstance(holder, Character):
        character_access.require_may_open(turn, holder)
    await turn.load_owed_saves()
    return Shown(holder, at_table(turn, holder))


@server_action
async def edit(
    turn: Turn,
    who: str | None = None,
    ac: int | None = None,
    max_hp: int | None = None,
    initiative: int | None = None,
    defences: str | None = None,
    others: Mapping[str, int | None] | None = None,
) -> Shown:
    """`others` are touch AC, flat-footed AC and CMD, by their fields' names."""
    holder = await to_change(turn, who)
    before = holder.sheet or Sheet()
    after = with_numbers(turn, before, ac, max_hp, initiative, **others or {})
    if defences is not None:
        after = replace(after, defences=() if defences.strip() in NONE else read_defences(defences))
    changes = changes_between(before, replace(after, rolls=before.rolls))
    removed = next((each for each in before.rolls if each not in after.rolls), None)
    changes += (Changed("roll", removed.name),) if removed else ()
    if not changes:
        raise Refusal(
            "That would not change {name}. Give an option with a new value.", name=holder.name
        )
    return (await store(turn, holder, after, changes))._replace(removed=removed)


async def to_change(turn: Turn, who: str | None) -> Holder:
    """Before anything is read, since even a refusal can tell what is on a sheet."""
    holder = find_holder(turn, who)
    if isinstance(holder, Character):
        await character_access.require_may_change(turn, holder)
    return holder


def with_numbers(
    turn: Turn,
    sheet: Sheet,
    ac: int | None,
    max_hp: int | None,
    initiative: int | None,
    **others: int | None,
) -> Sheet:
    """A 0 removes any of them but initiative."""
    if any(
        abs(number or 0) > limits.SHEET_NUMBER
        for number in (ac, max_hp, initiative, *others.values())
    ):
        raise Refusal("Keep a sheet's numbers within ±{most:,}.", most=limits.SHEET_NUMBER)
    if initiative is not None and not is_d20(turn.rules.system):
        raise Refusal(
            "A bonus alone does not say what your game rolls. Leave initiative out, and keep its "
            "dice with /sheet add, under the name Initiative."
        )
    if (max_hp or 0) < 0:
        raise Refusal("Maximum hit points are 1 or more. Give 0 to remove them.")
    given = {"ac": ac, "max_hp": max_hp, **others}
    sheet = replace(sheet, **{name: x or None for name, x in given.items() if x is not None})
    return sheet if initiative is None else _with_initiative(sheet, initiative)


def with_roll(
    holder: Holder, named: NamedRoll, system: System
) -> tuple[Sheet, tuple[Changed, ...]]:
    sheet = holder.sheet or Sheet()
    if is_d20(system) and _is_initiative(named) and (plain := _PLAIN_D20.fullmatch(named.dice)):
        after = _with_initiative(sheet, int(plain[1]))
        return after, (Changed("initiative", sheet.initiative, after.initiative),)
    earlier = names.named(named.name, sheet.rolls)
    if not earlier and len(sheet.rolls) >= limits.NAMED_ROLLS:
        raise Refusal(
            "A sheet holds {most} named rolls. Use /sheet remove first.", most=limits.NAMED_ROLLS
        )
    kept = tuple(named if each in earlier else each for each in sheet.rolls)
    after = replace(sheet, rolls=kept if earlier else (*kept, named))
    return after, (Changed("roll", earlier[0].name if earlier else None, named.name),)


async def store_character(
    turn: Turn,
    character: Character,
    sheet: Sheet | None,
    changes: tuple[Changed, ...],
    *,
    but_here: bool,
) -> Character:
    """It is entered at each of their tables, so that no undo there wipes out a later change."""
    tables = await characters.tables_with(turn, character, "change")
    after = turn.change(character, sheet=sheet)
    for table in tables:
        if table.seat_of(after) and not (but_here and table is turn):
            record_change(table, after, changes)
    return after


def record_change(table: Turn, character: Character, changes: tuple[Changed, ...]) -> None:
    """A table that may not see the sheet is told only what the roster shows."""
    seat = table.seat_of(character)
    assert seat is not None
    if not character_access.has(table, character):
        changes = tuple(each for each in changes if each.field in ("level", "ecl", "alignment"))
    table.record("sheet", table.pc(seat).party, facts=Facts(changes))


async def remember(turn: Turn, actor: Creature, named: NamedRoll) -> None:
    """Keeps a roll that was made for a character, if the caller may change their sheet."""
    character = actor.character
    if character and not actor.withheld and await character_access.may_change(turn, character):
        kept = with_roll(character, named, turn.rules.system)
        await store_character(turn, character, *kept, but_here=True)


def find_holder(turn: Turn, who: str | None) -> Holder:
    if not who:
        return _own_character(turn)
    seen = turn.npc_names() if turn.by_gm else NameIndex[Npc](())
    is_character = any(map(turn.could_sit, turn.character_names().exact(who)))
    if monster := _monster(turn, who, is_character):
        return monster
    if seen.exact(who) or (seen.partial(who) and not is_character):
        actor = creatures.find(turn, who, creatures.WITH_POOLS)
        return holder_behind(turn, actor)
    if turn.by_gm and not (is_character or names.mentioned(who)):
        name, _ = choosing.read_character_label(who)
        if not (turn.character_names().partial(name) or turn.character_names().closest(name, 0.6)):
            raise Refusal(
                "No character, NPC or monster is called “{who}”. For a new one, use /npc add or "
                "/monster add first.",
                who=who,
            )
    return choosing.character(turn, who)


def _monster(turn: Turn, who: str, is_character: bool) -> Monster | None:
    """A character's name comes first only if they are seated, as a server has many."""
    if not turn.by_gm or turn.npc_names().exact(who) or seating.namesakes(turn, who):
        return None
    if whole := monster_kinds.saved(turn, who) or turn.monster_called(who):
        return whole
    parts = [] if is_character else turn.monster_names().partial(who)
    if not parts:
        return None
    seated = filter(turn.creature, turn.seat_names().partial(who))
    rivals: list[HasName] = [*parts, *turn.npc_names().partial(who), *seated]
    meant = choosing.one_of(turn, who, rivals, choosing.by_name)
    return meant if isinstance(meant, Monster) else None


def holder_behind(turn: Turn, actor: Creature) -> Character | Npc:
    """The whole record, for a change: a creature's copy lacks whatever is withheld."""
    return turn.character_of(actor.party) or turn.state.by_id(Npc)[keys.number(actor.key)]


def at_table(turn: Turn, holder: Holder) -> Creature | None:
    if isinstance(holder, Npc):
        return turn.npc(holder)
    if isinstance(holder, Monster):
        return None
    seat = turn.seat_of(holder)
    return turn.pc(seat) if seat and seat.present else None


def _is_initiative(named: NamedRoll) -> bool:
    return roll_key(named.name) == "initiative" and not named.damage


def _with_initiative(sheet: Sheet, modifier: int) -> Sheet:
    """A named roll for it would otherwise go on being used."""
    others = tuple(each for each in sheet.rolls if not _is_initiative(each))
    return replace(sheet, initiative=modifier, rolls=others)


def _own_character(turn: Turn) -> Character:
    seated = [actor.character for actor in actors.own_actors(turn) if actor.character]
    own = seated or ([] if turn.by_gm else turn.characters_of(turn.member_id))
    if len(own) == 1:
        return own[0]
    if turn.by_gm or len(own) > choosing.MOST_OFFERED:
        raise Refusal("Say whose sheet with the who option: a character, an NPC or a monster.")
    if not own:
        raise Refusal("You have no character yet. Make one with /character create.")
    by_id = {str(each.id): each for each in own}
    offered = [choosing.by_name(each)._replace(value=id) for id, each in by_id.items()]
    return by_id[turn.ask("sheet", say("Whose sheet?"), offered)]


def with_sheet(turn: Turn, foe: Npc | Monster, sheet: Sheet | None) -> Npc | Monster:
    """A monster that has been changed here no longer follows its bestiary."""
    if isinstance(foe, Monster):
        return turn.change(foe, sheet=sheet, from_bestiary=False)
    return turn.change(foe, sheet=sheet)


async def store(
    turn: Turn, holder: Holder, sheet: Sheet | None, changes: tuple[Changed, ...]
) -> Shown:
    if isinstance(holder, Character):
        holder = await store_character(turn, holder, sheet, changes, but_here=False)
    else:
        holder = with_sheet(turn, holder, sheet)
        actor = at_table(turn, holder) or turn.label_called(holder.name)
        turn.record("sheet", actor.party, facts=Facts(changes), secret=True)
    return Shown(holder, at_table(turn, holder), changes)
