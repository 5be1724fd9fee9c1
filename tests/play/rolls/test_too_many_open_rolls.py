"""A full table closes its oldest roll, but not one on which a counter is owed."""

from bot.model import limits


async def test_a_roll_that_awaits_a_counter_outlasts_the_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_ROLLS_PER_TABLE", 2)
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12])
    await table.do(table.gm, "gm fumble", faces=[5])
    await table.do(table.bo, "roll", dice="1d20")
    await table.do(table.cy, "roll", dice="1d20")
    await table.refused(table.run(table.bo, "fate spend", roll="2"), "too many open rolls")
    await table.press(table.ana, card, "Counter")
    assert (await table.export())["rolls"][0]["total"] == 12
