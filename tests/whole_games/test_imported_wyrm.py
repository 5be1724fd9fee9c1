"""An imported Pathfinder dragon fights an imported character, and nobody types a number."""

import pytest

from tests.support.cards import text
from tests.support.d20_offence import SLAG_WYRM
from tests.support.exported import hit_points
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import pathfinder

# She has AC 18, 44 hit points, Fortitude +6, Reflex +4 and Will +2.
ISOLDE, WYRM = "Isolde Crane", "Slag Wyrm"


async def meet(world, defences=""):
    await world.do(world.gm, "session start")
    await world.do(world.gm, "table settings", system="3.5")
    hero = pathfinder().replace("Will +2", f"Will +2\n{defences}")
    await bring_in(world, world.ana, hero)
    await bring_in(world, world.gm, SLAG_WYRM, into="monster")
    await world.do(world.gm, "battle start", combatants=WYRM)


async def wyrm_uses(world, action, faces):
    return await world.do(world.gm, "roll", dice=action, on=ISOLDE, faces=faces, npc=WYRM)


@pytest.mark.parametrize(
    ("defences", "by_blows", "by_breath"),
    [
        ("", 8 + 3 + 5 + 2, 13),
        # Its own DR makes its blows magic, and its subtype makes them evil.
        ("DR 5/magic; Resist fire 2", 8 + 1 + 5 + 2, 11),
        ("DR 5/evil", 8 + 3 + 5 + 2, 13),
        ("DR 1/silver", 7 + 3 + 4 + 1, 13),
    ],
)
async def test_its_full_attack_and_breath_wound_her(world, defences, by_blows, by_breath):
    await meet(world, defences)

    # The bite hits for 1+2+5 and 3 of fire, one claw for 2+3, and the sting for 1+1.
    card = await wyrm_uses(world, "full attack", [4, 1, 2, 3, 3, 4, 2, 9, 1, 3])
    left = 44 - by_blows
    assert await hit_points(world, ISOLDE) == left

    # She fails against the poison by 1. It takes Strength, and no hit points.
    saved = await world.press(world.ana, card, "Roll", faces=[10])
    assert "Strength" in text(saved) and await hit_points(world, ISOLDE) == left

    card = await wyrm_uses(world, "breath", [3, 3, 3, 4])
    await world.press(world.ana, card, "Roll", faces=[13])
    assert await hit_points(world, ISOLDE) == left - by_breath


@pytest.mark.parametrize(
    ("action", "faces", "save", "lost"),
    [("breath", [3, 3, 3, 4], 14, 13 // 2), ("trample", [5], 14, 12 - 5), ("trample", [5], 15, 1)],
)
async def test_a_save_halves_and_her_dr_turns_only_what_is_a_blow(world, action, faces, save, lost):
    await meet(world, "DR 5/adamantine")
    await world.press(world.ana, await wyrm_uses(world, action, faces), "Roll", faces=[save])
    assert await hit_points(world, ISOLDE) == 44 - lost


@pytest.mark.parametrize(("face", "given"), [(13, ["shaken"]), (14, [])])
async def test_its_presence_shakes_one_who_fails(world, face, given):
    await meet(world)
    card = await wyrm_uses(world, "frightful presence", [])
    await world.press(world.ana, card, "Roll", faces=[face])
    assert [each["gives"] for each in (await world.export())["effects"]] == given
