"""A sheet's numbers and named rolls in a few words."""

from bot.model.damage import Against
from bot.model.records import NamedRoll, Sheet
from bot.words import amounts

GAMES = {"3.5": "3.5 and Pathfinder", "5e": "5e", "other": "another game"}


def critical_text(named: NamedRoll) -> str:
    """As `/sheet add` takes it. It is blank for the usual 20/x2."""
    if (named.threat, named.multiplier) == (20, 2):
        return ""
    threat = "20" if named.threat == 20 else f"{named.threat}-20"
    return f"{threat}/x{named.multiplier}"


def summary(named: NamedRoll) -> str:
    """Such as "1d20+8, 1d8+4 damage, 19-20/x2"."""
    damage = named.damage and named.damage + ("" if "damage" in named.damage else " damage")
    parts = (_with_kind(named.dice, named), damage, *_particulars(named))
    return ", ".join(filter(None, parts))


def short_dice(named: NamedRoll) -> str:
    """As a stat block has it: "+8/+3, 1d8+4, 19-20/x2, poison"."""
    bonus = named.dice.removeprefix("1d20")
    dice = bonus if bonus.startswith(("+", "-")) else named.dice
    dice = _with_kind(dice, named)
    return ", ".join(filter(None, (dice, named.damage, *_particulars(named), named.effect)))


def number_name(against: Against | None) -> str:
    """Such as "touch AC"."""
    return against if against and "CMD" in against else f"{against or ''} AC".strip()


def _with_kind(dice: str, named: NamedRoll) -> str:
    is_unsaid = named.kind in ("damage", "healing") and named.kind not in dice.lower()
    return f"{dice} {named.kind}".strip() if is_unsaid else dice


def _particulars(named: NamedRoll) -> tuple[str, ...]:
    said = named.said_type if named.said_type != "untyped" else None
    gives = named.gives and f"gives {named.gives}"
    is_a_count = named.rounds.replace("d", "").isdecimal()
    lasting = named.rounds and f"for {named.rounds}" + " round" * is_a_count
    lasting += "s" * (is_a_count and named.rounds != "1")
    effect = f"{gives} {lasting}".strip()
    return said or "", critical_text(named), named.save and f"save {named.save}", effect


def numbers(sheet: Sheet) -> tuple[str, str, str]:
    """Its AC, hit points and initiative. Each is blank if it has none."""
    return (
        "" if sheet.ac is None else f"AC {sheet.ac}",
        "" if sheet.max_hp is None else f"{sheet.max_hp} hit points",
        "" if sheet.initiative is None else f"initiative {amounts.signed(sheet.initiative)}",
    )
