"""Reading a named roll for a sheet, and a weapon's threat range and multiplier."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.names import one_line, tidy, tidy_name
from bot.model.records import NamedRoll
from bot.model.roll_kinds import AMOUNTS, RollKind, System, is_d20
from bot.readers.damage import read_damage
from bot.readers.effects import read_duration, read_gives
from bot.readers.named_actions import read_dice
from bot.readers.saves import read_save
from bot.rules.kinds import amount_in_words, kind_by_weapon, kind_in_words
from bot.rules.notation import Expression, parse, split_rolls
from bot.rules.saved_attacks import DICE_IN_TEXT
from bot.words.sheets import critical_text

_BONUSES = re.compile(r"[+−–-]? *[0-9]+(?: */ *[+−–-]? *[0-9]+)*")
_D20 = re.compile(r"d ?20", re.IGNORECASE)
_CRITICAL = re.compile(
    r"(?:(?P<threat>[0-9]{1,2}) *(?:[-–−] *20|\+)|20|(?P<only>1[0-9]))?"
    r"[ /,]*(?:[x×*] *(?P<times>[0-9]{1,2}))?",
    re.IGNORECASE,
)
_THREAT_IN_LABEL = re.compile(r"(?<![\w-])(1[0-9]) *[-–−] *20\b(?! *(?:ft|feet))")
_MULTIPLIER_IN_LABEL = re.compile(r"(?:^|/|(?<=20),?) *[x×*] *([2-6])\b", re.IGNORECASE)
_READS_AS_DICE = re.compile(r"[-+ 0-9]*(?:d[0-9%][-+ 0-9d]*)?|(?:dis)?adv(?:antage)?|dis", re.I)


def read_named_roll(
    name: str,
    dice: str,
    damage: str = "",
    kind: RollKind | None = None,
    critical: str = "",
    save: str = "",
    system: System | None = None,
) -> NamedRoll:
    name, damage, save = _checked_name(name), tidy(damage, "damage"), tidy(save, "save")
    if save and not dice:
        dice, damage = damage, ""
    if save and not dice:
        return _with_save(NamedRoll(0, name, "", kind=kind, save=save), has_d20=False)
    said = kind
    if damage or critical.strip():
        if kind not in (None, "attack"):
            raise Refusal(
                "Only an attack has damage or a critical. Leave those out of this {kind} roll.",
                kind=kind,
            )
        kind = "attack"
    dice = one_line(dice)
    if _BONUSES.fullmatch(dice):
        kind = kind or kind_in_words(name, has_d20=True) or kind_in_words(name, has_d20=False)
        dice = dice if dice[0] in "+−–-" else f"+{dice}"
        dice = f"{0 if kind in AMOUNTS else '1d20'}{dice}".removeprefix("0+")
    named = NamedRoll(0, name, tidy(dice, "dice"), damage, kind=kind)
    rolls = check_named_roll(named)
    if len({each.has_d20 for each in rolls}) > 1 or (
        kind == "attack" != said and is_d20(system) and not rolls[0].has_d20
    ):
        raise Refusal(
            "An attack's dice are its roll to hit, such as +5, and the rest goes in damage. "
            "For damage alone, give it as dice with the kind Damage."
        )
    has_d20 = rolls[0].has_d20
    if save:
        named = _with_save(replace(named, save=save), has_d20=has_d20)
    elif kind is None:
        named = replace(named, kind=_kind_by_name(name, rolls[0], system))
    return with_critical(named, critical) if critical.strip() else with_printed_critical(named)


def refuse_implied_d20(typed: str, read_as: Sequence[Expression], system: System) -> None:
    """D1: only in a d20 game does +5 mean 1d20+5."""
    if not (is_d20(system) or _D20.search(typed)) and any(x.has_d20 for x in read_as):
        raise Refusal("A bonus alone does not say what your game rolls. Give dice, as in 2d6+1.")


def read_effect_alone(name: str) -> NamedRoll:
    return NamedRoll(0, _checked_name(name), "", kind=None)


def read_routine(name: str, listed: str) -> NamedRoll:
    return NamedRoll(0, _checked_name(name), tidy(listed, "dice"), kind=None, routine=True)


def check_named_roll(named: NamedRoll) -> list[Expression]:
    """Its dice, which may be several rolls or none. Refuses what could not be rolled."""
    if named.routine:
        return []
    field = "Dice"
    try:
        texts = (
            split_rolls(named.dice) if named.dice or not (named.save or named.has_effect) else []
        )
        rolls = [read_dice(each).expression for each in texts]
        field = "Damage"
        damage = [read_damage(named.damage).whole] if named.damage else []
        field = "Save"
        if named.save:
            read_save(named.save)
        field = "Gives"
        if named.gives:
            read_gives(named.gives)
        field = "Rounds"
        if named.rounds:
            read_duration(named.rounds)
        field = "Effect"
        for dice in DICE_IN_TEXT.findall(named.effect):
            parse(dice)
    except Refusal as refusal:
        raise Refusal("{field}: {why}", field=field, why=refusal.message) from None
    if any(each.target is not None for each in (*rolls, *damage)):
        raise Refusal("Leave the target out of a named roll. /roll takes one each time.")
    return rolls


def _checked_name(name: str) -> str:
    name = tidy_name(name)
    if ";" in name or _READS_AS_DICE.fullmatch(name):
        raise Refusal(
            "/roll would read “{name}” as dice. Use a plain name, such as Longsword.", name=name
        )
    return name


def _with_save(named: NamedRoll, *, has_d20: bool) -> NamedRoll:
    """With a d20 it is an attack whose hits call the save. Other dice are the save's damage."""
    kind: RollKind = "attack" if has_d20 else "damage"
    if named.kind not in (None, kind) and (has_d20 or named.kind != "save"):
        raise Refusal(
            "save is what its targets roll, so it goes with an attack or with damage. For a save "
            "of your own, give just its bonus as dice."
        )
    check_named_roll(named)
    return replace(named, kind=kind if named.dice else None)


def _kind_by_name(name: str, roll: Expression, system: System | None) -> RollKind | None:
    if said := kind_in_words(name, has_d20=roll.has_d20):
        return said
    if roll.has_d20:
        return kind_by_weapon(name, system)
    return amount_in_words(f"{name} {roll.text} {roll.words}")


def with_critical(named: NamedRoll, text: str) -> NamedRoll:
    found = _CRITICAL.fullmatch(one_line(text))
    threat = int(found["threat"] or found["only"] or 20) if found else 0
    times = int(found["times"] or 2) if found else 0
    if not (2 <= threat <= 20 and 2 <= times <= limits.CRITICAL_MULTIPLIER):
        raise Refusal(
            "A critical is a threat range that ends at 20, a multiplier from x2 to x{most}, or "
            "both: 19-20, x3 or 19-20/x2.",
            most=limits.CRITICAL_MULTIPLIER,
        )
    return replace(named, threat=threat, multiplier=times)


def with_printed_critical(named: NamedRoll, label: str = "") -> NamedRoll:
    """A stat block prints it after the damage, as in `1d8+4/19-20/x3`, where it is a label."""
    if critical_text(named):
        return named
    words = f"{read_damage(named.damage).whole.label if named.damage else ''} {label}".strip()
    threat, times = _THREAT_IN_LABEL.search(words), _MULTIPLIER_IN_LABEL.search(words)
    if not (threat or times):
        return named
    return replace(
        named, threat=int(threat[1]) if threat else 20, multiplier=int(times[1]) if times else 2
    )


def without_printed_critical(label: str) -> str:
    return _THREAT_IN_LABEL.sub("", _MULTIPLIER_IN_LABEL.sub("", label))
