"""Myth-Weavers' JSON, from its 3.5, Pathfinder and 5e sheets."""

import json
import re

from bot.model.errors import Refusal
from bot.readers.sheets.forms import mythweavers_layouts as layouts
from bot.readers.sheets.forms import reading
from bot.readers.sheets.forms.form import Form
from bot.readers.sheets.model import ImportedCreature

Boxes = dict[str, str]

# The older shapes nest the sheet under some of these, the last perhaps as JSON in a string.
_WRAPPERS = ("sheetdata", "sheet_data", "jsondata")
_DEEPEST = 4
_OWN_KEYS = frozenset(
    {"_meta_sheet_data_version", "Skill01Mod", "Weapon1AB", "weapon_1_attack", "skill_1_skill_mod"}
)
# A file has only the boxes that were typed in or worked out, so two of these will do.
_MARKS = (
    (layouts.SHEET_35, {"Fort", "Reflex", "Will", "AC", "HP", "Init", "Skill01", "Weapon1AB"}),
    (layouts.SECOND_PATHFINDER, {"skill_1_skill_mod", "ac_cmd", "fortitude_total", "wpn1_ab"}),
    (
        layouts.SHEET_5E,
        {"proficiency_bonus", "armor_class", "max_hp", "weapon_1_attack"}
        | set(layouts.SHEET_5E.saves.values()),
    ),
)
# Other d20 games' sheets use the same names for their boxes, but have skills of their own.
_OTHER_GAMES_SKILL = re.compile(
    r"computer|use computer|pilot|use the force|mysticism|thievery|streetwise|occultism|society"
    r"|endurance|demolitions|treat injury",
    re.IGNORECASE,
)
_NOT_5E = re.compile(r"[ek]ac|fortitude|reflex|will_|thievery|occultism", re.IGNORECASE)
# A new sheet has its version, and perhaps the character's name and the player's.
_FILLED_AT_FIRST = 3


def read(document: object) -> list[ImportedCreature]:
    """Empty if it is not Myth-Weavers'."""
    boxes = _boxes(document)
    if boxes is None:
        return []
    form = _form(boxes)
    if form is None and sum(map(bool, boxes.values())) > _FILLED_AT_FIRST:
        raise Refusal(
            "That Myth-Weavers sheet is for another game. Upload one made with its D&D 3.5, "
            "Pathfinder 1e or D&D 5e sheet, or paste a stat block."
        )
    if form is None or form.is_blank:
        raise Refusal(
            "That Myth-Weavers sheet is blank. Fill it in and save it, then download it again."
        )
    return [reading.creature(form)]


def _boxes(document: object) -> Boxes | None:
    for _ in range(_DEEPEST):
        if not isinstance(document, dict):
            break
        if not _OWN_KEYS.isdisjoint(document):
            return _texts(document)
        wrapper = next((key for key in _WRAPPERS if key in document), None)
        if wrapper == "jsondata":
            return _texts(_unpacked(document[wrapper]))
        document = document.get(wrapper)
    return None


def _unpacked(sheet: object) -> object:
    try:
        return json.loads(sheet) if isinstance(sheet, str) and sheet else sheet
    except (ValueError, RecursionError):
        raise Refusal("That Myth-Weavers file is damaged. Download it again.") from None


def _texts(sheet: object) -> Boxes:
    items = sheet.items() if isinstance(sheet, dict) else ()
    return {key: _text(value) for key, value in items}


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    if isinstance(value, str):
        return value
    return f"{value:g}" if abs(value) < 10**6 else "?"


def _form(boxes: Boxes) -> Form | None:
    layout = next((layout for layout, marks in _MARKS if len(boxes.keys() & marks) > 1), None)
    if layout is None or (layout is layouts.SHEET_5E and any(map(_NOT_5E.match, boxes))):
        return None
    if layout is layouts.SHEET_35 and "CMD" in boxes:
        layout = layouts.PATHFINDER
    form = layout.filled(boxes)
    names = [row.name.lower() for row in form.skill_rows]
    strange = sum(1 for name in names if _OTHER_GAMES_SKILL.match(name))
    return None if strange > 1 and "use magic device" not in names else form
