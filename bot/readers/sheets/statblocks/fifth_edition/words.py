"""The words of a 5e stat block, and mending them where a PDF's text has broken them."""

import re
from collections.abc import Iterable

from bot.model.damage_words import ABILITY_WORDS, TYPE_WORDS
from bot.model.spelling import NUMBER_WORDS

SIZES = "tiny|small|medium|large|huge|gargantuan"
TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    "|monstrosities|ooze|plant|undead"
)
INFLICTED = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "paralyzed"),
    *("petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
# What starts each line above the traits.
LABELS = (
    r"Armou?r\sClass|AC|Hit\sPoints|HP|Hit\sDice|Speed|Initiative|Saving\s[Tt]hrows|Saves|Skills"
    r"|Damage|Condition|Vulnerabilities|Resistances|Immunities|Gear|Senses|Languages?|Challenge|CR"
    r"|Proficiency|PB|Passive|Tools|Habitat|Treasure"
)
_SECTIONS = r"(?:(?:Bonus|Legendary|Mythic|Villain)\s)?Actions|Reactions|(?:Special\s)?Traits"
# A line of its own, or, where lines were joined, the words before an entry's name.
SECTION = re.compile(
    rf"^(?=[A-Z])(?i:{_SECTIONS}|attacks):?$|\b(?:{_SECTIONS}|ACTIONS|REACTIONS):?(?=\s[A-Z])",
    re.MULTILINE,
)
_TITLE_WORD = r"(?:[A-ZÀ-Þ][\w'’/-]{0,24}|\+[1-5])"
_SMALL_WORD = "of|the|and|or|a|an|in|on|to|with|from|for|by|at|into|&"
TITLE = rf"{_TITLE_WORD}(?:,?\s(?:(?:{_SMALL_WORD})\s){{0,2}}{_TITLE_WORD}){{0,5}}"

_SRD = r"System\sReference\sDocument\s5\.[0-9](?:\.[0-9])?"
_PAGE = r"\s[0-9]{3}(?![0-9]| \()"
_FOOTER = re.compile(
    rf"(?:{_SRD}{_PAGE}|(?<![0-9])[0-9]{{3}}\s?{_SRD}(?![.0-9]|{_PAGE})|{_SRD}(?: [0-9]{{1,2}}$)?"
    r"|Not\sfor\sresale\.\sPermission\sgranted\s[a-z\s]{20,80}\sonly\s?\.)\s?",
    re.MULTILINE,
)
_KEY_WORDS = (
    f"{SIZES}|{TYPES}|damage|plus|melee|ranged|weapon|spell|attack|roll|hit|points"
    "|armor|class|speed|initiative|saving|throws|throw|skills|senses|languages|challenge|actions"
    "|failure|taking|takes|resistances|immunities|immunity|condition|str|dex|con|int|wis|cha"
).split("|") + list(filter(str.isalpha, TYPE_WORDS))
_BREAK = r"(?:-\s|\s)?"
# Grouped by first letter, which halves the time that a long document takes.
_BROKEN_WORD = re.compile(
    r"\b(?!Arm\sor\s(?!Class))(?:"
    + "|".join(
        f"[{first}{first.upper()}]{_BREAK}(?i:"
        + "|".join(_BREAK.join(word[1:]) for word in _KEY_WORDS if word[0] == first)
        + ")"
        for first in sorted({word[0] for word in _KEY_WORDS})
    )
    + r")(?![a-zA-Z'’])"
)
# Those that the readers of an entry go by. Seeking them all in a whole document would be slow.
_RULES_WORDS = (
    "adamantine advantage against already also and another aren’t arm attacks be become can can’t "
    "combination creature dc disadvantage each either end ends escape exhaustion extra failed "
    "fails fall following for form from grapple half has hour hours if included instead is it its "
    "knocked made magical magically make makes maximum minute minutes much must next nonmagical "
    "not on only or other place reduced regains repeat replace save silvered smaller start starts "
    "succeed success successful take target than that the then this turn turns twice unless until "
    "use uses using weapons when which while with "
)
_ENTRY_WORDS = {*_RULES_WORDS.split(), *INFLICTED, *NUMBER_WORDS, *ABILITY_WORDS, *_KEY_WORDS}
_FRAGMENT = re.compile(r"([A-Za-z’]+)")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!\bft\.) ")
_GAP = re.compile(r"[-\s]")
_SPACES = re.compile(r"[ \t|]{2,}|[\t|]")
_EDGES = re.compile(r" ?\n[ \n]*")
_HYPHENATED = re.compile(r"(?<=[a-z]) ?-\n(?=[a-z])")


def mended(lines: Iterable[str]) -> str:
    """One text with single spaces, no page footers, and the words that matter made whole."""
    # Some notes set their dice as mathematics, between dollar signs.
    text = _SPACES.sub(" ", "\n".join(lines).replace("$", ""))
    # Where pages were joined with nothing between, a footer's line began with the page before.
    text = _FOOTER.sub(lambda footer: "\n" * footer[0].endswith("\n"), _EDGES.sub("\n", text))
    text = _HYPHENATED.sub("", _EDGES.sub("\n", text)).replace("aralysed", "aralyzed")
    return _BROKEN_WORD.sub(lambda word: _GAP.sub("", word[0]), text).strip()


def rejoined(text: str) -> str:
    """A text on one line, with the words of its rules made whole."""
    pieces = _FRAGMENT.split(text.replace(" .", ".").replace(" ,", ",").replace(" ’", "’"))
    for at in range(1, len(pieces) - 2, 2):
        first, second = pieces[at], pieces[at + 2]
        is_whole = first.lower() in _ENTRY_WORDS and second.lower() in _ENTRY_WORDS
        if pieces[at + 1] == " " and (first + second).lower() in _ENTRY_WORDS and not is_whole:
            pieces[at : at + 3] = "", "", first + second
    return "".join(pieces)


def sentences(text: str) -> list[str]:
    return _SENTENCE_BREAK.split(text)


def signed(number: str) -> int:
    """The Homebrewery writes a minus as two hyphens."""
    return int("".join(number.split()).replace("--", "-"))


def squashed(text: str) -> str:
    """Only its letters, so that it compares equal however it was broken."""
    return "".join(filter(str.isalpha, text)).casefold()
