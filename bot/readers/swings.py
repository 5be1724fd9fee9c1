"""The words that say how an attack is made: `crit`, `touch`, `ff`, `silver` (H2, H8, N4)."""

import re

from bot.model.damage import Against, Swing
from bot.model.roll_kinds import System, is_d20
from bot.rules import weapons
from bot.rules.kinds import MANOEUVRE, NONLETHAL

CRITICAL = (
    r"(?<!confirm )(?<!confirm the )(?<!no )(?:auto-?)?crit(?:s|ted|ical)?"
    r"(?! *:? *(?:x ?|\*|×)?[0-9])"
    r"(?! (?:confirm\w*|(?:hit |miss |fumble )?table|fail\w*|fumble|miss|wounds?|thinking))"
)
FLAT_FOOTED = r"ff|flat[ -]?footed"
CRITICAL_WORD, _TOUCH, _FLAT_FOOTED = (
    re.compile(rf"(?<![\w'’-])(?:{words})(?![\w'’]|-[a-z])", re.IGNORECASE)
    for words in (CRITICAL, "touch", FLAT_FOOTED)
)
_PLAIN = Swing()


def read_swing(typed: str, saved: str, name: str | None, system: System) -> Swing | None:
    """None for a plain attack. A roll's `name` counts only if it is just a manoeuvre's."""
    is_manoeuvre = bool(name and MANOEUVRE.fullmatch(name))
    if not (typed or saved or is_manoeuvre):
        return None
    words = f"{saved}, {typed}"
    swing = Swing(
        critical=is_d20(system) and CRITICAL_WORD.search(typed) is not None,
        against=_against(words, is_manoeuvre=is_manoeuvre) if system == "3.5" else None,
        qualities=weapons.qualities_in(words),
        nonlethal=NONLETHAL.search(words) is not None,
    )
    return None if swing == _PLAIN else swing


def _against(words: str, *, is_manoeuvre: bool) -> Against | None:
    """In 3.5 a grapple or a trip begins with a touch, so that word comes first."""
    is_flat_footed = _FLAT_FOOTED.search(words)
    if _TOUCH.search(words):
        return "flat-footed touch" if is_flat_footed else "touch"
    if is_manoeuvre or MANOEUVRE.search(words):
        return "flat-footed CMD" if is_flat_footed else "CMD"
    return "flat-footed" if is_flat_footed else None
