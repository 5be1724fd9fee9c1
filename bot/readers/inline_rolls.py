"""The rolls that a post asks for in double brackets."""

import re
from typing import NamedTuple

from bot.model import limits, names
from bot.model.errors import Refusal

# One pair of brackets may lie inside, as in [[1d8+3 [fire]]], or around, as in [OOC: [[1d20]]].
_INLINE = re.compile(r"\[\[(?!\[)((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_FOOTNOTE = re.compile(r"\[\[[0-9]+\]\]\(<?https?://")
# A webhook cannot reply, so Tupperbox begins with a link to the other post and a line of it.
_REPLY = re.compile(r"\A> \[Reply to\]\(.*\n(?:> .*\n)?")
_ESCAPE = re.compile(r"\\([^\w\s])")
_STORY = re.compile(
    r"[/!]?story(?: dice| die)?(?:[ :]*(?:dice: *)?(?P<dice>[0-9]{1,4})(?:d4)?\b(?P<rest>.*))?"
    r"|(?P<before>[0-9]{1,4})(?:d4)? story(?: dice| die)?\b(?P<after>.*)",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"\bstatement: *", re.IGNORECASE)
# As other bots write a check and a save.
_SHORTHAND = re.compile(r"([cs]): *(?=[^\W\d])([^-+]*?)( *(?:[-+]|\b(?:adv|dis)\b).*)?", re.I)


class InlineStory(NamedTuple):
    dice: int
    action: str = ""
    statement: str = ""


def own_words(content: str) -> str:
    """A proxy's post, less what it quotes of the post that it answers."""
    return _REPLY.sub("", content)


def read_post(content: str) -> list[str | InlineStory]:
    """In the post's order. Each that is text is as `/roll` takes it."""
    content = _FOOTNOTE.sub("", _ESCAPE.sub(r"\1", content))
    found, prose = _INLINE.findall(content), _INLINE.sub(" ", content)
    if "[[" in prose or ("]]" in prose and prose.count("]") > prose.count("[")):
        raise Refusal(
            "That post's [[ and ]] do not pair up, or one roll lies inside another. Edit it, then "
            "roll it again."
        )
    if not found:
        raise Refusal(
            "That post asks for no roll. Edit it to hold one in double brackets, such as "
            "[[1d20+5]], [[longsword]] or [[story 2]], then try again."
        )
    if len(found) > limits.ACTION_LINES:
        raise Refusal(f"A post can ask for {limits.ACTION_LINES} rolls. Split it into two.")
    return list(map(read_roll, found))


def read_roll(text: str) -> str | InlineStory:
    """What stands in one pair of brackets, which may be in bold or in code."""
    text = names.one_line(text).strip("*_` ")
    if not text:
        raise Refusal("That post has an empty [[]]. Fill it in or take it out, then try again.")
    if story := _STORY.fullmatch(text):
        if not (dice := story["dice"] or story["before"]):
            raise Refusal("Say how many Story Dice the post spends, as in [[story 2]].")
        rest = story["rest"] or story["after"] or ""
        if rest.lstrip().startswith("+"):
            raise Refusal(
                "Nothing is added to a Story roll. For a statement's free die, name it, as in "
                "[[story 2 statement: never forgets]]."
            )
        action, *statement = _STATEMENT.split(rest, maxsplit=1)
        action = action.strip(" :,;#").removeprefix("action:").strip()
        return InlineStory(int(dice), action, "".join(statement))
    if short := _SHORTHAND.fullmatch(text):
        return f"{short[2]}{' save' * (short[1] in 'sS')}{short[3] or ''}"
    return text
