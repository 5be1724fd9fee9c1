"""Two weeks of a fight in which every player's turn is one post and one right-click."""

from tests.support.cards import text
from tests.support.channels import notified
from tests.support.durations import DAY
from tests.support.effects import held
from tests.support.exported import chronicle, hit_points
from tests.support.fights import muster
from tests.support.pending import waits
from tests.support.posting import narrate_post, roll_post

NAMES = ("Ana", "Bo", "Cy", "Goblin 1", "Goblin 2", "Grukk")


async def test_two_weeks_of_a_fight_by_post(table):
    gail, alex, blair, casey = table.gm, table.ana, table.bo, table.cy

    async def post(member, words, *faces, after=1):
        """So many days later. It is answered at once, with no question, by just those dice."""
        await table.env.advance_time(after * DAY)
        before = len(table.dice.rolled)
        card = await roll_post(table, member, words, faces=faces)
        assert len(table.dice.rolled) - before == len(faces)
        return card

    async def stands(hp, dice):
        pools = await table.pools()
        assert await hit_points(table, *NAMES) == hp
        assert tuple(pools[name] for name in ("Ana", "Bo", "Cy", "Grukk", "GM")) == dice

    await muster(table)
    await table.do(gail, "table settings", pace="post", turns="blocks")
    await table.do(gail, "sheet edit", who="Cy", ac=12)
    for member, fields in (
        (blair, {"name": "Mace", "dice": "+7", "damage": "1d8+3"}),
        (blair, {"name": "Bless", "gives": "+1 attacks", "rounds": "10"}),
        (blair, {"name": "Reflex", "dice": "+2"}),
        (casey, {"name": "Burning hands", "dice": "3d4 fire", "save": "Reflex 14 half"}),
        (casey, {"name": "Hold", "save": "Will 15 negates", "gives": "shaken", "rounds": "1"}),
        (alex, {"name": "Flurry", "dice": "2x longsword"}),
    ):
        await table.do(member, "sheet add", **fields)
    await table.do(gail, "battle start", combatants="2 Goblin, Grukk")
    for who, place in (("Ana", 20), ("Bo", 18), ("Cy", 16), ("Goblin", 10), ("Grukk", 5)):
        await table.do(gail, "battle move", who=who, initiative=place)
    assert notified(table, await table.do(gail, "battle next")) == {alex.id, blair.id, casey.id}

    # Round 1. The three post as they come, and the last to do so hands over to the GM.
    await post(blair, "Bo kneels on the bridge and prays. [[bless on Ana, Bo]] [[end]]")
    lunge = "She lunges [[longsword on g1]] [[fate if miss]] [[counter]] [[end]]"
    card = await post(alex, lunge, 3, 6, 4)
    assert "Fate if miss: spent 1 die" in text(card)
    await stands((30, 20, 10, -1, 7, 40), (2, 3, 3, 3, 6))
    # The GM's fumble would save the goblin. Alex is asleep, and it is countered all the same.
    assert not notified(table, await table.do(gail, "fate fumble", on="Ana", faces=[9]))
    assert await waits(table, alex) == []
    card = await post(casey, "Flame fans out. [[burning hands on g2]] [[end]]", 1, 2, 3, 15)
    assert notified(table, card) == {gail.id}
    await stands((30, 20, 10, -1, 4, 40), (1, 3, 3, 3, 5))

    await table.restart()
    await post(gail, "It shrieks. [[scimitar on Bo]] [[fate if miss]] [[end]]", 5, 4, 3)
    smash = "Grukk smashes the rail. [[glaive on Ana]] [[check reflex dc 13 1d6 on Bo]] [[end]]"
    assert notified(table, await post(gail, smash, 12, 6, 4, after=0)) == {
        each.id for each in (alex, blair, casey)
    }
    await stands((20, 15, 10, -1, 4, 40), (1, 3, 3, 3, 4))

    # Round 2. Blair answers the check and takes a turn, in the same post.
    dodge = "Bo ducks [[reflex]] [[fate if fail]] and swings [[mace on g2]] [[counter]] [[end]]"
    await post(blair, dodge, 8, 5, 14, 2, after=2)
    await table.do(gail, "fate fumble", roll="Mace", faces=[3])
    assert await waits(table, blair) == []
    await post(casey, "Cy speaks one cold word. [[hold on Grukk]] [[end]]", 4)
    assert ("Hold", "Grukk") in await held(table)
    await table.restart()
    await post(alex, "[[flurry on Grukk]] [[2 fate if miss]] [[counter]] [[end]]", 2, 9, 8, 4)
    await stands((20, 13, 10, -1, -1, 28), (0, 2, 3, 3, 3))
    await post(gail, "Shaken, he sweeps wide. [[glaive on Cy]] [[end]]", 3)

    # Round 3.
    await post(casey, "Cy cuts the rope. [[story 2 Drop the portcullis]] [[end]]", 3, 1, after=2)
    await post(alex, "Out of luck, she drives in. [[longsword on Grukk]] [[end]]", 19, 12, 5, 3)
    await narrate_post(
        table,
        casey,
        "The portcullis comes down like *judgement*, and Grukk has nowhere left to go.\n\n"
        "Neither have we. **The winch is on the far side.** ||Cy has the only key.||",
    )
    await post(blair, "[[mace on Grukk]] [[fate on damage]] [[end]]", 10, 4, 6)
    await stands((20, 13, 10, -1, -1, -1), (0, 1, 3, 3, 3))
    await table.do(gail, "battle end")
    assert (await table.pools("story_dice"))["Cy"] == 4

    ledger = (await table.export())["ledger"]
    turns = [x for x in ledger if x["by"]["name"] != "Gail" and x["kind"] not in ("join", "sheet")]
    assert len(turns) == 9 + 1 and all(each["facts"]["post"] for each in turns)
    story = await chronicle(table)
    assert "*1 January 2026*" in story and "*14 January 2026*" in story
    assert "Bo used Bless on Ana and Bo for 10 rounds." in story and "Cy used Hold on" in story
    assert "Ana hit Goblin 1 with Longsword (18, with +6 from fate), for 8 damage." in story
    assert story.index("portcullis)") < story.index("*judgement*") < story.index("critically")
