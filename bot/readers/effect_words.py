"""The words of an effect's term, and the part that each plays in it (E1)."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from bot.model import limits
from bot.model.damage_words import ABILITY_WORD, ABILITY_WORDS
from bot.model.effects import BONUS_TYPES
from bot.model.names import one_line
from bot.readers.damage import SORT_WORD
from bot.rules import kinds

WordRole = Literal[
    "subject", "type", "sort", "ability", "roll", "quoted", "and", "to", "all", "idle", "unknown"
]


class TermWord(NamedTuple):
    role: WordRole
    means: str


# A roll's name in quotes is taken as it stands. A quote within it is doubled.
QUOTED = rf'"(?:[^"]|""){{1,{limits.NAME_LENGTH}}}"|“[^”]{{1,{limits.NAME_LENGTH}}}”'
USUAL_ROLLS = (*kinds.usual_checks("3.5"), *kinds.usual_checks("5e"), "Death save", "CMB")

_TOKEN = re.compile(rf"{QUOTED}|[,/&]|[^ ,/&]+")
_IS_QUOTED, _OF_DAMAGE = re.compile(QUOTED), re.compile(SORT_WORD)
_QUOTED_OR_NOT = re.compile(rf'(?P<quoted>{QUOTED})|[^"“]+')
_SKILL = "|".join(kinds.SKILLS["5e"]).lower()
# As in "Dexterity (Stealth)" and "AC (dodge)".
_BRACKETED = re.compile(rf"\b{ABILITY_WORD} \(({_SKILL})\)|\(({'|'.join(BONUS_TYPES)})\)")
_LONGEST_PHRASE = 6
_AGAINST = [
    f"{attacks}against{whom}"
    for attacks in ("", "attack ", "attacks ", "attack rolls ")
    for whom in ("", " it", " me", " you", " him", " her", " them")
]
_SUBJECTS = {
    "attacks": ("attacks", "attack", "atk", "hit", "to-hit"),
    "saves": ("saves", "save", "saving throws", "saving throw"),
    "checks": ("checks", "check", "ability checks", "ability check"),
    "skills": ("skills", "skill", "skill checks", "skill check"),
    "damage": ("damage", "dmg", "damage on hit", "damage on a hit"),
    "AC": ("ac", "armor class", "defence", "defense"),
    "CMD": ("cmd",),
    "against": _AGAINST,
}
_WORN = {"armor": "armor", "shield": "shield", "natural armor": "natural"}
_VOCABULARY: dict[str, TermWord] = {
    **{x: TermWord("subject", each) for each, said in _SUBJECTS.items() for x in said},
    # Only conditions have these two: "+2 fear saves" means saves against fear.
    **{each: TermWord("type", each) for each in BONUS_TYPES if each not in ("fear", "fatigue")},
    **{said: TermWord("type", each) for said, each in _WORN.items()},
    **{
        f"enhancement {to}{said}": TermWord("type", f"{each} enhancement")
        for said, each in _WORN.items()
        for to in ("", "to ", "bonus to ")
    },
    **{said: TermWord("ability", each) for said, each in ABILITY_WORDS.items()},
    **dict.fromkeys(("death save", "death saves"), TermWord("roll", "Death save")),
    **dict.fromkeys(("and", "or", ",", "/", "&"), TermWord("and", "and")),
    **dict.fromkeys(("to", "on"), TermWord("to", "to")),
    **dict.fromkeys(("all", "any"), TermWord("all", "all")),
    **dict.fromkeys(("roll", "rolls"), TermWord("idle", "rolls")),
    **{each: TermWord("idle", each) for each in ("bonus", "penalty", "extra", "my", "your")},
    # These would otherwise be read as rolls to hit.
    **{each: TermWord("unknown", each) for each in ("on hit", "attack damage", "hit damage")},
}


def tidied(text: str) -> str:
    """In lower case, with plain dashes, but for the names in quotes."""

    def tidy(found: re.Match[str]) -> str:
        plain = re.sub("[‐‑‒–—−]", "-", found[0].lower())
        return found["quoted"] or re.sub(r"\barmour\b", "armor", plain)

    return _QUOTED_OR_NOT.sub(tidy, one_line(text)).rstrip(".! ")


def words_of(text: str, rolls: Mapping[str, str]) -> Iterator[TermWord]:
    """`rolls` are the names that it may have, by `roll_key`. The longest phrase is taken."""
    bare = _QUOTED_OR_NOT.sub(lambda x: x["quoted"] or _BRACKETED.sub(r"\1\2", x[0]), text)
    tokens, at = _TOKEN.findall(bare), 0
    while at < len(tokens):
        sizes = range(min(_LONGEST_PHRASE, len(tokens) - at), 0, -1)
        found = ((size, word) for size in sizes if (word := _word(tokens[at : at + size], rolls)))
        size, word = next(found, (1, TermWord("unknown", tokens[at])))
        at += size
        yield word


def _word(tokens: list[str], rolls: Mapping[str, str]) -> TermWord | None:
    said = " ".join(tokens)
    if any(map(_IS_QUOTED.fullmatch, tokens)):
        inner = said[1:-1].replace('""', '"') if said[0] == '"' else said[1:-1]
        return None if tokens[1:] else TermWord("quoted", inner)
    if said in _VOCABULARY:
        return _VOCABULARY[said]
    if _OF_DAMAGE.fullmatch(said):
        return TermWord("sort", said)
    # A key leaves out commas and words such as "check", which here have a part of their own.
    if any(kinds.roll_key(said) == kinds.roll_key(" ".join(x)) for x in (tokens[1:], tokens[:-1])):
        return None
    name = rolls.get(kinds.roll_key(said))
    # In "str and dex save" the last word is for both.
    is_an_ability = tokens[0] in ABILITY_WORDS and name in USUAL_ROLLS
    return TermWord("roll", name) if name and not is_an_ability else None
