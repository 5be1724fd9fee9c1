"""Rollem: one line for each roll, ``'label', ` total ` ⟵ dice``. A verdict has no backticks."""

import re

from bot.readers.other_bots.model import Found, Post, Reading
from bot.readers.other_bots.text import MENTION, faces, number, numbered, plain, sole, unstruck

_ADDRESSEE = re.compile(MENTION + r",?\s*")
# The label is greedy because it is free text, and the real total comes after it.
_LINE = re.compile(
    r"(?:'(.*)', )?(`[^`]{1,40}`|\*\*(?:Success|Failure)!\*\*|-?[0-9.]{1,40}(?= ⟵ [^⟵]{0,40}\[))"
    r" ⟵ (.*)"
)
_COMPARED = re.compile(r"(\S+) (>=|<=|==|[<>=]) (\S+) ⟵ (.*)")
_D20 = re.compile(r"(- )?\[([^\[\]]*)\] {0,2}[0-9]*d20(?![0-9])")
_MIRRORED = {"<": ">", "<=": ">="}


def read(post: Post) -> Reading | None:
    content = post.content.strip()
    addressee = _ADDRESSEE.match(content)
    lines = content[addressee.end() if addressee else 0 :].split("\n")
    matches = [_LINE.fullmatch(line.strip()) for line in lines]
    if not matches[0]:
        return None
    rolls = [roll for line in matches if line and (roll := _roll(line[1] or "", line[2], line[3]))]
    repeats = len({roll.label for roll in rolls}) == 1
    return Reading(
        numbered(rolls) if repeats else tuple(rolls),
        member_id=addressee[1] if addressee else None,
    )


def _roll(label: str, value: str, dice: str) -> Found | None:
    # These count successes, which is not a total.
    if " >> " in dice or " << " in dice:
        return None
    value, target = value.strip("`"), None
    if value.strip(" *") in ("Success!", "Failure!") and (compared := _COMPARED.fullmatch(dice)):
        value, target, dice = _comparison(*compared.groups())
    total = number(value)
    if total is None:
        return None
    kept = [
        face for minus, shown in _D20.findall(dice) if not minus for face in faces(unstruck(shown))
    ]
    return Found(total, plain(label), target, sole(kept))


def _comparison(left: str, sign: str, right: str, both: str) -> tuple[str, int | None, str]:
    """The total, target and dice of `17 >= 15 ⟵ [12] 1d20 + 5 >= 15`."""
    dice, _, other = both.partition(f" {sign} ")
    if "[" not in dice and "[" in other:
        left, right, dice, sign = right, left, other, _MIRRORED.get(sign, "")
    target = number(right)
    # A target is met by equalling it, and rolling under one has no counterpart.
    if sign == ">" and target is not None:
        return left, number(str(target + 1)), dice
    return left, target if sign == ">=" else None, dice
