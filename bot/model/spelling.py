"""When two names are the same to a reader, however they were typed."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Format characters, fillers and selectors, which take no room on a screen.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3"
    "\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_APOSTROPHE = re.compile("[’‘ʼ`]")
_DASH = re.compile("[‐‑‒–—−]")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~“”„«»、。・]")


# Thousands are cached, and the garbage collector need not visit them.
class Spelling(Struct, frozen=True, order=True, gc=False):
    """Names with equal `whole` are one name. `words` is looser still, for finding part of one."""

    whole: str
    words: str


# One command looks the same text up in several indexes.
@lru_cache(maxsize=32)
def spell(text: str) -> Spelling:
    if text.isascii():
        whole = bare = " ".join(_CONTROL.sub(" ", text).lower().replace("`", "'").split())
    else:
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", _CONTROL.sub(" ", text)))
        # Turkish has two letters i, and a keyboard's capitals mix them up.
        text = text.casefold().replace("ı", "i").replace("i\u0307", "i")
        text = _DASH.sub("-", _APOSTROPHE.sub("'", text))
        whole = unicodedata.normalize("NFC", " ".join(text.split()))
        bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", whole)))
        # An emoji is a word of its own, so Bo🍰 holds the name Bo.
        bare = "".join(f" {x} " if unicodedata.category(x) == "So" else x for x in bare)
    words = " ".join(_PUNCTUATION.sub(" ", bare).split()) or whole
    return Spelling(whole, whole if words == whole else words)


@lru_cache(maxsize=2**15)
def spell_name(name: str) -> Spelling:
    """For a name, which is compared again and again."""
    return spell(name)


def is_blank(text: str) -> bool:
    return not any(unicodedata.category(each)[0] in "LNPS" for each in spell(text).whole)
