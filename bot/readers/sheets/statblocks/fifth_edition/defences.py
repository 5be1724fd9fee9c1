"""A 5e block's lines of vulnerabilities, resistances and immunities."""

import re

from bot.model.damage import PHYSICAL_TYPES
from bot.model.damage_words import TYPE_WORD
from bot.model.errors import Refusal
from bot.model.names import one_line
from bot.readers.defences import read_defences
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.fifth_edition.words import (
    LABELS,
    SECTION,
    TITLE,
    rejoined,
    squashed,
)

_PLURAL = "Vulnerabilities|Resistances|Immunities"
_ANY = r"(?i:vulnerab(?:ilit(?:y|ies)|le)|resist(?:ances?|ant|s)?|immun(?:it(?:y|ies)|e))"
# With a full stop it is a trait's name, and in the singular it may be in a trait's text.
_LABEL = re.compile(
    rf"(?:(?:^(?i:damage|dmg|condition)|\b(?:Damage|Condition))\s(?=[A-Za-z]){_ANY}\b(?!\sto\b)"
    rf"|\b(?:{_PLURAL})\b|^(?i:{_PLURAL})\b|^{_ANY}(?=:)|^(?=[A-Z]){_ANY}(?=\s(?i:{TYPE_WORD})))"
    r"(?!\s?\.)(?::?\s?to\b)?:?",
    re.MULTILINE,
)
_LINE_END = re.compile(
    rf"\b(?!Damage|Condition)(?:{LABELS})\b|^(?!(?i:damage|condition))(?i:{LABELS}|str)\b"
    rf"|^(?!(?i:{TYPE_WORD})\.){TITLE}(?: \([^()]{{0,60}}\))?\. |^Damage\sThreshold",
    re.MULTILINE,
)
_LONGEST_LINE = 600
_VERBS = {"vul": "vulnerable", "res": "resist", "imm": "immune"}
_PHYSICAL = f"(?:{'|'.join(PHYSICAL_TYPES)})"
# The weapons' types are one item, since what follows the last of them is for them all.
_ITEM = re.compile(rf"(?:{_PHYSICAL},(?= (?:and |or |& )?{_PHYSICAL})|\([^()]*\)|[^,])+")
_GROUP = re.compile(r"(?:\([^()]*\)|[^;])+")
_HAS_TYPE = re.compile(rf"\b{TYPE_WORD}\b")
_FROM_WEAPONS = re.compile(rf"{_PHYSICAL}(?: damage)? (?:from|that|by)\b")
_FOR_THE_REST = re.compile(r":|\b(?:while|when|if|in|of|unless|except|during|or)\b")
_THAT_IS = re.compile(r"(?:that (?:is|are)|dealt by) (?=non-?magic)")


def add_defences(found: Gathering, stats: str) -> None:
    """`stats` is the block above its first attack."""
    labels = list(_LABEL.finditer(stats))
    for label, end in zip(labels, [*(x.start() for x in labels[1:]), len(stats)], strict=False):
        line = stats[label.end() : min(end, label.end() + _LONGEST_LINE)]
        for pattern in (_LINE_END, SECTION):
            line = pattern.split(line, maxsplit=1)[0]
        verb = next(verb for start, verb in _VERBS.items() if start in label[0].casefold())
        for group in _GROUP.findall(rejoined(one_line(line)).casefold()):
            if squashed(group) not in ("", "none", "na"):
                for each in _separable(verb, group.strip(" .,")):
                    found.defences(_terms(verb, each), f"{verb} {each}")


def _separable(verb: str, group: str) -> list[str]:
    """What stands between semicolons. It stays whole if odd words may be for all of its items."""
    items = [each.strip().removeprefix("and ") for each in _ITEM.findall(group)]
    odd = [at for at, each in enumerate(items) if not _is_known(verb, each)]
    is_qualified = [_FROM_WEAPONS.search(each) is not None for each in items]

    def stands_alone(at: int) -> bool:
        if _HAS_TYPE.search(items[at]):
            return is_qualified[at] and at == len(items) - 1
        return not (any(is_qualified[:at]) or _FOR_THE_REST.search(items[at].partition("(")[0]))

    return items if odd and all(map(stands_alone, odd)) else [group]


def _terms(verb: str, words: str) -> str:
    return f"{verb} {_THAT_IS.sub('from ', words)}"


def _is_known(verb: str, words: str) -> bool:
    try:
        read_defences(_terms(verb, words))
    except Refusal:
        return False
    return True
