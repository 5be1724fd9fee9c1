"""One creature of a 3.5 table, from its cells."""

import re
from collections.abc import Mapping

from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20 import defences, offence, values
from bot.readers.sheets.statblocks.d20.skills import read_skills
from bot.readers.sheets.statblocks.d20.text import outside_brackets
from bot.readers.sheets.statblocks.d20.values import HIT_POINTS
from bot.readers.sheets.statblocks.srd35.prose import Description

LABELS = (
    *("Hit Dice", "Hit Points", "Initiative", "Armor Class", "Attack", "Full Attack", "Saves"),
    *("Damage", "Abilities", "Skills", "Alignment", "Level Adjustment"),
    *("Special Attacks", "Special Qualities"),
)
_HIT_POINTS = re.compile(
    rf"(?<![0-9,/d+])({HIT_POINTS}) ?(?:hp|hit points)\b|\bhp:? ({HIT_POINTS})(?!/)"
    rf"|\(({HIT_POINTS})\)",
    re.IGNORECASE,
)


def read_cells(
    sheet: Gathering, cells: Mapping[str, str], kind: str, description: Description
) -> None:
    sheet.level = values.hit_dice(outside_brackets(cells["Hit Dice"]))
    if found := _HIT_POINTS.search(cells["Hit Dice"]) or _HIT_POINTS.match(
        f"hp {cells['Hit Points']}"
    ):
        sheet.max_hp = int((found[1] or found[2] or found[3]).replace(",", ""))
    sheet.initiative = fields.number(cells["Initiative"])
    values.read_armor_class(sheet, cells["Armor Class"])
    values.read_level_adjustment(sheet, cells["Level Adjustment"])
    values.read_alignment(sheet, cells["Alignment"])
    offence.read(
        sheet,
        offence.Offence(
            is_pathfinder=False,
            attack=cells["Attack"],
            full_attack=cells["Full Attack"],
            damage=cells["Damage"],
            special_attacks=cells["Special Attacks"],
            abilities=description.abilities,
            name=sheet.name,
            others=description.others,
            own=description.own,
            prose=description.prose,
            kind=kind,
            scores=cells["Abilities"],
            qualities=cells["Special Qualities"],
        ),
    )
    defences.read(
        sheet,
        cells["Special Qualities"],
        kind,
        is_pathfinder=False,
        abilities=description.abilities,
    )
    values.read_saves(sheet, cells["Saves"])
    values.read_abilities(sheet, cells["Abilities"])
    read_skills(sheet, cells["Skills"])
