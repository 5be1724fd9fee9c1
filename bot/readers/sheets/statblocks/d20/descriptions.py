"""What a special attack's bracket, or its paragraph, says comes of failing its save."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.damage import Condition
from bot.model.damage_words import TYPE_WORD
from bot.readers.sheets.statblocks.d20.results import (
    DICE,
    REPEATED,
    Results,
    amounts,
    conditions_in,
    read_results,
)

_TIME = rf"(?:{DICE}|[0-9]{{1,3}}) (?:round|minute|hour)s?"
_DURATION = re.compile(rf"(?:for )?{_TIME}")
_LASTS = re.compile(rf"\b(?:for|lasts|duration of) {_TIME}")
_PIECES = re.compile(r"[;,] ")
SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bFort)(?<!\bRef)\.(?= ?[A-Z(]|\s*$)|\n")
_HALF = re.compile(
    rf"\bhal(?:f|ve[sd]?)\b(?![- ](?:{TYPE_WORD}|(?:un)?holy|is|its|their|of|speed|circle|an?"
    r"|(?:the |this )?duration)\b)"
)
_NEGATES = re.compile(r"\bnegates?\b")
_NEGATES_ALL = re.compile(r"\bnegates?(?: ?[).,;]|$| th(?:e|is) damage)")
_OR_ELSE = re.compile(
    r"(?: (?:each|every) round)?(?: on [\w’' ]{1,30} turn| when [a-z ]{1,50}?)?"
    r",? (?:or(?: else)?"
    r"|to (?:avoid|resist) (?:being|becoming|taking)"
    r"|[a-z ]{0,30}, (?:otherwise the \w+|but those who fail(?: the save)?)) "
)
_UNLESS = re.compile(
    r"\b((?:takes?|is|are|becomes?) [^.;]{1,80}) (?:unless (?:[\w’']+ ){1,8}|if \w+ fails? an? )$"
)
_ON_A_FAILURE = re.compile(
    r"\s*(?:(?:On a fail(?:ure|ed save)|If (?:the save|it) fails), (?:the \w+|a \w+|it)"
    r"|(?:Those|Creatures|A creature) (?:who|that) fails?(?: the| their| this| its)?(?: saves?)?) "
)
_ON_A_SUCCESS = re.compile(r"\b(?:success|succeed|saves?\b)")
_AT_ONCE = re.compile(
    r"\b(?:initial (?:and secondary )?(?:damage|effect)|(?<=[;,] )effect)(?: of|:)? "
    r"(?P<now>(?:(?!, secondary)[^;.]){1,120})"
)
_LATER = re.compile(r"\b(?:(?P<same>and secondary)|secondary) (?:damage|effect):? ([^;.]{1,40})")
_FREQUENCY = re.compile(r"\bfrequency (1/[^;.]{1,30})")
_DELAYED = re.compile(r"\b(?:onset(?! immediate)|incubation)\b")
_DISEASE = re.compile(r"\b(?:disease|incubation)\b|frequency 1/day", re.IGNORECASE)
_POISON = re.compile(r"injury|contact|inhaled|poison|secondary", re.IGNORECASE)
_RESTS_ON_NO_SAVE = re.compile(r"\bno sav|\b(?:heals?|cures?) [0-9]")
_OF_THINGS = re.compile(
    r"\b(?:armor|clothing|objects?|items?|(?:a|the|any) (?:magic |metal |wooden )?weapon)\b", re.I
)
_CHANGES_MORE = re.compile(
    r"penalty|\bslays?\b|\bor die\b|half of (?!th(?:e|is) damage is)|\bbleed|negative level"
    r"|secondary|Hit Dice|\bHD\b"
)
FURTHER = "see its text for the rest"
_DISEASED = Results((), ("disease",), is_whole=True)


class Said(NamedTuple):
    results: Results = Results()
    # Whether a made save leaves none of the damage, or half. None is not said.
    negates: bool | None = None
    # What is left to the table.
    note: str = ""
    # The save is for armor or a weapon.
    is_of_things: bool = False


def read_line(line: str, usual: Condition | None) -> Said:
    """Such as "30-ft. cone, 4d6 fire, Reflex DC 15 half". A bare duration is that of `usual`."""
    dealt, found = amounts(line, is_terse=True), _in_pieces(line)
    lasting = next(filter(_DURATION.fullmatch, _PIECES.split(line)), "")
    if usual and lasting and not found:
        found = read_results(f"{usual} {lasting}")
    after = line[dealt[0].end :] if dealt else ""
    if dealt[1:] or REPEATED.match(after) or after.startswith((" or ", "/")):
        return Said(negates=_negates(line), note="its damage")
    is_left_over = (
        (found and not found.is_whole)
        or conditions_in(line) - set(found.conditions)
        or after.startswith((" plus ", " and "))
        or _CHANGES_MORE.search(line)
        or "immune" in line
    )
    found = found._replace(damage=dealt[0].parts if dealt else ())
    return Said(found, _negates(line), FURTHER if is_left_over else "")


def read_paragraph(text: str, save: tuple[int, int] | None) -> Said:
    """`save` is where in it the save is first asked for."""
    if said := _affliction(text):
        is_also_hurt = save and amounts(text[: save[0]]) and not said.results.damage
        return said._replace(note=FURTHER) if is_also_hurt else said
    said = _around(text, *save) if save else Said()
    if said.results == _DISEASED:
        return said._replace(note=FURTHER * bool(save and amounts(text[: save[0]])))
    return said._replace(note=FURTHER * (bool(said.results) and not said.results.is_whole))


def says_more(text: str, results: Results) -> bool:
    """Whether a paragraph has dice, conditions or penalties that are not among these results."""
    if _AT_ONCE.search(text) or "disease" in results.conditions:
        return False
    dice = {part.dice for each in amounts(text) for part in each.parts}
    is_other = conditions_in(text) - set(results.conditions) or _CHANGES_MORE.search(text)
    is_timed = results.conditions and not results.rounds and _LASTS.search(text)
    return bool(is_other or is_timed or dice - {part.dice for part in results.damage})


def _around(text: str, save_start: int, save_end: int) -> Said:
    ends = [each.end() for each in SENTENCE_END.finditer(text)]
    start = max((x for x in ends if x <= save_start), default=0)
    end, next_end, *_ = (*(x for x in ends if x > save_end), len(text), len(text))
    sentence, following = text[start:end].strip(), text[end:next_end]
    otherwise = _OR_ELSE.match(text, save_end)
    clause = text[otherwise.end() : end] if otherwise else ""
    # In "or take 1d6 fire damage as its clothing burns", the save is still the wearer's.
    if _OF_THINGS.search(text[start:save_start] if read_results(clause) else sentence):
        return Said(is_of_things=True)
    if otherwise:
        if _DISEASE.search(clause) and not read_results(clause):
            return Said(_DISEASED, negates=True)
        if_made = following if _ON_A_SUCCESS.search(following) else ""
        found = read_results(clause)
        if found.damage and amounts(if_made):
            return Said()
        return Said(found, not _HALF.search(clause + if_made))
    if unless := _UNLESS.search(text, max(start, save_start - 200), save_start):
        return Said(read_results(unless[1]), not _HALF.search(sentence))
    failing = _ON_A_FAILURE.match(following)
    found = read_results(following[failing.end() :]) if failing else _in_pieces(sentence)
    negates, dealt = _negates(sentence), amounts(text[:end])
    # "Negates the blindness" says nothing of the damage.
    is_against_it = negates is False or (_NEGATES_ALL.search(sentence) and not found)
    is_one = len(dealt) == 1 and not REPEATED.match(text, dealt[0].end)
    if is_one and is_against_it and not _RESTS_ON_NO_SAVE.search(text, 0, end):
        is_whole = found.is_whole or not found
        return Said(found._replace(damage=dealt[0].parts, is_whole=is_whole), negates)
    return Said(found, negates)


def _affliction(text: str) -> Said | None:
    """A poison or a disease, in either game's fixed form."""
    if _DELAYED.search(text):
        if _DISEASE.search(text):
            return Said(_DISEASED, negates=True)
        return Said(negates=True, note="its effect comes later")
    if len(at_once := _AT_ONCE.findall(text)) != 1:
        return None
    results, later, again = read_results(at_once[0]), _LATER.search(text), _FREQUENCY.search(text)
    if again and again[1] == "1/day":
        results = results._replace(conditions=(*results.conditions, "disease"))
    elif _POISON.search(text):
        # So that an immunity to poison stops it.
        poisonous = (replace(x, types=x.types or ("poison",)) for x in results.damage)
        results = results._replace(damage=tuple(poisonous))
    note = f"again {again[1]}" if again else ""
    if later:
        note = "again after 1 minute" if later["same"] else f"later {later[2].split(',')[0]}"
    if not results.is_whole and at_once[0].strip().lower() not in ("none", "0"):
        note = FURTHER
    return Said(results, True, note)


def _in_pieces(sentence: str) -> Results:
    """The one piece that is a condition, as in "range 30 feet, turn to stone, Will DC 15"."""
    found = [x for x in map(read_results, _PIECES.split(sentence)) if x.conditions]
    return found[0]._replace(damage=()) if len(found) == 1 else Results()


def _negates(text: str) -> bool | None:
    return False if _HALF.search(text) else True if _NEGATES.search(text) else None
