"""Reading the list of who comes into a battle, or leaves it (F13, B1)."""

import asyncio
import re
from collections.abc import Callable, Collection

from bot.model import limits, names
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.records import Monster
from bot.model.spelling import spell, spell_name
from bot.play.engine.turn import Turn
from bot.play.table import actors, choosing, creatures, packs
from bot.rules import monsters

_NAMES_AT_ONCE = 10
_NEXT_ONE = re.compile(r" (?:and|&|\+|[0-9]{1,3}x?) ", re.IGNORECASE)

# From one name of the list, and those found before it.
Finder = Callable[[Turn, str, Collection[Actor]], list[Actor]]


async def listed(turn: Turn, text: str, find: Finder) -> tuple[list[Actor], bool]:
    """Who is named, and whether "everyone" is among them."""
    # Naming a monster again brings another, and naming anyone else again changes nothing.
    parts = {
        at if find is arriving and _may_be_several(turn, part) else part: part
        for at, part in enumerate(creatures.listed(turn, text))
    }.values()
    if not parts:
        raise Refusal("Name the combatants, with commas between: Ana, Bo, Goblin 1")
    named: dict[str, Actor] = {}
    everyone = False
    for count, part in enumerate(parts, 1):
        if creatures.means_everyone(turn, part):
            everyone = True
        else:
            for actor in find(turn, part, named.values()):
                named.setdefault(spell(actor.key).whole, actor)
        if len(named) > limits.COMBATANTS_PER_TABLE:
            raise Refusal("This table would have too many combatants. Name fewer.")
        if count % _NAMES_AT_ONCE == 0:
            await asyncio.sleep(0)
    return list(named.values()), everyone


def arriving(turn: Turn, text: str, earlier: Collection[Actor]) -> list[Actor]:
    """At a table that keeps no monsters, "3 wolves" is one combatant of that name."""
    if not turn.state.count(Monster):
        return [actors.anyone(turn, text, likely_new=True)]
    is_whole = packs.saved(turn, text) or creatures.named(turn, text)
    if not is_whole and _runs_on(turn, text):
        raise Refusal("Part the combatants with commas, as in 6 Goblin, Grukk.")
    count, name = (None, text) if is_whole else packs.counted(text)
    if count is not None:
        return _numbered(turn, _kind(turn, name), count, _fighting_here(turn, earlier))
    actor = actors.anyone(turn, text, likely_new=True)
    if actor.character is None and (monster := packs.saved(turn, actor.name)):
        fighting = _fighting_here(turn, earlier)
        if _of_kind(turn, monster.name, fighting):
            return _numbered(turn, monster.name, 1, fighting)
    return [actor]


def leaving(turn: Turn, text: str, earlier: Collection[Actor]) -> list[Actor]:
    """A kind of monster is all of them, unless that is also the whole name of one."""
    if pack := packs.named(turn, text):
        is_plain = not names.named(text, pack.members)
        return pack.members if is_plain else packs.one_or_all(turn, text, pack, with_down=True)
    count, kind = packs.counted(text)
    if count is not None and not creatures.named(turn, text) and (pack := packs.named(turn, kind)):
        raise Refusal(f"Say which, as in {pack.members[0].name}, or give no number for them all.")
    battle = turn.battle_in(turn.caller.channel)
    here = {each.who.key for each in turn.combatants(battle)} if battle else set()
    return [creatures.find(turn, text, creatures.ANYONE, "combatant", lambda a: a.key in here)]


def _runs_on(turn: Turn, text: str) -> bool:
    """Such as "2 Goblin and Grukk", or "2 Goblin 1 Orc"."""
    name = packs.counted(text)[1]
    pieces = [] if packs.saved(turn, name) else _NEXT_ONE.split(name)
    return len(pieces) > 1 and any(packs.saved(turn, packs.counted(x)[1]) for x in pieces)


def _may_be_several(turn: Turn, text: str) -> bool:
    return bool(turn.state.count(Monster) and (packs.counted(text)[0] or packs.saved(turn, text)))


def _kind(turn: Turn, text: str) -> str:
    """A kind that the table does not keep is only numbered labels."""
    if monster := packs.saved(turn, text):
        return monster.name
    name = names.tidy_name(text)
    near = packs.resembled(turn, name)[: choosing.MOST_OFFERED]
    if not near:
        return name
    known = " or ".join(each.name for each in near[:5])
    offered = [*map(choosing.by_name, near), Answer(f"New: {name}", name, "With no sheet")]
    return turn.ask(choosing.topic(name), f"Does “{name}” mean {known}?", offered)


def _fighting_here(turn: Turn, earlier: Collection[Actor]) -> list[str]:
    battle = turn.battle_in(turn.caller.channel)
    here = [each.who.name for each in turn.combatants(battle)] if battle else []
    return [*here, *(each.name for each in earlier)]


def _of_kind(turn: Turn, kind: str, labels: list[str]) -> list[str]:
    """One with no number of its own is given as a blank, since its name may end in a digit."""
    whole, stem = spell(kind).whole, spell(monsters.stem(kind)).whole
    lone = ["" for each in labels if spell_name(each).whole == whole]
    return lone + [x for x in labels if spell_name(monsters.split_number(x)[0]).whole == stem]


def _numbered(turn: Turn, kind: str, count: int, fighting: list[str]) -> list[Actor]:
    most = limits.MONSTERS_OF_A_KIND
    # One that has become an NPC keeps its number, and is not brought back by it.
    spare = len(_of_kind(turn, kind, [each.name for each in turn.npcs()]))
    labels = monsters.numbered(kind, min(count, most + 1) + spare, _of_kind(turn, kind, fighting))
    labels = [each for each in labels if not turn.npc_names().exact(each)][:count]
    if not labels or (monsters.split_number(labels[-1])[1] or 0) > most:
        raise Refusal(f"Monsters of a kind are numbered from 1 to {most}. Give another count.")
    return [packs.label(turn, each) for each in labels]
