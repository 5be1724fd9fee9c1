"""What a sheet's file says of defences and saves counts in a fight."""

from tests.support.damage import Duel
from tests.support.exported import hit_points
from tests.support.sheet_forms import beyond_pdf, mythweavers_35
from tests.support.sheet_imports import bring_in
from tests.support.sheet_portfolios import character, herolab_xml, specials, weapon


async def duel_with(table, data, system="3.5"):
    duel = await Duel.begin(table, system)
    await bring_in(table, table.ana, data, who="Ana")
    return duel


async def test_a_hero_lab_characters_reduction_and_full_attack(table):
    claws = [
        weapon("Bite (Drake)", "+12", "1d8+4", useradded="no"),
        weapon("Claw x2 (Drake)", "+12 x2", "1d6+1", useradded="no"),
    ]
    more = [specials("damagereduction", "Damage Reduction (2/-)")]
    duel = await duel_with(table, herolab_xml(character(hp=60, melee=claws, more=more)))
    await duel.ogre("2d6+4 slashing damage")
    await duel.ana("full attack")
    assert await duel.lost("Ana", "Ogre 1") == (10 - 2, 7 + 4 + 4)


async def test_a_myth_weavers_characters_touch_ac(table):
    duel = await duel_with(table, mythweavers_35({"HP": "60", "ACTouch": "12"}))
    await duel.add("Ogre", "Ray", "+9 touch", "2d6 fire")
    await duel.ogre("ray")
    assert await duel.lost("Ana") == 6


async def test_a_dnd_beyond_characters_resistance(table):
    duel = await duel_with(table, beyond_pdf({"Defenses": "Resistances - Fire"}), "5e")
    await duel.ogre("4d6 fire damage")
    assert (await hit_points(table))["Ana"] == 44 - 6
