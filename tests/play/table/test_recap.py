"""The recap that `/session end` posts."""

from tests.support.cards import text


async def recap(table):
    reply = await table.do(table.gm, "session end")
    assert not reply.response.ephemeral
    return text(reply)


async def test_who_earned_and_spent_what_the_turning_points_and_who_got_nothing(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await table.do(gm, "fate award", to="Ana", dice=2)
    await table.press(gm, await table.do(bo, "fate claim", trigger="good"), "Approve")
    await table.do(ana, "roll", dice="1d20", label="Leap", target=15, faces=[9])
    await table.do(ana, "fate spend", dice=2, faces=[3, 4])
    await table.do(bo, "roll", dice="1d20", label="Routine", target=5, faces=[19])
    await table.do(gm, "gm fumble", faces=[1])
    await table.do(bo, "story", dice=3, action="Duel", faces=[1, 2, 4])
    await table.do(bo, "story", dice=1, action="Haggle", faces=[3])
    shown = await recap(table)
    for line in (
        "Dice spent\nAna: 2 fate · earned 2\n",
        "Bo: 4 Story · earned 1\n",
        "The GM: 1 fate · earned 3\n",
        "No award this time: Cy\n",
        "(Leap): total 16, success",
        "(Duel): 1, 2, 4",
    ):
        assert line in shown
    assert "Routine" not in shown and "Haggle" not in shown


async def test_undone_actions_corrections_and_earlier_sessions_do_not_count(table):
    await table.do(table.gm, "fate award", to="Ana")
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.do(table.gm, "gm adjust", to="Bo", pool="fate", change=2)
    await table.do(table.gm, "fate award", to="Cy")
    await table.do(table.cy, "story", dice=1, faces=[4])
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm undo")
    shown = await recap(table)
    assert "No award this time: Ana, Bo, Cy" in shown and "Turning" not in shown
    assert shown.count(": none\n") == 4


async def test_dice_spent_in_secret_are_counted_without_the_roll(table):
    await table.do(table.ana, "roll", dice="1d20", label="Steal", target=3, secret=True)
    await table.do(table.ana, "fate spend")
    shown = await recap(table)
    assert "Ana: 1 fate\n" in shown and "Steal" not in shown


async def test_someone_who_played_and_left_is_included(table):
    await table.do(table.bo, "fate spend")
    await table.do(table.bo, "session leave")
    await table.do(table.cy, "session leave")
    shown = await recap(table)
    assert "Bo: 1 fate\n" in shown and "Cy" not in shown


async def test_a_roll_that_fate_turned_outranks_later_story_results(table):
    await table.do(table.cy, "roll", dice="1d20", label="Dodge", target=3)
    await table.do(table.cy, "fate spend")
    for member in (table.ana, table.bo) * 4:
        await table.do(member, "story", dice=1, faces=[4])
    shown = await recap(table)
    assert shown.count("•") == 6 and "Dodge" in shown


async def test_a_story_only_table_hears_nothing_of_fate(table):
    await table.do(table.gm, "table settings", fate=False)
    await table.do(table.ana, "story", dice=2)
    shown = await recap(table)
    assert "Ana: 2 Story\n" in shown and "fate" not in shown and "award" not in shown


async def test_a_player_who_only_rolled_and_an_npc_since_removed_are_counted(table):
    await table.do(table.cy, "roll", dice="1d20")
    await table.do(table.cy, "session leave")
    await table.do(table.gm, "npc add", name="Vex", level=5, alignment="LE")
    await table.do(table.gm, "fate spend", npc="Vex", total=3)
    await table.do(table.gm, "npc remove", npc="Vex")
    shown = await recap(table)
    assert "Cy" in shown and "Vex: 1 fate\n" in shown
