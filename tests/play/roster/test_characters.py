"""Characters, the die that their level gives, and finding them by name."""

import pytest

from tests.support.cards import text

BOUNDARIES = [(1, 20), (5, 20), (6, 10), (10, 10), (11, 8), (15, 8), (16, 6), (40, 6)]


@pytest.mark.parametrize("field", ["level", "ecl"])
async def test_f2_the_die_shrinks_with_level_or_ecl_from_the_next_spend(table, field):
    for level, sides in BOUNDARIES:
        await table.do(table.bo, "character edit", character="Bo", **{field: level})
        await table.do(table.gm, "fate award", to="Bo")
        card = await table.do(table.bo, "fate spend")
        assert (level, table.dice.rolled[-1]) == (level, sides)
        assert f"(d{sides})" in text(card)


async def test_f2_removing_the_ecl_goes_back_to_the_level(table):
    await table.do(table.ana, "character edit", character="Ana", ecl=11)
    await table.do(table.ana, "character edit", character="Ana", ecl=0)
    assert (await table.pools("fate_die"))["Ana"] == 20


@pytest.mark.parametrize("field", ["level", "ecl"])
async def test_g2_the_gms_die_follows_the_average_rounded_down(world, field):
    await world.do(world.gm, "session start")
    await world.do(world.ana, "character create", name="Ana", **{field: 5})
    await world.do(world.bo, "character create", name="Bo", **{field: 5})
    # Averages of 5.5, 6, 10.5, 11, 15.5 and 16.
    for level, sides in [(6, 20), (7, 10), (16, 10), (17, 8), (26, 8), (27, 6)]:
        await world.do(world.bo, "character edit", character="Bo", **{field: level})
        await world.do(world.gm, "fate award", to="Bo")
        await world.do(world.gm, "fate spend")
        assert (level, world.dice.rolled[-1]) == (level, sides)


async def test_g2_npcs_and_the_absent_do_not_count(world):
    await world.do(world.gm, "session start")
    await world.do(world.gm, "npc add", name="Lich", level=30, alignment="LE")
    assert (await world.pools("fate_die"))["GM"] == 20
    for name, level in zip("ABCDE", (5, 5, 6, 6, 20), strict=True):
        await world.do(world.member(name), "character create", name=name, level=level)
    assert (await world.pools("fate_die"))["GM"] == 10
    await world.do(world.gm, "session leave", character="E")
    assert (await world.pools("fate_die"))["GM"] == 20


async def test_t2_f2_one_member_has_a_different_die_at_each_table(table):
    other = table.guild.create_text_channel("other")
    await table.do(table.gm, "session start", at=other)
    await table.do(table.ana, "character create", name="Vera", level=12, at=other)
    for place in (table.channel, other, table.channel):
        await table.do(table.ana, "fate spend", at=place)
    assert table.dice.rolled == [20, 8, 20]


async def test_t2_a_character_has_a_level_ecl_alignment_and_statements(world):
    options = {"level": 4, "ecl": 6, "alignment": "LE", "statements": "Sly; ; Rich;Sly"}
    await world.do(world.ana, "character create", name="Ana", **options)
    sheet = text(await world.do(world.ana, "character list"))
    assert sheet.endswith("Level 4, ECL 6, lawful evil, fate die d10\n“Sly”\n“Rich”")
    await world.refused(world.run(world.ana, "character create", name="ANA"), "already")
    await world.do(world.ana, "character edit", character="Ana", statements="-")
    assert "Sly" not in text(await world.do(world.ana, "character list"))


async def test_a_level_change_is_public_and_in_the_ledger(table):
    card = await table.do(table.ana, "character edit", character="Ana", level=6)
    assert not card.response.ephemeral
    assert "Alex changed the character Ana\nLevel 3 → 6" in text(card)
    assert (await table.export())["ledger"][-1]["detail"] == "level 3 → 6"
    await table.refused(table.run(table.ana, "character edit", character="Ana"), "not change")


async def test_t2_only_the_player_or_their_one_gm_changes_a_character(table):
    for command, options in [("edit", {"level": 9}), ("delete", {})]:
        action = table.run(table.bo, f"character {command}", character="Ana", **options)
        await table.refused(action, "Only Ana's player")
    await table.refused(table.run(table.bo, "character create", name="X", player=table.ana), "GM")
    await table.do(table.gm, "character edit", character="Ana", level=4)

    other = table.guild.create_text_channel("other")
    await table.do(table.bo, "session start", at=other)
    await table.do(table.ana, "session join", at=other)
    await table.refused(table.run(table.gm, "character delete", character="Ana"), "another table")


async def test_a_name_is_taken_in_any_case_or_as_its_players_mention(table):
    await table.do(table.ana, "character edit", character="Ana", name="D'Arcy Él")
    for name in ("d'arcy él", "D’ARCY  E\u0301L", f"<@{table.ana.id}>", f"<@!{table.ana.id}>"):
        await table.do(table.gm, "fate award", to=name)
    assert (await table.pools())["D'Arcy Él"] == 7


async def test_a_mention_means_the_member_even_if_someone_took_it_as_a_name(table):
    await table.do(table.bo, "character edit", character="Bo", name=f"<@{table.ana.id}>")
    await table.do(table.gm, "fate award", to=f"<@{table.ana.id}>")
    assert (await table.pools())["Ana"] == 4


async def test_a_mention_that_fits_two_characters_or_none_is_refused(table):
    await table.do(table.gm, "character create", name="Ada", player=table.ana)
    await table.refused(table.run(table.gm, "fate award", to=f"<@{table.ana.id}>"), "Ana and Ada")
    await table.refused(table.run(table.gm, "fate award", to=f"<@{table.gm.id}>"), "no character")


@pytest.mark.parametrize(("slip", "meant"), [("Anna", "Ana"), ("Ci", "Cy"), ("oB", "Bo")])
async def test_a_misspelt_name_is_refused_with_the_closest(table, slip, meant):
    for command, option, others in [
        ("fate award", "to", {}),
        ("fate spend", "character", {}),
        ("fate heal", "to", {}),
        ("gm fumble", "on", {}),
        ("gm attack", "on", {"name": "Shenzi screech", "ac": 10}),
        ("battle start", "combatants", {}),
        ("session join", "character", {}),
        ("character edit", "character", {"level": 2}),
    ]:
        action = table.run(table.gm, command, **{option: slip}, **others)
        await table.refused(action, f"Closest: {meant}")


async def test_a_character_cannot_take_a_name_that_is_in_view_at_the_table(table):
    await table.do(table.gm, "npc add", name="Vex", level=1, alignment="CE")
    for name in ("bo", "vex"):
        rename = table.run(table.ana, "character edit", character="Ana", name=name)
        await table.refused(rename, "Another")
        await table.refused(table.run(table.member(name), "character create", name=name), "Another")


async def test_a_hidden_npcs_name_is_not_given_away_by_a_refusal(table):
    await table.do(table.gm, "npc add", name="Vex", level=1, alignment="CE", hidden=True)
    card = await table.do(table.ana, "character edit", character="Ana", name="Vex")
    assert "Ana → Vex" in text(card)


async def test_an_ecl_moves_with_an_edited_level(table):
    await table.do(table.ana, "character edit", character="Ana", ecl=5)
    edited = await table.do(table.ana, "character edit", character="Ana", level=6)
    assert (await table.pools("ecl"))["Ana"] == 8 and "ECL" in text(edited)
