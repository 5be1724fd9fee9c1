"""For each format, an imported character attacks an imported monster, with a fate die."""

from typing import NamedTuple

import pytest

from tests.support import sheet_forms, sheet_portfolios
from tests.support.cards import text
from tests.support.exported import hit_points
from tests.support.sheet_imports import attached, preview
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder


class Case(NamedTuple):
    file: bytes | str
    system: str
    name: str
    ac: int
    hp: int
    weapon: str
    to_hit: int
    damage_die: int
    damage_bonus: int
    fate_die: int


PLAIN_2024 = FIFTH_2024.replace("Unaligned", "Neutral").replace(" plus 3 (1d6) Fire damage", "")
CASES = {
    "3.5": Case(SRD35, "3.5", "Fen Stalker", 16, 26, "eel spear", 6, 8, 3, 10),
    "Pathfinder": Case(pathfinder(), "3.5", "Isolde Crane", 18, 44, "rapier", 9, 6, 3, 20),
    "5e 2014": Case(FIFTH_2014, "5e", "Mire Imp", 13, 27, "barbed tail", 5, 6, 3, 10),
    "5e 2024": Case(PLAIN_2024, "5e", "Kiln Hound", 14, 32, "bite", 5, 8, 3, 20),
    "D&D Beyond": Case(
        sheet_forms.beyond_pdf(), "5e", "Maren Tidewell", 17, 44, "longsword", 6, 8, 3, 20
    ),
    "fillable": Case(
        sheet_forms.fillable_pdf(), "5e", "Osric Vane", 17, 44, "longsword", 6, 8, 3, 20
    ),
    "Myth-Weavers 3.5": Case(
        sheet_forms.mythweavers_35(), "3.5", "Hilde Ashgrove", 19, 52, "longsword", 10, 8, 4, 10
    ),
    "Myth-Weavers PF1": Case(
        sheet_forms.mythweavers_pf1(), "3.5", "Hilde Ashgrove", 19, 52, "longsword", 10, 8, 4, 10
    ),
    "Myth-Weavers 5e": Case(
        sheet_forms.mythweavers_5e(), "5e", "Tobin Quill", 14, 21, "rapier", 5, 8, 3, 20
    ),
    "Hero Lab XML": Case(
        sheet_portfolios.herolab_xml(), "3.5", "Maren Holt", 19, 52, "longsword", 11, 8, 4, 10
    ),
    "Hero Lab .por": Case(
        sheet_portfolios.portfolio(), "3.5", "Maren Holt", 19, 52, "longsword", 11, 8, 4, 10
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
async def test_a_fate_die_turns_an_imported_attack_into_a_wound(world, case):
    gm, ana = world.gm, world.ana
    await world.do(gm, "session start")
    await world.do(gm, "table settings", system=case.system)
    await world.press(ana, await preview(world, ana, case.file), "Save")
    shown = await world.do(gm, "sheet import", file=attached(case.file), into="monster")
    form = await world.press(gm, shown, "Rename")
    await world.press(gm, await gm.submit_modal(form, {"name": "Double"}), "Save")
    await world.do(gm, "battle start", combatants="2 Double")

    # One short of the AC. Any further attack of a full attack rolls a 2, and misses.
    face = case.ac - case.to_hit - 1
    card = await world.do(ana, "roll", dice=case.weapon, on="Double 1", faces=[face])
    assert "miss" in text(card) and await hit_points(world, "Double 1") == case.hp
    first = next(each for each in (await world.export())["rolls"] if each["kind"] == "attack")
    await world.do(ana, "fate spend", roll=str(first["id"]), faces=[1, 5])

    assert world.dice.rolled[-2:] == [case.fate_die, case.damage_die]
    assert await hit_points(world, "Double 1", "Double 2") == (
        case.hp - 5 - case.damage_bonus,
        case.hp,
    )
    assert (await world.pools())[case.name] == 2
