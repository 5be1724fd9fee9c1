"""The bracket after a 3.5 or Pathfinder attack, such as `1d8+4/19-20 plus 1d6 fire and grab`."""

import re
from typing import NamedTuple

from bot.model.damage import DamagePart
from bot.model.damage_words import ABILITY_WORD, ABILITY_WORDS, QUALITY_WORD, TYPE_WORD
from bot.readers.sheets.damage_types import DamageParts, part_of
from bot.readers.sheets.fields import CriticalRange
from bot.readers.sheets.statblocks.d20.text import masked, split

_DICE = r"[0-9]{1,3} ?d[0-9]{1,3}(?![0-9])"
_FLAT = r"[0-9]{1,4}(?![0-9]|d[0-9])"
_AMOUNT = rf"{_DICE}(?: ?[-+] ?{_FLAT})?"
# Here poison is an effect with a save. Plain "energy" is damage, though of no known type.
_TYPE = rf"(?:(?!poison){TYPE_WORD}|energy|non-?lethal|subdual)"
_TYPE_OR_LETTER = rf"(?:{_TYPE}|[BPS])\b"
# A longer sum counts whole only where no words could make its last term a special one.
_LEADING = re.compile(
    rf"{_DICE}(?: ?[-+] ?(?:{_DICE}|{_FLAT}))+(?= ?$| plus )|{_AMOUNT}"
    rf"|{_FLAT}(?= ?$|,| ?\+ ?[a-z]| (?:plus|and|points?|damage|cold iron|{_TYPE})\b)",
    re.IGNORECASE,
)
_NOT_HIT_POINTS = re.compile(
    r" ?(?:points? (?:of )?)?(?:(?:temporary|permanent|temp\.?) )?"
    rf"(?:{ABILITY_WORD}"
    r"|ability|(?:negative )?levels?|energy drain|drain|bleed|rounds?|minutes?|hours?|years?)\b",
    re.IGNORECASE,
)
_TO_AN_ABILITY = re.compile(
    rf"(?P<dice>{_AMOUNT}|{_FLAT}) (?:points? of )?(?P<to>{ABILITY_WORD})"
    r"(?: damage| (?P<drain>drain))?(?=$|(?:,| plus| and) [a-z]{3}[a-z ]*$)",
    re.IGNORECASE,
)
_THREAT = re.compile(
    r"(?:[/,;] ?| )(?:crit\w*:? )?(?:(1[0-9]) ?- ?20|20(?=/| ?[x×]))(?![0-9])", re.I
)
# A PDF's multiplication sign is often lost, or comes as another character.
_MULTIPLIER = re.compile(
    r"(?:[/,;]? ?(?:crit\w*:? )?(?<![a-z])[x×✕] ?|/[^\w\s+(-]? ?(?=.(?:$|,| plus| and)))"
    r"([2-6])(?![0-9d])",
    re.IGNORECASE,
)
_BEFORE_A_PART = re.compile(
    r"(?<![,;])(?= (?:plus|and|&) )|(?=[,;] )|(?=\+ ?(?:[a-z]|[0-9]+d[0-9]))", re.IGNORECASE
)
_JOINER = re.compile(r"[,;]? ?(?:(?P<plus>plus |\+ ?)|and |& )?", re.IGNORECASE)
_EXTRA = re.compile(
    rf"(?P<amount>{_AMOUNT}|{_FLAT})(?: (?:points? of )?(?P<type>{_TYPE}))?(?: damage)?"
    r"(?: [(\[](?P<burst>[^()]*crit[^()]*)[)\]])?",
    re.IGNORECASE,
)
# The other hand's, or the other end's, as in `1d6+2, 1d6+1` or `1d8+3/1d6+1`.
_OTHER = re.compile(
    rf"(?:[,;/]|,? ?or) ?(?:or )?{_DICE}(?! ?[a-z]| ?[-+] ?[0-9]+ [a-z])|,? ?or {_DICE}",
    re.IGNORECASE,
)
_ITS_TYPE = re.compile(
    rf" ?(?:points? (?:of )?)?(?P<words>(?:{QUALITY_WORD} )?{_TYPE_OR_LETTER}"
    rf"(?:(?:/|,? or )(?:{_AMOUNT} )?{_TYPE_OR_LETTER}|(?:,|,? and| &) {_TYPE_OR_LETTER}"
    r"(?= ?$|,| plus| and| or| damage)){0,6}|)(?: ?damage)?",
    re.IGNORECASE,
)
# What makes a choice of the type before it, as in `1d6 acid, cold, or fire`.
_OR_ANOTHER = re.compile(rf"(?:, {_TYPE} ?)*,? ?or {_TYPE}\b", re.IGNORECASE)
_CONDITION = re.compile(r"(?:if|when|while|vs|against|on|only)\b", re.IGNORECASE)
# PCGen repeats the grip, as in `(two handed) 1d8+4`.
_GRIP = re.compile(r"^\([a-z -]*\) ?", re.IGNORECASE)
# A lost sign or a stray space, as in `1d8 2` or `2d6+1 2`.
_BROKEN = re.compile(r" [0-9]+(?= ?$|,| ?\+| plus | and )")
_BETWEEN_HITS = re.compile(r"[;,] (?:or |and )?(?=(?:\+[0-9] )?[a-z -]{1,40} [0-9]+d[0-9])", re.I)
_NAMED_HIT = re.compile(r"((?:\+[0-9] )?[a-z -]{1,40}) ([0-9].*)", re.IGNORECASE)


class Hit(NamedTuple):
    damage: DamageParts = ()
    critical: CriticalRange = CriticalRange()
    effect: str = ""
    other_damage: str = ""


def read_hit(text: str) -> Hit:
    text, threat = _without(_THREAT, _GRIP.sub("", text))
    text, times = _without(_MULTIPLIER, text)
    critical = CriticalRange(threat or 20, times or 2)
    leading = _LEADING.match(text)
    if drained := _TO_AN_ABILITY.match(text):
        lost = DamagePart(_closed_up(drained["dice"]), track=ABILITY_WORDS[drained["to"].lower()])
        rest = _JOINER.sub("", text[drained.end() :].strip(), count=1)
        return Hit((lost,), critical, ", ".join(filter(None, (drained["drain"], rest))))
    if not leading or _NOT_HIT_POINTS.match(text, leading.end()):
        return Hit((), critical, text.strip(" -/"))
    if _BROKEN.match(text, leading.end()):
        return Hit((), critical)
    sort, rest = _less_type(text[leading.end() :])
    damage, riders, others = [part_of(_closed_up(leading[0]), sort)], [], []
    parts = split(rest, _BEFORE_A_PART)
    for n, (part, following) in enumerate(zip(parts, [*parts[1:], ""], strict=False)):
        joiner = _JOINER.match(part)
        words = part[joiner.end() if joiner else 0 :].strip(" /")
        extra = None if _CONDITION.match(following.lstrip(",; ")) else _EXTRA.fullmatch(words)
        if extra and (extra["type"] or (joiner and joiner["plus"] and "d" in extra["amount"])):
            is_choice = _OR_ANOTHER.match(" ".join(parts[n + 1 :]))
            sort = "" if is_choice else extra["type"] or ""
            damage.append(part_of(_closed_up(extra["amount"]), sort))
            riders.append(extra["burst"])
        elif _OTHER.match(part):
            others.append(words)
        else:
            riders.append(words)
    return Hit(tuple(damage), critical, ", ".join(filter(None, riders)), ", ".join(others))


def hits_by_name(row: str) -> dict[str, Hit]:
    """From a row such as `Bite 2d6+4, claw 1d4+2`. A name loses its plural's `s`."""
    hits: dict[str, Hit] = {}
    for part in split(row, _BETWEEN_HITS):
        if found := _NAMED_HIT.fullmatch(part):
            name, hit = found[1].lower().removesuffix("s"), read_hit(found[2])
            # Nothing says which of two attacks of one name has which damage.
            hits[name] = hit if hits.get(name, hit) == hit else Hit()
    return hits


def _less_type(text: str) -> tuple[str, str]:
    """The words for a type, and the rest. Those that offer a choice, or say more, stay in both."""
    found = _ITS_TYPE.match(text)
    words, rest = (found["words"], text[found.end() :]) if found else ("", text)
    is_plain = not re.search(" or |[0-9]", words) and (not rest or _BEFORE_A_PART.match(rest))
    return words, rest if is_plain else text


def _closed_up(dice: str) -> str:
    return dice.replace(" ", "").lower()


def _without(pattern: re.Pattern[str], text: str) -> tuple[str, int | None]:
    """The text less the pattern's first match outside brackets, and the number in that."""
    found = pattern.search(masked(text))
    if not found:
        return text, None
    return text[: found.start()] + text[found.end() :], int(found[1]) if found[1] else None
