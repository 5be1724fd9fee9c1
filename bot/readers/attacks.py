"""Reading a saved attack from a form, in dice notation or as a stat block prints it."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from bot.model.errors import Refusal
from bot.model.names import one_line, tidy, tidy_name
from bot.model.records import Attack
from bot.readers.damage import read_damage
from bot.readers.saves import read_save
from bot.rules.notation import Expression, check_arithmetic, parse
from bot.rules.saved_attacks import DICE_IN_TEXT

_BARE_BONUS = re.compile(r"[+−–-]?\s*[0-9]+")


def to_hit_roll(text: str) -> Expression:
    """An attack's to-hit as it was saved. A bonus with no d20, such as `+4 to hit`, gets one."""
    return parse(text, "to hit")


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


@lru_cache(maxsize=256)
def check_rollable(attack: Attack) -> None:
    """Before the to-hit is rolled, so that no hit is left with damage that cannot be."""
    try:
        for field, text, read in _rolled_texts(attack):
            _check(field, text, read)
        if attack.save:
            read_save(attack.save)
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
    if attack.save:
        read_save(attack.save)


def _rolled_texts(attack: Attack) -> Iterator[tuple[str, str, Callable[[str], Expression]]]:
    yield "To hit", attack.to_hit, to_hit_roll
    for field, damage in (("Damage", attack.damage), ("Near-miss damage", attack.near_damage)):
        if damage:
            yield field, damage, lambda text: read_damage(text).whole
    for field, effect in (("Effect", attack.effect), ("Near-miss effect", attack.near_effect)):
        for dice in DICE_IN_TEXT.findall(effect):
            yield field, dice, parse


def _check(field: str, text: str, read: Callable[[str], Expression]) -> Expression:
    try:
        return read(text)
    except Refusal as refusal:
        raise Refusal("{field}: {why}", field=field, why=refusal.message) from None
