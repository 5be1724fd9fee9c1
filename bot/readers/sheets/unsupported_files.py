"""What a file that we do not read is, and what to upload in its place. None is "not known"."""

import re
from collections.abc import Iterable

_ANY = (
    "Paste a stat block, or upload a 5e sheet's PDF, a Myth-Weavers JSON file or a Hero Lab .por."
)
_COPY = "Copy the stat block's text and paste it, or save it as a .txt file."
_OPEN_AND_COPY = f"Open it where it shows as a stat block. {_COPY}"
_RETYPE = "Paste the creature's stat block, or for 5e upload the fillable PDF sheet, filled in."
_GAMES = f"Only 3.5, Pathfinder 1e and 5e can be read. {_ANY}"
_BEYOND = "Export the character to PDF from its page there, and upload that."
_PCGEN = f"In PCGen, export the character with a statblock template. {_COPY}"
_TABLE = "A table's export goes to /table import."

_PICTURE = f"That is a picture, and the bot cannot read text from pictures. {_ANY}"
_DOCUMENT = f"That is a word processor's document. {_COPY}"
_SPREADSHEET = f"That is a spreadsheet, and the bot does not read those. {_ANY}"
_SHORTCUT = f"That is a shortcut to a Google document, without its text. {_COPY}"
_FOUNDRY = f"That is a Foundry VTT file, which holds inputs and not totals. {_RETYPE}"
_MONSTER_DATA = f"That is monster data from 5e.tools, Open5e or the like. {_OPEN_AND_COPY}"

_HEAD = 20_000
_STARTS = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|8BPS\0", _PICTURE),
    (rb"\0.{3}ftyp(?:hei[cx]|hevc|mif1|avif)", _PICTURE),
    (rb"\{\\rtf", _DOCUMENT),
    (rb"\xd0\xcf\x11\xe0", f"That is a Word or Excel file. {_COPY}"),
    (rb"\x1f\x8b", f"That is a gzip archive. Unpack it, and upload the sheet alone. {_TABLE}"),
    (
        rb"Rar!\x1a|7z\xbc\xaf|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar(?:  )?\0",
        "That is an archive. Unpack it, and upload the sheet alone.",
    ),
)
# A zip's names are not compressed. The first of these that it has decides.
_ZIPPED = (
    (b"statblocks_", None),
    (b"word/document", _DOCUMENT),
    (b"xl/workbook", _SPREADSHEET),
    (b"ppt/presentation", f"That is a PowerPoint file. {_COPY}"),
    (b"opendocument.spreadsheet", _SPREADSHEET),
    (b"opendocument.", _DOCUMENT),
    (b"Index/Document.iwa", f"That is a Pages, Numbers or Keynote file. {_COPY}"),
)

_WRAPPERS = ("data", "character", "build", "monster", "results")
_KEYS = (
    ("format table settings", f"That is a Storyfate export, and not a sheet. {_TABLE}"),
    ("type system", _FOUNDRY),
    ("type data items", _FOUNDRY),
    ("baseHitPoints", f"That is D&D Beyond's JSON, which holds inputs and not totals. {_BEYOND}"),
    ("ancestry class", f"That is a Pathbuilder 2e character, for Pathfinder 2e. {_GAMES}"),
    ("portfolio actors", f"That is a Hero Lab Online export, and not Hero Lab Classic's. {_ANY}"),
    ("attribs name", f"That is a Roll20 export. {_RETYPE}"),
    ("creatureProperties", f"That is a Dicecloud character. {_RETYPE}"),
    ("creature properties", f"That is a Dicecloud character. {_RETYPE}"),
    ("HP AC InitiativeModifier", f"That is an Improved Initiative monster. {_OPEN_AND_COPY}"),
    ("ac hp cr", _MONSTER_DATA),
    ("armor_class challenge_rating", _MONSTER_DATA),
    ("doc_id", _SHORTCUT),
)

# The root's tag, after any declaration and comments.
_PROLOGUE = re.compile(r"(?:\s|<\?[^>]*>|<!--.*?-->)*", re.DOTALL)
_ROOTS = (
    (r"<(?:!doctype html|html|head|meta|body)\b", f"That is a saved web page. {_OPEN_AND_COPY}"),
    (r"<(?:!doctype )?svg\b", _PICTURE),
    (r"<(?:w:|pkg:package|office:document)", _DOCUMENT),
    (r"<root\b[^>]*\b(?:release|dataversion)=", f"That is a Fantasy Grounds file. {_RETYPE}"),
    (r"<character\b.*<display-properties", f"That is an Aurora character. {_RETYPE}"),
    (r"<character\b.*<export>", f"That is PCGen's XML. {_PCGEN}"),
    (r"<(?:pc|characters|compendium) version=", f"That is a Fight Club 5e file. {_RETYPE}"),
    (r"<D20Character\b", f"That is a D&D 4e character. {_GAMES}"),
)

_LINK = re.compile(
    r"(?:\[[^][]{0,200}\]\(|<|\[InternetShortcut\]\s+URL=)?(?:https?://|(?=www\.|[\w.-]+\.\w+/))"
    r"(?P<host>[\w.-]+)\S*",
    re.IGNORECASE,
)
_SITES = (
    (r"(?:.*\.)?(?:dndbeyond\.com|ddb\.ac)$", f"{_BEYOND} For a monster, paste its stat block."),
    (r"(?:.*\.)?myth-weavers\.com$", "Download the sheet's JSON from there, and upload that."),
    (r"(?:.*\.)?(?:pathbuilder2e\.com|2e\.aonprd\.com|aonsrd\.com)$", _GAMES),
    (r"(?:.*\.)?(?:roll20\.net|dicecloud\.com)$", _RETYPE),
    (r"(?:.*\.)?discord(?:app)?\.(?:com|net)$", "Download the file, and upload it here."),
    (r"", f"{_COPY} A sheet's file has to be downloaded, and uploaded here."),
)
_TEXTS = (
    (r"PCGVERSION:", f"That is a PCGen save, which holds choices and not totals. {_PCGEN}"),
    (r'\{[^{]*"doc_id" ?:', _SHORTCUT),
)
_MARKDOWN = dict.fromkeys(map(ord, "*_:"))
_MODIFIERS = r"[,;]?\s+".join(rf"{each} [-+–−][0-9]+" for each in ("Str", "Dex", "Con", "Int"))
# Every mark of a game must be there.
_OTHER_GAMES = (
    ("Starfinder", (r"\bEAC [0-9]", r"\bKAC [0-9]")),
    ("D&D 4e", (r"\bAC [0-9]", r"\bFort(?:itude)? [0-9]{2}\b", r"Bloodied [0-9]|[0-9] vs\.? AC\b")),
    (
        "Pathfinder 2e",
        (r"\bFort \+[0-9]", r"\bHP [0-9]", rf"{_MODIFIERS}|\bCreature [-–−]?[0-9]|\[one-action\]"),
    ),
)
# None of those games has flat-footed AC after touch AC, or dice for hit points.
_OUR_GAMES = re.compile(
    r"touch [0-9]+\W{1,3}flat|hit dice\W{1,3}[0-9]|armor class [0-9]"
    r"|(?:hp|hit points)\s[0-9]+ ?\([0-9]+ ?(?:d[0-9]|hd)"
)


def what_bytes_are(data: bytes) -> str | None:
    if data.startswith(b"PK\x03\x04"):
        return next((what for name, what in _ZIPPED if name in data), None)
    return next((what for start, what in _STARTS if re.match(start, data, re.DOTALL)), None)


def what_json_is(document: object) -> str | None:
    outer = _first_object(document)
    for found in (outer, *(_first_object(outer.get(key)) for key in _WRAPPERS)):
        for keys, what in _KEYS:
            if all(key in found for key in keys.split()):
                return what
    return None


def what_xml_is(text: str) -> str | None:
    return _first_match(_ROOTS, _PROLOGUE.sub("", text[:_HEAD], count=1))


def what_text_is(text: str) -> str | None:
    """Never claims a text that has a block of ours anywhere in it."""
    head = text[:_HEAD].strip()
    if link := _LINK.fullmatch(head):
        return f"That is a link, and the bot opens no links. {_first_match(_SITES, link['host'])}"
    if what := _first_match(_TEXTS, head):
        return what
    head = head.translate(_MARKDOWN)
    for game, marks in _OTHER_GAMES:
        if all(re.search(mark, head, re.IGNORECASE) for mark in marks):
            is_ours = _OUR_GAMES.search(text.translate(_MARKDOWN).lower())
            return None if is_ours else f"That is a {game} stat block. {_GAMES}"
    return None


def _first_object(value: object) -> dict[str, object]:
    first = value[0] if isinstance(value, list) and value else value
    return first if isinstance(first, dict) else {}


def _first_match(table: Iterable[tuple[str, str]], text: str) -> str | None:
    return next((what for start, what in table if re.match(start, text, re.I | re.S)), None)
