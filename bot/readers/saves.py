"""Reading the save that an action asks for: `Dex 15 half`, `DC 14 Will negates` (N1)."""

import re
from functools import lru_cache

from bot.model.damage import Save
from bot.model.damage_words import ABILITY_WORD, ABILITY_WORDS, THIRD_EDITION_SAVES
from bot.model.errors import Refusal
from bot.model.names import one_line
from bot.readers.damage import read_damage

_NAME = rf"(?P<name>fort(?:itude)?|ref(?:lex)?|will|{ABILITY_WORD})\b(?: sav(?:e|ing throw))?"
_GAP = r"[ ,:()]*"
_RESULT = (
    r"(?:for )?(?:half|halve[sd]|negate[sd]?|none|no damage)\b(?: damage)?"
    r"(?: on (?:a )?(?:save|success))?"
)
_NUMBER = r"(?P<dc>[0-9]{1,3})(?![0-9]|d[0-9]|[.,][0-9])"
# The DC first, or the Con of "1d6 Con DC 14 Fortitude" would be taken for the save.
_FORMS = [
    re.compile(rf"\(?\b{form}(?:{_GAP}{_RESULT})?\)?", re.IGNORECASE)
    for form in (
        rf"dc[ :]*{_NUMBER}{_GAP}{_NAME}",
        rf"{_NAME}{_GAP}(?:{_RESULT}{_GAP})?(?:vs\.? )?(?:dc[ :]*)?{_NUMBER}(?: save\b)?",
    )
]
_IS_PLAINLY_ONE = re.compile(rf"dc|sav|{_RESULT}", re.IGNORECASE)
_NEGATES = re.compile(r"negate|none|no damage", re.IGNORECASE)
_POISON = re.compile(r"poison(?: (?=[0-9(]|d[0-9])|$)", re.IGNORECASE)
_LEADING_WORDS = re.compile(r"^(?:or|else|takes?|on a fail\w*|[ ,;:])+", re.IGNORECASE)


def split_save(text: str, *, is_expected: bool = False) -> tuple[str, Save | None]:
    """The text without its save, and that save. With damage, half is the default."""
    uncommented = text.partition("#")[0]
    found = next(filter(None, (form.search(uncommented) for form in _FORMS)), None)
    if found is None or not (is_expected or _IS_PLAINLY_ONE.search(found[0])):
        return text, None
    name = found["name"].lower()
    what = THIRD_EDITION_SAVES.get(name[:3]) or f"{ABILITY_WORDS[name]} save"
    before, after = text[: found.start()], _LEADING_WORDS.sub("", text[found.end() :])
    rest = one_line(f"{before.rstrip(' ,;:')} {after}")
    return rest, Save(what, int(found["dc"]), _NEGATES.search(found[0]) is not None)


@lru_cache(maxsize=64)
def read_save(text: str) -> Save:
    """A field that holds a save, and perhaps its damage."""
    rest, save = split_save(text, is_expected=True)
    if save and (poison := _POISON.match(rest)):
        rest, save = rest[poison.end() :], save._replace(is_poison=True)
    if save and rest.lower() in ("", "disease"):
        return save
    if save is None or not re.match("[0-9(]|d[0-9]", rest, re.IGNORECASE):
        raise Refusal(
            "“{text}” is no save that the bot can read. Give Fortitude, Reflex, Will or an "
            "ability, its DC, half or negates, and any damage: Dex 15 half, Will 14 negates or "
            "Con 11 half 2d8 poison.",
            text=text,
        )
    return save._replace(damage=read_damage(rest).parts)
