"""What an ability's text says befalls its victim: damage, conditions, and for how long."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.damage import Condition, DamagePart
from bot.model.damage_words import ABILITY_WORD, ABILITY_WORDS, TYPE_WORD
from bot.readers.defences import WARDED
from bot.readers.sheets.damage_types import DamageParts, part_of

DICE = r"[0-9]{1,3}d[0-9]{1,3}(?![0-9])(?: ?[-+] ?[0-9]{1,3}(?![0-9]|d[0-9]))?"
_SORT = rf"(?:{TYPE_WORD}|elect?|{ABILITY_WORD}|nonlethal(?: {TYPE_WORD})?)\b"
_FILLER = r"(?: (?:additional|extra|permanent|temporary))?"
_PART = re.compile(
    rf"(?:(?P<before>damage):? |(?<![\w/.+-])(?<!DC )(?<![0-9] \+ )\+?)"
    rf"(?P<amount>{DICE}|[0-9]{{1,3}}\b)"
    rf"{_FILLER}(?: (?:hit )?points?(?: of)?)?{_FILLER}"
    rf"(?P<sort> {_SORT}(?:(?:,? and|,? or|,|/) ?{TYPE_WORD}\b){{0,4}}(?: energy)?"
    rf"(?P<second> and {ABILITY_WORD}\b(?= damage| drain))?"
    r"| (?!bleed|ability|and|plus)[a-z]{3,12}(?= damage))?(?P<after> (?:damage|drain)\b)?",
    re.IGNORECASE,
)
_SPELLED = {"elect": "electricity", "crushing": "bludgeoning"}
_JOINED = re.compile(r",? (?:plus|and) (?:an? (?:additional|extra) )?|(?<=damage), ")
_STANDS_ALONE = re.compile(r"$|[,;)]| \(| plus | and ")
# After an amount that is dealt each round, or for each head.
REPEATED = re.compile(r"[^.;,(]{0,12}?\b(?:per|(?<!to )(?:each|every))\b|/round")
_INFLICTED: tuple[Condition, ...] = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted"),
    *("fascinated", "fatigued", "frightened", "nauseated", "panicked", "paralyzed", "petrified"),
    *("pinned", "prone", "shaken", "sickened", "sleep", "staggered", "stunned", "unconscious"),
)
_CONDITIONS: dict[str, Condition] = {
    **{word: x for x in _INFLICTED for word, warded in WARDED.items() if warded == (x,)},
    **{"blind": "blinded", "cower": "cowering", "deaf": "deafened", "asleep": "sleep"},
    **{f"turn{x} {to} stone": "petrified" for x in ("", "s", "ed") for to in ("to", "into")},
    **dict.fromkeys(("unconsciousness", "lose consciousness"), "unconscious"),
}
# These name a sort of effect, and not what comes of one.
_CONDITION = re.compile(rf"\b(?!fear|stunning)(?:{'|'.join(_CONDITIONS)})\b", re.I | re.ASCII)
_VERBS = re.compile(
    r"(?:,? ?\b(?:be|becomes?|is|are|falls?|gains?|the|and|plus|instantly|immediately|permanently"
    r"|also|an (?:extra|additional)|knocked|rendered|struck|stands?"
    r"|takes?|suffers?|affected as (?:though|if) by an?)\b){0,5} ?",
    re.IGNORECASE,
)
_LASTING = re.compile(
    r"(?: condition| spell)?(?: permanently| (?:with|by|in) (?:fear|pain|terror))?"
    rf"(?: \(?(?:for )?(?P<rounds>(?:{DICE}|[0-9]{{1,3}}|one) (?:round|minute|hour))s?\b\)?"
    r"(?! ?(?:plus|per|\+|after|there)))?"
)
# After these, what was read is only one case, or does not come at once.
_NOT_SIMPLY = re.compile(
    rf",? ?\(?(?:if|or(?! until)|unless|when|depending|after|at the|on the|{ABILITY_WORD})\b"
    r"|[^.;,]{0,20}\b(?:later|next round)\b",
    re.IGNORECASE,
)
_SAYS_MORE = re.compile(r"[0-9]|\b(?:for|while|until|and|die|dies)\b")
_A_SPELL = re.compile(r"\((?:as|caster level|CL)\b[^()]*\)")


class Results(NamedTuple):
    damage: DamageParts = ()
    conditions: tuple[Condition, ...] = ()
    rounds: str = ""
    # The clause says nothing else.
    is_whole: bool = False

    def __bool__(self) -> bool:
        return bool(self.damage or self.conditions)


class Amount(NamedTuple):
    """Parts that are dealt together, and where they stand in the text."""

    parts: DamageParts
    start: int
    end: int


def amounts(text: str, *, is_terse: bool = False) -> list[Amount]:
    """In a terse text, such as the bracket after a special attack, bare dice are damage."""
    found: list[Amount] = []
    for each, part in _parts(text, is_terse):
        is_the_same = found and found[-1].end == each.end()
        if is_the_same or (found and _JOINED.fullmatch(text, found[-1].end, each.start())):
            found[-1] = Amount((*found[-1].parts, part), found[-1].start, each.end())
        else:
            found.append(Amount((part,), each.start(), each.end()))
    return found


def conditions_in(text: str) -> set[Condition]:
    return set(map(_condition, _CONDITION.finditer(text)))


def read_results(clause: str) -> Results:
    """From the start of a clause such as "be stunned for 1d4 rounds and take 1d6 Con"."""
    found, at = Results(), 0
    dealt = {each.start: each for each in amounts(clause)}
    while verbs := _VERBS.match(clause, at):
        if amount := dealt.get(verbs.end()):
            if REPEATED.match(clause, amount.end):
                break
            found, at = found._replace(damage=found.damage + amount.parts), amount.end
        elif not found.rounds and (named := _CONDITION.match(clause, verbs.end())):
            lasting = _LASTING.match(clause, named.end())
            assert lasting is not None
            rounds, at = (lasting["rounds"] or "").replace("one", "1"), lasting.end()
            found = Results(found.damage, (*found.conditions, _condition(named)), _worded(rounds))
            if "permanently" in lasting[0]:
                break
        else:
            break
    rest = _A_SPELL.sub("", clause[at:])
    if _NOT_SIMPLY.match(rest):
        return Results()
    # Nobody stands up because a stun has ended.
    if found.rounds and found.conditions[1:] and "prone" in found.conditions:
        return found._replace(conditions=tuple(x for x in found.conditions if x != "prone"))
    return found._replace(is_whole=bool(found) and not _SAYS_MORE.search(rest))


def _worded(rounds: str) -> str:
    if rounds.endswith(" round"):
        return rounds.removesuffix(" round")
    return rounds and rounds + "s" * (not rounds.startswith("1 "))


def _condition(found: re.Match[str]) -> Condition:
    return _CONDITIONS[found[0].lower()]


def _parts(text: str, is_terse: bool) -> Iterator[tuple[re.Match[str], DamagePart]]:
    for found in _PART.finditer(text):
        sort = (found["sort"] or "").removesuffix(found["second"] or "").strip().lower()
        is_bare = is_terse and "d" in found["amount"] and _STANDS_ALONE.match(text, found.end())
        if sort or found["before"] or found["after"] or is_bare:
            part = part_of(found["amount"].replace(" ", ""), _SPELLED.get(sort, sort))
            yield found, replace(part, qualities=(), track=ABILITY_WORDS.get(sort) or part.track)
            if found["second"]:
                yield found, DamagePart(part.dice, track=ABILITY_WORDS[found["second"][5:].lower()])
