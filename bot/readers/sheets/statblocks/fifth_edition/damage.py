"""What a 5e hit always deals, apart from what it deals only sometimes."""

import re
from typing import NamedTuple

from bot.rules.kinds import DAMAGE_TYPES

_TERM = r"(?:[0-9]{1,3} ?d ?[0-9]{1,3}|d[0-9]{1,3}|[0-9]{1,3})"
_DICE = rf"(?=[0-9]{{0,3}} ?d ?[0-9]){_TERM}(?: ?(?:\+|--?) ?{_TERM}){{0,4}}"
_SUM = rf"{_DICE}(?: plus {_DICE})?"
_TYPE = rf"(?:{DAMAGE_TYPES})"
# "7 (1d8 + 3) slashing damage", with or without the average, the dice or one of the words.
_AMOUNT = (
    rf"(?:(?:[0-9][0-9 ]{{0,3}})?[(\[] ?(?P<dice>{_SUM}|[0-9]{{1,3}}) ?[)\]]"
    rf"|(?P<bare>{_DICE})(?: \((?:[0-9]{{1,3}}|(?P=bare))\))?|(?P<flat>[0-9]{{1,3}}))"
    rf"(?: ?(?:points of |(?:non)?magical )?(?P<type>{_TYPE})"
    rf"(?P<choice>(?:,? (?:or |and )?{_TYPE}){{1,6}})?(?: damage)?"
    r"| (?:(?!plus|times|per)[a-z]{3,12} )?damage"
    r"|(?(flat)(?=\.)|(?=[.,]| ?$| of a type| plus )))(?![a-z])"
)
_FIRST = re.compile(rf" ?(?:(?:the )?(?:target|creature) takes )?{_AMOUNT}", re.IGNORECASE)
_EXTRA = re.compile(
    rf" ?[,-]? ?(?:plus|and|\+) (?:an (?:extra|additional) )?{_AMOUNT}", re.IGNORECASE
)
# It ends at the comma or dash before a "plus" that belongs to both ways of hitting.
_ALTERNATIVE = re.compile(
    r"(?: in melee)?(?: ?[,-]? ?or [0-9(][^.,;]{0,120}?(?=[,-] ?plus )| \(or [^.;]{0,120}?[a-z]\))"
)
_NO_CONDITION = re.compile(
    r"(?: of (?:a|the) (?:(?! if )[^.;]){0,120}| \([^()]{0,40}choice\))?"
    r"(?: ?[.;]| ?$|,? (?:and|plus|but) |[,-] ?(?:or|plus) | \+ |, the | (?!If\b)[A-Z])"
)
_FORMULA = re.compile(r",? ?(?:\+|plus) (?:PB|your|the|its|half|twice)\b| (?:per|for each|times) ")
_ANY_DAMAGE = re.compile(
    rf"(?<![0-9])({_DICE}) ?\)? (?:[a-z]{{3,12}},? ){{0,3}}?damage", re.IGNORECASE
)


class HitDamage(NamedTuple):
    # Such as "2d10+8 plus 2d6 fire".
    always: str | None
    # The dice of whatever else the text deals.
    sometimes: list[str]


def damage(text: str) -> HitDamage:
    """From a text on one line that starts where the damage does, as after "Hit:"."""
    first = _FIRST.match(text)
    if not first or _FORMULA.match(text, first.end()):
        return HitDamage(None, dice_in(text))
    parts, skipped, at = [_dice(first)], "", first.end()
    if (other := _ALTERNATIVE.match(text, at)) and " plus " not in other[0]:
        skipped, at = other[0], other.end()
    while (extra := _EXTRA.match(text, at)) and _NO_CONDITION.match(text, extra.end()):
        sort = "" if extra["choice"] else (extra["type"] or "").casefold()
        parts.append(f"{_dice(extra)} {sort}".strip())
        at = extra.end()
    return HitDamage(" plus ".join(parts), dice_in(skipped + text[at:]))


def dice_in(text: str) -> list[str]:
    return list(dict.fromkeys(map(_closed_up, _ANY_DAMAGE.findall(text))))


def _dice(amount: re.Match[str]) -> str:
    return _closed_up(amount["dice"] or amount["bare"] or amount["flat"])


def _closed_up(dice: str) -> str:
    return dice.replace(" plus ", "+").replace(" ", "").replace("--", "-").casefold()
