"""Saving, changing and removing a sheet's named rolls."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.model import names
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Changed
from bot.model.messages import say
from bot.model.name_index import NameIndex, is_slip
from bot.model.records import NamedRoll, Sheet
from bot.model.roll_kinds import RollKind, System
from bot.play.engine.referee import server_action
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.roster import saved_words, sheets
from bot.readers.effects import read_duration, read_gives
from bot.readers.named_rolls import (
    check_named_roll,
    read_effect_alone,
    read_named_roll,
    read_routine,
    refuse_implied_d20,
    with_printed_critical,
)
from bot.readers.roll_calls import names_in, with_whole_names
from bot.readers.roll_index import roll_index
from bot.readers.typed_rolls import expanded, read_notation
from bot.rules import weapons
from bot.rules.effects import tests_on
from bot.rules.kinds import kind_in_words
from bot.words.effects import write_gives
from bot.words.sheets import critical_text, summary

_NEW = Answer("Add a new roll", "")
_BONUS = re.compile(r"[-+]?[0-9]{1,4}")
_D20_BONUSES = re.compile(r"1?d20(?P<all>[-+][0-9]+(?:/[-+][0-9]+)*)(?P<words> [^-+;]*)?")


@server_action
async def add(
    turn: Turn,
    name: str,
    dice: str | None = None,
    damage: str | None = None,
    kind: RollKind | None = None,
    critical: str | None = None,
    who: str | None = None,
    save: str | None = None,
    gives: str | None = None,
    rounds: str | None = None,
) -> sheets.Shown:
    """Under a name that is taken it changes only what is given, and "-" removes a part."""
    holder = await sheets.to_change(turn, who)
    dice, damage, critical, save = ((x or "").strip() for x in (dice, damage, critical, save))
    gives, rounds = names.tidy(gives, "gives"), names.tidy(rounds, "rounds")
    if dice in sheets.NONE:
        raise Refusal("A named roll needs its dice. To remove all of it, use /sheet remove.")
    sheet, system, is_whole = holder.sheet or Sheet(), turn.rules.system, bool(dice and damage)
    earlier = _meant(turn, sheet, name, is_whole=is_whole)
    has_parts = bool(damage or kind or critical or save or gives or rounds)
    if earlier and not (dice or has_parts):
        raise Refusal(
            "{name} is {summary}. Give an option with a new value.",
            name=earlier.name,
            summary=summary(earlier),
        )
    routine = _as_routine(sheet, earlier.name if earlier else name, dice)
    if has_parts and (routine or (earlier and earlier.routine and not dice)):
        raise Refusal("A routine only lists other rolls. Give those options to one of them.")
    has_own_parts = bool(dice or kind or any(_or_kept(x, "") for x in (damage, critical, save)))
    if routine:
        named = routine
    elif (
        not has_own_parts
        and (gives or rounds or save)
        and _is_only_an_effect(earlier, save, gives, rounds)
    ):
        named = read_effect_alone(earlier.name if earlier else name)
    elif earlier and earlier.imported and not (dice or damage or kind or critical or save):
        # Only its effect changes, so the next import still brings its dice up to date.
        named = earlier
    elif earlier and not earlier.routine:
        dice = _with_bonus(turn, earlier, dice, is_whole=is_whole)
        named = _changed(
            earlier, dice, damage, kind, critical, _or_kept(save, earlier.save), system
        )
    elif dice or _or_kept(save, ""):
        parts = (_or_kept(damage, ""), kind, _or_kept(critical, ""), _or_kept(save, ""))
        named = read_named_roll(name, dice, *parts, system)
    else:
        raise Refusal(
            "{holder} has no roll called “{name}”. For a new one, give its dice.",
            holder=holder.name,
            name=name,
        )
    if dice:
        refuse_implied_d20(dice, check_named_roll(named), system)
    if dice and kind is None and not (earlier and earlier.kind == "damage"):
        named = _unless_only_its_damage(turn, named)
    if not named.routine:
        named = _with_effect(turn, holder, named, earlier, gives, rounds)
    saved_words.confirm(turn, named, earlier)
    return await sheets.store(turn, holder, *sheets.with_roll(holder, named, system))


@server_action
async def remove(turn: Turn, name: str, who: str | None = None) -> sheets.Shown:
    holder = await sheets.to_change(turn, who)
    sheet = holder.sheet or Sheet()
    what = f"named roll of {holder.name}'s"
    gone = choosing.choose(turn, name, NameIndex(sheet.rolls), what, choosing.by_name)
    after = replace(sheet, rolls=tuple(each for each in sheet.rolls if each != gone))
    shown = await sheets.store(turn, holder, after, (Changed("roll", gone.name),))
    return shown._replace(removed=gone)


def _is_only_an_effect(earlier: NamedRoll | None, save: str, gives: str, rounds: str) -> bool:
    if earlier is None:
        return bool(_or_kept(gives, "") or _or_kept(rounds, ""))
    return earlier.has_effect and not (earlier.dice or _or_kept(save, earlier.save))


def _with_effect(
    turn: Turn,
    holder: sheets.Holder,
    named: NamedRoll,
    old: NamedRoll | None,
    gives: str,
    rounds: str,
) -> NamedRoll:
    """E4. What it gives is kept in the bot's words, which read the same at any table."""
    if given := _or_kept(gives, ""):
        sheets_here = (holder.sheet or Sheet(), *(each.sheet for each in turn.party()))
        known = tests_on(sheets_here, turn.rules.system)
        gives = names.tidy(write_gives(read_gives(given, known), turn.rules.system), "gives")
    gives, rounds = (
        _or_kept(gives, old.gives if old else ""),
        _or_kept(rounds, old.rounds if old else ""),
    )
    if not (named.dice or named.save or gives or rounds):
        raise Refusal(
            "That is all that {name} has. To remove it, use /sheet remove.", name=named.name
        )
    if rounds:
        read_duration(rounds)
    if named.gives_imported and not gives:
        # Or the next import would put it back.
        named = replace(named, imported=False)
    is_the_files = named.gives_imported and (gives, rounds) == (named.gives, named.rounds)
    return replace(named, gives=gives, rounds=rounds, gives_imported=is_the_files)


def _as_routine(sheet: Sheet, name: str, dice: str) -> NamedRoll | None:
    """N2. But "stealth +6" is a d20 with a label, whatever else is on the sheet."""
    others = roll_index(
        tuple(each for each in sheet.rolls if each not in names.named(name, sheet.rolls))
    )
    if not (called := names_in(dice, others)):
        return None
    with suppress(Refusal):
        if not called[1:] and read_notation(dice):
            return None
    routine = read_routine(name, with_whole_names(dice, others))
    expanded(routine, "", others, lambda _, matches: matches[0])
    return routine


def _unless_only_its_damage(turn: Turn, named: NamedRoll) -> NamedRoll:
    """An Axe of 1d12+3 would wound whomever it is aimed at, with no roll to hit (D2)."""
    is_weapon = weapons.is_weapon(named.name) and not kind_in_words(named.name, has_d20=False)
    if not is_weapon or named.routine or named.save or named.damage or _has_d20(named):
        return named
    prompt = say(
        "Is {dice} the damage of {name}? For a whole attack, cancel, and give its bonus to hit as "
        "dice and {dice} as damage.",
        dice=named.dice,
        name=named.name,
    )
    turn.ask("only_damage", prompt, [Answer("Save it as damage alone", "damage")])
    return replace(named, kind="damage")


def _meant(turn: Turn, sheet: Sheet, name: str, *, is_whole: bool) -> NamedRoll | None:
    """A "longbow" with no damage would come before the Composite longbow in every /roll."""
    if same := names.named(name, sheet.rolls):
        return same[0]
    weapons = NameIndex(each for each in sheet.rolls if each.damage and not is_whole)
    found = weapons.partial(name) or [x for x in weapons.things if is_slip(name, x.name)]
    alike = {each.name: each for each in found[: choosing.MOST_OFFERED]}
    if not alike:
        return None
    offered = [*(Answer(f"Change {each}", each) for each in alike), _NEW]
    return alike.get(turn.ask("roll", say("No roll is called just “{name}”.", name=name), offered))


def _with_bonus(turn: Turn, old: NamedRoll, dice: str, *, is_whole: bool) -> str:
    """A bare bonus leaves words such as "secret". Given alone, it drops no later attack unasked."""
    were = _D20_BONUSES.fullmatch(old.dice)
    if not (were and _BONUS.fullmatch(dice)):
        return dice
    first, *later = map(int, were["all"].split("/"))
    bonuses = one = f"{int(dice):+}"
    if later and not is_whole:
        each = "/".join(f"{bonus - first + int(dice):+}" for bonus in (first, *later))
        offered = [Answer(f"Make it {each}", each), Answer(f"Just {one}", one)]
        bonuses = turn.ask(
            "bonuses", say("{name} is {all}.", name=old.name, all=were["all"]), offered
        )
    return f"1d20{bonuses}{were['words'] or ''}"


def _changed(
    old: NamedRoll,
    dice: str,
    damage: str,
    kind: RollKind | None,
    critical: str,
    save: str,
    system: System,
) -> NamedRoll:
    kept = _or_kept(damage, old.damage)
    if kind not in (None, "attack") and kept and not damage:
        raise Refusal(
            "Only an attack has damage. To remove {name}'s, give damage as -.", name=old.name
        )
    if not (dice or old.dice or kept or save):
        raise Refusal(
            "That is all that {name} has. To remove it, use /sheet remove.", name=old.name
        )
    if save and damage and not dice and old.kind != "attack" and not _has_d20(old):
        # A spell's damage is its dice.
        dice, kept = kept, ""
    typed = old.name, dice or old.dice, kept
    given = _or_kept(critical, "")
    # Its kind stays while it fits: damage makes an attack, and 8d6 is no longer a roll to hit.
    if kind is None and (old.kind == "attack" or not (kept or given or save)):
        as_before = read_named_roll(*typed, old.kind, given, save)
        kind = old.kind if _has_d20(as_before) == _has_d20(old) else None
    new = read_named_roll(*typed, kind, given, save, system)
    if critical in sheets.NONE and critical_text(new):
        raise Refusal(
            "{name}'s damage, {kept}, names that critical. Give the damage too.",
            name=old.name,
            kept=kept,
        )
    # A critical that is printed in new damage has been given, too.
    if new.kind == "attack" and not critical and not (damage and critical_text(new)):
        new = with_printed_critical(replace(new, threat=old.threat, multiplier=old.multiplier))
    is_same_damage = new.damage == old.damage and (new.kind == "attack" or new.dice == old.dice)
    return replace(new, effect=old.effect, said_type=old.said_type if is_same_damage else None)


def _or_kept(given: str, old: str) -> str:
    return "" if given in sheets.NONE else given or old


def _has_d20(named: NamedRoll) -> bool:
    return any(each.has_d20 for each in check_named_roll(named)[:1])
