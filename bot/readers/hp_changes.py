"""Reading what `/hp` is given: a number, dice or "full"."""

import re
from typing import NamedTuple

from bot.model.errors import Refusal
from bot.model.names import one_line, tidy
from bot.rules.kinds import is_sort_of_damage
from bot.rules.notation import Expression, parse

_SIGN = re.compile(r"(?:(?P<minus>[-−–—‐‑－])|[+＋])? *(?P<rest>.*)")
_FULL = ("full", "max", "+full", "+max")
_FORMS = "Give -7 or -2d6 for damage, 5 or 2d8+3 for healing, or full."


class HpTyped(NamedTuple):
    """No `amount` is back to the maximum."""

    amount: Expression | None
    is_damage: bool = False
    words: str = ""


def read_hp_change(text: str) -> HpTyped:
    """A minus in front is for the whole of it: `-2d6+3` is 2d6+3 damage."""
    text = one_line(text)
    if text.lower() in _FULL:
        return HpTyped(None)
    signed = _SIGN.fullmatch(text)
    assert signed is not None
    # Other bots set a total with "set 12", "=12" or "12/30", none of which is a change.
    if not re.match(r"[0-9(]|d[0-9]", signed["rest"], re.IGNORECASE) or re.match(
        r"[0-9]+ */ *[0-9]+$", text
    ):
        raise Refusal(f"“{text}” is not a change of hit points. {_FORMS}")
    amount = parse(signed["rest"], "damage")
    words = tidy(amount.label, "reason")
    if not signed["minus"] and any(map(is_sort_of_damage, words.split())):
        raise Refusal(f"Without a minus in front, that would heal. {_FORMS}")
    return HpTyped(amount, bool(signed["minus"]), words)
