"""What a file that we do not read is, and what to upload in its place. None is "not known"."""

import re
from collections.abc import Iterable

from bot.model.messages import Message, joined, say
from bot.readers.sheets.guarded_zip import GuardedZip

_ANY = say(
    "Paste a stat block, or upload a 5e sheet's PDF, a Myth-Weavers JSON file or a Hero Lab .por."
)
_COPY = say("Copy the stat block's text and paste it, or save it as a .txt file.")
_OPEN_AND_COPY = joined([say("Open it where it shows as a stat block."), _COPY])
_RETYPE = say(
    "Paste the creature's stat block, or for 5e upload the fillable PDF sheet, filled in."
)
_GAMES = joined([say("Only 3.5, Pathfinder 1e and 5e can be read."), _ANY])
_BEYOND = say("Export the character to PDF from its page there, and upload that.")
_PCGEN = joined([say("In PCGen, export the character with a statblock template."), _COPY])
_TABLE = say("A table's export goes to /table import.")
_UNPACK = say("Unpack it, and upload the sheet alone, or a .zip of several.")


def _that_is(what: str, advice: Message) -> Message:
    return say("That is {what}. {advice}", what=what, advice=advice)


_PICTURE = _that_is("a picture, and the bot cannot read text from pictures", _ANY)
_DOCUMENT = _that_is("a word processor's document", _COPY)
_SPREADSHEET = _that_is("a spreadsheet, and the bot does not read those", _ANY)
_SHORTCUT = _that_is("a shortcut to a Google document, without its text", _COPY)
_FOUNDRY = _that_is("a Foundry VTT file, which holds inputs and not totals", _RETYPE)
_MONSTER_DATA = _that_is("monster data from 5e.tools, Open5e or the like", _OPEN_AND_COPY)

_HEAD = 20_000
_STARTS = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|8BPS\0", _PICTURE),
    (rb"\0.{3}ftyp(?:hei[cx]|hevc|mif1|avif)", _PICTURE),
    (rb"\{\\rtf", _DOCUMENT),
    (rb"\xd0\xcf\x11\xe0", _that_is("a Word or Excel file", _COPY)),
    (rb"\x1f\x8b", _that_is("a gzip archive", joined([_UNPACK, _TABLE]))),
    (
        rb"Rar!\x1a|7z\xbc\xaf|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar(?:  )?\0",
        _that_is("an archive", _UNPACK),
    ),
)
# A file that each kind of zip has at its top.
_ZIPPED = {
    "word/document.xml": _DOCUMENT,
    "xl/workbook.xml": _SPREADSHEET,
    "ppt/presentation.xml": _that_is("a PowerPoint file", _COPY),
    "Index/Document.iwa": _that_is("a Pages, Numbers or Keynote file", _COPY),
}

_WRAPPERS = ("data", "character", "build", "monster", "results")
_KEYS = (
    ("format table settings", _that_is("a Storyfate export, and not a sheet", _TABLE)),
    ("type system", _FOUNDRY),
    ("type data items", _FOUNDRY),
    ("baseHitPoints", _that_is("D&D Beyond's JSON, which holds inputs and not totals", _BEYOND)),
    ("ancestry class", _that_is("a Pathbuilder 2e character, for Pathfinder 2e", _GAMES)),
    ("portfolio actors", _that_is("a Hero Lab Online export, and not Hero Lab Classic's", _ANY)),
    ("attribs name", _that_is("a Roll20 export", _RETYPE)),
    ("creatureProperties", _that_is("a Dicecloud character", _RETYPE)),
    ("creature properties", _that_is("a Dicecloud character", _RETYPE)),
    ("HP AC InitiativeModifier", _that_is("an Improved Initiative monster", _OPEN_AND_COPY)),
    ("ac hp cr", _MONSTER_DATA),
    ("armor_class challenge_rating", _MONSTER_DATA),
    ("doc_id", _SHORTCUT),
)

# The root's tag, after any declaration and comments.
_PROLOGUE = re.compile(r"(?:\s|<\?[^>]*>|<!--.*?-->)*", re.DOTALL)
_ROOTS = (
    (r"<(?:!doctype html|html|head|meta|body)\b", _that_is("a saved web page", _OPEN_AND_COPY)),
    (r"<(?:!doctype )?svg\b", _PICTURE),
    (r"<(?:w:|pkg:package|office:document)", _DOCUMENT),
    (r"<root\b[^>]*\b(?:release|dataversion)=", _that_is("a Fantasy Grounds file", _RETYPE)),
    (r"<character\b.*<display-properties", _that_is("an Aurora character", _RETYPE)),
    (r"<character\b.*<export>", _that_is("PCGen's XML", _PCGEN)),
    (r"<(?:pc|characters|compendium) version=", _that_is("a Fight Club 5e file", _RETYPE)),
    (r"<D20Character\b", _that_is("a D&D 4e character", _GAMES)),
)

_LINK = re.compile(
    r"(?:\[[^][]{0,200}\]\(|<|\[InternetShortcut\]\s+URL=)?(?:https?://|(?=www\.|[\w.-]+\.\w+/))"
    r"(?P<host>[\w.-]+)\S*",
    re.IGNORECASE,
)
_SITES = (
    (
        r"(?:.*\.)?(?:dndbeyond\.com|ddb\.ac)$",
        joined([_BEYOND, say("For a monster, paste its stat block.")]),
    ),
    (r"(?:.*\.)?myth-weavers\.com$", say("Download the sheet's JSON from there, and upload that.")),
    (r"(?:.*\.)?(?:pathbuilder2e\.com|2e\.aonprd\.com|aonsrd\.com)$", _GAMES),
    (r"(?:.*\.)?(?:roll20\.net|dicecloud\.com)$", _RETYPE),
    (r"(?:.*\.)?discord(?:app)?\.(?:com|net)$", say("Download the file, and upload it here.")),
    (r"", joined([_COPY, say("A sheet's file has to be downloaded, and uploaded here.")])),
)
_TEXTS = (
    (r"PCGVERSION:", _that_is("a PCGen save, which holds choices and not totals", _PCGEN)),
    (r'\{[^{]*"doc_id" ?:', _SHORTCUT),
)
_MODIFIERS = r"[,;]?\s+".join(rf"{each} [-+–−][0-9]+" for each in ("str", "dex", "con", "int"))
# Every mark of a game must be there, in lower case. A search is fast if it starts with a letter,
# so the rarest mark is first, and a word's edge is looked for afterwards.
_OTHER_GAMES = (
    ("Starfinder", (r"eac(?<!\weac) [0-9]", r"\bkac [0-9]")),
    (
        "D&D 4e",
        (
            r"fort(?<!\wfort)(?:itude)? [0-9]{2}\b",
            r"\bac [0-9]",
            r"bloodied [0-9]|[0-9] vs\.? ac\b",
        ),
    ),
    (
        "Pathfinder 2e",
        (
            r"fort(?<!\wfort) \+[0-9]",
            r"hp(?<!\whp) [0-9]",
            rf"{_MODIFIERS}|creature(?<!\wcreature) [-–−]?[0-9]|\[one-action\]",
        ),
    ),
)
# None of those games has flat-footed AC after touch AC, or dice for hit points.
_OUR_GAMES = re.compile(
    r"touch [0-9]+\W{1,3}flat|hit dice\W{1,3}[0-9]|armor class [0-9]"
    r"|(?:hp|hit points)\s[0-9]+ ?\([0-9]+ ?(?:d[0-9]|hd)"
)


def what_bytes_are(data: bytes) -> Message | None:
    return next((what for start, what in _STARTS if re.match(start, data, re.DOTALL)), None)


def what_zip_is(archive: GuardedZip) -> Message | None:
    if "mimetype" in archive.members:
        return _SPREADSHEET if b"spreadsheet" in archive.unpack("mimetype") else _DOCUMENT
    return next((what for path, what in _ZIPPED.items() if path in archive.members), None)


def what_json_is(document: object) -> Message | None:
    outer = _first_object(document)
    for found in (outer, *(_first_object(outer.get(key)) for key in _WRAPPERS)):
        for keys, what in _KEYS:
            if all(key in found for key in keys.split()):
                return what
    return None


def what_xml_is(text: str) -> Message | None:
    return _first_match(_ROOTS, _PROLOGUE.sub("", text[:_HEAD], count=1))


def what_text_is(text: str) -> Message | None:
    """Never claims a text that has a block of ours anywhere in it."""
    head = text[:_HEAD].strip()
    if link := _LINK.fullmatch(head):
        return joined(
            [say("That is a link, and the bot opens no links."), _first_match(_SITES, link["host"])]
        )
    if what := _first_match(_TEXTS, head):
        return what
    head = _unmarked(head)
    for game, marks in _OTHER_GAMES:
        if all(re.search(mark, head) for mark in marks):
            is_ours = _OUR_GAMES.search(_unmarked(text))
            return None if is_ours else _that_is(f"a {game} stat block", _GAMES)
    return None


def _unmarked(text: str) -> str:
    return text.replace("*", "").replace("_", "").replace(":", "").lower()


def _first_object(value: object) -> dict[str, object]:
    first = value[0] if isinstance(value, list) and value else value
    return first if isinstance(first, dict) else {}


def _first_match(table: Iterable[tuple[str, Message]], text: str) -> Message | None:
    return next((what for start, what in table if re.match(start, text, re.I | re.S)), None)
