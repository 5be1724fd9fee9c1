"""A 5e sheet at a table that was never told its game, and what an import then says."""

from tests.support.cards import controls, labels, text
from tests.support.servers import another_channel
from tests.support.sheet_imports import bring_in, preview
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, pathfinder


async def system(world):
    return (await world.export())["settings"]["system"]


def questions(world):
    return [each for each in world.channel.history() if "Which does it play" in text(each)]


async def import_the_imp(world, member):
    form = await world.press(member, await preview(world, member, FIFTH_2014), "Save")
    return await member.submit_modal(form, {"level": "3"}) if form.modal else form


async def test_a_gm_who_imports_is_asked_in_private_and_only_once(table):
    saved = await bring_in(table, table.gm, FIFTH_2024, into="monster")
    assert "Which does it play" in text(saved) and not questions(table)
    again = await bring_in(table, table.gm, FIFTH_2014, into="monster")
    assert "5e" not in labels(again)
    await table.press(table.gm, saved, "5e")
    assert await system(table) == "5e"
    await table.refused(table.gm.click(saved.response, label="3.5 or Pathfinder"), "plays 5e")


async def test_a_players_import_asks_the_gm_who_alone_can_answer(table):
    await import_the_imp(table, table.ana)
    (question,) = questions(table)
    assert table.pinged(question) == {table.gm.id}
    await table.refused(table.ana.click(question, label="5e"), "Only a GM")
    await table.restart()
    await table.gm.click(question, label="3.5 or Pathfinder")
    await import_the_imp(table, table.bo)
    assert await system(table) == "3.5" and not questions(table)


async def test_a_sheet_that_was_imported_elsewhere_asks_when_it_joins(table):
    dee = table.member("Dee")
    await import_the_imp(await another_channel(table), dee)
    await table.do(dee, "session join")
    await table.gm.click(questions(table)[0], label="5e")
    assert await system(table) == "5e"


async def test_a_table_that_was_told_is_not_asked(table):
    await table.do(table.gm, "table settings", system="3.5")
    await import_the_imp(table, table.ana)
    assert not questions(table)


async def test_a_pathfinder_sheet_asks_nothing(table):
    await bring_in(table, table.ana, pathfinder())
    assert not questions(table)


async def test_an_import_with_no_seat_says_whose_rolls_are_still_used(table):
    said = text(await bring_in(table, table.ana, pathfinder()))
    assert "no seat" in said and "still uses Ana's sheet" in said and "suggests" not in said
    assert "suggests" in text(await bring_in(table, table.member("Dee"), pathfinder("Dara")))


async def test_an_imported_zero_is_a_modifier(table):
    await bring_in(table, table.gm, FIFTH_2014, into="monster")
    given = await table.do(table.gm, "check", what="Intelligence", who="Mire Imp")
    lacking = await table.do(table.gm, "check", what="Juggling", who="Mire Imp")
    assert "no modifier" not in text(given) and "no modifier" in text(lacking)


async def test_with_a_statement_offers_no_more_dice_than_are_left(table):
    await table.do(table.ana, "story", dice=3)
    await table.do(table.ana, "story", dice=2)
    menu = await table.press(table.ana, table.board, "With a statement")
    values = [each["value"] for control in controls(menu) for each in control["options"]]
    assert [value[0] for value in values] == ["1", "1"]
