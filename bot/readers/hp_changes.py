"""Reading what `/hp` is given: a number, dice or "full"."""

import re
from typing import NamedTuple

from bot.model.errors import Refusal
from bot.model.messages import say
from bot.model.names import one_line, tidy
from bot.rules.kinds import ABILITY, is_sort_of_damage
from bot.rules.notation import Expression, parse

_SIGN = re.compile(r"(?:(?P<minus>[-−–—‐‑－])|[+＋])? *(?P<rest>.*)")
_FULL = ("full", "max", "+full", "+max")
_FORMS = say("Give -7 or -2d6 for damage, 5 or 2d8+3 for healing, or full.")
_TO = re.compile(r"^(?:to|on|for|off|who:) ?\b", re.IGNORECASE)
_SECOND_MINUS = re.compile(r"[0-9]+ *[-−–] *[0-9]|[^(#]*[-−–] *[0-9]*d[0-9]", re.IGNORECASE)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


_TEMPORARY = _any_of("temp|temporary|thp|tmp")
_HURTS = _any_of("lost|loss|lose|taken?|hurt|wounds?")
_HEALS = _any_of("heal|heals|healed|healing|cured?|regained")
# Words that would make it another change than the number says, and what to do instead.
_NOT_OBEYED = (
    (
        _any_of("max|maximum"),
        say("/sheet edit changes the maximum, and full alone heals everything."),
    ),
    (_any_of("non-?lethal|subdual"), say("Nonlethal damage takes no hit points.")),
    (
        re.compile(rf"^{ABILITY}\b(?! sav)", re.I),
        say("Ability damage takes no hit points."),
    ),
    (
        _any_of(
            r"half(?![ -](?:orc|el[fv]|dragon|giant|ogre))|halved?|doubled?|twice|quarter"
            r"|(?<!from )(?<!from a )crit(?:ical)?|resist\w*|vulnerab\w+|immun\w+|evasion"
            r"|(?:and |less |dr ?)[0-9]+"
        ),
        say("Give the final amount, as in -8/2 or -8*2."),
    ),
    (
        re.compile(r"^(?:left|remaining|total|now)$|^(?:to|of|out of) [0-9]+$", re.I),
        say("That gives a total, not a change. {forms}", forms=_FORMS),
    ),
    (re.compile(r"\b(?:dc|vs\.?) *[0-9]+", re.I), say("For damage with a save, use /check.")),
    (
        re.compile(r"\b(?:secret(?:ly)?|private(?:ly)?|[gd]m only)$", re.I),
        say("The table sees every change, unless it is a hidden NPC's."),
    ),
)


class HpTyped(NamedTuple):
    """No `amount` is back to the maximum."""

    amount: Expression | None
    is_damage: bool = False
    words: str = ""
    # Those of them that may say whose hit points: none after a #.
    aim: str = ""


def read_hp_change(text: str) -> HpTyped:
    """A minus in front is for the whole of it: `-2d6+3` is 2d6+3 damage."""
    text = one_line(text)
    if text.lower() in _FULL:
        return HpTyped(None)
    if _TEMPORARY.search(text.partition("#")[0]):
        raise Refusal("The bot keeps no temporary hit points, so note those yourself.")
    signed = _SIGN.fullmatch(text)
    assert signed is not None
    # Other bots set a total with "set 12", "=12" or "12/30", none of which is a change.
    if not re.match(r"[0-9(]|d[0-9]", signed["rest"], re.IGNORECASE) or re.match(
        r"[0-9]+ */ *[0-9]+$", text
    ):
        raise Refusal("“{text}” is not a change of hit points. {forms}", text=text, forms=_FORMS)
    amount = parse(signed["rest"], "damage")
    words = tidy(amount.label, "reason")
    is_damage = bool(signed["minus"])
    if is_damage and _SECOND_MINUS.match(signed["rest"]):
        raise Refusal("The minus in front is for all of it. Add damage up, as in -2d6+1d4 or -8.")
    comment = one_line(text.partition("#")[2])
    said = words.removesuffix(comment).strip()
    _check_words(" ".join((said, *re.findall(r"\[(.*?)\]", amount.text))).strip(), is_damage)
    return HpTyped(amount, is_damage, words, _TO.sub("", said).strip())


def _check_words(words: str, is_damage: bool) -> None:
    """D2: a word that would change the result is never left as a reason."""
    says_damage = any(map(is_sort_of_damage, re.findall(r"\w+", words))) or _HURTS.search(words)
    if not is_damage and says_damage and not _HEALS.search(words):
        raise Refusal("Without a minus in front, that would heal. {forms}", forms=_FORMS)
    if is_damage and _HEALS.match(words):
        raise Refusal("With a minus in front, that would hurt. {forms}", forms=_FORMS)
    for pattern, advice in _NOT_OBEYED:
        if found := pattern.search(words):
            raise Refusal(
                "“{word}” would change nothing. {advice} A reason can follow a #.",
                word=found[0],
                advice=advice,
            )
