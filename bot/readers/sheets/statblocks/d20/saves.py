"""The save that a special attack asks for, and what comes of failing it."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.damage import PHYSICAL_TYPES, Condition, DamagePart, DamageType, Save
from bot.model.damage_words import THIRD_EDITION_SAVES, TYPE_WORD
from bot.readers.sheets.damage_types import DamageParts, part_of
from bot.readers.sheets.roll_gathering import Outcome
from bot.readers.sheets.statblocks.d20.descriptions import (
    FURTHER,
    SENTENCE_END,
    Said,
    read_line,
    read_paragraph,
    says_more,
)
from bot.readers.sheets.statblocks.d20.results import Results, amounts, conditions_in
from bot.readers.sheets.statblocks.d20.specials import Special


class _Usual(NamedTuple):
    """What the rules say of an ability, and a block need not repeat."""

    what: str = ""
    negates: bool | None = None
    condition: Condition | None = None
    rounds: str = ""
    type: DamageType | None = None
    note: str = ""


class Stated(NamedTuple):
    """A DC, with the save that it is for if that is said beside it."""

    what: str
    dc: int
    start: int
    end: int


class SaveReading(NamedTuple):
    outcome: Outcome
    # What the outcome leaves to the table. It follows the ability's name.
    note: str = ""
    # What its paragraph says before the save, such as what brings it on.
    lead: str = ""


_USUAL = {
    r"^(?!hold|no )(?:.* )?breath\b": _Usual("Reflex", False),
    "trample|tail sweep": _Usual("Reflex", False, type="bludgeoning"),
    "^crush$": _Usual("Reflex", True, "pinned", type="bludgeoning"),
    "^(?:whirlwind|vortex|engulf|burn)$": _Usual("Reflex", True),
    "^distraction$": _Usual("Fortitude", True, "nauseated", "1"),
    "^stench$": _Usual("Fortitude", True, "sickened"),
    "^paraly(?:sis|zing touch)$": _Usual("Fortitude", True, "paralyzed"),
    "(?:poison(?: use)?|venom)$": _Usual("Fortitude", True, type="poison"),
    "^disease$": _Usual("Fortitude", True, "disease"),
    "^frightful presence$": _Usual(
        "Will", True, "shaken", "5d6", note="only on fewer Hit Dice, and panics 4 or fewer"
    ),
    "^frightful moan$": _Usual("Will", True, "panicked", "2d4"),
    "^fear (?:aura|cone|ray)$|^aura of menace$|^dominate$": _Usual("Will", True),
    "^channel negative energy$": _Usual("Will", False, type="negative energy"),
}
# Their DCs are for something other than a save against them as they strike.
NO_SAVE_NOW = re.compile(r"energy drain|channel (?!negative)|^webs?$")
_WHICH = r"(?:Fort(?:itude)?|Ref(?:lex)?|Will|fortitude|reflex)\b\.?"
_SAVE_WORD = r"(?: (?:saves?|saving throws?))"
# The DC of "DC 10 + 1/2 its Hit Dice" is not 10.
_DC = r"DC:? ?([0-9]{1,2})(?![0-9]|d[0-9]| ?\+| plus [0-9o])"
_STATED = re.compile(
    rf"\b({_WHICH}){_SAVE_WORD}?(?: (?:for )?(?:half|negates|partial))?[,:]? \(?{_DC}\)?"
    rf"|\b{_DC}(?:,? ({_WHICH}){_SAVE_WORD}?|{_SAVE_WORD})|\bsave {_DC}"
    rf"|\bsave ({_WHICH}) ([0-9]{{1,2}});"
)
_A_DAY_LATER = re.compile(r" (?:for each|to remove) (?:\w+ ){0,2}negative level")
_BARE_DC = re.compile(rf"\b{_DC}(?! [A-Z][a-z]+(?: [A-Za-z]+)? check)")
_NAMED_SAVE = re.compile(rf"\b({_WHICH})(?:{_SAVE_WORD}|(?= half| negates| DC))")
_SHAPE_OF = re.compile(rf"\b(?:cone|line|cloud|jet|stream|spray)(?: of)? ({TYPE_WORD})\b")
_TYPE = re.compile(rf"(?<!not )\b{TYPE_WORD}\b")
_BEYOND_TYPES = r"\b(?:holy|unholy|divine|sacred|profane|untyped)(?= damage| and|[,).]|$)"
_SORT = rf"(?:{TYPE_WORD}\b|{_BEYOND_TYPES})"
_HALVES = re.compile(
    rf"\b[Hh]alf (?:(?:of )?(?:th(?:e|is) damage|which|it) (?:[\w ]{{1,30}} )?is )?({_SORT})"
    rf"(?:[\w ,;]{{1,30}}?half (?:is )?(?P<other>{_SORT}))?"
)


def stated_in(text: str) -> list[Stated]:
    return [
        Stated(
            _save_called(found[1] or found[4] or found[6] or ""),
            int(found[2] or found[3] or found[5] or found[7]),
            *found.span(),
        )
        for found in _STATED.finditer(text)
        if not _A_DAY_LATER.match(text, found.end())
    ]


def dcs_of(special: Special) -> set[int]:
    return {*map(int, _BARE_DC.findall(special.line)), *(x.dc for x in stated_in(special.text))}


def usually_has_a_save(special: Special) -> bool:
    return bool(_usual(special).what)


def has_no_type(damage: DamageParts) -> bool:
    return bool(damage) and not (damage[0].types or damage[0].track)


def has_energy(damage: DamageParts) -> bool:
    return any(each.types != ("poison",) for each in damage)


def may_have_a_type(special: Special) -> bool:
    """Holy and unholy damage are of none of the types, whatever comes with them."""
    said = f"{special.name} {special.line} {special.text}"
    return bool(_TYPE.search(said)) and not re.search(_BEYOND_TYPES, said)


def read_save(special: Special) -> SaveReading | None:
    """None unless there is plainly one save, with one DC. What else is not plain is the note."""
    if NO_SAVE_NOW.search(special.name):
        return None
    text = "" if special.is_doubtful else special.text
    if reading := _read(special, text):
        return reading
    # A breath's bracket or first sentence may be whole, and the rest add a save of another sort.
    opening = "" if stated_in(special.line) else _up_to_its_save(text)
    reading = _read(special._replace(text=opening), opening)
    if not (reading and (save := reading.outcome.save) and save.damage):
        return None
    if opening and save.negates:
        return None
    is_contradicted = any(x.what in ("", save.what) and x.dc != save.dc for x in stated_in(text))
    is_another = any(x.what not in ("", save.what) for x in stated_in(text))
    return reading._replace(note=FURTHER) if is_another and not is_contradicted else None


def _up_to_its_save(text: str) -> str:
    end = (stated := stated_in(text)) and SENTENCE_END.search(text, stated[0].end)
    return text[: end.end()] if end else ""


def _read(special: Special, text: str) -> SaveReading | None:
    line, usual, stated = special.line, _usual(special), stated_in(text)
    if len(dcs := dcs_of(special._replace(text=text))) != 1:
        return None
    named = _NAMED_SAVE.search(text)
    at = (stated[0].start, stated[0].end) if stated else named and named.span()
    terse, said = read_line(line, usual.condition), read_paragraph(text, at)
    if said.is_of_things or len({_dice(x) for x in (terse, said) if x.results.damage}) > 1:
        return None
    # A paragraph may give a well-known name to something else.
    is_usual = not stated or usual.condition in conditions_in(text)
    results = _joined(terse.results, said.results, usual if is_usual else _Usual())
    saves = {each.what for each in (*stated_in(line), *stated) if each.what}
    saves = saves or {_save_called(x) for x in _NAMED_SAVE.findall(f"{line} {special.text}")}
    # Only damage is halved, so a breath of sleep is no Reflex save.
    is_wounding = any(each.track in (None, "nonlethal") for each in results.damage)
    saves = saves or {usual.what if usual.negates or is_wounding else ""}
    if len(saves) != 1 or "" in saves:
        return None
    what = saves.pop()
    told = (terse.negates, said.negates, usual.negates if what == usual.what else None)
    negates = next((each for each in told if each is not None), None)
    damage = _typed(results.damage, special, usual) if negates is not None else ()
    note = said.note or terse.note or usual.note * (not text)
    if damage and (halves := _HALVES.search(f"{line} {text}")):
        damage = _in_halves(damage, halves)
    if not (damage or results.conditions):
        note = note or ("its damage" if amounts(text) else "what a failed save does")
    elif len(damage) < len(results.damage) or says_more(text, results):
        note = note or FURTHER
    elif has_no_type(damage) and may_have_a_type(special._replace(text=text)):
        note = note or "the type of its damage"
    save = Save(what, dcs.pop(), bool(results.conditions) if negates is None else negates, damage)
    # Damage of the type poison says as much by itself.
    if usual.type == "poison" and (results.conditions or has_energy(damage)):
        save = save._replace(is_poison=True)
    return SaveReading(
        Outcome(save, results.conditions, results.rounds), note, text[: at and at[0]]
    )


def _usual(special: Special) -> _Usual:
    return next((x for name, x in _USUAL.items() if re.search(name, special.name)), _Usual())


def _joined(terse: Results, said: Results, usual: _Usual) -> Results:
    lasting = terse if terse.conditions and (terse.rounds or not said.conditions) else said
    if usual.condition and not lasting.conditions:
        lasting = Results((), (usual.condition,), usual.rounds)
    return Results(terse.damage or said.damage, lasting.conditions, lasting.rounds)


def _typed(damage: DamageParts, special: Special, usual: _Usual) -> DamageParts:
    if not damage:
        return ()
    if usual.type == "poison":
        return tuple(replace(each, types=each.types or ("poison",)) for each in damage)
    first, *later = damage
    if has_no_type(damage):
        named = {*_TYPE.findall(special.name), *_SHAPE_OF.findall(f"{special.line} {special.text}")}
        types = part_of("", named.pop()).types if len(named) == 1 else ()
        first = replace(first, types=(usual.type,) if usual.type else types)
    if usual.type in PHYSICAL_TYPES:
        # Damage with a save is otherwise taken for magic, which passes DR.
        return replace(first, mundane=True), *later
    return _untyped_first((first, *later))


def _in_halves(damage: DamageParts, halves: re.Match[str]) -> DamageParts:
    """Nothing, unless it has two plain sorts and divides evenly."""
    even = re.fullmatch(r"([0-9]*[02468])(d[0-9]+)?", damage[0].dice)
    if damage[1:] or not (even and halves["other"]):
        return ()
    half = f"{int(even[1]) // 2}{even[2] or ''}"
    return _untyped_first(tuple(DamagePart(half, part_of("", x).types) for x in halves.groups()))


def _untyped_first(damage: DamageParts) -> DamageParts:
    """A later part of no type, such as unholy damage, would be given the first part's."""
    return tuple(sorted(damage, key=lambda each: bool(each.types or each.track)))


def _dice(said: Said) -> tuple[str, ...]:
    return tuple(each.dice for each in said.results.damage)


def _save_called(word: str) -> str:
    return THIRD_EDITION_SAVES.get(word[:3].lower(), "")
