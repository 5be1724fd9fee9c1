"""Saving, changing and removing a sheet's named rolls."""

import re

from msgspec.structs import replace

from bot.model import names
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Changed
from bot.model.messages import say
from bot.model.name_index import NameIndex, is_slip
from bot.model.records import NamedRoll, Sheet
from bot.model.roll_kinds import RollKind
from bot.play.engine.referee import server_action
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.roster import saved_words, sheets
from bot.readers.named_rolls import check_named_roll, read_named_roll, with_printed_critical
from bot.words.sheets import critical_text, summary

_NONE = ("-", "–", "−", "—")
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
) -> sheets.Shown:
    """Under a name that is taken it changes only what is given, and "-" removes a part."""
    holder = await sheets.to_change(turn, who)
    dice, damage, critical = ((each or "").strip() for each in (dice, damage, critical))
    if dice in _NONE:
        raise Refusal("A named roll needs its dice. To remove all of it, use /sheet remove.")
    is_whole = bool(dice and damage)
    earlier = _meant(turn, holder.sheet or Sheet(), name, is_whole=is_whole)
    if earlier and not (dice or damage or kind or critical):
        raise Refusal(
            "{name} is {summary}. Give an option with a new value.",
            name=earlier.name,
            summary=summary(earlier),
        )
    if earlier:
        dice = _with_bonus(turn, earlier, dice, is_whole=is_whole)
        named = _changed(earlier, dice, damage, kind, critical)
    elif dice:
        named = read_named_roll(name, dice, _or_kept(damage, ""), kind, _or_kept(critical, ""))
    else:
        raise Refusal(
            "{holder} has no roll called “{name}”. For a new one, give its dice.",
            holder=holder.name,
            name=name,
        )
    saved_words.confirm(turn, named, earlier)
    return await sheets.store(turn, holder, *sheets.with_roll(holder, named))


@server_action
async def remove(turn: Turn, name: str, who: str | None = None) -> sheets.Shown:
    holder = await sheets.to_change(turn, who)
    sheet = holder.sheet or Sheet()
    what = f"named roll of {holder.name}'s"
    gone = choosing.choose(turn, name, NameIndex(sheet.rolls), what, choosing.by_name)
    after = replace(sheet, rolls=tuple(each for each in sheet.rolls if each != gone))
    shown = await sheets.store(turn, holder, after, (Changed("roll", gone.name),))
    return shown._replace(removed=gone)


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
    old: NamedRoll, dice: str, damage: str, kind: RollKind | None, critical: str
) -> NamedRoll:
    kept = _or_kept(damage, old.damage)
    if kind not in (None, "attack") and kept and not damage:
        raise Refusal(
            "Only an attack has damage. To remove {name}'s, give damage as -.", name=old.name
        )
    typed = old.name, dice or old.dice, kept
    given = _or_kept(critical, "")
    # Its kind stays while it fits: damage makes an attack, and 8d6 is no longer a roll to hit.
    if kind is None and (old.kind == "attack" or not (kept or given)):
        as_before = read_named_roll(*typed, old.kind, given)
        kind = old.kind if _has_d20(as_before) == _has_d20(old) else None
    new = read_named_roll(*typed, kind, given)
    if critical in _NONE and critical_text(new):
        raise Refusal(
            "{name}'s damage, {kept}, names that critical. Give the damage too.",
            name=old.name,
            kept=kept,
        )
    # A critical that is printed in new damage has been given, too.
    if new.kind == "attack" and not critical and not (damage and critical_text(new)):
        new = with_printed_critical(replace(new, threat=old.threat, multiplier=old.multiplier))
    return replace(new, effect=old.effect)


def _or_kept(given: str, old: str) -> str:
    return "" if given in _NONE else given or old


def _has_d20(named: NamedRoll) -> bool:
    return check_named_roll(named)[0].has_d20
