"""The rolls that a post asks for in double brackets, in its writer's own words (P1)."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from bot.model import limits, markdown, names, spoilers
from bot.model.errors import Question, Refusal
from bot.model.markdown import BARS, Style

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


class Asked(NamedTuple):
    # Text is as `/roll` takes it.
    roll: str | InlineStory
    secret: bool = False
    # Of a secret one, the words that no spoiler covers.
    in_the_clear: str = ""
    is_struck_out: bool = False


def without_reply(content: str) -> str:
    """A proxy's post, less what it quotes of the post that it answers."""
    return _REPLY.sub("", content)


def read_post(content: str) -> list[Asked]:
    """In the post's order."""
    words, styles = _own_words(content)
    found, prose = list(_INLINE.finditer(words)), _INLINE.sub(" ", words)
    if "[[" in prose or ("]]" in prose and prose.count("]") > prose.count("[")):
        raise Refusal(
            "That post's [[ and ]] do not pair up, or one roll lies inside another. Edit it, then "
            "roll it again."
        )
    if not found and _INLINE.search(_FOOTNOTE.sub("", content)):
        raise Refusal(
            "That post's only rolls are in a quotation or in code, and those are never rolled. "
            "If one is your own, edit the post to put it in plain text, then try again."
        )
    if not found:
        raise Refusal(
            "That post asks for no roll. Edit it to hold one in double brackets, such as "
            "[[1d20+5]], [[longsword]] or [[story 2]], then try again."
        )
    if len(found) > limits.ACTION_LINES:
        raise Refusal(
            "A post can ask for {most} rolls. Split it into two.", most=limits.ACTION_LINES
        )
    return [_asked(each[0], styles[each.start() : each.end()]) for each in found]


@contextmanager
def quoting(text: str) -> Iterator[None]:
    """A refusal says which part of the post it is about."""
    try:
        yield
    except Question:
        raise
    except Refusal as refusal:
        quoted = names.shorten(text, limits.NAME_LENGTH)
        raise Refusal(
            "[[{quoted}]]: {why} Nothing was rolled, so edit the post and try again.",
            quoted=quoted,
            why=refusal.message,
        ) from None


def _own_words(content: str) -> tuple[str, list[Style]]:
    """With no escapes or bars, and the style of each character."""
    words, styles = "", []
    for text, style, marks in markdown.read(content):
        if Style.QUOTE in style:
            text = " "
        elif Style.CODE in style:
            # The rest stays, for [[`longsword`]].
            text = text.replace("[[", "").replace("]]", "")
        text = "" if marks is Style.SPOILER else _ESCAPE.sub(r"\1", text)
        words += text
        styles += [style] * len(text)
    return _FOOTNOTE.sub(lambda found: " " * len(found[0]), words), styles


def _asked(bracketed: str, styles: list[Style]) -> Asked:
    with quoting(bracketed[2:-2]):
        asked = _as_spoiled(bracketed, [Style.SPOILER in each for each in styles])
    return asked._replace(is_struck_out=any(Style.STRIKE in each for each in styles))


def _as_spoiled(bracketed: str, hidden: list[bool]) -> Asked:
    """A roll is secret if a spoiler covers any of it but the words for what it is for."""
    roll = read_roll(bracketed[2:-2])
    if not any(hidden):
        return Asked(roll)
    marked = ""
    for is_hidden, run in groupby(zip(bracketed, hidden, strict=True), lambda each: each[1]):
        marked += BARS * is_hidden + "".join(letter for letter, _ in run) + BARS * is_hidden
    if not any((*hidden[:2], *hidden[-2:])):
        kept = read_roll(marked[2:-2])
        if _hides_only_words(kept, roll):
            return Asked(kept)
    clear = "".join(x for x, is_hidden in zip(bracketed, hidden, strict=True) if not is_hidden)
    return Asked(roll, True, names.one_line(clear).strip("[]*_` "))


def _hides_only_words(kept: str | InlineStory, roll: str | InlineStory) -> bool:
    if isinstance(kept, str):
        return BARS not in kept.partition("#")[0]
    return kept._replace(action=names.one_line(spoilers.revealed(kept.action))) == roll


def read_roll(text: str) -> str | InlineStory:
    """What stands in one pair of brackets, which may be in bold or in code."""
    text = names.one_line(text).strip("*_` ")
    if not text:
        raise Refusal("Those brackets are empty. Fill them in or take them out.")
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
