"""Searching a set of named things: by the whole name, by part of it, or by a slip for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Generic, Protocol, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.model import limits
from bot.model.spelling import spell, spell_name

# From here on come the scripts that put no space between words.
_UNSPACED = "\u0e00"
# Among shorter words, one letter often makes another word altogether.
_SHORTEST_MISSPELT_WORD = 5
_LINKING_WORDS = {"the", "and", "von", "van"}


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)
T = TypeVar("T")


class NameIndex(Generic[Named]):
    """Each part of it is built when first needed, and kept."""

    def __init__(self, things: Iterable[Named]) -> None:
        self.things = list(things)
        self._spellings = [spell_name(thing.name) for thing in self.things]

    def exact(self, text: str) -> list[Named]:
        return list(self._by_whole.get(spell_name(text).whole, ()))

    def alike(self, text: str) -> list[Named]:
        """The same but for accents and punctuation."""
        return list(self._by_words.get(spell(text).words, ()))

    def partial(self, text: str) -> list[Named]:
        """Those in which each word of `text` begins a word. A number has to be whole."""
        if alike := self.alike(text):
            return alike
        # A number comes first, as it rules out the most.
        needles = sorted(map(_needle, spell(text).words.split()), key=lambda each: each[-1] != " ")
        if not needles or not all(needle in self._all_words for needle in needles):
            return []
        found: Iterable[int] = range(len(self.things))
        for needle in needles:
            found = [at for at in found if needle in self._padded[at]]
        return [self.things[at] for at in found]

    def within(self, text: str) -> list[Named]:
        """Those whose whole name stands among the words of `text`."""
        words, longest = spell(text).words.split(), self._most_words
        if len(words) * longest > len(self.things):
            padded = f" {' '.join(words)} "
            return [t for t, name in zip(self.things, self._padded, strict=True) if name in padded]
        runs = {
            " ".join(words[at : at + n + 1]) for at in range(len(words)) for n in range(longest)
        }
        return [thing for run in sorted(runs) for thing in self._by_words.get(run, ())]

    def with_words(self, words: Sequence[str]) -> Iterator[Named]:
        """Those whose names have each of these whole words, which are spelt already."""
        if all(word in self._places for word in words):
            rarest, *others = sorted((self._places[word] for word in words), key=len)
            yield from (self.things[at] for at in rarest if all(at in each for each in others))

    def containing(self, letters: str) -> list[Named]:
        return [t for t, name in zip(self.things, self._padded, strict=True) if letters in name]

    def runs(self, words: Sequence[str]) -> Iterator[tuple[int, int, Sequence[Named]]]:
        """Where each whole name begins and ends among these words, the longest at each place."""
        at = 0
        while at < len(words):
            most = at
            while most < min(len(words), at + self._most_words) and words[most] in self._places:
                most += 1
            ends = (end for end in range(most, at, -1) if " ".join(words[at:end]) in self._by_words)
            if end := next(ends, 0):
                yield at, end, self._by_words[" ".join(words[at:end])]
            at = end or at + 1

    def with_misspelt_word(self, text: str) -> list[Named]:
        word = spell(text).words
        if " " in word or len(word) < _SHORTEST_MISSPELT_WORD:
            return []
        near = process.extractOne(word, self._vocabulary, scorer=OSA.distance, score_cutoff=1)
        return self.partial(near[0]) if near else []

    def sharing_a_word(self, text: str) -> list[Named]:
        """Those with a word of `text`; or, if it has just one, with a word one letter from it."""
        words = [w for w in spell(text).words.split() if len(w) > 2 and w not in _LINKING_WORDS]
        words = [word for word in words if not word.isdecimal()]
        if len(words) == 1 and len(words[0]) > 3:
            near = process.extract(words[0], self._vocabulary, scorer=OSA.distance, score_cutoff=1)
            words = [word for word, _, _ in near]
        needles = [needle for word in words if (needle := f" {word} ") in self._all_words]
        names = zip(self.things, self._padded, strict=True) if needles else ()
        return [thing for thing, name in names if any(needle in name for needle in needles)]

    def closest(
        self, text: str, cutoff: float, keep: Callable[[Named], object] | None = None
    ) -> list[Named]:
        """Up to three, the nearest first. `cutoff` is a likeness from 0 to 1."""
        names = self._wholes if keep is None else self._wholes_of(filter(keep, self.things))
        whole = spell(text[: limits.TEXT_LENGTH]).whole
        near = process.extract(whole, names, scorer=fuzz.ratio, limit=3, score_cutoff=100 * cutoff)
        same = (self._by_whole[name] for name, _, _ in near)
        return [next(filter(keep, things)) for things in same]

    def slips(self, text: str) -> list[Named]:
        """One wrong letter, or two neighbours swapped: in a short name, `closest` misses those."""
        whole = spell(text).whole
        near = process.extract(whole, self._wholes, scorer=OSA.distance, limit=9, score_cutoff=1)
        return [self._by_whole[name][0] for name, _, _ in near if len(name) == len(whole) > 1]

    def completions(self, text: str, most: int) -> list[Named]:
        """For someone typing: exact, by beginning, by word, anywhere, and only then slips."""
        typed = spell(text).words
        if not typed:
            return self.things[:most]
        holding = [at for at, name in enumerate(self._padded) if typed in name]
        whole, word = f" {typed} ", f" {typed}"

        def rank(at: int) -> tuple[bool, ...]:
            name = self._padded[at]
            return name != whole, not name.startswith(word), word not in name

        found = [self.things[at] for at in sorted(holding, key=rank)[:most]]
        return found or self.partial(text)[:most] or self.closest(text, 0.6)

    @cached_property
    def _by_whole(self) -> dict[str, Sequence[Named]]:
        return grouped([each.whole for each in self._spellings], self.things)

    @cached_property
    def _by_words(self) -> dict[str, Sequence[Named]]:
        return grouped([each.words for each in self._spellings], self.things)

    @cached_property
    def _wholes(self) -> list[str]:
        return list(self._by_whole)

    @cached_property
    def _padded(self) -> list[str]:
        return [f" {spelling.words} " for spelling in self._spellings]

    @cached_property
    def _all_words(self) -> str:
        return "".join(self._padded)

    @cached_property
    def _vocabulary(self) -> list[str]:
        return list(dict.fromkeys(self._all_words.split()))

    @cached_property
    def _places(self) -> dict[str, dict[int, None]]:
        """Which of the things have each word, in order."""
        places: dict[str, dict[int, None]] = {}
        for at, spelling in enumerate(self._spellings):
            for word in spelling.words.split():
                places.setdefault(word, {})[at] = None
        return places

    @cached_property
    def _most_words(self) -> int:
        return max((name.count(" ") - 1 for name in self._padded), default=0)

    def _wholes_of(self, things: Iterable[Named]) -> list[str]:
        return list({spell_name(thing.name).whole: None for thing in things})


def grouped(keys: Sequence[str], things: Sequence[T]) -> dict[str, Sequence[T]]:
    """Each thing under its key, in order."""
    # Most stand alone, and unlike a list, a tuple of records costs the garbage collector nothing.
    groups: dict[str, Sequence[T]] = dict(zip(keys, zip(things), strict=True))
    if len(groups) < len(keys):
        shared: dict[str, list[T]] = {key: [] for key, n in Counter(keys).items() if n > 1}
        for key, thing in zip(keys, things, strict=True):
            if key in shared:
                shared[key].append(thing)
        groups.update(shared)
    return groups


def is_plain_part(text: str, name: str) -> bool:
    """Whether `text` is the start of `name`, or whole words of it."""
    typed, words = spell(text).words, spell_name(name).words
    return words.startswith(typed) or f" {typed} " in f" {words} "


def is_first_name(text: str, name: str) -> bool:
    return f"{spell_name(name).words} ".startswith(f"{spell(text).words} ")


def is_slip(text: str, name: str) -> bool:
    """Whether they differ only in their spaces, or by one letter of one long word."""
    typed, words = spell(text).words.split(), spell_name(name).words.split()
    if "".join(typed) == "".join(words):
        return True
    unlike = [(a, b) for a, b in zip_longest(typed, words, fillvalue="") if a != b]
    a, b = unlike[0]
    is_long = b.isalpha() and len(b) >= _SHORTEST_MISSPELT_WORD
    return len(unlike) == 1 and is_long and OSA.distance(a, b) == 1


def _needle(word: str) -> str:
    if word[0] >= _UNSPACED and word[0].isalpha():
        return word
    return f" {word} " if word[-1].isdigit() else f" {word}"
