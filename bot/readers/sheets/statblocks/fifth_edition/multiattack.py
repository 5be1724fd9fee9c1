"""A 5e Multiattack as routines: the plain full set of attacks, and then any other sets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from bot.model.spelling import NUMBER_WORDS
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import RoutineStep
from bot.readers.sheets.statblocks.fifth_edition.entries import BlockEntry
from bot.readers.sheets.statblocks.fifth_edition.words import rejoined, sentences

_MOST_ROUTINES = 6
_MOST_ACTIONS = 40
_LONGEST_TEXT = 600
_COUNTS = {word: str(n) for n, word in enumerate(NUMBER_WORDS, 1)}
_COUNTS |= {"once": "1 times", "twice": "2 times", "thrice": "3 times"}
_WORD = re.compile(r"[\w'’+]+|[^\w\s]")
# From here on a text is its words with spaces between, and an action is "@" and its place.
_ACTION = re.compile(r"@([0-9]+)")
_SUBJECT = re.compile(
    rf"(?:(?!\b(?:if|when|while|in|or|alternatively|{'|'.join(NUMBER_WORDS)}|[0-9]+)[ ,]).)*?"
    r"(?=\b(?:then |also )?(?:can|makes?|uses?|attacks) )|"
)
_SWAP = re.compile(r"\b(?:replaces?|in place of|instead|substitutes?|forgo)\b")
_AFTERTHOUGHT = re.compile(
    r" , (?:each|any|(?P<once>only 1|no more than 1)|1) of which .*"
    r"|(?: ,)? (?:and|but) (?:it )?can replace .*|(?: ,)? or [0-9][^,]* if .*"
)
_FORM = re.compile(r"(?:while )?in ([a-z ]{1,30} form) , ")
_ANOTHER_WAY = re.compile(r"(?:or|alternatively) (?:, )?")
_CLAUSE = re.compile(
    r" (, and|, or|and|or|,)(?: ,)?(?: then| it| he| she| they){0,2} "
    r"(?=(?:can |may )?(?:also |then )?(?:makes?|uses?|casts?|attacks (?:with|[0-9]))\b)"
)
_USE = re.compile(r"(?:\w+ ){0,2}(?:uses?|casts?) ")
_CAN = re.compile(r"(?:then |also )?(?:can|may)\b")
_TIMES_LAST = re.compile(
    r"(?:uses?|(?:^|(?<=and ))attacks with) (?:\w+ )?(@[0-9]+)(?: attack)?(?: ([0-9]+) times)?"
)
_IDLE = re.compile(
    r"\b(?:can|makes?|attacks?|times|with|using|its|his|her|their|the|an?|either|to|then|also"
    r"|other|of|total)\b|(?<![0-9] )\bweapons?\b|[,(.)]"
)
_ANY_MIX = re.compile(r" ?(?:in )?any (?:combination|order|mix)")
_CHOICE = r"@[0-9]+(?: (?:or )?@[0-9]+)*"
_REACH = r"(?:melee or ranged|melee|ranged|spell|weapon)"
_ITEM = re.compile(rf"(?:and )?([0-9]{{1,2}})(?: ({_REACH}))?(?: ({_CHOICE}))?(?: |$)")
_TOTAL = re.compile(rf"([0-9]{{1,2}})(?: {_REACH})? (?:[:;-] )*(?=[0-9])")


class KnownAction(NamedTuple):
    entry: BlockEntry
    # The name of its roll, if that was kept and may be a step.
    roll: str


class _Item(NamedTuple):
    times: int
    # Any one of these, by their places.
    choices: list[int]


def add_multiattacks(
    found: Gathering, entries: Sequence[BlockEntry], known: Sequence[KnownAction]
) -> None:
    known = known[:_MOST_ACTIONS]
    for entry in entries[:_MOST_ROUTINES]:
        name = entry.name if entries[1:] else "Multiattack"
        text = _marked(entry.text[:_LONGEST_TEXT], known)
        left: list[str] = []
        ways = _ways(text, known, left)
        # Were the first way lost, a lesser one would take its name.
        if not ways or not ways[0][1]:
            found.unread(f"{name}: it is not a plain list of attacks")
            continue
        _add_routines(found, name, [(form, items) for form, items in ways if items], known)
        if not all(items for _, items in ways):
            found.unread(f"{name}: another way to make it was left out")
        if left:
            usual = {each.choices[0] for each in ways[0][1]}
            places = dict.fromkeys(int(x) for x in _ACTION.findall(" ".join(left)))
            others = ", ".join(_stem(known[at].entry.name) for at in places if at not in usual)
            found.by_hand(f"{name} (leaves out {others or 'its other terms'})")


def _add_routines(
    found: Gathering, name: str, ways: list[tuple[str, list[_Item]]], known: Sequence[KnownAction]
) -> None:
    routines: dict[tuple[tuple[int, int], ...], str] = {}
    for form, items in ways:
        for chosen in islice(product(*(each.choices for each in items)), _MOST_ROUTINES):
            steps = tuple(zip(chosen, (each.times for each in items), strict=True))
            routines.setdefault(steps, form)
    firsts = {form: steps for steps, form in reversed(routines.items())}
    for steps, form in islice(routines.items(), _MOST_ROUTINES):
        usual = firsts[form]
        new = [_stem(known[at].entry.name) for at, _ in steps if at not in dict(usual)]
        other = " and ".join(new) or f"{sum(count for _, count in steps)} attacks"
        label = ", ".join(filter(None, (form, other if steps != usual else "")))
        listed = [RoutineStep(known[at].roll, count if count > 1 else None) for at, count in steps]
        found.routine(f"{name} ({label})" if label else name, listed)


def _predicate(sentence: str) -> str:
    """A creature's name may hold an attack's, as a flying sword's does."""
    return _SUBJECT.sub("", sentence, count=1)


def _stem(name: str) -> str:
    return name.partition("(")[0].strip()


def _key(words: Sequence[str]) -> str:
    """The same for "claw" and "Claws", for "hoof" and "Hooves", or for "g reataxe"."""
    return re.sub(r"(?:ves|f+s?|es?|s)$", "", "".join(filter(str.isalnum, "".join(words))).lower())


def _marked(text: str, known: Sequence[KnownAction]) -> str:
    """An attack is also known by one word of its name, if no other has that word."""
    stems = [_stem(each.entry.name).split() for each in known]
    attacks = [at for at, each in enumerate(known) if each.entry.attack]
    ends = [(_key([x]), at) for at in attacks for x in {*stems[at][:1], *stems[at][-1:]}]
    wholes = [(_key(stems[at]), at) for at in range(len(known))]
    places: dict[str, int] = {}
    for pairs in (ends, wholes, [each for each in wholes if each[1] in attacks]):
        counts = Counter(key for key, _ in pairs)
        places |= {key: at for key, at in pairs if counts[key] == 1}
    for idle in ("", "attack", "weapon", "mele", "ranged", "spell", "th", "on", "two"):
        places.pop(idle, None)
    marked = []
    for sentence in sentences(rejoined(text).lower().replace("@", "")):
        words = _WORD.findall(_predicate(sentence))
        while words:
            sizes = (n for n in range(min(6, len(words)), 0, -1) if words[n - 1][-1].isalnum())
            size = next((n for n in sizes if _key(words[:n]) in places), 0) * words[0][0].isalnum()
            marked.append(
                f"@{places[_key(words[:size])]}" if size else _COUNTS.get(words[0], words[0])
            )
            del words[: size or 1]
    return re.sub(r"\ban? (?=@[0-9]+ attack)", "1 ", " ".join(marked))


def _ways(
    text: str, known: Sequence[KnownAction], left: list[str]
) -> list[tuple[str, list[_Item]]]:
    """Each with its form, if any, and with no items if it is unclear. `left` gets the rest."""
    found: list[tuple[str, list[_Item]]] = []
    for sentence in filter(None, (each.strip(" .") for each in text.split(" . "))):
        pool = [at for at, x in enumerate(known) if x.entry.attack and x.entry.is_at_will]
        if which := _AFTERTHOUGHT.search(sentence):
            left.append(which[0])
            sentence = sentence[: which.start()]
            once = _ACTION.findall(which[0]) if which["once"] else []
            pool = [at for at in pool if str(at) not in once]
        lead = _FORM.match(sentence) or _ANOTHER_WAY.match(sentence)
        if _SWAP.search(sentence) or re.match("if |when |while (?!in)", sentence):
            left.append(sentence)
            continue
        form = lead[1] if lead and lead.lastindex else ""
        ways = _clauses(_predicate(sentence[lead.end() if lead else 0 :]), known, left)
        lists = [each for way in ways for each in _item_lists(way, known, pool)]
        if lead or not found:
            found += [(form, each) for each in lists]
        elif lists and re.match("(?:then|also) (?!can|may)", sentence):
            more = lists[0] if len(lists) == 1 else []
            found = [(form, items and more and [*items, *more]) for form, items in found]
        elif lists:
            left.append(sentence)
    return found


def _clauses(sentence: str, known: Sequence[KnownAction], left: list[str]) -> list[str]:
    """The attacks of each way that "or" parts. Whatever is optional or no attack goes to `left`."""
    ways = [""]
    pieces = ["", *_CLAUSE.split(sentence.replace("if it can , ", "can "))]
    for joint, clause in zip(pieces[::2], pieces[1::2], strict=True):
        if joint.endswith("or"):
            ways.append("")
        used = [known[int(at)] for at in _ACTION.findall(clause)]
        is_step = all(x.entry.attack or (x.roll and not used[1:]) for x in used)
        is_no_attack = _USE.match(clause) and not (used and is_step)
        # "It can make two attacks" is a way in itself, and "it can use its net" is not.
        is_optional = _CAN.match(clause) and (ways[-1] or not re.search(r" [0-9]", clause))
        if is_optional or is_no_attack or re.search(r"\bif\b", clause):
            left.append(clause)
        else:
            ways[-1] += f" and {clause}"
    return [each.removeprefix(" and ") for each in ways if each]


def _item_lists(way: str, known: Sequence[KnownAction], pool: list[int]) -> Iterator[list[_Item]]:
    """A total, as in "three attacks: one with...", checks each list and settles what "or" parts."""
    way = _TIMES_LAST.sub(lambda used: f"{used[2] or 1} {used[1]}", way)
    if _ANY_MIX.search(way):
        way = re.sub(r"\band (?=@)", "or ", _ANY_MIX.sub("", way))
    way = " ".join(_IDLE.sub("", way).split()).replace(" - or ", " or ")
    total, last = 0, list[_Item]()
    for listed in re.split(r" or (?=[0-9])", way):
        stated = _TOTAL.match(listed)
        items = _items(listed[stated.end() if stated else 0 :], known, pool)
        count = sum(each.times for each in items)
        has_own_total = stated or not last or re.match(rf"[0-9]+ {_REACH}", listed)
        total = int(stated[1]) if stated else 0 if has_own_total else total
        if total and not has_own_total and count < total and count == last[-1].times:
            items = [*last[:-1], *items]
        elif stated and count != total:
            items = []
        last = items
        yield items


def _is_of_sort(attack: str, sort: str) -> bool:
    """2024 does not say which attacks are a weapon's."""
    if sort == "weapon":
        return "spell" not in attack
    return any(each in attack for each in sort.split(" or "))


def _items(listed: str, known: Sequence[KnownAction], pool: list[int]) -> list[_Item]:
    items, at = [], 0
    while item := _ITEM.match(listed, at):
        fitting = [x for x in pool if _is_of_sort(known[x].entry.attack, item[2] or "")]
        choices = [int(x) for x in _ACTION.findall(item[3])] if item[3] else fitting
        choices = [x for x in choices if known[x].entry.attack or known[x].roll]
        if not choices or not int(item[1]):
            return []
        items.append(_Item(int(item[1]), choices))
        at = item.end()
    return items if at == len(listed) else []
