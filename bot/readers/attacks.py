"""Reading a saved attack from a form, in dice notation or as a stat block prints it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from bot.model.errors import Refusal
from bot.model.names import one_line, tidy, tidy_name
from bot.model.records import Attack
from bot.rules.kinds import DAMAGE_TYPES
from bot.rules.notation import Expression, check_arithmetic, parse
from bot.rules.saved_attacks import DICE_IN_TEXT

_BARE_BONUS = re.compile(r"[+−–-]?\s*[0-9]+")
# Stat blocks give an average, then its dice: "Hit: 5 (1d6 + 2) piercing damage."
_AVERAGED = re.compile(r"([0-9]+) *[(\[]([0-9]*d[0-9][^][()]*)[)\]](.*)", re.IGNORECASE)
_HEADING = re.compile(r"^hit: *", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]*)\)")
_MORE_DAMAGE = re.compile(
    rf",? (?:plus|and) (?=[0-9]*d[0-9]|[0-9]+ *[(\[][0-9]*d|[0-9]+ (?:{DAMAGE_TYPES}))",
    re.IGNORECASE,
)
_EXTRA_DICE = re.compile(r",? (?:plus|and) (?=(?:[0-9]+ *[(\[])?[0-9]*d[0-9])", re.IGNORECASE)
# Sound arithmetic, but not what a stat block means by it.
_NOT_ONE_AMOUNT = {
    r"d[0-9]+[^/(\[]*/ *[0-9]*d[0-9]": "is two rolls. Save an attack for each, as in 1d8+3.",
    r"[0-9] +[x×][0-9]+\b": "may be a critical multiplier. Write one as in 1d8+3/x3, "
    "or multiply as in (1d8+3)*3.",
    r"^[0-9]+ *[-–−] *[0-9]+\b": "is a range. Give its dice, as in 1d6+1.",
    r"\b(?:plus|and) [0-9d+]+ (?:str|dex|con|int|wis|cha|strength|dexterity|constitution"
    r"|intelligence|wisdom|charisma)\b": "adds damage to an ability. Put that in the effect, "
    "and leave the rest, as in 1d6+2.",
}
_CLOSING_WORD = re.compile(r"(?:\bdamage)?\.?$", re.IGNORECASE)


def to_hit_roll(text: str) -> Expression:
    """An attack's to-hit as it was saved. A bonus with no d20, such as `+4 to hit`, gets one."""
    return parse(text, "to hit")


# A volley rolls the same damage for each hit.
@lru_cache(maxsize=64)
def damage_roll(text: str) -> Expression:
    """An attack's damage as it was saved, in dice notation or as a stat block prints it."""
    text = _HEADING.sub("", text)
    if (bracketed := _BRACKETED.fullmatch(text)) and "/" in text:
        text = bracketed[1]
    for pattern, why in _NOT_ONE_AMOUNT.items():
        if re.search(pattern, text.partition("#")[0], re.IGNORECASE):
            raise Refusal("“{text}” {why}", text=text, why=why)
    parts = [text] if "#" in text else _MORE_DAMAGE.split(text)
    rolls = [_one_kind_of_damage(part) for part in parts]
    if len(rolls) == 1:
        return rolls[0]
    total = parse("+".join(roll.text for roll in rolls), "damage")
    return replace(total, label=" plus ".join(roll.label for roll in rolls if roll.label))


def split_extra_dice(damage: str) -> tuple[str, str]:
    """The weapon's own damage in "1d8+4 plus 1d6 fire", and the rest from its "plus" on."""
    found = None if "#" in damage or damage.startswith("(") else _EXTRA_DICE.search(damage)
    return (damage[: found.start()], damage[found.start() :]) if found else (damage, "")


def _one_kind_of_damage(text: str) -> Expression:
    averaged = _AVERAGED.fullmatch(text)
    if not averaged:
        return parse(text, "damage")
    average, dice, words = averaged.groups()
    roll = parse(f"{dice} {_CLOSING_WORD.sub('', words)}", "damage")
    least, most = roll.roll(lambda _: 1).total, roll.roll(lambda sides: sides).total
    # Any other number is no average: 2 (1d6+2) may be a product.
    return roll if least <= int(average) <= most else parse(text, "damage")


def read_attack(name: str, to_hit: str, damage: str, effect: str, near_miss: str) -> Attack:
    """`near_miss` is "margin; damage; effect", or blank."""
    to_hit = one_line(to_hit)
    if _BARE_BONUS.fullmatch(to_hit):
        to_hit = f"1d20+{to_hit}" if to_hit[0].isdigit() else f"1d20{to_hit}"
    margin, near_damage, near_effect = (*near_miss.split(";", 2), "", "")[:3]
    if near_miss.strip() and not re.fullmatch(r"[1-9][0-9]{0,2}", margin.strip()):
        raise Refusal(
            "A near miss is a margin, its damage and its effect, with semicolons between: "
            "4; 1d6+1; knocked prone"
        )
    attack = Attack(
        id=0,
        name=tidy_name(name),
        to_hit=tidy(to_hit, "to-hit roll"),
        damage=tidy(damage, "damage"),
        effect=tidy(effect, "effect"),
        near_margin=int(margin) if near_miss.strip() else 0,
        near_damage=tidy(near_damage, "near-miss damage"),
        near_effect=tidy(near_effect, "near-miss effect"),
    )
    for field, text, read in _rolled_texts(attack):
        if _check(field, text, read).target is not None:
            raise Refusal(
                "{field}: leave out the target. The AC comes from whoever is attacked.", field=field
            )
    return attack


def check_rollable(attack: Attack) -> None:
    """Before the to-hit is rolled, so that no hit is left with damage that cannot be."""
    try:
        for field, text, read in _rolled_texts(attack):
            _check(field, text, read)
    except Refusal as refusal:
        raise Refusal(
            "{why} Correct {name} with /attack save.", why=refusal.message, name=attack.name
        ) from None


def near_miss_text(attack: Attack) -> str:
    """The inverse of `read_attack`'s `near_miss`."""
    if not attack.near_margin:
        return ""
    return f"{attack.near_margin}; {attack.near_damage}; {attack.near_effect}"


def check_attack(attack: Attack) -> None:
    """Refuse a stored attack that no release could have saved.

    Words that were once taken for a label pass here, and are refused when the attack is rolled.
    """
    for field, text, read in _rolled_texts(attack):
        try:
            check_arithmetic(text)
        except Refusal:
            _check(field, text, read)


def _rolled_texts(attack: Attack) -> Iterator[tuple[str, str, Callable[[str], Expression]]]:
    yield "To hit", attack.to_hit, to_hit_roll
    for field, damage in (("Damage", attack.damage), ("Near-miss damage", attack.near_damage)):
        if damage:
            yield field, damage, damage_roll
    for field, effect in (("Effect", attack.effect), ("Near-miss effect", attack.near_effect)):
        for dice in DICE_IN_TEXT.findall(effect):
            yield field, dice, parse


def _check(field: str, text: str, read: Callable[[str], Expression]) -> Expression:
    try:
        return read(text)
    except Refusal as refusal:
        raise Refusal("{field}: {why}", field=field, why=refusal.message) from None
