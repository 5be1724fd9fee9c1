"""5e PDFs: D&D Beyond's export, and the fillable sheets of 2014 and 2024."""

import re

from bot.model.errors import Refusal
from bot.model.messages import Message, joined, say
from bot.readers.sheets.forms import numbers, reading
from bot.readers.sheets.forms.form import BOX_LENGTH, Form
from bot.readers.sheets.forms.pdf_fields import Fields, pages_of_fields
from bot.readers.sheets.forms.pdf_layouts import LAYOUTS, NUMBERED, ONLY_IN_5E
from bot.readers.sheets.model import ImportedCreature

_INSTEAD = say(
    "Upload the PDF that D&D Beyond exports or Wizards' fillable 5e sheet, or paste a stat block."
)
_BLANK = say(
    "That is a blank character sheet. Type in its boxes, not in comments over them, then save "
    "the file and upload it. If it came from D&D Beyond, export it again."
)
_NOT_IN_A_KEY = re.compile(r"[^a-z0-9]")
_OLDER_GAME = re.compile(
    r"fort(?:itude|save|total|base|mod|$)|reflex|flatfoot|touchac|baseattack|^bab$|^cm[bd]$"
    r"|usemagicdevice"
)
_MPMB = frozenset({"pcname", "classandlevels"})
_UNNAMED = re.compile(r"(?:text|textfield|textarea|checkbox|untitled)?[0-9]+[a-z]{0,4}")
_SCORES_TO_BE_SURE = 4


def read(data: bytes) -> list[ImportedCreature]:
    pages = [_by_key(page) for page in pages_of_fields(data)]
    if any(page.keys() >= _MPMB for page in pages):
        raise Refusal(
            "That is MorePurpleMoreBetter's sheet, which cannot be read. {advice}",
            advice=_INSTEAD,
        )
    forms = _forms(pages)
    if not forms:
        raise Refusal.saying(_not_a_sheet(pages))
    if all(form.is_blank for form in forms):
        raise Refusal.saying(_BLANK)
    return [reading.creature(form) for form in forms if not form.is_blank]


def _by_key(page: Fields) -> Fields:
    """The names have stray spaces and capitals, as in "Wpn3 AtkBonus  " and "CHamod"."""
    boxes: Fields = {}
    for name, text in page.items():
        key = _NOT_IN_A_KEY.sub("", name.lower())
        boxes[key] = boxes.get(key) or text
    return boxes


def _forms(pages: list[Fields]) -> list[Form]:
    """Each character's first page, with the boxes that may be on a later one."""
    sheets: list[tuple[Form, Fields]] = []
    for page in pages:
        if layout := _layout(page):
            sheets.append((layout, page))
        elif sheets:
            layout, first = sheets[-1]
            for key in (layout.alignment, *layout.spell_attack.split("|")):
                first[key] = first.get(key) or page.get(key, "")
            # Each further page of features has the same names for its boxes.
            for key in page.keys() & layout.features.split("|"):
                first[key] = f"{first.get(key, '')}\n{page[key]}"[:BOX_LENGTH]
    return [layout.filled(first) for layout, first in sheets]


def _layout(page: Fields) -> Form | None:
    if "ststrength" not in page and any(map(_OLDER_GAME.search, page)):
        return None
    fitting = (each.form for each in LAYOUTS if len(each.marks - page.keys()) <= each.may_lack)
    layout = next(fitting, None)
    if layout is NUMBERED:
        # Any form may number its boxes, so only what is in them shows that it is this one.
        pairs = NUMBERED.filled(page).abilities.values()
        return layout if sum(numbers.agree(*pair) for pair in pairs) >= _SCORES_TO_BE_SURE else None
    return None if ONLY_IN_5E.isdisjoint(page) else layout


def _not_a_sheet(pages: list[Fields]) -> Message:
    keys = {key for page in pages for key in page}
    if not keys:
        return say(
            "That PDF has no boxes to read: it is a scan, a picture or a printed copy. Upload the "
            "file that was typed in or that D&D Beyond exported, saved and not printed to PDF, "
            "or paste a stat block."
        )
    if any(map(_OLDER_GAME.search, keys)):
        return say(
            "That PDF is a sheet for 3.5, Pathfinder or a game like them, and only 5e's PDFs can "
            "be read. Upload a Myth-Weavers or Hero Lab file, or paste a stat block."
        )
    if not any(text for page in pages for text in page.values()):
        return joined(
            [say("That PDF is a blank form, or a flattened copy whose boxes are empty."), _INSTEAD]
        )
    if sum(1 for key in keys if _UNNAMED.fullmatch(key)) > len(keys) / 2:
        return say(
            "That PDF's boxes have no names, so there is no telling which is which. If it is "
            "Wizards' 2024 sheet, fill in each ability's score and modifier. If not, upload that "
            "sheet or the PDF that D&D Beyond exports, or paste a stat block."
        )
    return joined(
        [say("That PDF is a form, but not a 5e character sheet that can be read."), _INSTEAD]
    )
