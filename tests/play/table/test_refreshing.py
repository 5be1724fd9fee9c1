"""`/session refresh` (T3)."""

import json

import pytest

from tests.support.cards import labels, text, title
from tests.support.effects import duel_in_turns, give, held, pass_turns
from tests.support.erasure import forget
from tests.support.pending import waits
from tests.support.servers import add_gm, another_server
from tests.support.transfers import restore

GOES_ON = ("battles", "combatants", "effects", "health", "claims")


async def refresh(table, **options):
    """It must ask nothing."""
    return table._accepted(await table.run(table.gm, "session refresh", **options))


async def round_trip(table):
    file, there = await table.download(), await another_server(table)
    await restore(there, file)
    assert await there.export() == json.loads(file)


@pytest.fixture
async def duel(table):
    """With a wound, a luck bonus, two effects, a claim and a check that Ana has answered."""
    duel = await duel_in_turns(table)
    await duel.ana("Pike", 15)
    await table.do(table.bo, "fate ac", faces=[4])
    await give(table, "Bless", "Bo", "+1 attacks", 1, by=table.ana)
    await give(table, "Cursed", "Cy")
    await table.do(table.cy, "fate claim", trigger="evil")
    for who in ("Ana", "Bo"):
        await duel.add(who, "Dexterity save", "+0")
    called = {"what": "Dexterity save", "dc": 12, "who": "Ana, Bo", "damage": "2d6"}
    duel.check = (await table.do(table.gm, "check", **called)).response
    await table.press(table.ana, duel.check, "Roll", faces=[2])
    return duel


async def test_dice_are_dealt_as_at_a_new_session(table):
    await table.do(table.gm, "npc add", name="Grukk", level=7, alignment="CE")
    fresh, story = await table.pools(), await table.pools("story_dice")
    await table.do(table.gm, "fate award", to="Bo", dice=4)
    await table.do(table.ana, "story", dice=2)
    await table.do(table.gm, "fate spend", npc="Grukk")
    old = table.frozen(table.board)
    reply = await refresh(table, name="Week two")
    assert (await table.pools(), await table.pools("story_dice")) == (fresh, story)
    assert title(reply) == title(table.board) == "Session 1 has ended"
    assert "session start" not in text(table.board)
    assert title(reply.followups[0]) == "Session 2 · Week two"
    await table.refused(table.ana.click(old, label="Leave"), "session 1")
    await table.do(table.gm, "fate award", to="Bo", dice=14)
    assert "17" in text(reply.followups[0])
    assert "ended session 1 and started session 2" in text(await table.do(table.bo, "history"))


@pytest.mark.parametrize(("new_adventure", "left"), [(False, 4), (True, 6)])
async def test_story_dice_by_adventure_stay_unless_a_new_one_begins(table, new_adventure, left):
    await table.do(table.gm, "table settings", story_refresh="adventure")
    await table.do(table.ana, "story", dice=2)
    await refresh(table, new_adventure=new_adventure)
    assert (await table.pools("story_dice"))["Ana"] == left


async def test_one_who_had_left_is_dealt_in_only_on_returning(table):
    await table.do(table.gm, "fate award", to="Cy")
    await table.do(table.cy, "session leave")
    await refresh(table)
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 0, "GM": 5}
    await table.do(table.cy, "session join")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


async def test_only_a_gm_refreshes_and_only_a_running_session(table):
    await table.refused(table.run(table.ana, "session refresh"), "GM")
    await table.do(table.gm, "session end")
    await table.refused(table.run(table.gm, "session refresh"), "/session start")


async def test_the_fight_goes_on_and_nothing_is_asked(table, duel):
    before = await table.export()
    await refresh(table)
    after = await table.export()
    assert [after[key] for key in GOES_ON] == [before[key] for key in GOES_ON]
    assert not [roll for roll in after["rolls"] if roll["open"]]
    await table.refused(table.run(table.ana, "fate spend", roll=str(after["rolls"][-1]["id"])))
    await round_trip(table)

    assert await waits(table, table.bo) == ["Roll Dexterity save for Bo"]
    await table.press(table.bo, duel.check, "Roll", faces=[10])
    assert await duel.lost("Ana", "Bo") == (6, 6)
    await table.do(table.bo, "fate spend", faces=[5])
    assert await duel.lost("Bo") == 3
    await duel.adjust(table.bo, duel.check, "None")
    assert await duel.lost("Bo") == 0
    await table.press(table.ana, duel.card, "Next turn")
    await pass_turns(table, 3)
    assert await held(table) == {("Cursed", "Cy")}
    await round_trip(table)
    chronicle = (await table.download(table.bo, format="markdown")).decode()
    assert chronicle.index("## Session 1") < chronicle.index("## Session 2")
    assert b"ended session 1 and started" in await table.download(table.bo, format="csv")
    await table.do(table.gm, "session end")
    assert await held(table) == set()
    await round_trip(table)


async def test_one_undo_takes_it_back_whole(table, duel):
    before = await table.export()
    reply = await refresh(table)
    await table.do(table.gm, "gm undo")
    after = await table.export()
    assert {key for key in before if before[key] != after[key]} <= {"ledger", "table"}
    assert title(table.board) == "Session 1" and not labels(reply.followups[0])
    await table.do(table.ana, "fate spend", faces=[15])
    assert await duel.lost("Ana") == 3
    assert title((await refresh(table)).followups[0]) == "Session 2"


async def test_a_save_on_an_attackers_card_can_still_be_rolled_and_boosted(table):
    duel = await duel_in_turns(table)
    await duel.add("Bo", "Wisdom save", "+0")
    await duel.add("Ogre", "Glare", save="Wis 15 negates", gives="-1 AC")
    card = await duel.ogre("Glare", on="Bo")
    await refresh(table)
    await table.press(table.bo, card, labels(card)[0], faces=[12])
    assert await held(table) == {("Glare", "Bo")}
    await round_trip(table)
    await table.press(table.bo, card, "Add fate die", faces=[4])
    assert await held(table) == set()


async def test_it_asks_before_a_fumble_or_a_counter_is_forfeited(table):
    duel = await duel_in_turns(table)
    await duel.add("Ana", "Constitution save", "+0")
    await give(table, "Fly", "Ana", "concentration", by=table.ana)
    hit = await duel.ogre("Club", 15)
    await table.do(table.bo, "roll", dice="1d20 climb")
    await table.do(table.gm, "fate fumble", on="Bo")
    question = await table.asked(table.run(table.gm, "session refresh"), "1 fumble", "1 hit")
    await table.reply(table.gm, question, "Refresh")
    assert await waits(table, table.bo) == []
    await table.press(table.ana, hit, "Concentration", faces=[2])
    assert await held(table) == set()
    await round_trip(table)


async def test_two_yeses_refresh_once(table):
    await table.do(table.bo, "roll", dice="1d20 climb")
    await table.do(table.gm, "fate fumble", on="Bo")
    first, second = [await table.run(table.gm, "session refresh") for _ in range(2)]
    await table.reply(table.gm, first, "Refresh")
    assert "session 2" in text(await table.reply(table.gm, second, "Refresh"))
    assert len((await table.export())["sessions"]) == 2


async def test_a_request_still_waits_and_a_co_gm_still_plays(table):
    second = await add_gm(table)
    await table.do(second, "table gm", action="sit_out")
    await table.do(second, "character create", name="Hale")
    await table.do(table.gm, "table settings", roster="locked")
    dee = table.member("Dee")
    await table.do(dee, "character create", name="Dara")
    await refresh(table)
    await table.refused(table.run(second, "session refresh"), "player until")
    assert any("Dee's request" in each for each in await waits(table, table.gm))
    await table.do(table.gm, "session end")
    await table.do(second, "session start")


async def test_a_gms_words_are_erased_from_both_sides_of_it(table, duel):
    await add_gm(table)
    await refresh(table, name="Zanzibar")
    await table.press(table.bo, duel.check, "Roll")
    await duel.ogre("Club", 15)
    await forget(table, table.gm)
    dump = "\n".join(table.dump())
    assert not [word for word in ("Zanzibar", "Cursed", "Ogre", "Club") if word in dump]
