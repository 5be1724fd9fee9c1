"""A sheet's panel: playing by its buttons and its menu."""

from bot.model import limits
from tests.support.cards import came_to, labels, picks, text, title
from tests.support.effects import use
from tests.support.fights import arm, fight


async def test_the_panel_rolls_spends_and_uses_story_dice(table):
    await arm(table)
    panel = await table.do(table.ana, "sheet show")
    assert panel.response.ephemeral and "AC 16" in text(panel)
    await table.restart()
    for _ in range(2):
        card = await table.ana.select(panel.response, [picks(panel)["Stealth"]])
    assert not card.response.ephemeral and came_to(card) == "8"
    await table.press(table.ana, panel, "Add fate die", faces=[5])
    assert came_to(card) == "13" and "Stealth" in picks(panel)
    (story,) = (await table.press(table.ana, panel, "Story 2d4", faces=[1, 4])).followups
    assert title(story) == "Ana's Story roll: complete success" and not story.ephemeral
    assert "2 fate dice (d20) · 4 Story Dice" in text(panel)
    question = await table.asked(table.ana.click(panel.response, label="With a statement"))
    await table.ana.click(question.response, label="1 Story Die")
    assert "Never forgets" in text(await table.reply(table.ana, question, "Never", faces=[1, 3]))
    assert (await table.pools("story_dice"))["Ana"] == 3

    await table.do(table.gm, "battle start", combatants="Grukk")
    card, _ = await use(table, table.ana, panel, "Longsword", "Grukk", faces=[10, 1])
    assert title(card) == "Ana attacks Grukk: hit, 5 damage"
    await table.do(table.ana, "sheet remove", name="Stealth")
    await table.refused(table.ana.select(panel.response, ["Stealth"]), "no longer on")


async def test_a_full_sheet_fits_its_panel(table):
    for n in range(limits.NAMED_ROLLS):
        await table.do(
            table.ana, "sheet add", name=f"{'*' * 45} {n}", dice="+1", damage="1+" * 90 + "1"
        )
    panel = await table.do(table.ana, "sheet show")
    first = picks(panel)
    await table.press(table.ana, panel, "More rolls")
    assert len(first | picks(panel)) == limits.NAMED_ROLLS and "Add fate die" in labels(panel)
    await table.refused(table.run(table.ana, "sheet add", name="More", dice="+1"), "100 named")


async def test_a_sheet_works_with_no_table(world):
    await world.do(world.ana, "character create", name="Ana", level=1, alignment="N")
    panel = await world.do(world.ana, "sheet add", name="Stealth", dice="+6")
    assert came_to((await world.ana.select(panel.response, ["Stealth"])).followups[0]) == "8"
    assert "Ana rolls 8 for Stealth" in text(await world.do(world.ana, "roll", dice="ste"))


async def test_a_monsters_panel_rolls_for_all_of_its_kind_at_the_foe_who_is_picked(table):
    await fight(table)
    panel = await table.do(table.gm, "sheet show", who="Goblin")
    await use(table, table.gm, panel, "Scimitar", "Bo")
    attacks = [each for each in (await table.export())["rolls"] if each["kind"] == "attack"]
    aimed = [(each["owner"]["name"], each["on"][0]["name"], each["target"]) for each in attacks]
    assert aimed == [(f"Goblin {number}", "Bo", 13) for number in (1, 2, 3)]
