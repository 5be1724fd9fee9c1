"""A 3.5 or Pathfinder list of attacks, such as `2 claws +5 (1d4+3) or sling +2 ranged (1d4)`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.model.spelling import NUMBER_WORDS
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20.damage import Hit, hits_by_name, read_hit
from bot.readers.sheets.statblocks.d20.text import HIDDEN, brackets, is_open, masked, split

_BRACKET = rf"\({HIDDEN}*(?:\)|$)"
_BONUSES = (
    r"(?<![0-9/+-])(?:[-+] ?|(?<= )(?=[0-9]+ (?:melee|ranged)|0 \())[0-9]{1,3}"
    r"(?: ?/ ?[-+]? ?[0-9]{1,3}|(?<=[0-9])\+[0-9]{1,2}){0,19}(?![0-9]|d[0-9])"
)
_WORDS = r"(?: ?(?:melee|ranged?|touch|incorporeal|attacks?|to hit|thrown|two-handed|each)\b){0,4}"
_PARTED = r"(?= ?(?:$|[,;.]|(?:or|and|plus)\b))"
# A bracket that the bonus follows is part of the name: `bow +1 (+2 Str) +8 ranged`.
_GOES_ON = rf"{_BONUSES} ?(?:melee|ranged|\()"
# What ends an attack. Its name is whatever stands between this and the end of the one before.
_END = re.compile(
    rf"(?P<bonuses>{_BONUSES})(?: ?[x×](?P<times>[0-9]{{1,2}}))?(?P<words>{_WORDS})[†‡¹²³]?"
    rf"(?:(?P<brackets>(?:(?<=[a-z]),)?(?: ?{_BRACKET}){{1,3}})(?! ?\(| ?{_GOES_ON})"
    rf"(?P<late>{_WORDS}{_PARTED})?|{_PARTED})"
    rf"|(?P<alone>{_BRACKET}){_PARTED}(?!, ?{_GOES_ON})",
    re.IGNORECASE,
)
_JOINING = re.compile(r"^(?:[ ,;.:]|(?:or|and|plus)\b)+", re.IGNORECASE)
_RIDER = re.compile(r" ?plus ([^,;()]{1,40}?)(?=[,;]| or | and |\.?$)")
_COUNT = re.compile(
    rf"(?:up to )?([0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})(?: ?[x×])? (?!ft|handed)", re.IGNORECASE
)
_COUNT_AFTER = re.compile(r" (?:[x×]([0-9]{1,2})\b|\([x×]([0-9]{1,2})\))")
_BEFORE_THE_NAME = re.compile(r";| and |(?:,| or) (?=[0-9]+ )")
_AFTER_A_COUNT = re.compile(r";| and |(?:,| or) ")
_NEVER_MISSES = re.compile(r"swarm|troop", re.IGNORECASE)
_NOTHING = re.compile(r"[- .]*|none|n/a|(?:same|as|see)\b.*", re.IGNORECASE)
_NO_DAMAGE_GIVEN = re.compile(
    r"$|special$|[0-9]*d[^a-z0-9]|[0-9]+ [0-9]*d[0-9]|dmg|damage|by |as ", re.IGNORECASE
)
# A ghost touch sword is a weapon like any other.
_TOUCH = re.compile(r"(?<!ghost[ -])\btouch(?:es)?\b", re.IGNORECASE)
ENTANGLING = re.compile(r"webs?|net", re.IGNORECASE)
_ROLLED_COUNT = re.compile(r"[0-9]*d[0-9]")
_LATE_MULTIPLIER = re.compile(r"\)(/[x×][2-4])\b")
_OFF_HAND = " (off hand)"
_ITERATIVE = 5
_MOST_ROLLS = 20
_QUOTED = 40


class ListedAttack(NamedTuple):
    name: str
    bonuses: tuple[int, ...]
    hit: Hit
    is_ranged: bool
    is_touch: bool
    # What joins it to the one before: "and", "or" or ",". A semicolon before an "or" sets it apart.
    joiner: str = "or"
    is_set_apart: bool = False
    # How often a full attack makes all of `bonuses`, as with `2 flails +12/+7`. 0 is not known.
    times: int = 1

    @property
    def is_read(self) -> bool:
        """One that is not is listed only so that no full attack is made without it."""
        return bool(self.name)


class AttackList(NamedTuple):
    rolls: list[ListedAttack]
    # Which of those rolls makes each of the attacks in `full`.
    places: dict[ListedAttack, int]
    full: list[ListedAttack]


def read_attacks(
    sheet: Gathering, text: str, is_ranged: bool = False, damage_row: str = ""
) -> list[ListedAttack]:
    """What cannot be read is named on the sheet. Nothing else is added to it."""
    text, apart = _LATE_MULTIPLIER.sub(r"\1)", text), hits_by_name(damage_row)
    attacks: list[ListedAttack] = []
    start = 0
    for end in _END.finditer(masked(text)):
        before = _less_rider(text[start : end.start()], attacks, is_last=False)
        joining, before = _less_joining(before)
        if not (before or end["brackets"] or end["words"]):
            continue
        # A name may hold a comma or an "or", but then a count could belong to either side.
        between = _AFTER_A_COUNT if _COUNT.match(before) else _BEFORE_THE_NAME
        *strays, name = split(before, between) or [""]
        for stray in strays:
            attacks += _joined(_stray(sheet, stray), joining)
        if strays:
            joining = before.removesuffix(name).rpartition(strays[-1])[2]
        more, name = _less_joining(name)
        printed = brackets(text[end.start() : end.end()])
        attacks += _joined(_attack(sheet, name, end, printed, is_ranged, apart), joining + more)
        start = end.end()
    joining, rest = _less_joining(_less_rider(text[start:], attacks, is_last=True))
    # With no word or comma before it, it is a remark, such as "(with Power Attack)".
    return attacks + _joined(_stray(sheet, rest), joining)[: bool(joining.strip(" ."))]


def read_lines(sheet: Gathering, lines: Sequence[str], *, is_ranged: bool) -> list[ListedAttack]:
    """Each line is another choice, unless the one before it ends with "and"."""
    attacks: list[ListedAttack] = []
    for last, line in pairwise(["", *lines]):
        listed = read_attacks(sheet, line, is_ranged)
        joining = "and" if last.endswith((" and", ",")) else "; or"
        attacks += _joined(listed[:1], joining) + listed[1:]
    return attacks


def read_attack_rows(sheet: Gathering, one: str, full_attack: str, damage: str) -> AttackList:
    """One list from 3.5's two. A full attack that only adds iteratives takes the other's place."""
    single, full = (read_attacks(sheet, each, damage_row=damage) for each in (one, full_attack))
    if hits_by_name(damage) and "/" not in damage:
        sheet.unread("Criticals: the block gives none")
    merged = list(single)
    places = {each: n for n, each in enumerate(single)}
    # Its "2" may have slipped into another cell. A pair with an off hand is listed as two.
    ones = {f"{each.name}s" for each in single}
    ones -= {each.name.removesuffix(_OFF_HAND) for each in full if _OFF_HAND in each.name}
    for n, attack in enumerate(full):
        if attack.name in ones and len(attack.bonuses) == 1:
            sheet.unread(f"{attack.name}: how many there are")
            full[n] = attack._replace(times=0)
    for attack in full:
        alike = [n for n, each in enumerate(single) if each.name.lower() == attack.name.lower()]
        for n in alike:
            known = merged[n]
            if known.hit[:2] == attack.hit[:2] and attack.bonuses in (
                known.bonuses + attack.bonuses[len(known.bonuses) :],
                single[n].bonuses,
            ):
                merged[n] = known._replace(
                    bonuses=max(known.bonuses, attack.bonuses, key=len),
                    hit=known.hit if known.hit.effect else attack.hit,
                )
                places[attack] = n
                break
        else:
            is_taken = any(single[n].is_ranged == attack.is_ranged for n in alike)
            suffix = " (full attack)" * (is_taken and attack.is_read)
            places[attack] = len(merged)
            merged.append(attack._replace(name=attack.name + suffix))
    return AttackList(merged, places, full or single)


def with_thrown_apart(attacks: Sequence[ListedAttack]) -> list[ListedAttack]:
    """A weapon that is also thrown gets a second name."""
    melee = {each.name: each for each in reversed(attacks) if each.is_read and not each.is_ranged}
    return [
        each._replace(name=f"{each.name} (ranged)")
        if each.is_ranged and each.name in melee and melee[each.name][1:3] != each[1:3]
        else each
        for each in attacks
    ]


def _less_joining(text: str) -> tuple[str, str]:
    rest = _JOINING.sub("", text)
    return text[: len(text) - len(rest)], rest


def _joined(attacks: list[ListedAttack], joining: str) -> list[ListedAttack]:
    words = joining.lower()
    joiner = "or" if "or" in words else "and" if "and" in words or "plus" in words else ","
    first = [each._replace(joiner=joiner, is_set_apart=";" in words) for each in attacks[:1]]
    return first + attacks[1:]


def _attack(
    sheet: Gathering,
    name: str,
    end: re.Match[str],
    printed: list[str],
    is_ranged: bool,
    apart: dict[str, Hit],
) -> list[ListedAttack]:
    words = (end["words"] or end["late"] or "").strip().lower()
    if not name and printed and ", " in printed[0]:
        # An adventure's short form: `+6 melee (1d6+5, 2 claws)`.
        printed[0], _, name = printed[0].rpartition(", ")
    hits = [read_hit(each) for each in printed] or [Hit()]
    # A bracket that never closes may have been cut in the middle of its dice.
    hit = Hit() if is_open(end[0]) else next((each for each in hits if each.damage), hits[0])
    name, count = _counted(name.strip(" ,:") or words or ("ranged" if is_ranged else "melee"))
    if not printed:
        hit = apart.get(name.lower().removesuffix("s"), hit)
    bonuses = fields.bonuses(re.sub(r"(?<=[0-9])\+", "/+", end["bonuses"] or ""))
    count = int(end["times"] or count)
    if not bonuses and not (hit.damage and _NEVER_MISSES.search(name)):
        unread = _stray(sheet, name, ": its bonus to hit" if hit.damage else "")
        if not hit.damage or len(name) > _QUOTED or re.search("[0-9]", name):
            return unread
    if hit.effect in ("touch", "ranged touch", "melee touch"):
        words, hit = f"{words} {hit.effect}", hit._replace(effect="")
    is_touch = _TOUCH.search(f"{name} {words}") is not None
    attack = ListedAttack(name, bonuses, hit, is_ranged or "range" in words, is_touch)
    off_hand = read_hit(hit.other_damage)
    if count == 2 and len(bonuses) == 1 and off_hand.damage and " or " not in "".join(printed):
        other = attack._replace(name=name + _OFF_HAND, hit=off_hand, joiner="and")
        return [attack._replace(hit=hit._replace(other_damage="")), other]
    times = 0 if _ROLLED_COUNT.match(name) else 1
    if len(bonuses) == 1 and 1 < count <= _MOST_ROLLS:
        bonuses *= count
    elif bonuses and bonuses.count(bonuses[0]) < count:
        is_iterative = bonuses[1:] and all(a - b == _ITERATIVE for a, b in pairwise(bonuses))
        times = count if is_iterative else 0
        if not is_iterative:
            sheet.unread(f"{name}: there are {count}, and the sheet rolls for one")
    if not hit.damage and _NO_DAMAGE_GIVEN.match(hit.effect) and not ENTANGLING.fullmatch(name):
        sheet.unread(f"{name}: its damage")
        hit = hit._replace(effect="")
    # Rolled, the "(0)" of an arm that only holds would deal the least of any hit, 1.
    if [each.dice for each in hit.damage] == ["0"]:
        hit = hit._replace(damage=())
    if hit.other_damage:
        sheet.unread(f"{name}: the other damage “{hit.other_damage[:_QUOTED]}”")
    if not bonuses and re.search("[0-9]", hit.effect):
        sheet.unread(f"{name}: the effect “{hit.effect[:_QUOTED]}”")
    return [attack._replace(bonuses=bonuses, hit=hit, times=times)]


def _counted(name: str) -> tuple[str, int]:
    count = "1"
    if found := _COUNT.match(name):
        name, count = name[found.end() :], found[1].lower()
    elif found := _COUNT_AFTER.search(name):
        name, count = name[: found.start()] + name[found.end() :], found[1] or found[2]
    return name[:1].upper() + name[1:], count_of(count)


def count_of(word: str) -> int:
    return NUMBER_WORDS.index(word) + 1 if word in NUMBER_WORDS else fields.number(word) or 1


def _less_rider(text: str, attacks: list[ListedAttack], is_last: bool) -> str:
    """Moves a `plus poison` that follows the bracket to the attack before it."""
    found = _RIDER.match(text)
    if not (found and attacks and (is_last or text[found.end() :].strip())):
        return text
    hit = attacks[-1].hit
    effect = ", ".join(filter(None, (hit.effect, found[1])))
    attacks[-1] = attacks[-1]._replace(hit=hit._replace(effect=effect))
    return text[found.end() :]


def _stray(sheet: Gathering, text: str, why: str = "") -> list[ListedAttack]:
    if _NOTHING.fullmatch(text := text.strip()):
        return []
    sheet.unread(f"The attack “{text}”{why}" if len(text) <= _QUOTED else "One of the attacks")
    return [ListedAttack("", (), Hit(), is_ranged=False, is_touch=False)]
