"""Tells a file's format from its content, and hands it to that format's reader."""

import json
import re

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.readers.decoding import decode
from bot.readers.sheets import (
    bestiary_file,
    fields,
    glance,
    mythweavers,
    statblocks,
    unsupported_files,
)
from bot.readers.sheets.cut_ends import with_end_checked
from bot.readers.sheets.guarded_zip import GuardedZip, TooMuch, is_zip
from bot.readers.sheets.model import ImportedCreature

WHAT_TO_UPLOAD = say(
    "Give a stat block (3.5, Pathfinder 1e or 5e) as text, a 5e PDF from D&D Beyond or the "
    "fillable sheet, a Myth-Weavers JSON file, or a Hero Lab XML or .por file."
)
# From a terminal, or from one of Discord's `ansi` blocks.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_FENCED_JSON = re.compile(r"```(?:json)?\s*(\{.*)```", re.DOTALL)


def read(data: bytes, inside: GuardedZip | None = None) -> list[ImportedCreature]:
    """Every creature in the file. With none, it refuses, and says what the file is."""
    creatures = _read_bytes(data, inside)
    # A reader stops just past the limit, so repeats are dropped only from a whole list.
    check_count(len(creatures))
    return list(dict.fromkeys(creatures))


def check_count(creatures: int) -> None:
    if creatures > limits.SHEET_CREATURES:
        raise TooMuch(
            "That file has at least {count:,} creatures, and the limit is {most:,}. Copy out the "
            "ones that you need.",
            count=creatures,
            most=limits.SHEET_CREATURES,
        )


def _read_bytes(data: bytes, inside: GuardedZip | None) -> list[ImportedCreature]:
    # A reader that needs a library is imported only for a file of its format.
    if other := unsupported_files.what_bytes_are(data):
        raise Refusal.saying(other)
    if is_zip(data):
        archive = GuardedZip(data, inside)
        if other := unsupported_files.what_zip_is(archive):
            raise Refusal.saying(other)
        from bot.readers.sheets import portfolio

        if creatures := portfolio.read(archive):
            return creatures
        raise Refusal("That is a zip inside a zip, and has to be uploaded by itself.")
    if glance.is_pdf(data):
        from bot.readers.sheets import pdf

        if creatures := pdf.read(data):
            return creatures
        raise Refusal(
            "That is a PDF with no character in it. {advice}",
            advice=WHAT_TO_UPLOAD,
        )
    return _read_text(data)


def _read_text(data: bytes) -> list[ImportedCreature]:
    try:
        whole = fields.composed(_COLOUR_CODE.sub("", decode(data)))
    except UnicodeDecodeError:
        # XML names its own encoding, and early Hero Lab's is not Unicode.
        if data.startswith(b"<?xml"):
            return _read_herolab(data)
        raise Refusal(
            "That file is not Unicode text. If it is a stat block, save it as UTF-8, or paste it. "
            "{advice}",
            advice=WHAT_TO_UPLOAD,
        ) from None
    text = whole.strip()
    if fenced := _FENCED_JSON.fullmatch(text):
        text = fenced[1]
    if not text:
        raise Refusal("That is empty. {advice}", advice=WHAT_TO_UPLOAD)
    if text.startswith("<") and (creatures := _read_xml(data, text)):
        return creatures
    if text.startswith(("{", "[")) and (creatures := _read_json(text)):
        return creatures
    if other := unsupported_files.what_text_is(text):
        raise Refusal.saying(other)
    if max(map(text.count, "\r\n")) > limits.SHEET_LINES:
        raise Refusal(
            "That text is over the limit of {most:,} lines. Copy out the stat blocks that you "
            "need.",
            most=limits.SHEET_LINES,
        )
    if creatures := statblocks.read(text):
        return with_end_checked(creatures, whole)
    if "hit dice (hp)" in text.lower():
        raise Refusal(
            "That is a table of dragons by age, which leaves the attacks for you to work out. "
            "{advice}",
            advice=WHAT_TO_UPLOAD,
        )
    raise Refusal(
        "That is text with no stat block that the bot can read. {advice}",
        advice=WHAT_TO_UPLOAD,
    )


def _read_xml(data: bytes, text: str) -> list[ImportedCreature]:
    """Markdown may open with a tag too, so what is not plainly XML goes on as text."""
    if other := unsupported_files.what_xml_is(text):
        raise Refusal.saying(other)
    return _read_herolab(data) if text.startswith(("<?xml", "<document", "<!DOCTYPE")) else []


def _read_herolab(data: bytes) -> list[ImportedCreature]:
    from bot.readers.sheets import herolab

    if creatures := herolab.read(data):
        return creatures
    raise Refusal("That is XML, but not Hero Lab's. {advice}", advice=WHAT_TO_UPLOAD)


def _read_json(text: str) -> list[ImportedCreature]:
    """As for XML: a stat block may open with "{{monster" or "[b]"."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        if not text[1:].lstrip().startswith('"'):
            return []
        raise Refusal(
            "That is JSON that is damaged or cut short. {advice}",
            advice=WHAT_TO_UPLOAD,
        ) from None
    if creatures := bestiary_file.read(document) or mythweavers.read(document):
        return creatures
    if other := unsupported_files.what_json_is(document):
        raise Refusal.saying(other)
    raise Refusal("That is JSON, but no Myth-Weavers sheet. {advice}", advice=WHAT_TO_UPLOAD)
