"""The rolls that a post asks for in double brackets."""

import re
from typing import NamedTuple

from bot.model import limits, names
from bot.model.errors import Refusal

# One pair of brackets may lie inside, as in [[1d8+3 [fire]]].
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_ESCAPE = re.compile(r"\\([^\w\s])")
_STORY = re.compile(
    r"story(?: dice| die)?(?:[ :]*(?:dice: *)?(?P<dice>[0-9]{1,4})(?:d4)?\b(?P<rest>.*))?"
    r"|(?P<before>[0-9]{1,4}) story(?: dice| die)?",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"\bstatement: *", re.IGNORECASE)
# As other bots write a check and a save.
_SHORTHAND = re.compile(r"([cs]): *(?=[^\W\d])([^-+]*?)( *(?:[-+]|\b(?:adv|dis)\b).*)?", re.I)


class InlineStory(NamedTuple):
    dice: int
    action: str = ""
    statement: str = ""


def read_post(content: str) -> list[str | InlineStory]:
    """In the post's order. Each that is text is as `/roll` takes it."""
    content = _ESCAPE.sub(r"\1", content)
    found = [names.one_line(each) for each in _INLINE.findall(content)]
    if "[[" in _INLINE.sub("", content):
        raise Refusal("That post has a [[ with no ]] to close it. Edit it, then roll it again.")
    if not found:
        raise Refusal(
            "That post asks for no roll. Edit it to hold one in double brackets, such as "
            "[[1d20+5]], [[longsword]] or [[story 2]], then try again."
        )
    if len(found) > limits.ACTION_LINES:
        raise Refusal(f"A post can ask for {limits.ACTION_LINES} rolls. Split it into two.")
    return list(map(_read, found))


def _read(text: str) -> str | InlineStory:
    if not text:
        raise Refusal("That post has an empty [[]]. Fill it in or take it out, then try again.")
    if story := _STORY.fullmatch(text):
        if not (dice := story["dice"] or story["before"]):
            raise Refusal("Say how many Story Dice the post spends, as in [[story 2]].")
        action, *statement = _STATEMENT.split(story["rest"] or "", maxsplit=1)
        action = action.strip(" :,;#").removeprefix("action:").strip()
        return InlineStory(int(dice), action, "".join(statement))
    if short := _SHORTHAND.fullmatch(text):
        return f"{short[2]}{' save' * (short[1] in 'sS')}{short[3] or ''}"
    return text
