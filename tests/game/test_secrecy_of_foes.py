"""A foe's hidden numbers are nowhere that a player can look (B4)."""

import json
import re

import pytest

from tests.support.cards import controls, text

# Numbers that nothing else in these games comes to.
AC, MAXIMUM = "7919", "86413"
LEFT = ("86406", "86404")


async def play(table, foe_stats, foe):
    gm, ana, do = table.gm, table.ana, table.do
    await do(gm, "table settings", foe_stats=foe_stats)
    await do(gm, "npc add", name="Vex", level=5, alignment="LE")
    await do(gm, "monster add", name="Ogre")
    await do(gm, "monster add", name="Tarrasque", ac=55555)
    for who in ("Vex", "Ogre"):
        await do(gm, "sheet edit", who=who, ac=int(AC), max_hp=int(MAXIMUM))
        await do(gm, "sheet add", who=who, name="Unused maul", dice="+44444", damage="1d4")
    battle = await do(gm, "battle start", combatants="2 Ogre, Vex")
    await do(gm, "battle initiative")
    await do(gm, "battle next")
    swing = await do(ana, "roll", dice="1d20+7900; 1d8", on=foe, faces=[12])
    yield
    await table.press(ana, swing, "Add fate die", faces=[15, 7])
    await do(gm, "fate fumble", roll="6", faces=[1])
    await do(gm, "hp", who=foe, change="-2")
    await do(gm, "fate heal", npc=foe, full_round=True, faces=[1])
    await do(table.bo, "roll", dice="1d20+7900", on=foe, faces=[11])
    await do(gm, "gm attack", name="Shenzi screech", on=foe)
    await table.refused(ana.click(battle.response, label="GM's view"), "GM")
    assert f"/{MAXIMUM} · AC {AC}" in text(await table.press(gm, battle, "GM's view"))
    yield
    await do(gm, "session end")
    yield


async def all_that_ana_sees(table):
    ana, seen = table.ana, []
    for command in ("history", "pending", "odds", "fate pool", "npc list", "session board"):
        await table.run(ana, command)
    for format in ("json", "csv", "markdown"):
        seen.append((await table.download(ana, format=format)).decode())
    own = await table.do(ana, "privacy export")
    seen.append((await own.response.attachments[0].read()).decode())
    for command in table.env.bot.tree.walk_commands():
        for option in filter(lambda each: each.autocomplete, getattr(command, "parameters", ())):
            choices = await ana.autocomplete(table.channel, command.qualified_name, option.name, "")
            seen.append(json.dumps(choices))
    seen += [text(m) + json.dumps(controls(m)) for m in table.channel.history(viewer=ana)]
    return "\n".join(seen)


@pytest.mark.parametrize("foe", ["Ogre 1", "Vex"])
@pytest.mark.parametrize(
    ("foe_stats", "shown"),
    [("none", set()), ("ac", {AC, "hurt", "odds"}), ("all", {AC, MAXIMUM, *LEFT, "odds"})],
)
async def test_players_see_what_the_house_rule_allows_and_no_more(table, foe_stats, shown, foe):
    seen = "".join([await all_that_ana_sees(table) async for _ in play(table, foe_stats, foe)])
    telling = {AC, MAXIMUM, *LEFT, "hurt", "Tarrasque", "55555", "Unused maul", "44444"}
    found = {each for each in telling if re.search(rf"\b{each}\b", seen)}
    found |= {"odds"} if "70%" in seen else set()
    assert found == shown


async def test_a_change_of_the_rule_reaches_the_cards_that_are_in_play(table):
    await table.do(table.gm, "monster add", name="Ogre", ac=int(AC), max_hp=int(MAXIMUM))
    battle = await table.do(table.gm, "battle start", combatants="Ogre")
    swing = await table.do(table.ana, "roll", dice="1d20", on="Ogre")
    assert AC in text(battle) and AC in text(swing)
    await table.do(table.gm, "table settings", foe_stats="none")
    assert AC not in text(battle) + text(swing)
