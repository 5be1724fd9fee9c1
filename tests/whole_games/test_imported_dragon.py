"""An imported 5e dragon fights an imported character, and nobody types a number."""

import pytest

from tests.support import sheet_forms
from tests.support.cards import text
from tests.support.exported import hit_points
from tests.support.fifth_edition_blocks import DRAKE_2024, DRAKES
from tests.support.sheet_imports import bring_in

# She has AC 17 and 44 hit points, and her longsword is +6 for 1d8+3.
MAREN, DRAKE = "Maren Tidewell", "Cinder Drake"


async def meet(world, block):
    await world.do(world.gm, "session start")
    await world.do(world.gm, "table settings", system="5e")
    await bring_in(world, world.ana, sheet_forms.beyond_pdf())
    await bring_in(world, world.gm, block, into="monster")
    await world.do(world.gm, "battle start", combatants=DRAKE)


async def drake_uses(world, action, faces):
    return await world.do(world.gm, "roll", dice=action, on=MAREN, faces=faces, npc=DRAKE)


async def conditions(world):
    return [each["gives"] for each in (await world.export())["effects"]]


@pytest.mark.parametrize("block", DRAKES.values(), ids=DRAKES)
async def test_its_multiattack_and_breath_wound_her_and_its_hide_turns_her_sword(world, block):
    await meet(world, block)

    # At +9 an 8 hits and a 7 misses. The bite deals 2+3+5 and 4 of fire, and one claw 1+5.
    await drake_uses(world, "multiattack", [8, 2, 3, 4, 7, 12, 1])
    assert await hit_points(world, MAREN) == 44 - 14 - 6

    card = await drake_uses(world, "fire breath", [2, 2, 2, 2, 2, 3])
    await world.press(world.ana, card, "Roll", faces=[19])
    assert await hit_points(world, MAREN) == 24 - 13 // 2

    card = await drake_uses(world, "fire breath", [1, 1, 1, 1, 1, 2])
    await world.press(world.ana, card, "Roll", faces=[3])
    assert await hit_points(world, MAREN) == 18 - 7

    await world.do(world.ana, "roll", dice="longsword", on=DRAKE, faces=[15, 6])
    assert await hit_points(world, DRAKE) == 138 - 9 // 2


@pytest.mark.parametrize(("face", "lost", "given"), [(2, 12, ["prone"]), (19, 0, [])])
async def test_its_wings_hurt_and_fell_only_one_who_fails(world, face, lost, given):
    await meet(world, DRAKES["2014"])
    card = await drake_uses(world, "wing attack", [3, 4])
    await world.press(world.ana, card, "Roll", faces=[face])
    assert (await hit_points(world, MAREN), await conditions(world)) == (44 - lost, given)


async def test_a_multiattack_with_a_grapple_a_poison_and_a_save_of_its_own(world):
    block = (
        DRAKE_2024.replace(
            "two Claw attacks, and it uses Dread Stare", "one Claw attack and uses Coil"
        )
        .replace(
            "plus 3 (1d6) Fire damage.",
            "and the target is subjected to the following effect. Constitution Saving Throw: DC 15."
            " Failure: 3 (1d6) Poison damage. Success: Half damage.",
        )
        .replace("Slashing damage.", "Slashing damage, and the target is grappled (escape DC 15).")
        .replace(
            "Smoke Breath.",
            "Coil. Strength Saving Throw: DC 15. Failure: 4 (1d8) Cold damage.\nSmoke Breath.",
        )
    )
    await meet(world, block)
    card = await drake_uses(world, "multiattack", [10, 1, 1, 10, 1, 3, 4])
    assert "escape DC 15" in text(card)
    assert (await hit_points(world, MAREN), await conditions(world)) == (44 - 7 - 6, ["grappled"])
    # She makes the save against the poison, and fails the one against the coil.
    await world.press(world.ana, card, "Roll", faces=[19])
    await world.press(world.ana, card, "Roll", faces=[1])
    assert await hit_points(world, MAREN) == 31 - 4 // 2 - 3
