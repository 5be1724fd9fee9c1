"""Where the words of a roll name creatures. Nothing here is asked or decided."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from bot.model import names
from bot.model.creature import Creature
from bot.model.name_index import NameIndex, is_plain_part
from bot.model.records import Npc
from bot.play.engine.turn import Turn
from bot.play.finding import actors, creatures, monster_kinds
from bot.play.finding.targets import Target, names_of
from bot.readers.creature_names import run_together, singulars
from bot.readers.roll_words import AIMING, ARTICLES, Span, Word

_WITHIN_A_NAME = re.compile(r"[ ,.('’\"-]{1,3}")
# In "Goblin -2" the number is a penalty.
_BEFORE_A_NUMBER = (" ", "-", " #", "#", ", ")
# They follow "on" or "at" without being anyone.
_NO_CREATURE = re.compile(
    r"hit|miss|fail\w*|success\w*|(?:long|short|close|max|point)|range|horseback|foot|level|turn"
    r"|round|top|fire|will|last|full|my|his|her|its|their|our|touch|flat|flatfooted|ff|cmd"
)
_LONGEST_GUESS = 4
_MOST_GUESSES = 4


class Mention(NamedTuple):
    """One name, or a list of them. `first` and `end` count words, with any "on the" before it."""

    first: int
    end: int
    # Monsters stay text, since a kind or a range may stand for several.
    meant: tuple[Target, ...]
    # Whom the first name means, or one of them. None where only a search could say.
    someone: Creature | None
    # It follows a word such as "on".
    is_led: bool = False
    # Only the start of a name, or a slip for one.
    is_loose: bool = False
    is_unknown: bool = False
    span: Span = (0, 0)
    # The first name, where that was only part of the one that it means.
    part: str = ""

    @property
    def names(self) -> list[str]:
        return names_of(self.meant)

    @property
    def typed(self) -> str:
        return self.part or self.names[0]

    @property
    def text(self) -> str:
        return ", ".join(self.names)


def find(turn: Turn, text: str, words: Sequence[Word], roller: Creature) -> list[Mention]:
    found: list[Mention] = []
    at, guesses = 0, 0
    while at < len(words):
        first = _lead_in(words, at, found[-1].end if found else 0)
        is_led = (words[first].text in AIMING and first < at) or words[at].gap.endswith("@")
        mention = _by_words(turn, text, words, at, is_led=is_led)
        is_object = is_led or (first < at and words[first].follows_a_name)
        if mention is None and is_object and words[at].is_prose and guesses < _MOST_GUESSES:
            mention, guesses = _guessed(turn, text, words, at, roller), guesses + 1
        if mention is None:
            at += 1
            continue
        mention, at = mention._replace(first=first, is_led=is_led), mention.end
        if first > 1 and _is_count(words, first - 1, mention):
            mention = mention._replace(first=first - 2, is_led=True, is_loose=True)
        if found and _continues(words, found[-1], mention):
            last = found.pop()
            mention = last._replace(end=at, meant=last.meant + mention.meant)
        found.append(mention)
    found = found or list(_loosely(turn, text, words, roller))
    return [each._replace(span=_span(text, words, each)) for each in found]


def _span(text: str, words: Sequence[Word], mention: Mention) -> Span:
    start, end = words[mention.first].start, words[mention.end - 1].end
    follows_to = mention.first and words[mention.first - 1].text == "to"
    if follows_to and words[mention.first].runs_on and not mention.is_led:
        start = words[mention.first - 1].start
    is_open = text.count("(", start, end) > text.count(")", start, end)
    return start - text.endswith("@", 0, start), end + (is_open and text.startswith(")", end))


def _is_count(words: Sequence[Word], at: int, mention: Mention) -> bool:
    """The 2 of "vs 2 goblins" is no target number."""
    is_plural = len(list(singulars(mention.text))) > 1 and mention.someone is not None
    is_digit = len(words[at].text) == 1 and words[at].text.isdecimal()
    return is_plural and is_digit and words[at - 1].text in AIMING


def _indexes(turn: Turn) -> tuple[NameIndex[Any], ...]:
    return turn.seat_names(), turn.npc_names(), turn.fighting_labels()


def _seen(turn: Turn, things: Iterable[Any]) -> list[Creature]:
    """Two at most. A hidden NPC is, to a player, nobody at all."""
    found = (turn.npc(each) if isinstance(each, Npc) else turn.creature(each) for each in things)
    return list(islice((a for a in found if a and (turn.by_gm or not a.hidden)), 2))


def _called(turn: Turn, words: Sequence[str]) -> list[Creature]:
    """Those whose name has all these words. The last may be a plural."""
    *most, last = words
    apart = run_together(last)
    indexes = _indexes(turn)
    for ending in (*([each] for each in singulars(last)), *([apart] if apart else ())):
        holding = (index.with_words([*most, *ending]) for index in indexes)
        if found := _seen(turn, chain.from_iterable(holding)):
            return found
    return []


def _by_words(
    turn: Turn, text: str, words: Sequence[Word], at: int, *, is_led: bool
) -> Mention | None:
    word = words[at]
    if player := names.mentioned(word.text):
        theirs = actors.played_by(turn, player)
        return Mention(at, at + 1, (word.text,), theirs[0]) if theirs else None
    # Neither the "orc" of "half-orc" nor the "s" of "Bo's" begins a name.
    if word.is_link or word.is_notation or (at and word.gap in ("-", "'", "’")):
        return None
    taken, holders = list[str](), list[Creature]()
    for each in words[at:]:
        if taken and (each.text in taken or not _may_join(each)):
            break
        if not (found := _called(turn, [*taken, each.text])):
            break
        taken, holders = [*taken, each.text], found
    while taken and words[at + len(taken) - 1].is_link:
        taken.pop()
    if not taken:
        return None
    end = at + len(taken)
    name = text[word.start : words[end - 1].end]
    # Such a word is someone's name only if it is all of it: "fire" is no Fire elemental.
    is_everyday = len(name) < 3 or not any(each.is_prose for each in words[at:end])
    if is_everyday and not any(index.alike(name) for index in _indexes(turn)):
        return None
    is_numbered = taken[-1].isdecimal()
    while more := _more_of_its_number(words[end:], is_numbered=is_numbered):
        end += more
    name = text[word.start : words[end - 1].end]
    name += ")" * (name.count("(") - name.count(")"))
    is_unknown = end > at + len(taken) and not is_numbered
    is_loose = not (is_led or any(each.is_prose for each in words[at:end]))
    mention = Mention(at, end, (name,), holders[0], is_loose=is_loose, is_unknown=is_unknown)
    is_only_one = len(holders) == 1 and not holders[0].uses_gms_dice and not is_unknown
    is_only_one = is_only_one and is_plain_part(name, holders[0].name)
    return mention._replace(meant=(holders[0],), part=name) if is_only_one else mention


def _may_join(word: Word) -> bool:
    if word.text.isdecimal():
        return word.gap in _BEFORE_A_NUMBER
    return _WITHIN_A_NAME.fullmatch(word.gap) is not None


def _more_of_its_number(rest: Sequence[Word], *, is_numbered: bool) -> int:
    """How many words go on as in "Goblin 1-3" and "Goblin 1 and 3", or "Goblin 7" if none is."""
    is_listed = is_numbered and [each.text for each in rest[:1]] in (["and"], ["to"])
    if len(rest) <= is_listed or not rest[is_listed].text.isdecimal():
        return 0
    gaps = ("-", ", ", ",") if is_numbered and not is_listed else (" ", "-", " #")
    counts = any(each.text in ("ac", "dc", "times", "x") for each in rest[is_listed + 1 :][:1])
    return is_listed + 1 if rest[is_listed].gap in gaps and not counts else 0


def _lead_in(words: Sequence[Word], at: int, earliest: int) -> int:
    """Where the "on all the" before a name begins."""
    while at > earliest and words[at].runs_on and words[at - 1].text in ARTICLES:
        at -= 1
    is_led = at > earliest and words[at - 1].text in AIMING
    return at - 1 if is_led and words[at].gap.strip(" .:@") == "" else at


def _continues(words: Sequence[Word], last: Mention, mention: Mention) -> bool:
    if last.is_unknown or mention.is_unknown or (mention.is_led and not last.is_led):
        return False
    between = words[last.end : mention.first + 1]
    gaps = "".join(each.gap for each in between).strip(" ,&@")
    return not gaps and [each.text for each in between[:-1]] in ([], ["and"])


def _stretch(text: str, words: Sequence[Word], at: int) -> tuple[int, str]:
    """The words from here on that could be one name."""
    end = at + 1
    for each in words[end : at + _LONGEST_GUESS]:
        is_number = each.text.isdecimal() and each.gap in _BEFORE_A_NUMBER
        if not (is_number or (each.runs_on and each.is_prose)):
            break
        end += 1
    return end, text[words[at].start : words[end - 1].end]


def _guessed(
    turn: Turn, text: str, words: Sequence[Word], at: int, roller: Creature
) -> Mention | None:
    """After "on", the start of a name is enough, and anything else is someone who is not here."""
    end, name = _stretch(text, words, at)
    if words[at].text in creatures.ONESELF:
        return Mention(at, at + 1, (roller.name,), roller)
    if _NO_CREATURE.fullmatch(words[at].text):
        return None
    is_known = (
        creatures.could_be_named(turn, monster_kinds.with_space(turn, name))
        or creatures.means_the_party(turn, name)
        or monster_kinds.saved(turn, name)
    )
    is_ping = words[at].gap.endswith("@") and creatures.means_the_party(turn, name)
    return Mention(at, end, (name,), None, is_loose=is_ping, is_unknown=not is_known)


def _loosely(turn: Turn, text: str, words: Sequence[Word], roller: Creature) -> Iterator[Mention]:
    """The last words, if they are the start of a name or a slip for one."""
    if words and creatures.means_the_party(turn, words[-1].text):
        first = _lead_in(words, len(words) - 1, 0)
        yield Mention(first, len(words), (words[-1].text,), None, is_loose=True)
        return
    at = next((n for n in reversed(range(len(words))) if words[n].is_prose), None)
    if at is None or (len(words[at].text) < 3 and not run_together(words[at].text)):
        return
    if words[at].text in creatures.ONESELF[1:]:
        yield Mention(at, at + 1, (roller.name,), roller)
        return
    end, name = _stretch(text, words, at)
    name = monster_kinds.with_space(turn, name)
    for index in _indexes(turn):
        near = index.partial(name) or index.slips(name) or index.with_misspelt_word(name)
        if seen := _seen(turn, near):
            one: Target = seen[0].name if seen[0].is_label else seen[0]
            meant = name if len(seen) > 1 and index.partial(name) else one
            yield Mention(_lead_in(words, at, 0), end, (meant,), seen[0], is_loose=True)
            return
