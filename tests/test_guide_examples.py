"""Every code block in the guides is typed, and every card that they quote is the bot's own."""

from tests.support.bestiaries import block, vault
from tests.support.cards import labels, text
from tests.support.first_board import join, set_up
from tests.support.guides import Guide
from tests.support.menus import choose
from tests.support.other_bots import post_as_bot, use_fate_dice
from tests.support.posting import roll_post
from tests.support.sheet_imports import attached
from tests.support.sheet_stat_blocks import SRD35

BOTH_KINDS = "Both kinds of dice, for 3.5 or Pathfinder"


async def seat_ana(world):
    await set_up(world, BOTH_KINDS)
    await join(world, world.ana, name="Ana", level="3", alignment=["CG"])


async def test_the_players_guide(world):
    gm, ana = world.gm, world.ana
    await seat_ana(world)
    assert "3 fate dice (d20) · 6 Story Dice" in text(world.board)
    with Guide(world, "players.md") as guide:
        guide.shows(await guide.press(ana, world.board, "Story 2d4", faces=(3, 1)))
        climb = await guide.type(ana, faces=(6,))
        guide.shows(climb)
        guide.shows(await guide.press(ana, climb, "Add fate die", faces=(7,)))
        attack = await world.do(gm, "roll", dice="1d20+4 attack vs 15", npc="Goblin", faces=(13,))
        guide.shows(await guide.press(ana, attack, "Fumble", faces=(5,)))
        assert ": hit" in text(await guide.press(gm, attack, "Counter"))


async def test_the_gms_guide(world):
    gm = world.gm
    with Guide(world, "gms.md") as guide:
        world.board = (await guide.type(gm)).response
        await choose(gm, world.board, BOTH_KINDS)
        await join(world, world.ana, name="Ana", level="3", alignment=["CG"])
        assert await world.pools() == {"Ana": 3, "GM": 4}
        guide.shows(await guide.type(gm, faces=(13,)))
        guide.shows(await guide.type(gm))
        assert await world.pools() == {"Ana": 4, "GM": 5}
        assert "Session 1 has ended" in text(await guide.type(gm))
    await world.do(gm, "session start")
    assert await world.pools() == {"Ana": 3, "GM": 4}


async def test_sheets_and_fights(world):
    gm, ana = world.gm, world.ana
    await seat_ana(world)
    with Guide(world, "fights.md") as guide:
        for member in (ana, ana, gm, gm):
            await guide.type(member)
        battle = await guide.type(gm)
        await guide.press(gm, battle, "Initiative", faces=(15, 10))
        guide.shows(await guide.press(gm, battle, "Next turn"))
        assert "Longsword" in labels(await guide.press(ana, battle, "Act"))
        guide.shows(await guide.type(ana, faces=(12, 5)))
        await guide.press(ana, battle, "Next turn")
        hit = await guide.type(gm, faces=(14, 3))
        guide.shows(hit)
        assert "Ana 25/30" in text(battle)
        await world.press(ana, hit, "Fumble", faces=(5,))
        assert "Ana 30/30" in text(battle)
        await world.press(gm, hit, "Pass")

        assert (await guide.press(ana, await guide.type(gm), "Roll")).modal
        await guide.type(ana)
        assert "success, takes 4" in text(await guide.type(ana, faces=(*[1] * 8, 15)))
        await guide.type(ana)
        await guide.type(gm)
        assert "Bless" in text(battle) and "stunned" in text(battle).lower()
        await guide.type(ana)
        assert "Bless" not in text(battle)

        for _ in ("Rage", "Hold person", "Bite", "Multiattack", "critical", "defences"):
            await guide.type(ana)
        assert "Rage" in text(await world.do(ana, "roll", dice="rage"))
        assert "3 misses" in text(await world.do(ana, "roll", dice="multiattack", on="Goblin 2"))
        screech = await guide.type(gm, faces=(18,))
        assert "Damage" in text(await guide.press(gm, screech, "Resolve"))


async def test_play_by_post(table):
    gm, ana = table.gm, table.ana
    with Guide(table, "play-by-post.md") as guide:
        await guide.type(gm)
        guide.shows(await roll_post(table, ana, guide.next_line(), faces=(12,)))
        climb = await roll_post(table, ana, guide.next_line(), faces=(6, 7))
        guide.shows(climb)
        assert "countered" in text(await table.press(gm, climb, "Fumble", faces=(5,)))

        await table.do(ana, "sheet add", name="Longsword", dice="+8", damage="1d8+4")
        await table.do(gm, "monster add", name="Goblin", ac=15, max_hp=7)
        battle = await table.do(gm, "battle start", combatants="2 Goblin")
        await table.press(gm, battle, "Initiative", faces=(20, 10, 5, 1))
        await table.press(gm, battle, "Next turn")
        guide.shows(await roll_post(table, ana, guide.next_line(), faces=(4, 6, 5)))
        assert "Bo's turn" in text(battle)


async def test_shared_worlds(table):
    gm, dee = table.gm, table.member("Dee")
    with Guide(table, "shared-worlds.md") as guide:
        guide.shows(await guide.type(gm))
        await guide.type(gm, member=dee)
        await guide.type(gm)
        request = await table.do(table.member("Eli"), "character create", name="Eda")
        await guide.press(dee, request, "Approve")
        assert "Ana · level 4" in text(await guide.type(table.ana))


async def test_dice_notation(table):
    with Guide(table, "dice-notation.md") as guide:
        guide.shows(await guide.type(table.ana, faces=(17, 4)))


async def test_other_bots(table):
    roll = f"<@{table.ana.id}>  :game_die:\n**Stealth**: 1d20 (8) + 4\n**Total**: 12"
    with Guide(table, "other-bots.md") as guide:
        card = await use_fate_dice(table, table.ana, await post_as_bot(table, roll))
        guide.shows(card)
        assert "rolls 19" in text(await guide.press(table.ana, card, "Add fate die", faces=(7,)))


async def test_importing(world):
    await set_up(world, BOTH_KINDS)
    with Guide(world, "importing.md") as guide:
        preview = await guide.type(world.ana, file=attached(SRD35.replace("Fen Stalker", "Ana")))
        guide.shows(preview)
        await guide.press(world.ana, preview, "Save")
    assert "Eel spear" in text(await world.do(world.ana, "roll", dice="eel spear"))


async def test_the_bestiary(table):
    book = attached(vault(block("Gargoyle"), block("Wyvern", defences="SR 12")), "monsters.zip")
    with Guide(table, "bestiary.md") as guide:
        summary = await guide.type(table.gm, file=book)
        guide.shows(summary)
        await guide.press(table.gm, summary, "Save")
        battle = await guide.type(table.gm)
        assert "Gargoyle 2" in text(battle) and "SR 12" in text(battle.followups[0])
        assert "Wyvern attacks Ana" in text(await guide.type(table.gm))
