"""Dice Maiden: the current bot (`= **17**`) and the older Ruby one (``Result: `17` ``)."""

import re
from dataclasses import replace

from bot.readers.other_bots.model import Found, Post, Reading
from bot.readers.other_bots.text import faces, number, numbered, plain, shorten, sole, unstruck

_START = re.compile(
    r"(?:🎲|:game_die:) \*\*(?:Private Roll\*\* (?=`)|(?P<name>.{1,100}?)\*\* (?=Request: `))"
    r"|(?P<old_name>.{1,100}?) (?=Request: `\[|Rolls:\n|Roll Result: `)"
)
_REQUEST = re.compile(r"(?:Request: )?`([^`]*)`(?: |$)")
_TOTAL = re.compile(r"(?:^| )(?:= \*\*([^*]*)\*\*|Result: `([^`]*)`)")
_COMPACT = re.compile(r"\*\*([^*]*)\*\*")
_SET = re.compile(r"Set [0-9]+")
_TOO_LONG = "Simplified roll due to character limit"

_GROUP = re.compile(r"\[([^\[\]]*)\]")
_LABEL = re.compile(r"\((?![0-9]*d[0-9])[^()]*\)")
_OPENING = re.compile(r"(?:(?:p|s|nr|ul|[0-9]+)\s+)*")
_D20_ALIAS = re.compile(r"^(?:attack|skill|save)\b")
_ADVANTAGE = re.compile(r"^([+-])d20\b")
_TERM = re.compile(r"([-+*/]?)([^-+*/]+)")
_DICE = re.compile(r"[0-9]*d([0-9]+|%|f)")
_KEEP = re.compile(r"(?<![a-z])(kl|k|d|adv|dis)([0-9]+)")
_COUNTS_SUCCESSES = re.compile(r"(?<![a-z])t[0-9]")


def read(post: Post) -> Reading | None:
    content = post.content.strip()
    start = _START.match(content)
    if not start:
        return None
    rolls: list[Found] = []
    request = reason = ""
    requests = 0
    for line in content[start.end() :].split("\n"):
        if line.startswith("*Note: "):
            continue
        # The reason goes first: it is free text, and may look like a total.
        line, _, comment = f" {line}".partition(" Reason: `")
        line, reason = line.strip(), plain(comment).replace(_TOO_LONG, "")
        # The old bot's sets begin with their dice in backticks, which are not a request.
        if not line.startswith("`[") and (asked := _REQUEST.match(line)):
            request, line = _expression(asked[1]), line[asked.end() :]
            requests += 1
        rolls += _rolls(line, request, reason)
    if requests <= 1 and len(rolls) > 1:
        # A set gives its reason once, on the last line.
        rolls = list(numbered([replace(roll, label=roll.label or reason) for roll in rolls]))
    return Reading(tuple(rolls), name=plain(start["name"] or start["old_name"] or "") or None)


def _rolls(line: str, request: str, reason: str) -> list[Found]:
    label, _, line = line.rpartition("**: ")
    label = "" if _SET.fullmatch(label := plain(label)) else label
    label = shorten(": ".join(part for part in (label, reason) if part))
    if _COUNTS_SUCCESSES.search(request):
        return []
    if result := _TOTAL.search(line):
        total = number(result[1] or result[2] or "")
        if total is None or line[result.end() :].startswith(" succ"):
            return []
        return [Found(total, label, natural=_natural(request, line[: result.start()]))]
    # Too long a message is cut down to its totals: `**12**, **7**`.
    bare = (_COMPACT.fullmatch(part) for part in line.split(", "))
    totals = (number(part[1]) for part in bare if part)
    return [Found(total, label) for total in totals if total is not None]


def _expression(request: str) -> str:
    """The request without its label, flags and set count, and with d20 aliases spelt out."""
    # No request that long fits beside its dice, and this one is read again for every line.
    text = _LABEL.sub(" ", request[:400].lower()).strip("[] ")
    text = _OPENING.sub("", text, count=1).replace("(", "").replace(")", "")
    text = _ADVANTAGE.sub(lambda sign: "2d20 k1" if sign[1] == "+" else "2d20 kl1", text)
    return _D20_ALIAS.sub("1d20", text)


def _natural(request: str, shown: str) -> int | None:
    """Faces are listed without their size, so they are matched to the request in order."""
    groups = _GROUP.findall(unstruck(shown))
    if not groups:
        return None
    terms: list[tuple[bool, str]] = []
    for sign, term in _TERM.findall(request):
        if dice := _DICE.match(term := term.strip()):
            terms.append((dice[1] == "20" and sign in ("", "+"), term[dice.end() :]))
        elif terms:
            # In `2d20 + 5 k1` the option still belongs to the dice.
            terms[-1] = (terms[-1][0], f"{terms[-1][1]} {term}")
    if len(groups) != len(terms):
        return None
    kept: list[int | None] = []
    for (is_d20, options), group in zip(terms, groups, strict=True):
        if is_d20:
            kept += _keep(faces(group), options)
    return sole(kept)


def _keep(shown: list[int | None], options: str) -> list[int | None]:
    """Apply keep and drop. The struck list will not do: it mixes the dice of every term."""
    if None in shown or len(shown) == 1:
        return shown
    kept = sorted(shown, key=lambda face: face or 0, reverse=True)
    for option, digits in _KEEP.findall(options):
        count = number(digits) or 0
        rest = max(len(kept) - count, 0)
        dropping = {"d": kept[:rest], "adv": kept[:rest], "dis": kept[count:]}
        kept = {"k": kept[:count], "kl": kept[rest:], **dropping}[option]
    return kept
