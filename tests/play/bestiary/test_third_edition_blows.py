"""What an imported Pathfinder creature deals, with no question about a type of damage."""

import pytest

from tests.support.bestiaries import block, keep, vault
from tests.support.cards import labels
from tests.support.effects import held
from tests.support.exported import hit_points

BURST = """SPECIAL ABILITIES
Burst (Su) It deals 60 points of damage (half fire, half unholy damage; Reflex DC 20 half).
"""
STING = """SPECIAL ABILITIES
Poison (Ex) Sting-injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 2d6 damage.
"""


async def fight(table, text, defences):
    await keep(table, vault(text))
    await table.do(table.ana, "sheet edit", ac=12, touch=10, max_hp=100, defences=defences)
    await table.do(table.ana, "sheet add", name="Reflex", dice="+0")
    await table.do(table.ana, "sheet add", name="Fortitude", dice="+0")
    await table.do(table.gm, "battle start", combatants="Horror")


async def use(table, name, faces):
    return await table.do(table.gm, "roll", dice=name, npc="Horror", on="Ana", faces=faces)


@pytest.mark.parametrize(
    ("melee", "name", "faces", "lost"),
    [
        ("chill touch +5 (1d8)", "touch", [10, 6], 6),
        ("swarm (2d6)", "swarm", [4, 4], 8 - 3),
        ("tusks +5 (1d8+2/19-20/x3)", "tusks", [19, 15, 1, 2, 3], 12 - 3),
        ("feelers +5 (0)", "feelers", [15], 0),
    ],
)
async def test_a_blow(table, melee, name, faces, lost):
    await fight(table, block("Horror", melee=melee), "DR 3/-, resist fire 10")
    await use(table, name, faces)
    assert await hit_points(table, "Ana") == 100 - lost


@pytest.mark.parametrize(("save", "lost"), [(2, 30 + 20), (20, 15 + 5)])
async def test_only_the_half_that_is_fire_is_resisted(table, save, lost):
    await fight(table, block("Horror") + BURST, "resist fire 10")
    await table.press(table.ana, await use(table, "burst", []), "Roll", faces=[save])
    assert await hit_points(table, "Ana") == 100 - lost


@pytest.mark.parametrize(("defences", "lost"), [("immune poison", 3), ("immune fire", 3 + 8)])
async def test_a_poison_does_nothing_to_the_immune(table, defences, lost):
    await fight(table, block("Horror", melee="sting +5 (1d4 plus poison)") + STING, defences)
    await table.press(table.ana, await use(table, "sting", [15, 3, 4, 4]), "Roll", faces=[2])
    assert await hit_points(table, "Ana") == 100 - lost


async def test_a_touch_whose_damage_rests_on_a_save(table):
    melee = "withering touch +5 (2d6, Fort DC 14 half)"
    await fight(table, block("Horror", melee=melee), "resist fire 10")
    await table.press(table.ana, await use(table, "touch", [15, 4, 5]), "Roll", faces=[2])
    assert await hit_points(table, "Ana") == 100 - 9


async def test_a_sneak_attack_joins_the_hit_and_takes_its_type(table):
    melee = "claw +5 (1d4+3)\nSpecial Attacks sneak attack +2d6"
    await fight(table, block("Horror", melee=melee), "DR 3/piercing, resist fire 10")
    await use(table, "claw", [15, 2])
    await table.do(table.gm, "roll", dice="sneak attack", npc="Horror", faces=[4, 5])
    assert await hit_points(table, "Ana") == 100 - (5 + 9 - 3)


def poison(effect):
    return STING.replace("2d6 damage", effect)


@pytest.mark.parametrize(("effect", "faces"), [("2d6 acid damage", [4, 4]), ("paralysis", [])])
@pytest.mark.parametrize("defences", ["immune poison", "immune fire"])
async def test_a_poison_that_burns_or_holds_is_still_a_poison(table, effect, faces, defences):
    text = block("Horror", melee="sting +5 (1d4 plus poison)") + poison(effect)
    await fight(table, text, defences)
    is_immune = defences == "immune poison"
    card = await use(table, "sting", [15, 3, *faces * (not is_immune)])
    assert ("Roll" in labels(card)) != is_immune
    if not is_immune:
        await table.press(table.ana, card, "Roll", faces=[2])
    assert await hit_points(table, "Ana") == 100 - 3 - sum(faces) * (not is_immune)
    assert bool(await held(table)) == (not is_immune and not faces)


@pytest.mark.parametrize("defences", ["immune poison", "immune fire"])
async def test_a_poison_with_no_attack_holds_nobody_who_is_immune(table, defences):
    await fight(table, block("Horror", melee="slam +5 (1d4)") + poison("paralysis"), defences)
    await table.press(table.ana, await use(table, "poison", []), "Roll", faces=[2])
    assert bool(await held(table)) == (defences == "immune fire")
