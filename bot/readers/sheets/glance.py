"""A quick look at one file of many, to tell what may hold a creature from what plainly does not."""

import re
from typing import NamedTuple

from bot.readers.sheets import unsupported_files
from bot.readers.sheets.guarded_zip import is_zip

# The PDF standard lets this much come before the signature.
_PREAMBLE = 1_024
# These are for text in lower case. Each starts with plain letters, which makes a search fast.
_AC = rb"a(?<![a-z]a)(?:c|rmou?r.?class)(?![a-z])"
_ANY_AC = re.compile(rb"a(?<![a-z]a)(?:c(?![a-z])|rmou?r)")
_NUMBERS = tuple(
    re.compile(each)
    for each in (
        _AC + rb"[^a-z0-9]{0,20}+[0-9]",
        rb"h(?<![a-z]h)(?:p|it.?(?:points|dice))[^a-z0-9]{0,20}+[0-9]",
        rb"st(?<![a-z]st)(?:r|rength|ats)[^a-z0-9]{0,20}+(?:[0-9]|dex)|fort[^a-z0-9]{1,20}+[0-9]",
    )
)
_BEFORE_JSON = b"\xef\xbb\xbf\xff\xfe \t\r\n"
_MYTH_WEAVERS = re.compile(rb"_meta_sheet_data_version|jsondata")
_FENCE = re.compile(rb"statblock(?:(?<=```statblock)|(?<=~~~statblock))")
_RECALL = re.compile(rb"\n[> ]*+(?:creature|monster|extends):")
# Templater's, and those of Obsidian's own templates and QuickAdd.
_PLACEHOLDER = re.compile(rb"<%|\{\{ ?(?:title|name|value)\b")


class Look(NamedTuple):
    # A PDF, a zip, or a file of Hero Lab's or Myth-Weavers', of which a glance tells nothing more.
    is_document: bool = False
    # An AC, hit points, and scores or saves.
    has_numbers: bool = False
    # Of Obsidian's Fantasy Statblocks.
    fences: int = 0
    # Its block takes its numbers from the plugin's own bestiary.
    only_recalls: bool = False
    is_template: bool = False


def at(data: bytes) -> Look | None:
    """None for what cannot hold a creature, such as a picture or mere prose."""
    if is_zip(data) or is_pdf(data) or b'signature="Hero Lab' in data[:_PREAMBLE]:
        return Look(is_document=True)
    if unsupported_files.what_bytes_are(data):
        return None
    # Without its zeros, UTF-16 is near enough to ASCII.
    text = data.replace(b"\0", b"").lower()
    fences = len(_FENCE.findall(text))
    if text.lstrip(_BEFORE_JSON).startswith(b"{") and _MYTH_WEAVERS.search(text):
        return Look(is_document=True)
    if not (fences or _ANY_AC.search(text)):
        return None
    # A table may have a number's label in one row and the number in the next.
    numbers = [each.search(text) is not None for each in _NUMBERS]
    if not (fences or any(numbers)):
        return None
    has_numbers = all(numbers)
    return Look(
        has_numbers=has_numbers,
        fences=fences,
        only_recalls=not has_numbers and bool(_RECALL.search(text)),
        is_template=(b"<%" in text or b"{{" in text) and bool(_PLACEHOLDER.search(text)),
    )


def has_an_ac(text: str) -> bool:
    """No reader finds a stat block in text that has none."""
    return _ANY_AC.search(text.encode(errors="replace").lower()) is not None


def has_a_blocks_numbers(text: str) -> bool:
    """An AC and hit points, each with its number. Prose often has the words alone."""
    lower = text.encode(errors="replace").lower()
    return all(each.search(lower) for each in _NUMBERS[:2])


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:_PREAMBLE]


def is_a_name(name: str) -> bool:
    """A template leaves it blank, or has code in its place."""
    return bool(name) and not re.search(r"<%|%>|[{}]|\btp\.", name)
