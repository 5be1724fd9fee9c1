"""Reading a sheet's defences: `resist fire 10, DR 5/magic, evasion` (H5)."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple, cast

from bot.model import limits
from bot.model.damage import (
    CONDITIONS,
    DAMAGE_TYPES,
    PHYSICAL_TYPES,
    DamageType,
    Defence,
    Quality,
    Warded,
)
from bot.model.damage_words import QUALITY_WORDS, TYPE_WORDS
from bot.model.errors import Refusal
from bot.model.messages import Message, say
from bot.model.names import one_line, shorten

Verb = Literal["resist", "immune", "vulnerable"]
Ways = tuple[tuple[Quality | DamageType, ...], ...]

_VERB = re.compile(
    r"(?:damage |condition )?(?P<verb>resist(?:s|ant|ances?)?|immun(?:e|ity|ities)"
    r"|vulnerab(?:le|ility|ilities))\b:?(?: to\b)?"
)
_VERBS: dict[str, Verb] = {"r": "resist", "i": "immune", "v": "vulnerable"}
_REDUCTION = re.compile(r"(?:dr|damage reduction):? ?([0-9]{1,9}) ?/ ?(.+)")
_NONMAGICAL = re.compile(
    r"(?P<after>from )?(?:non-? ?magic(?:al)?|mundane)(?: attacks?| weapons?| damage)?"
)
_EXCEPT = re.compile(
    r"\(?\b(?:except|unless|but|that (?:aren['’]?t|are not|isn['’]?t|is not)|not made with)\b"
    r"(?: for| from| by| made with)? (?P<ways>[^()]*?)(?: weapons?| attacks?)?\)?$"
)
_AMOUNT = re.compile(r"\b[0-9]{1,9}\b")
_NOT_DAMAGE: dict[str, Warded] = {
    **{each: each for each in CONDITIONS},
    **dict.fromkeys(("criticals", "critical hits", "critical", "crits"), "criticals"),
    **dict.fromkeys(("sneak attack", "sneak attacks", "precision"), "sneak attack"),
    **dict.fromkeys(("nonlethal", "non-lethal"), "nonlethal"),
    **dict.fromkeys(("paralysis", "paralysed"), "paralyzed"),
    **dict.fromkeys(("stun", "stunning"), "stunned"),
    **dict.fromkeys(("energy drain", "negative levels"), "energy drained"),
    "bleeding": "bleed",
    "blindness": "blinded",
    "charm": "charmed",
    "confusion": "confused",
    "daze": "dazed",
    "deafness": "deafened",
    "exhaustion": "exhausted",
    "fatigue": "fatigued",
    "fear": "frightened",
    "nausea": "nauseated",
    "petrification": "petrified",
    "sleep effects": "sleep",
}
WARDED: dict[str, tuple[Warded, ...]] = {
    **{word: (each,) for word, each in (TYPE_WORDS | _NOT_DAMAGE).items()},
    **dict.fromkeys(("physical", "bps"), PHYSICAL_TYPES),
    **dict.fromkeys(("all", "everything"), DAMAGE_TYPES),
}
_PASSES: dict[str, Quality | DamageType] = {
    **TYPE_WORDS,
    **QUALITY_WORDS,
    "law": "lawful",
    "chaos": "chaotic",
}
_IDLE = ("and", "damage", "to")
_TERMS = say(
    "The terms are resist fire, resist fire 10, immune poison, vulnerable cold, resist nonmagical "
    "bludgeoning piercing slashing except silver, immune criticals, immune stunned, DR 10/magic, "
    "DR 5/-, evasion and improved evasion, with commas between them."
)


class _Piece(NamedTuple):
    """What stands between two commas, under the last verb."""

    against: tuple[Warded, ...]
    amount: int
    unless: Ways
    # Its exceptions come after its types, and so are also for the pieces just before it.
    looks_back: bool

    @property
    def is_bare_and_physical(self) -> bool:
        return not self.unless and set(self.against) <= set(PHYSICAL_TYPES)


def read_defences(text: str) -> tuple[Defence, ...]:
    found: list[Defence] = []
    verb: Verb | None = None
    for clause in one_line(text.replace("\n", ";")).lower().rstrip(".").split(";"):
        run: list[_Piece] = []
        for term in filter(None, (x.strip().removeprefix("and ") for x in clause.split(","))):
            named, alone = _VERB.match(term), _standing_alone(term)
            if named or alone:
                found += _of_run(verb, run)
                verb, run = _VERBS[named["verb"][0]] if named else None, []
            if alone:
                found.append(alone)
            elif verb:
                run.append(_piece(verb, term, term[named.end() if named else 0 :]))
            else:
                raise _unread(term)
        found += _of_run(verb, run)
    if not found:
        raise _unread(text)
    if len(unique := tuple(dict.fromkeys(found))) > limits.DEFENCES:
        raise Refusal("A sheet holds {most} defences. Give fewer.", most=limits.DEFENCES)
    return unique


def begins_a_defence(term: str) -> bool:
    return bool(
        _VERB.match(term) or re.match(r"(?:improved )?evasion|dr\b|dr[0-9]|damage red", term)
    )


def _standing_alone(term: str) -> Defence | None:
    if term in ("evasion", "improved evasion"):
        return Defence("evasion" if term == "evasion" else "improved evasion")
    if not (reduction := _REDUCTION.fullmatch(term)):
        return None
    is_total = not reduction[2].strip("-–—− ") or reduction[2] == "none"
    unless = () if is_total else _ways(term, reduction[2])
    return Defence("DR", amount=_number(term, reduction[1]), unless=unless)


def _piece(verb: Verb, term: str, words: str) -> _Piece:
    unless: Ways = ()
    if excepted := _EXCEPT.search(words):
        words, unless = words[: excepted.start()], _ways(term, excepted["ways"])
    if nonmagical := _NONMAGICAL.search(words):
        if words[: nonmagical.start()].strip() and words[nonmagical.end() :].strip():
            raise _unread(term, say("Put a comma before nonmagical, if it is only for the rest."))
        words, unless = words.replace(nonmagical[0], " "), (("magic",), *unless)
    amounts = _AMOUNT.findall(words)
    listed = _known(term, _AMOUNT.sub(" ", words), WARDED)
    against = tuple(dict.fromkeys(each for word in listed for each in WARDED[word]))
    is_damage = set(against) <= set(DAMAGE_TYPES)
    if not against or not (is_damage or (verb == "immune" and not unless)):
        raise _unread(term)
    if amounts[verb == "resist" :]:
        raise _unread(term, say("Only resist takes a number, and just one, as in resist fire 10."))
    looks_back = bool(nonmagical["after"] if nonmagical else excepted)
    return _Piece(against, _number(term, amounts[0]) if amounts else 0, unless, looks_back)


def _of_run(verb: Verb | None, run: Sequence[_Piece]) -> Iterator[Defence]:
    """A "nonmagical" before a list of physical types, or after one, is for all of them."""
    if len({bool(piece.amount) for piece in run}) > 1:
        raise Refusal(
            "It is not clear which of those resistances the number is for. Give each its own "
            "resist, as in resist cold, resist fire 10."
        )
    merged: list[_Piece] = []
    for piece in run:
        while merged and merged[-1].amount == piece.amount and _are_one(merged[-1], piece):
            last = merged.pop()
            unless = tuple(dict.fromkeys((*last.unless, *piece.unless)))
            piece = piece._replace(against=(*last.against, *piece.against), unless=unless)
        merged.append(piece)
    for piece in merged if verb else ():
        against = tuple(dict.fromkeys(piece.against))
        yield Defence(cast(Verb, verb), against, piece.amount, piece.unless)


def _are_one(last: _Piece, piece: _Piece) -> bool:
    if not {*last.against, *piece.against} <= set(PHYSICAL_TYPES):
        return False
    return piece.looks_back or (piece.is_bare_and_physical and not last.looks_back)


def _ways(term: str, text: str) -> Ways:
    ways = tuple(
        tuple(dict.fromkeys(_PASSES[word] for word in _known(term, way, _PASSES)))
        for way in text.split(" or ")
    )
    if not all(ways) or len(ways) >= limits.DEFENCES:
        raise _unread(term)
    return ways


def _known(term: str, text: str, vocabulary: Container[str]) -> list[str]:
    """Its words and pairs of words, all of which have to be in the vocabulary."""
    words, known = text.replace("/", " ").replace("&", " ").split(), []
    while words:
        size = 2 if " ".join(words[:2]) in vocabulary else 1
        word, words = " ".join(words[:size]), words[size:]
        if word in vocabulary:
            known.append(word)
        elif word not in _IDLE:
            types = ", ".join(DAMAGE_TYPES)
            raise _unread(term, say("The types are {types}.", types=types))
    return known


def _number(term: str, digits: str) -> int:
    if not 1 <= int(digits) <= limits.SHEET_NUMBER:
        raise _unread(term, say("Its number is from 1 to {most:,}.", most=limits.SHEET_NUMBER))
    return int(digits)


def _unread(term: str, hint: Message | None = None) -> Refusal:
    shown = shorten(term, limits.NAME_LENGTH)
    return Refusal.saying(
        say("“{term}” is no defence that the bot knows.", term=shown), _TERMS, hint
    )
