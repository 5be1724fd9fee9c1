"""What a 5e hit always deals, apart from what it deals only sometimes."""

import re
from typing import NamedTuple

from bot.model.damage import DamagePart
from bot.model.damage_words import TYPE_WORD
from bot.readers.sheets.damage_types import DamageParts, part_of

_TERM = r"(?:[0-9]{1,3} ?d ?[0-9]{1,3}|d[0-9]{1,3}|[0-9]{1,3})"
_DICE = rf"(?=[0-9]{{0,3}} ?d ?[0-9]){_TERM}(?: ?(?:\+|--?) ?{_TERM}){{0,4}}"
_SUM = rf"{_DICE}(?: plus {_DICE})?"
# "7 (1d8 + 3) slashing damage", with or without the average, the dice or one of the words.
_AMOUNT = (
    rf"(?:(?:[0-9][0-9 ]{{0,3}})?[(\[] ?(?P<dice>{_SUM}|[0-9]{{1,3}}) ?[)\]]"
    rf"|(?P<bare>{_DICE})(?: \((?:[0-9]{{1,3}}|(?P=bare))\))?|(?P<flat>[0-9]{{1,3}}))"
    rf"(?: ?(?P<words>(?:points of |(?:non)?magic(?:al)? )?{TYPE_WORD}"
    rf"(?:,? (?:or |and )?{TYPE_WORD}){{0,6}})(?: damage)?"
    r"| (?:(?!plus|times|per)[a-z]{3,12} )?damage"
    r"|(?(flat)(?=\.)|(?=[.,]| ?$| of a type| plus )))(?![a-z])"
)
_FIRST = re.compile(rf" ?(?:(?:the )?(?:target|creature) takes )?{_AMOUNT}", re.IGNORECASE)
_EXTRA = re.compile(
    rf"(?: ?[,-]? ?(?:plus|and|[+&]) |(?:,? and|\.) the target (?:also )?takes )"
    rf"(?:an (?:extra|additional) )?{_AMOUNT}",
    re.IGNORECASE,
)
# It ends at the comma or dash before a "plus" that belongs to both ways of hitting.
_ALTERNATIVE = re.compile(
    r"(?: in melee)?(?: ?[,-]? ?or [0-9(][^.,;]{0,120}?(?=[,-] ?plus )| \(or [^.;]{0,120}?[a-z]\))"
)
_OR_ANOTHER_TYPE = re.compile(rf",? or {TYPE_WORD} damage(?! if| wh)", re.IGNORECASE)
_NO_CONDITION = re.compile(
    r"(?: of (?:a|the) (?:(?! if )[^.;]){0,120}| \([^()]{0,40}choice\))?"
    r"(?: ?[.;]| ?$|,? (?:and|plus|but(?! only| not)) "
    r"|[,-] ?(?:or(?! half)|plus) | \+ |, the | (?!If\b)[A-Z])"
)
_FORMULA = re.compile(r",? ?(?:\+|plus) (?:PB|your|the|its|half|twice)\b| (?:per|for each|times) ")
_ANY_DAMAGE = re.compile(
    rf"(?<![0-9])({_DICE}) ?\)? (?:[a-z]{{3,12}},? ){{0,3}}?damage"
    rf"|\bor [0-9]{{1,3}} \(({_DICE})\) (?:if|when|while|with|against|on)\b"
    rf"|(?<![-+] )(?<![-+(\w])([0-9]{{1,3}}) (?:extra )?{TYPE_WORD} damage(?! or more)",
    re.IGNORECASE,
)


class HitDamage(NamedTuple):
    always: DamageParts
    # The dice of whatever else the text deals.
    sometimes: list[str]


def damage(text: str) -> HitDamage:
    """From a text on one line that starts where the damage does, as after "Hit:"."""
    first = _FIRST.match(text)
    if not first or _FORMULA.match(text, first.end()):
        return HitDamage((), dice_in(text))
    parts, skipped, at = [_part(first)], "", first.end()
    if (other := _ALTERNATIVE.match(text, at)) and " plus " not in other[0]:
        skipped, at = other[0], other.end()
    while (extra := _EXTRA.match(text, at)) and _NO_CONDITION.match(text, extra.end()):
        parts.append(_part(extra))
        at = extra.end()
    return HitDamage(tuple(parts), dice_in(skipped + text[at:]))


def dice_in(text: str) -> list[str]:
    return list(dict.fromkeys(_closed_up("".join(each)) for each in _ANY_DAMAGE.findall(text)))


def _part(amount: re.Match[str]) -> DamagePart:
    other = _OR_ANOTHER_TYPE.match(amount.string, amount.end())
    words = (amount["words"] or "") + (other[0] if other else "")
    return part_of(_closed_up(amount["dice"] or amount["bare"] or amount["flat"]), words)


def _closed_up(dice: str) -> str:
    return dice.replace(" plus ", "+").replace(" ", "").replace("--", "-").casefold()
