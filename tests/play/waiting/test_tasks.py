"""What `/pending` says is waiting, to a player and to their GM."""

import pytest

from tests.support.cards import controls, labels, text
from tests.support.channels import links_to
from tests.support.durations import DAY, HOUR
from tests.support.fights import arm, fight
from tests.support.pending import recall, waits

MAY_FUMBLE = ["Fumble Grukk's attack on Ana, if you wish"]


def attack(table, face, **options):
    options = {"dice": "glaive", "npc": "Grukk", "on": "Ana"} | options
    return table.do(table.gm, "roll", faces=[face], **options)


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_hit_waits_on_its_target_until_they_fumble_it(table, pace):
    await arm(table)
    await table.do(table.gm, "table settings", pace=pace)
    card = await attack(table, 12)
    assert await waits(table, table.ana) == MAY_FUMBLE and await waits(table, table.bo) == []
    assert await waits(table, table.gm) == ["Ana could still fumble Grukk's attack"]
    assert links_to(table, await table.do(table.ana, "pending"), card)
    await table.press(table.ana, await recall(table, table.ana, "Fumble"), "Fumble", faces=[1])
    assert "− 1 fumble" in text(card)
    assert await waits(table, table.ana) == []
    assert await waits(table, table.gm) == ["Counter or pass the fumble on Grukk's roll"]


async def test_a_miss_waits_only_once_it_is_boosted_to_a_hit(table):
    await arm(table)
    card = await attack(table, 2)
    assert await waits(table, table.ana) == []
    await table.press(table.gm, card, "Add fate die", faces=[9])
    assert await waits(table, table.ana) == MAY_FUMBLE


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm adjust", {"to": "Ana", "pool": "fate", "change": -3}),
        ("gm close", {}),
        ("gm undo", {}),
        ("table settings", {"fate": False}),
        ("session end", {}),
    ],
)
async def test_an_attack_that_cannot_be_fumbled_does_not_wait(table, command, options):
    await arm(table)
    await attack(table, 12)
    await table.do(table.gm, command, **options)
    assert await waits(table, table.ana) == await waits(table, table.gm) == []


async def test_a_packs_attacks_wait_once_on_each_target(table):
    await fight(table)
    table.dice.default = 15
    await table.do(table.gm, "roll", dice="scimitar", npc="Goblin", on="Ana, Bo")
    assert await waits(table, table.gm) == [
        "Ana could still fumble Goblin 1's attack",
        "Bo could still fumble Goblin 2's attack",
    ]


async def test_a_secret_attack_waits_only_once_revealed_and_keeps_a_hidden_name(table):
    await table.do(table.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    await attack(table, 12, dice="1d20", npc="Lurker")
    assert await waits(table, table.ana) == []
    await table.do(table.gm, "gm reveal")
    assert await waits(table, table.ana) == ["Fumble Someone unseen's attack on Ana, if you wish"]
    assert "Lurker" not in text(await recall(table, table.ana, "Fumble"))


async def test_a_turn_waits_on_whoever_has_it(table):
    await fight(table)
    for who, initiative in (("Ana", 20), ("Goblin", 15)):
        await table.do(table.gm, "battle move", who=who, initiative=initiative)
    assert await waits(table, table.ana) == []
    await table.do(table.gm, "battle next")
    assert await waits(table, table.ana) == ["Take Ana's turn"]
    assert await waits(table, table.gm) == ["Ana's turn"] and await waits(table, table.bo) == []
    await table.do(table.ana, "battle next")
    assert await waits(table, table.ana) == []
    assert await waits(table, table.gm) == ["Take the turn of Goblin ×3"]
    assert labels(await table.do(table.gm, "pending")) == []


async def test_a_check_waits_on_those_who_have_not_answered(table):
    await table.do(table.gm, "check", what="Stealth", dc=12, secret=True)
    await table.do(table.ana, "roll", dice="1d20 stealth")
    assert await waits(table, table.ana) == []
    assert await waits(table, table.bo) == ["Roll Stealth for Bo"]
    assert await waits(table, table.gm) == ["Stealth: waiting for Bo and Cy"]
    for member in (table.bo, table.cy):
        await table.do(member, "session leave")
    assert await waits(table, table.gm) == ["Close Stealth to show who made it"]


@pytest.mark.parametrize(("face", "owed"), [(1, False), (2, True), (3, True), (4, False)])
async def test_a_consequence_is_owed_until_it_is_narrated(table, face, owed):
    await table.do(table.ana, "story", dice=1, faces=[face])
    own = ["Narrate Ana's Story roll, with its consequence"]
    assert await waits(table, table.ana) == own * owed
    if owed:
        assert await waits(table, table.gm) == ["Ana owes the consequence of a Story roll"]
        form = await table.press(table.ana, await recall(table, table.ana, "Narrate"), "Narrate")
        await table.ana.submit_modal(form, {"narration": "I leap.", "consequence": "I slip."})
        assert await waits(table, table.ana) == await waits(table, table.gm) == []


async def test_nothing_is_owed_with_story_dice_off(table):
    await table.do(table.ana, "story", dice=1, faces=[3])
    await table.do(table.gm, "table settings", story=False)
    assert await waits(table, table.ana) == await waits(table, table.gm) == []


async def test_the_gm_sees_the_longest_wait_first_with_its_age(table):
    await table.do(table.cy, "story", dice=1, faces=[2])
    await table.do(table.ana, "roll", dice="1d20")
    await table.env.advance_time(3 * DAY)
    await table.do(table.gm, "check", what="Spot", who="Bo")
    await table.env.advance_time(5 * HOUR)
    await table.do(table.gm, "gm fumble")
    await table.env.advance_time(20 * 60)
    await table.restart()
    lines = text(await table.do(table.gm, "pending")).split("Waiting on others\n")[1].split("\n")
    assert [line.split(" · ")[0] for line in lines] == [
        *("• Cy owes the consequence of a Story roll", "↳ for 3 days"),
        *("• Spot: waiting for Bo", "↳ for 5 hours"),
        *("• A fumble waits for Ana to counter or pass", "↳ for 20 minutes"),
    ]
    assert labels(await table.do(table.bo, "pending")) == []


async def test_a_short_wait_is_one_line_and_only_the_menu_numbers_a_roll(table):
    await table.do(table.gm, "gm attack", name="Shenzi screech", on="Bo", ac=13)
    listing = await table.do(table.gm, "pending")
    _, line, *_ = text(listing).splitlines()
    assert line.startswith("• Resolve the GM's attack · [Go there](") and "↳" not in text(listing)
    assert controls(listing)[0]["options"][0]["description"].endswith(" · Roll #1")
