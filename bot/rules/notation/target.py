"""Reads the number that a roll must reach: `vs 15`, `DC15`, `>= 15`."""

import re

from bot.rules.notation.bounds import too_large
from bot.rules.notation.source import Source
from bot.rules.notation.tree import MAX_RESULT, Dice, Node

_VERSUS = r"(?:vs?\.?|versus|against)"
_DEFENCE = r"(?:dc|ac|tn|cmd|sr|difficulty(?:[ ]class)?|armou?r[ ]class|target[ ]number)"
_KIND_OF_AC = r"(?:[ ]+(?:touch|flat[- ]?footed|defen[cs]e))"
TARGET = re.compile(
    rf"""
    (?: (?<![-<>=]) (?P<comparison> >=? | => | ≥ ) [ ]* (?P<minus>-)?
      | (?<![^\W_]) (?:
            (?: (?P<versus>{_VERSUS}) [ ]* (?:an?[ ]+)? | (?<![^ ])--? )?
            (?P<defence>{_DEFENCE}) [ ]* (?: (?:[:=]|>=|of) [ ]* | (?<![ ])- )?
          | (?P<loose> {_VERSUS} {_KIND_OF_AC}? | target | needs? | (?:to[ ])?beats? ) :? [ ]*
          | (?<!['’]) (?P<short>t) [ ]? (?!\d{{3}})
          | (?= \d+ [ ]* [ad]c \b (?![ :=]*\d) )
    ) )
    (?P<number>\d+) (?: [ ]* (?P<named>[ad]c) \b (?![ :=]*\d) | (?![\w%]|[.,]\d) )
    (?: \+ (?![ ]*[\w(]) | [ ]or[ ] (?:more|higher|better|above) \b | \. (?![^ ]) )?
    """,
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r" +([^\W\d]+)")
_UNIT = re.compile(r"ft|feet|foot|of|hp|damage")
# What a number may be counting: "vs 6 orcs", but not "vs 6 athletics".
_PLURAL = re.compile(r"\w+(?<!ic)(?<!s)s|men")
_LEAST_LIKELY_TARGET = 5
_MOST_LIKELY_FOES = 9
# In "cs>19" and "reroll >5" the comparison picks faces.
_TAKES_FACES = re.compile(
    r"(?:\b(?:c[sf]|i?r[gora]?|i?e|xo?|k[hl]?|m[ia]|on|(?:re-?roll|explod|crit)\w*)|!) *$"
)
_ABOUT_A_SAVE = re.compile(r"\b(?:damage|dmg|half|saves?|negates)\b")
_WORD = re.compile(r"[^\W\d]")


def take_target(source: Source, tree: Node, has_d20: bool) -> int | None:
    target = None
    for found in TARGET.finditer(source.plain):
        if _is_part_of_label(source, found, has_d20):
            continue
        number = -int(found["number"]) if found["minus"] else int(found["number"])
        if abs(number) > MAX_RESULT:
            raise too_large(source, found.start())
        if (found["short"] or found["comparison"]) and _is_pool(tree, number):
            raise source.refusal(
                found.start(),
                "successes are not counted here. Roll the dice alone to see each one, "
                "or give a target for their total, as in 3d6 vs 10.",
            )
        number += found["comparison"] == ">"
        if target not in (None, number):
            raise source.refusal(found.start(), "a roll has one target, as in 1d20+5 vs 15.")
        target = number
        source.take(found)
    return target


def _is_part_of_label(source: Source, found: re.Match[str], has_d20: bool) -> bool:
    if found["comparison"]:
        return bool(_TAKES_FACES.search(source.plain, 0, found.start()))
    if found["loose"] and not found["named"]:
        return _counts_something(source, found)
    if found["defence"] != "dc" or found["versus"] or has_d20:
        return False
    # Beside damage dice, a DC belongs to the victim's save.
    others = source.plain[: found.start()] + source.plain[found.end() :]
    if _ABOUT_A_SAVE.search(others):
        return True
    if _WORD.search(others):
        raise source.refusal(
            found.start(),
            "with no d20, this may be a target or a spell's DC. Say which: a target, "
            "as in 3d6 vs 10, or a label, as in 8d6 # fireball DC 15.",
        )
    return False


def _counts_something(source: Source, found: re.Match[str]) -> bool:
    number = int(found["number"])
    word = _NEXT_WORD.match(source.plain, found.end())
    if number < _LEAST_LIKELY_TARGET:
        return bool(word) or found["loose"] == "target"
    if not word or not _PLURAL.fullmatch(word[1]):
        return bool(word and _UNIT.fullmatch(word[1]))
    if number > _MOST_LIKELY_FOES:
        raise source.refusal(
            found.start(),
            "this may be a target or a count. Say which: a target, as in 1d20+5 DC 12, "
            "or a label, as in 1d20+5 # vs 12 orcs.",
        )
    return True


def _is_pool(tree: Node, number: int) -> bool:
    """Whether this looks like `6d10>=7`, which elsewhere counts the dice that reach 7."""
    return isinstance(tree, Dice) and tree.kept > 1 and not tree.fudge and number <= tree.sides
