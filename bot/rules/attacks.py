"""Saved attacks as data (A1, A2): reading one from a form, and rolling the dice in its effect."""

import re

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.names import one_line, shorten, tidy, tidy_name
from bot.rules.notation import Roller, parse
from bot.rules.records import Attack

SHENZI_SCREECH = Attack(
    id=0,
    name="Shenzi screech",
    to_hit="1d20+2 range 60 feet",
    damage="2d4+2",
    effect="A living target saves or is stunned and helpless for 1d6 rounds.",
    near_margin=4,
    near_damage="1d6+1",
    near_effect="The ground explodes: all within 5 feet take the damage, "
    "and make a Dexterity check or fall prone.",
)

_DICE_IN_TEXT = re.compile(r"\b[0-9]*d[0-9]+(?:[+−-](?:[0-9]*d)?[0-9]+)*\b", re.IGNORECASE)
_BARE_BONUS = re.compile(r"[+−–-]?\s*[0-9]+")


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
    check_attack(attack)
    return attack


def near_miss_text(attack: Attack) -> str:
    """The inverse of `read_attack`'s `near_miss`."""
    if not attack.near_margin:
        return ""
    return f"{attack.near_margin}; {attack.near_damage}; {attack.near_effect}"


def check_attack(attack: Attack) -> None:
    """Refuse now whatever could not be rolled later."""
    rolled = [("To hit", attack.to_hit)]
    damages = (("Damage", attack.damage), ("Near-miss damage", attack.near_damage))
    rolled += [(field, dice) for field, dice in damages if dice]
    for field, effect in (("Effect", attack.effect), ("Near-miss effect", attack.near_effect)):
        rolled += [(field, dice) for dice in _DICE_IN_TEXT.findall(effect)]
    for field, dice in rolled:
        try:
            parse(dice)
        except Refusal as refusal:
            raise Refusal(f"{field}: {refusal}") from None


def roll_effect(effect: str, roller: Roller) -> str:
    """Turn "stunned for 1d6 rounds" into "stunned for 4 (1d6) rounds"."""
    rolled = _DICE_IN_TEXT.sub(lambda m: f"{parse(m[0]).roll(roller).total} ({m[0]})", effect)
    return shorten(rolled, limits.NARRATION_LENGTH)
