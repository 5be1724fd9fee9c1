"""Taking the words out of text that also holds the game's numbers, so that it rolls as before."""

import re
from typing import Any

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.ledger import Changed, Entry, Facts
from bot.rules.damage_dice import Parts
from bot.rules.saved_attacks import DICE_IN_TEXT

ERASED = "(erased)"
# The kinds of entry whose `detail` is dice.
WITH_A_WORKING = ("roll", "attack", "hp")

_NO_FACTS = Facts()
_MAY_BE_WORDS = [name for name in Facts.__struct_fields__ if name != "answer"]
# A working that was cut short may end inside one.
_TAG = re.compile(r" ?\[[^]]*(?:]|$)")
_DICE = DICE_IN_TEXT.pattern
_IN_AN_EFFECT = re.compile(
    rf"\bDC [0-9]{{1,2}}\b|-?[0-9]+ damage \(roll #[0-9]+\)|-?[0-9]+ \({_DICE}\)|{_DICE}", re.I
)


def working(text: str) -> str:
    """Its only words are the tags that were typed on dice, as in `1d6 [fire]`."""
    return _TAG.sub("", text)


def parts(damage: Parts) -> Parts:
    """They keep their types, which are the game's words and nobody's own."""
    return tuple(replace(each, dice=working(each.dice)) for each in damage)


def effect(text: str) -> str:
    """Its dice and DCs, whether or not the dice have been rolled."""
    numbers = ", ".join(_IN_AN_EFFECT.findall(text))
    return text and names.shorten(f"{ERASED} {numbers}".strip(), limits.TEXT_LENGTH)


def entry(entry: Entry, *, with_changes: bool = False) -> dict[str, Any]:
    """The fields to replace so that its every word goes. Changes to numbers can stay."""
    traits, facts = entry.traits, entry.facts or _NO_FACTS
    blanks: dict[str, Any] = {"text": ERASED if traits.needs == "text" else ""}
    if traits.keeps_detail:
        return blanks
    texts = [name for name in _MAY_BE_WORDS if isinstance(getattr(facts, name), str)]
    changes = tuple(filter(_is_to_a_number, facts.changes)) if with_changes else ()
    facts = replace(facts, changes=changes, **{name: getattr(_NO_FACTS, name) for name in texts})
    detail = working(entry.detail) if entry.kind in WITH_A_WORKING else ""
    if traits.needs == "detail" and not changes:
        detail = ERASED
    return blanks | {"detail": detail, "facts": None if facts == _NO_FACTS else facts}


def _is_to_a_number(change: Changed) -> bool:
    return isinstance(change.before, int) or isinstance(change.after, int)
