"""What a roll's words ask to have hidden: "stealth secret", but not "search for secret doors"."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.model.names import one_line
from bot.model.records import NamedRoll
from bot.readers.roll_words import FIRST_MARK, Span, next_word, without_comments, words_of

SECRET = re.compile(
    r"""(?<![\w'’-]) (?:--?|/|in[ ])?
    (?: (?P<sure> secret(?:ly)? | private(?:ly)? | [gd]m[ -]?(?:only|roll) | ephemeral )
      | hidden | blind | whisper(?:ed)? | spoiler(?:ed)? | hide[ ](?:it|this|(?:the[ ])?roll)
      | don['’]?t[ ]show(?=[ ]*(?:\n|$))
      | (?:to|for)[ ](?:the[ ])?[gd]m | [gd]m['’]?s[ ]eyes(?:[ ]only)? | [gd]m(?=[ ]*\n) )
    (?:[ ]roll)? (?![\w'’-]) (?![ ]*:[ ]*(?:false|no)\b) (?:[ ]*:[ ]*(?:true|yes)\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_A_THING = re.compile(
    r"(?:\b(?:an?|the|his|her|its|my|our|their|no|not|any|for|of|vs\.?|against|\w+thing"
    r"|(?:stay|remain)(?:s|ing)?)|['’]s) $",
    re.IGNORECASE,
)
_SECRET_THINGS = re.compile(
    r"(?:door|passage|compartment|room|panel|tunnel|trap|blade|treasure|message|path|entrance"
    r"|exit|lever|switch|cache|stash|code|sign|fight|spot|enem(?:y|ie)|foe|creature)(?:s|ing|ways?)?"
)
_SPOILER = re.compile(r"\|\|.+?\|\|")


class Folded(NamedTuple):
    """A roll's text with one mark in place of each spoiler, so that nothing can cut one in two."""

    text: str
    # For `str.translate`.
    spoilers: dict[int, str]
    # Those of the spoilers that are in no comment.
    words: str = ""
    # The dice themselves were under a spoiler.
    hides_the_roll: bool = False


class Hiding(NamedTuple):
    span: Span
    text: str
    # It can mean nothing else.
    is_sure: bool


def hiding_words(text: str) -> Iterator[Hiding]:
    for found in SECRET.finditer(text):
        after = next_word(text, found.end())
        noun = after if after and after.is_prose else None
        last = text[: found.start()].removesuffix(" ").rpartition(" ")[2]
        in_prose = last[-1:].isalpha() and any(each.is_prose for each in words_of(last)[-1:])
        describes = noun and (in_prose or _SECRET_THINGS.fullmatch(noun.text))
        is_adverb = found[0].lower().endswith("ly")
        if is_adverb or not (describes or _A_THING.search(text, 0, found.start())):
            yield Hiding(found.span(), found[0], bool(found["sure"]) and not noun)


def is_saved_secret(named: NamedRoll) -> bool:
    """As one that was saved as "1d20+6 secret" is."""
    typed = f"{named.dice}; {named.damage}"
    hiding = hiding_words(without_comments(typed, among_names=True)) if SECRET.search(typed) else ()
    return any(each.is_sure for each in hiding)


def fold_spoilers(text: str) -> Folded:
    found = list(_SPOILER.finditer(text)) if "||" in text else []
    if not found:
        return Folded(text, {})
    marks = (chr(FIRST_MARK + n) for n in count())
    folded = one_line(_SPOILER.sub(lambda _: f" {next(marks)} ", text))
    if folded.partition(chr(FIRST_MARK))[0].rstrip()[-1:] in ("", "+", "-"):
        return Folded(text.replace("||", ""), {}, hides_the_roll=True)
    spoilers = {FIRST_MARK + n: each[0] for n, each in enumerate(found)}
    in_view = without_comments(folded)
    words = " ".join(spoiler for mark, spoiler in spoilers.items() if chr(mark) in in_view)
    return Folded(folded, spoilers, words)
