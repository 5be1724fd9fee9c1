"""Which words would give away a hidden NPC's name."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.game import indexes
from bot.game.game import Game
from bot.model import keys
from bot.model.name_index import HasName
from bot.model.records import Nickname, Npc, Roll
from bot.model.spelling import spell, spell_name
from bot.rules.kinds import is_sort_of_damage, kind_in_words

_LINKS = {"the", "and", "for", "from", "with", "von", "van", "der", "del", "one", "man", "woman"}
_TITLES = {"sir", "lord", "lady", "king", "queen", "prince", "princess", "captain", "master"}
_LOOKS = {"old", "young", "big", "great", "dark", "black", "white", "red", "green", "blue", "grey"}
# The last two are in the names that an erasure leaves.
_COMMON = _LINKS | _TITLES | _LOOKS | {"unnamed", "npc"}


class _Text:
    """A long post is asked about every word of every hidden name, so its words are in a set."""

    def __init__(self, text: str) -> None:
        words = spell(text).words
        self._padded = f" {words} "
        # An s makes a plural, or a possessive that lacks its apostrophe.
        self._words = {each for word in words.split() for each in (word, word.removesuffix("s"))}

    def holds(self, phrase: str) -> bool:
        if _is_unspaced(phrase):
            return phrase in self._padded
        if " " not in phrase:
            return phrase in self._words
        return self._words.issuperset(phrase.split()) and f" {phrase}" in self._padded


def has_hidden_npcs(game: Game) -> bool:
    return bool(game.state.count(Npc) and game.state.indexed(Npc, indexes.hidden_names).things)


def gives_away(game: Game, text: str) -> bool:
    """Whether the text holds a hidden NPC's name, or any word of one."""
    if not has_hidden_npcs(game):
        return False
    words = _Text(text)
    return any(words.holds(each) for npc in _hidden(game) for each in _phrases(npc.name))


def given_away(before: Game, after: Game, written: str, shown: str) -> list[Npc]:
    """Those whose name, or a telling word of it, was written, is shown, and is nobody else's."""
    theirs, seen = _Text(written), _Text(shown)
    public = _Text(" ".join(_public_names(before, after)))
    return [
        npc
        for npc in _hidden(after)
        if any(
            theirs.holds(each) and seen.holds(each) and not public.holds(each)
            for each in _phrases(npc.name, only_telling=True)
        )
    ]


def _hidden(game: Game) -> Iterable[Npc]:
    return game.state.indexed(Npc, indexes.hidden_names).things


def _public_names(before: Game, after: Game) -> Iterator[str]:
    """A name that the action itself brings in is not public yet, unless it is no secret."""
    known: list[HasName] = [*before.party(), *_labels(before)]
    for npc in before.npcs():
        now = after.state.find(Npc, npc.id)
        if not npc.hidden or (now and not now.hidden and now.name == npc.name):
            known.append(npc)
    yield from (spell_name(each.name).words for each in known)
    nicknames = after.state.all(Nickname)
    said_to_be_new = {spell(each.id).words for each in nicknames if keys.is_label(each.key)}
    in_play = {spell_name(each.name).words for each in _labels(after)}
    saved = {spell_name(each.name).words for each in after.monster_names().things}
    # A Goblin King who is hidden makes no secret of goblins.
    yield from (name for name in saved if " " not in name)
    for name in in_play:
        kind = name.rstrip("0123456789 ")
        if (" " not in kind and kind != name) or kind in said_to_be_new:
            yield kind


def _labels(game: Game) -> Iterator[HasName]:
    yield from game.fighting_labels().things
    yield from game.state.indexed(Roll, indexes.publicly_rolling_labels).things


@lru_cache(maxsize=2**12)
def _phrases(name: str, *, only_telling: bool = False) -> tuple[str, ...]:
    """A Fire Giant makes no secret of every 8d6 fire, nor Vex the Cruel of every cruel blow."""
    whole = spell_name(name).words
    before_epithet = whole.partition(" the ")[0]
    words = before_epithet if only_telling and _rare_words(before_epithet) else whole
    return whole, whole.replace(" ", ""), *_rare_words(words)


def _rare_words(words: str) -> list[str]:
    return [
        word
        for word in words.split()
        if (len(word) > 2 or _is_unspaced(word)) and not (word.isdecimal() or word in _COMMON)
        if not (is_sort_of_damage(word) or kind_in_words(word, has_d20=True))
    ]


def _is_unspaced(word: str) -> bool:
    """Chinese and Japanese put no space around a name."""
    return bool(word) and unicodedata.east_asian_width(word[0]) == "W"
