"""Finding the named rolls that a typed text calls, with the count and extras around each."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.records import NamedRoll
from bot.model.spelling import spell, spell_name
from bot.readers.roll_index import RollIndex
from bot.rules import routines
from bot.rules.kinds import kind_in_words
from bot.words.sheets import summary

_TIMES = re.compile(r"([0-9]{1,3}) *[x×#] *(?=(?:\+[0-9] )?[^\W\d])", re.IGNORECASE)
# As in "+1 greatclub". It is part of a name only if some roll's name begins so.
_ENHANCEMENT = re.compile(r"\+[0-9] (?=[^\W\d])")
_CLOSING_BONUS = re.compile(r"\+[0-9]$")
_WORD_END = re.compile(r"(?<=\S)(?=[\s+−–#/*-]|$)")
EXTRAS_BEGIN = re.compile(
    r" *(?:[+#]|[/*] *[0-9]|[−–-] *[0-9d]\d*\b|[−–-] *[0-9]*d[0-9])"
    r"| +(?:[0-9]|d[0-9%]|[x×] *[0-9]|(?:(?:dis)?adv(?:antage)?|dis|vs|dc|ac|damage|dmg"
    r"|single|first|once)\b|(?:end|plain)(?![\w'’-]| [a-z]{3}))",
    re.IGNORECASE,
)
# "Stealth 1d20+7" and "Stealth: +7" are whole rolls with a label, whatever a sheet says.
OWN_DICE = re.compile(r":|(?:[^-+−–#]* )?[0-9]*d[0-9%]", re.IGNORECASE)


class Call(NamedTuple):
    """A name as typed, those that it may mean, and what stands around it."""

    text: str
    matches: Sequence[NamedRoll]
    extras: str
    times: int | None


def without_summary(text: str, known: RollIndex) -> str:
    """A client sometimes sends a suggestion's label in place of its value."""
    summaries = (f" ({summary(each)})" for each in known.things if each.name in text)
    return min((text, *map(text.removesuffix, summaries)), key=len)


def names_in(text: str, known: RollIndex) -> list[str]:
    """Each stretch of `text` that calls a named roll, as it was typed."""
    return [part.text for part in calls_and_dice(text, known) if isinstance(part, Call)]


def around_name(text: str, known: RollIndex) -> tuple[str, str, str]:
    """The count, half-typed name and extras of `2x long +2 adv`. Dice have no name."""
    count = times[0] if (times := _TIMES.match(text)) else ""
    text = text.removeprefix(count)
    start = _first_letter(text, known)
    begin = EXTRAS_BEGIN.search(text, start)
    name, extras = (text[: begin.start()], text[begin.start() :]) if begin else (text, "")
    # In "Halberd, +2" the bonus is part of the name.
    if (call := _call(text, known)) and len(call.matches) == 1:
        own = extras_for(call.matches[0], call)
        if len(own) < len(extras.strip()):
            return count, call.matches[0].name, own and f" {own}"
    is_named = name[start:][:1].isalpha() and not any(map(OWN_DICE.match, (name, extras)))
    return (count, name, extras) if is_named else ("", "", "")


def with_whole_names(text: str, known: RollIndex) -> str:
    """A routine is kept so, or a roll that is added later could come to fit part of a name."""
    steps = []
    for part in calls_and_dice(text, known):
        if not isinstance(part, Call) or part.matches[1:]:
            raise Refusal(
                "“{text}” is not just one roll on the sheet. A routine lists them by name, as in "
                "bite, 2x claw.",
                text=part.text if isinstance(part, Call) else part,
            )
        count = "" if part.times is None else f"{part.times}x "
        steps.append(f"{count}{part.matches[0].name} {part.extras}".strip())
    return ("; " if any("," in each for each in steps) else ", ").join(steps)


def steps_of(routine: NamedRoll, known: RollIndex) -> list[Call]:
    """Refuses unless each is the whole name of a roll that is no routine."""
    parts = calls_and_dice(routine.dice, known)
    steps = [part for part in parts if isinstance(part, Call) and known.exact(part.text)]
    # A name that has gone is left over, among the words after the one before it.
    is_left_over = any(each.extras.startswith(",") or ", " in each.extras for each in steps)
    if not steps or len(steps) < len(parts) or is_left_over:
        raise Refusal(
            "{name} lists “{listed}”, and not all of that is on the sheet. Put it right with "
            "/sheet add.",
            name=routine.name,
            listed=routine.dice,
        )
    if not all(routines.may_be_listed(each) for step in steps for each in step.matches):
        raise Refusal("{name} lists a routine. List that one's rolls instead.", name=routine.name)
    return steps


# One command looks at its text to find who rolls, again for its words, and again to roll it.
@lru_cache(maxsize=16)
def calls_and_dice(text: str, index: RollIndex) -> Sequence[Call | str]:
    if not index.things or len(text) > limits.TEXT_LENGTH:
        return []
    parts: list[Call | str] = []
    for part in filter(None, map(str.strip, text.split(";"))):
        listed = [_call(each, index) for each in _between_commas(part, index) if "," in part]
        if len(listed) > 1 and all(listed):
            parts += filter(None, listed)
        else:
            parts.append(_call(part, index) or part)
    return parts


def _between_commas(text: str, index: RollIndex) -> list[str]:
    """A comma may be inside a name, as in "Crossbow, heavy"."""
    pieces, parts = text.split(","), []
    while pieces:
        count = 1
        for n in range(1, len(pieces)):
            if not index.has_one_beginning(spell(",".join(pieces[:n]) + ",").whole):
                break
            count = n + 1 if index.exact(",".join(pieces[: n + 1])) else count
        parts.append(",".join(pieces[:count]).strip())
        del pieces[:count]
    return parts


def _first_letter(text: str, known: RollIndex) -> int:
    if found := _ENHANCEMENT.match(text):
        start = spell(text[: found.end()] + _WORD_END.split(text[found.end() :])[0]).whole
        if known.has_one_beginning(start):
            return found.end()
    return 0


def extras_for(named: NamedRoll, call: Call) -> str:
    """In "halberd +2", the +2 of a "Halberd, +2" is its name, and is in its bonus already."""
    own = _CLOSING_BONUS.search(named.name) if named.imported else None
    first, _, rest = call.extras.partition(" ")
    return rest if own and first == own[0] and not call.text.endswith(first) else call.extras


@lru_cache(maxsize=128)
def _call(text: str, index: RollIndex) -> Call | None:
    times = None if index.exact(text) else _TIMES.match(text)
    text = text[times.end() :] if times else text
    ends = [each.start() for each in _WORD_END.finditer(text, 0, 2 * limits.NAME_LENGTH)]
    name = next((text[:end] for end in reversed(ends) if index.exact(text[:end])), "")
    matches = index.exact(name)
    begin = EXTRAS_BEGIN.search(text, _first_letter(text, index))
    words = text[: begin.start()] if begin else text
    if len(words) > len(name) and (loose := _loosely(words, text[len(words) :], index)):
        name, matches = words, loose
    extras = text[len(name) :].strip()
    if not matches or OWN_DICE.match(extras):
        return None
    return Call(name, matches, extras, int(times[1]) if times else None)


def _loosely(words: str, extras: str, index: RollIndex) -> list[NamedRoll]:
    """By another name for the same roll, or by part of its name."""
    if OWN_DICE.search(words) or not words[_first_letter(words, index) :][:1].isalpha():
        return []
    if same := index.same_roll(words):
        return same
    if not extras.strip().startswith(tuple("+−–-")):
        # A Sneak attack is no attack.
        is_any_attack = words.strip().lower() == "attack"
        found = [x for x in index.partial(words) if x.kind == "attack" or not is_any_attack]
        # "spear" is the Spear (Humanoid Form Only), and not the Multiattack (Spear).
        own = [x for x in found if spell(x.name.partition("(")[0]).words == spell(words).words]
        return [x for x in found if x in own or not (own and x.routine)]
    # "attack +5" is a roll in itself, and must not turn into "Sneak attack" with 5 added.
    if kind_in_words(words, has_d20=True):
        return []
    start = spell(words).words
    found = index.partial(words)
    by_start = [each for each in found if spell_name(each.name).words.startswith(start)]
    # A file's weapons often begin with something else, as "Mwk scimitar" does.
    return by_start or [each for each in found if each.imported and each.kind == "attack"]
