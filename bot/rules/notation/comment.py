"""Text after `#`, or after Dice Maiden's `!`, is a label whatever it says."""

import re

from bot.rules.notation.source import ROLLED, Source

# A ! that touches dice, or has no words after it, is about exploding them.
COMMENT = re.compile(rf"(?<=[ \d%)\]{ROLLED}])#|(?<=[ {ROLLED}])!(?![!<>=\d]|[po]\b)(?=.*[^\W\d])")


def take_comment(source: Source, start: int) -> str:
    """The comment from `start` on, which no later step will see."""
    mark = COMMENT.search(source.plain, start)
    if not mark:
        return ""
    at = mark.start()
    numbers = source.plain[at + 1 : at + 2].isdigit()
    if numbers and at == start:
        return ""  # 1d20#3 may mean three rolls, so it is left to be refused.
    source.cover(at, len(source.plain))
    part_of_a_name = numbers and source.plain[start:at].strip()  # As in "goblin #2".
    return source.typed[at if part_of_a_name else at + 1 :].strip()
