"""Asking what an untyped weapon or spell deals: once, and only when it would matter (H1)."""

import re
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from bot.model import names
from bot.model.damage import DAMAGE_TYPES, PHYSICAL_TYPES, DamagePart, DamageType
from bot.model.damage_words import TYPE_WORD, in_words_of
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.records import Attack, Guard, Monster, NamedRoll, Npc, Party
from bot.play.engine.referee import KEPT_ON_A_SHEET
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import guards_of
from bot.play.rolls import hit_damage
from bot.play.rolls.planning import PlannedLine
from bot.play.roster import sheets
from bot.readers import damage
from bot.readers.saves import read_save
from bot.rules import blows, damage_dice
from bot.rules.blows import Arrival, Saved
from bot.words.damage import write_save

_UNTYPED = "untyped"
_SPELL = re.compile(
    rf"{TYPE_WORD}|\b(?:ray|bolt|blast|beam|touch|breath|flame|frost|shock)", re.IGNORECASE
)


async def settled(turn: Turn, lines: Sequence[PlannedLine]) -> list[PlannedLine]:
    return [await (_attack if line.weapon else _amount)(turn, line) for line in lines]


async def _attack(turn: Turn, line: PlannedLine) -> PlannedLine:
    weapon = line.weapon
    assert weapon is not None
    if line.guards and weapon.save:
        weapon = await _with_rider_typed(turn, line, weapon)
        line = line._replace(weapon=weapon)
    if not line.guards or weapon.said_type:
        return line
    parts = hit_damage.of_swing(weapon, line.swing, turn.rules.system)
    how = blows.of_attack(line.swing)
    if not (parts and _would_matter(parts[0], weapon.name, line.guards, how)):
        return line
    said = await _ask(turn, line.owner, weapon.name, line.named)
    return line._replace(weapon=replace(weapon, said_type=said))


async def _with_rider_typed(turn: Turn, line: PlannedLine, weapon: Attack) -> Attack:
    save, how = read_save(weapon.save), Arrival(save=Saved(False))
    # With no damage of its own, what was said of the weapon is about its save's.
    is_said = weapon.said_type == _UNTYPED and not weapon.damage
    if is_said or not (save.damage and _would_matter(save.damage[0], "", line.guards, how)):
        return weapon
    said = await _ask(turn, None, f"the save against {weapon.name}", None)
    typed = save._replace(damage=damage.as_named(save.damage, "", said, turn.rules.system))
    text = names.tidy(write_save(typed, turn.rules.system), "save")
    if line.owner and line.named and line.named.save == weapon.save:
        if said in DAMAGE_TYPES:
            await _remember(turn, line.owner, line.named, save=text)
        elif not weapon.damage:
            await _remember(turn, line.owner, line.named, said_type=_UNTYPED)
    return replace(weapon, save=text)


async def _amount(turn: Turn, line: PlannedLine) -> PlannedLine:
    """Plain dice that someone has just typed, with no type at all, are meant to have none."""
    if line.kind != "damage" or not line.parts:
        return line
    named, system = line.named, turn.rules.system
    attack, said = line.joins and line.joins.attack, named.said_type if named else None
    name = named.name if named else line.label
    parts = line.parts if attack else damage.as_named(line.parts, name, said, system)
    how = Arrival(save=Saved(False), by_save_alone=True) if line.save else Arrival()
    turn.aiming = line.owner or turn.aiming
    guards = guards_of(turn, line.on) if line.save else line.guards
    is_due = named is not None or any(part.types for part in parts)
    if attack:
        how, guards, is_due = blows.of_attack(attack.swing), attack.guards, not parts[0].extra
        name = attack.label
    if is_due and not said and _would_matter(parts[0], name, guards, how):
        said = await _ask(turn, line.owner, name or line.expression.text, named)
        parts = damage.as_named(parts, "", said, system)
    return line._replace(parts=damage_dice.together(parts))


def _would_matter(part: DamagePart, name: str, guards: Sequence[Guard], how: Arrival) -> bool:
    """Dice with a bonus, from a weapon whose name says nothing of a spell, are not of energy."""
    if part.types or part.track not in (None, "nonlethal") or not guards:
        return False
    has_bonus = not all(term.has_dice for term in damage_dice.dice_of(part.dice).terms())
    is_physical = how.by_weapon and has_bonus and not _SPELL.search(name)
    return any(
        blows.meets(defence, replace(part, types=(each,)), how) != blows.meets(defence, part, how)
        for guard in guards
        for defence in guard.defences
        for each in (PHYSICAL_TYPES if is_physical else DAMAGE_TYPES)
    )


async def _ask(
    turn: Turn, owner: Party | None, name: str, named: NamedRoll | None
) -> DamageType | None:
    system = turn.rules.system
    offered = [Answer(in_words_of(system, each).capitalize(), each) for each in DAMAGE_TYPES]
    prompt = say("What type of damage does {name} deal?", name=name)
    topic = f"{KEPT_ON_A_SHEET}type:{name}"
    said = cast(DamageType, turn.ask(topic, prompt, [*offered, Answer("No type", _UNTYPED)]))
    if named and owner:
        await _remember(turn, owner, named, said_type=said)
    return said


async def _remember(turn: Turn, owner: Party, named: NamedRoll, **said: str) -> None:
    if named.id and (saved := turn.state.find(Attack, named.id)):
        turn.change(saved, **said)
        return
    actor = turn.creature(owner)
    earlier = names.named(named.name, actor.sheet.rolls) if actor else []
    if not (actor and earlier) or (kept := replace(earlier[0], **said)) == earlier[0]:
        return
    if actor.character:
        await sheets.remember(turn, actor, kept)
    elif isinstance(holder := actor.monster or sheets.holder_behind(turn, actor), Npc | Monster):
        sheets.with_sheet(turn, holder, sheets.with_roll(holder, kept, turn.rules.system)[0])
