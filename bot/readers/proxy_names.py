"""The name that a proxy posts under, which may carry a system's tag, pronouns or emoji."""

import re
import unicodedata

from bot.model.spelling import is_blank

_HAIR_SPACE = re.compile("(?<=(.))\N{HAIR SPACE}(?=(.))")
_BRACKETED = re.compile(r"[(\[{<【「『〔⟨]([^)\]}>】」』〕⟩]*)[)\]}>】」』〕⟩]?")
_PARTING = re.compile(r"[|•·・/\\@,:;†]| [-–—] ")


def mended(name: str) -> str:
    """Proxies put a hair space inside a word that Discord would refuse. It may also part two."""
    return _HAIR_SPACE.sub(lambda found: " " * (found[1].islower() and found[2].isupper()), name)


def pieces(name: str) -> list[str]:
    """The likeliest to be the name comes first: Ana, in "[TC] Ana 🌙 | she/her"."""
    parted = "|".join((_BRACKETED.sub("|", name), *_BRACKETED.findall(name)))
    parted = "".join("|" if _is_symbol(each) else each for each in parted)
    return [each.strip() for each in _PARTING.split(parted) if not is_blank(each)] or [name]


def _is_symbol(character: str) -> bool:
    # People type a backtick for an apostrophe.
    return unicodedata.category(character)[0] == "S" and character != "`"
