"""Awards and the GM's mirror."""

from tests.support.cards import came_to, text

DEALT = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


async def test_f3_g4_an_award_and_its_mirror_are_one_entry(table):
    card = await table.do(table.gm, "fate award", to="Ana", dice=2, reason="Leadership")
    assert "Leadership" in text(card)
    assert "Ana: 5 fate dice (+2)" in text(card) and "GM's pool: 8 fate dice (+2)" in text(card)
    movements = (await table.export())["ledger"][-1]["movements"]
    assert [(move["name"], move["change"]) for move in movements] == [("Ana", 2), ("The GM", 2)]


async def test_f3_awarded_dice_can_be_spent_at_once(table):
    card = await table.do(table.ana, "fate spend", dice=3, total=1, faces=[1, 1, 1])
    await table.do(table.gm, "fate award", to="Ana")
    await table.press(table.ana, card, "Add fate die", faces=[6])
    assert came_to(card) == "10"


async def test_f3_only_a_gm_awards_and_only_to_those_seated_in_a_session(table):
    await table.refused(table.run(table.ana, "fate award", to="Ana"), "Only a GM")
    await table.do(table.bo, "session leave")
    await table.refused(table.run(table.gm, "fate award", to="Bo"), "not seated")
    await table.do(table.gm, "session end")
    await table.refused(table.run(table.gm, "fate award", to="Ana"), "No session")
    await table.do(table.gm, "session start", party="none")
    await table.refused(table.run(table.gm, "fate award", to="everyone"), "Nobody is seated")


async def test_f3_the_usual_reasons_and_the_characters_triggers_are_suggested(table):
    offered = await table.gm.autocomplete(table.channel, "fate award", "reason", "", to="Cy")
    usual = ["Role-play", "Leadership", "Problem solving", "Entertaining the group"]
    assert [choice["value"] for choice in offered] == [*usual, "evil"]


async def test_g4_everyone_means_the_seated_pcs_and_each_die_is_mirrored(table):
    await table.do(table.gm, "npc add", name="Vex", level=1, alignment="CE")
    await table.do(table.gm, "fate award", to="Everyone", dice=2)
    assert await table.pools() == {"Ana": 5, "Bo": 5, "Cy": 5, "Vex": 3, "GM": 12}


async def test_g4_f4_a_direct_alignment_award_is_mirrored_and_a_correction_is_not(table):
    await table.do(table.gm, "fate award", to="Bo", reason="lawful")
    await table.do(table.gm, "gm adjust", to="Cy", pool="fate", change=2)
    assert await table.pools() == DEALT | {"Bo": 4, "Cy": 5, "GM": 7}
