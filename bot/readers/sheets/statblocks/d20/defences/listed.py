"""The defences in a list: `Immune fire, poison; SR 12` or `immunity to acid and cold, scent`."""

import re
from collections import deque
from itertools import islice, takewhile

from bot.model.damage_words import QUALITY_WORD, TYPE_WORD
from bot.readers.sheets.statblocks.d20.defences.tally import (
    AND,
    DefenceTally,
    Verb,
    is_about_damage,
    warded,
)
from bot.readers.sheets.statblocks.d20.text import ENTRY_LENGTH, outside_brackets, split

_LABELS = (
    r"Immun(?:e|ity|ities)|Resist(?:ances?)?|Weakness(?:es)?|Vulnerabilit(?:y|ies)"
    r"|Defensive Abilities"
)
_LABEL = re.compile(rf"({_LABELS})(?::|(?= ))(?! to\b) ?")
_LABELLED: dict[str, Verb] = {"I": "immune", "R": "resist", "W": "vulnerable", "V": "vulnerable"}
_CLAUSES = re.compile(
    r";|(?<!Spell)(?<!Energy)(?<!Channel)(?<!Turn),? "
    rf"(?=(?:{_LABELS}):? (?!to\b)[a-z]|[DS]R:? [0-9])"
)
_LEADS = (
    r"(?P<immune>immun(?:e|ity|ities)|not subject)|(?P<resist>(?:energy )?resist(?:s|ant|ances?)?)"
    r"|(?P<vulnerable>vulnerab(?:le|ility|ilities))|(?P<halve>(?:takes )?half damage from)"
)
_VERBS: tuple[Verb, ...] = ("immune", "resist", "vulnerable", "halve")
_LEAD = re.compile(rf"(?:{_LEADS}):?(?: to)? (?P<rest>.+)")
_TRAILING = re.compile(rf"(?P<rest>[a-z ]+?) (?:{_LEADS})(?P<amount> [0-9]+)?")
_NEXT = r"(?:spell resistance|damage reduction|(?:immunity|resistance|vulnerability) to)\b"
# A comma may be lost after a number.
_ITEMS = re.compile(rf",|(?:(?<=[0-9])| and) (?={_NEXT})", re.IGNORECASE)
_NUMBER_IN_BRACKETS = re.compile(r"\(([0-9]{1,3}(?:/[a-z -]{1,40})?)\)")
_TAG = re.compile(r" ?\((?:ex|su|sp)\)|\.$")
_REDUCTION = re.compile(r"(?:dr|damage reduction):? ?(?=[0-9])(.*)")
_ANOTHER_REDUCTION = re.compile(r"(?:and )?[0-9]+ ?/ ?[a-z-]")
_BETWEEN_REDUCTIONS = re.compile(r" and (?:dr )?(?=[0-9])")
_PASSES = rf"(?:{QUALITY_WORD}|bludgeoning|piercing|slashing)"
_MORE_WAYS = re.compile(rf"(?:(?:and|or) )?{_PASSES}(?: (?:and|or) {_PASSES})?")
_CONDITION = re.compile(r"\b(?:while|when|only|except|if|in|unless|vs|against|during)\b")
_AMOUNT = re.compile(r"(.*[a-z]) ?([0-9]{1,4})")
_NAMES_TRAITS = re.compile(rf" (?:traits|subtype)$|^(?!{TYPE_WORD})[a-z'’-]+ immunities$")
_BY_HAND = re.compile(
    r"(?:sr|pr|(?:spell|power|turn|channel) resistance|hardness|miss chance):? ?[-+(]?[0-9]"
    r"|absorb|healing from|[a-z ]{1,40} (?:absorption|healing)\b|[a-z]{1,20} resistance \+[0-9]"
    r"|regenerat|fast heal|\+[0-9]+ turn resistance|[-+][0-9]+ [a-z ]{0,40}\b(?:vs|against)\b"
    r"|(?:blink|blur|displacement|(?:natural|greater) invisibility|negative energy affinity)$"
    r"|(?:(?:light|medium|moderate|heavy) )?fortification|(?:spell|turn) (?:immunity|resistance)"
)
_HAS_NO_PLACE = re.compile(
    r"mind[- ]|magic$|death(?! throes)|ability|polymorph|compulsion|gaze|illusion|phantasm|curse"
)
_LONGEST_LIST = 20
_MAY_BE_A_DEFENCE = re.compile(
    rf"immun|resist|vulnerab|\bdr\b|damage|evasion|^{TYPE_WORD}(?: [0-9]+)?$"
)


def read(tally: DefenceTally, printed: str) -> list[str]:
    """Gives the items that are no defence in themselves, such as "split" and "undead traits"."""
    others: list[str] = []
    for clause in split(printed[:ENTRY_LENGTH], _CLAUSES):
        label = _LABEL.match(clause)
        # With no amount in it, "Resist poison, scent" is a list of any qualities.
        if label and label[1] == "Resist" and not re.search("[0-9]", clause):
            label = None
        items = deque(map(_tidied, split(clause[label.end() if label else 0 :], _ITEMS)))
        while items:
            others += _read_next(tally, items, label[1][0] if label else "")
    return others


def _tidied(item: str) -> str:
    return _NUMBER_IN_BRACKETS.sub(r"\1", _TAG.sub("", item.casefold()))


def _read_next(tally: DefenceTally, items: deque[str], label: str) -> list[str]:
    """Takes one item, with any that go on with it. `label` is the first letter of its list's."""
    item = items.popleft().removeprefix("and ")
    if item in ("evasion", "improved evasion"):
        tally.found.defences(item)
    elif reduction := _REDUCTION.match(item):
        _read_reduction(tally, reduction[1], items)
    elif _BY_HAND.match(item):
        item = re.sub(r"^(?:sr|spell resistance):? ?(?=[0-9])", "SR ", item)
        tally.found.by_hand(re.sub(r"^pr\b", "PR", item))
    elif _NAMES_TRAITS.search(item):
        *before, item = AND.split(item)
        items.extendleft(filter(None, before))
        return [item]
    elif _is_a_name(item):
        tally.found.by_hand(item)
    elif led := _LEAD.fullmatch(item) or _TRAILING.fullmatch(item):
        verb = next(each for each in _VERBS if led[each])
        first = led["rest"] + (led.groupdict().get("amount") or "")
        take_list(tally, verb, [first, *(_rest_of_list(first, items) if led.re is _LEAD else ())])
    elif label in ("I", "R") or (label in _LABELLED and warded(AND.split(item)[0])):
        rest = _rest_of_list(item, items) if label == "R" else []
        take_list(tally, _LABELLED[label], [item, *rest])
    else:
        return _other(tally, item, is_labelled=bool(label))
    return []


def _is_a_name(item: str) -> bool:
    """Such as "adaptive resistance", which is no resistance to something called adaptive."""
    named = None if _LEAD.fullmatch(item) else _TRAILING.fullmatch(item)
    if not named or named["immune"]:
        return False
    return not (any(map(warded, AND.split(named["rest"]))) or is_about_damage(named["rest"]))


def _other(tally: DefenceTally, item: str, *, is_labelled: bool) -> list[str]:
    if item in ("amorphous form", "amorphous body", "no discernible anatomy"):
        tally.add("immune", ("criticals",))
    if item in ("immunities", "immunity", "resistances", "incorporeal", "amorphous"):
        return [item]
    if _MAY_BE_A_DEFENCE.search(outside_brackets(item)) and not item.startswith("ability"):
        tally.unread(item)
        return []
    if is_labelled:
        tally.found.by_hand(item)
    return [outside_brackets(item)]


def _rest_of_list(first: str, items: deque[str]) -> list[str]:
    """Such a list ends with its "and", or else before the first item that it could not hold."""
    ahead = list(takewhile(_may_go_on, islice(items, _LONGEST_LIST)))
    ends = (n for n, item in enumerate(ahead, 1) if item.startswith("and "))
    length = next(ends, 0)
    if not length and " and " not in first:
        for item in ahead:
            head = outside_brackets(AND.split(item)[0]).rstrip("0123456789 ")
            if not (warded(head) or _HAS_NO_PLACE.match(head)):
                break
            length += 1
            if " and " in item:
                break
    return [items.popleft() for _ in range(length)]


def _may_go_on(item: str) -> bool:
    item = item.removeprefix("and ")
    starts = (_LEAD.match, _TRAILING.fullmatch, _REDUCTION.match, _BY_HAND.match)
    return not (any(x(item) for x in starts) or _NAMES_TRAITS.search(item) or "evasion" in item)


def take_list(tally: DefenceTally, verb: Verb, items: list[str]) -> None:
    """In "cold and fire 10" the number is for both. A condition may be for all before it."""
    whole = ", ".join(items)
    if _CONDITION.search(outside_brackets(whole)):
        tally.take(verb, whole)
        return
    parts = [item.removeprefix("and ") for item in items]
    amount = 0
    listed: list[tuple[str, int]] = []
    for words in reversed(
        [x for part in parts for x in ([part] if "(" in part else AND.split(part))]
    ):
        if numbered := _AMOUNT.fullmatch(words) if verb == "resist" else None:
            words, amount = numbered[1], int(numbered[2])
        listed.append((words, amount))
    for words, each in reversed(listed):
        if words not in ("", "effects"):
            tally.take(verb, words, each)


def _read_reduction(tally: DefenceTally, first: str, items: deque[str]) -> None:
    """Commas may part the ways past it, as in "15/cold iron, good, and silver"."""
    ways = [first]
    while items and _MORE_WAYS.fullmatch(items[0]):
        ways.append(items.popleft())
    joiner = re.search(r"\b(?:and|or)\b", ways[-1])
    if len(ways) > 1 and not joiner:
        tally.unread(f"DR {', '.join(ways)}")
        return
    bare = (re.sub("^(?:and|or) ", "", way) for way in ways)
    for each in _BETWEEN_REDUCTIONS.split(f" {joiner[0] if joiner else ''} ".join(bare)):
        # In "magic and piercing or slashing", nothing says which word binds first.
        if " and " in each and " or " in each:
            tally.unread(f"DR {each}")
            continue
        tally.found.defences(f"DR {each.removesuffix(' weapons')}", f"DR {each}")
    if items and _ANOTHER_REDUCTION.match(items[0]):
        items[0] = f"dr {items[0].removeprefix('and ')}"
