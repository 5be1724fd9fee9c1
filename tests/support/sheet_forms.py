"""Invented characters, as the PDFs and Myth-Weavers files that people upload.

Each builder takes the boxes to change, by the names that its format gives them.
"""

import io
import json

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    RectangleObject,
    TextStringObject,
)

PLAYER = "Pat Realname"
NOTES = "Secretly the heir to the salt throne"


def pdf_object(**entries) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def widget(name: str = "", value: str = "") -> DictionaryObject:
    texts = {key: TextStringObject(text) for key, text in (("T", name), ("V", value)) if text}
    return pdf_object(
        Type=NameObject("/Annot"),
        Subtype=NameObject("/Widget"),
        FT=NameObject("/Tx"),
        Rect=RectangleObject((0, 0, 100, 20)),
        **texts,
    )


def pdf_writer(*pages: dict[str, str], acroform: bool = True) -> PdfWriter:
    writer = PdfWriter()
    every = ArrayObject()
    for fields in pages:
        widgets = [writer._add_object(widget(*each)) for each in fields.items()]
        writer.add_blank_page(612, 792)[NameObject("/Annots")] = ArrayObject(widgets)
        every += widgets
    if acroform:
        writer.root_object[NameObject("/AcroForm")] = writer._add_object(pdf_object(Fields=every))
    return writer


def saved(writer: PdfWriter) -> bytes:
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def pdf_form(fields: dict[str, str], acroform: bool = True) -> bytes:
    return saved(pdf_writer(fields, acroform=acroform))


def _5e_boxes() -> dict[str, str]:
    """What D&D Beyond's form and the fillable one share, stray spaces and all."""
    boxes = {"AC": "17", "ProfBonus": "+3"}
    for score_box, modifier_box, save_box, score, save in (
        ("STR", "STRmod", "ST Strength", 16, 6),
        ("DEX", "DEXmod ", "ST Dexterity", 14, 2),
        ("CON", "CONmod", "ST Constitution", 15, 5),
        ("INT", "INTmod", "ST Intelligence", 8, -1),
        ("WIS", "WISmod", "ST Wisdom", 12, 1),
        ("CHA", "CHamod", "ST Charisma", 10, 0),
    ):
        boxes[score_box] = str(score)
        boxes[modifier_box] = f"{(score - 10) // 2:+}"
        boxes[save_box] = f"{save:+}"
    for total, skills in {
        "+6": "Athletics",
        "+5": "Stealth ",
        "+4": "Perception ",
        "+2": "Acrobatics,SleightofHand",
        "+1": "Animal,Insight,Medicine,Survival",
        "+0": "Deception ,Intimidation,Performance,Persuasion",
        "-1": "Arcana,History ,Investigation ,Nature,Religion",
    }.items():
        boxes |= dict.fromkeys(skills.split(","), total)
    return boxes | {
        "Wpn Name": "Longsword",
        "Wpn1 AtkBonus": "+6",
        "Wpn1 Damage": "1d8+3 Slashing",
        "Wpn Name 2": "Shortbow",
        "Wpn2 AtkBonus ": "+5",
        "Wpn2 Damage ": "1d6+2 Piercing",
        "Wpn Name 3": "",
        "Wpn3 AtkBonus  ": "",
        "Wpn3 Damage ": "",
    }


def beyond_pages(changes: dict[str, str] | None = None) -> list[dict[str, str]]:
    first = _5e_boxes() | {
        "CharacterName": "Maren Tidewell",
        "CLASS  LEVEL": "Fighter 4 / Rogue 1",
        "PLAYER NAME": PLAYER,
        "Init": "+2",
        "MaxHP": "44",
        "AcrobaticsMod": "DEX",
    }
    first |= changes or {}
    alignment = first.pop("ALIGNMENT", "Neutral Good")
    return [first, {"CharacterName4": "Maren Tidewell", "ALIGNMENT": alignment, "Backstory": NOTES}]


def beyond_pdf(changes: dict[str, str] | None = None) -> bytes:
    """Maren Tidewell: level 5, NG, AC 17, 44 hit points, Longsword +6 for 1d8+3."""
    return saved(pdf_writer(*beyond_pages(changes), acroform=False))


def fillable_boxes(changes: dict[str, str] | None = None) -> dict[str, str]:
    own = {
        "CharacterName": "Osric Vane",
        "ClassLevel": "Fighter 5",
        "PlayerName": PLAYER,
        "Alignment": "Lawful Neutral",
        "Initiative": "+2",
        "HPMax": "44",
        "Bonds": NOTES,
    }
    return _5e_boxes() | own | (changes or {})


def fillable_pdf(changes: dict[str, str] | None = None) -> bytes:
    """Osric Vane: level 5, LN, AC 17, 44 hit points, Longsword +6 for 1d8+3."""
    return pdf_form(fillable_boxes(changes))


def mythweavers_35(changes: dict[str, object] | None = None) -> bytes:
    """Hilde Ashgrove: level 6, CG, AC 19, 52 hit points, Longsword +10/+5 for 1d8+4, 19-20."""
    sheet: dict[str, object] = {
        "_meta_sheet_data_version": "1",
        "Name": "Hilde Ashgrove",
        "Player": PLAYER,
        "Class": "Ranger",
        "Level": "6",
        "Alignment": "Chaotic Good",
        "AC": "19",
        "HP": "52",
        "HPWounds": "30",
        "Init": "2",
        "Fort": "7",
        "Reflex": "7",
        "Will": "3",
        "Weapon1": "Longsword",
        "Weapon1AB": "+10/+5",
        "Weapon1Damage": "1d8+4",
        "Weapon11Crit": "19-20/x2",
        "Weapon2": "Longbow",
        "Weapon2AB": "+8/+3",
        "Weapon2Damage": "1d8",
        "Weapon21Crit": "x3",
        "__txt_private_notes": NOTES,
    }
    for name, score in {"Str": 18, "Dex": 14, "Con": 14, "Int": 10, "Wis": 12, "Cha": 8}.items():
        sheet |= {name: str(score), f"{name}Mod": str((score - 10) // 2)}
    skills = {"Climb": 9, "Knowledge (Nature)": 5, "Sense motive": 1, "Use magic device": -1}
    for n, (name, total) in enumerate(skills.items(), 1):
        sheet |= {f"Skill{n:02}": name, f"Skill{n:02}Rank": "0", f"Skill{n:02}Mod": str(total)}
    return json.dumps(sheet | (changes or {})).encode()


def mythweavers_pf1(changes: dict[str, object] | None = None) -> bytes:
    """The same character, on the Pathfinder sheet."""
    sheet = json.loads(mythweavers_35())
    for n in (1, 2):
        sheet[f"Weapon{n}Crit"] = sheet.pop(f"Weapon{n}1Crit")
    return json.dumps(sheet | {"CMB": "+10", "CMD": "22"} | (changes or {})).encode()


def mythweavers_5e(changes: dict[str, object] | None = None) -> bytes:
    """Tobin Quill: level 3, CN, AC 14, 21 hit points, Rapier +5 for 1d8+3. The older shape."""
    sheet: dict[str, object] = {
        "_meta_sheet_data_version": "1",
        "name": "Tobin Quill",
        "player": PLAYER,
        "class": "Rogue",
        "level": "3",
        "alignment": "CN",
        "armor_class": "14",
        "hp": "9",
        "max_hp": "21",
        "initiative": "3",
        "stealth_mod": "7",
        "sleight_of_hand_mod": "5",
        "weapon_1_name": "Rapier",
        "weapon_1_attack": "5",
        "weapon_1_dmg": "1d8+3",
        "__txt_private_notes": NOTES,
    }
    for name, score, save in (
        ("strength", 8, -1),
        ("dexterity", 16, 5),
        ("constitution", 12, 1),
        ("intelligence", 13, 3),
        ("wisdom", 10, 0),
        ("charisma", 14, 2),
    ):
        sheet |= {name: score, f"{name}_mod": (score - 10) // 2, f"{name}_save": save}
    nested = json.dumps(sheet | (changes or {}))
    return json.dumps({"id": 1, "name": "My sheet", "sheet_data": {"jsondata": nested}}).encode()
