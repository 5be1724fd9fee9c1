"""After a restore, a control or a number from the lost time reaches nothing that is new."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.admin import backups
from cogs.answering import lost_records
from cogs.messaging import presses
from cogs.runtime.client import create_bot
from tests.support.cards import text
from tests.support.menus import offered

# Their ids hold no record's number, or a session's or an interaction's, which are safe.
NUMBERLESS = """
bestiary bestiary_clear bestiary_empty bestiary_export bestiary_gaps bestiary_paste bestiary_save
answer unask refill rules_subject rules_value forget page full_page guide how_to_play rule nudge
nudge_one roster export delete_table cancel attack join new_character create leave story statements
story_statement spend award which_total typed_total sheet_paste system blocks
setup finish fumble_latest heal npc_heal
"""
BY_THEIR_PICKS = """
sheet_roll sheet_aim sheet_view sheet_end sheet_story sheet_spend seat award_to award_for recall
"""


def snapshot(source, target):
    """Page by page, as a disk's is, so nothing marks it as a copy."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


class Past:
    def __init__(self, world, by_command):
        self.world, self.by_command = world, by_command
        self.file = world.path.with_name("past.db")
        # The command skips the lost records' numbers, so those are simply not there.
        self.says = () if by_command else ("restore",)

    def keep(self):
        (backups.back_up if self.by_command else snapshot)(self.world.path, self.file)

    async def restore(self):
        world = self.world
        await world.env.bot.close()
        if self.by_command:
            backups.restore(world.path, self.file)
        else:
            snapshot(self.file, world.path)
        await world.env.restart_bot(create_bot(world.path, world.dice))
        await world.env.advance_time(5)


@pytest.fixture(params=["storyfate restore", "a snapshot"])
def past(table, request):
    return Past(table, request.param == "storyfate restore")


def press(member, card, label):
    return member.click(card.response, label=label)


async def three_records(table):
    return (
        await table.do(table.gm, "roll", dice="d20", label="Ambush", secret=True),
        await table.do(table.gm, "roll", dice="d20", npc="Orc"),
        await table.do(table.gm, "check", what="Perception", dc=17, secret=True, who="Ana"),
    )


async def test_lost_cards_reach_no_new_secret_roll_or_check(table, past):
    past.keep()
    secret, orcs, check = await three_records(table)
    await past.restore()
    new_secret, *_ = await three_records(table)
    for _ in range(2):
        await table.refused(press(table.gm, secret, "Reveal"), *past.says)
        await table.refused(press(table.ana, orcs, "Fumble"), *past.says)
        await table.refused(table.gm.click(check.followups[0], label="Close"), *past.says)
        await table.restart()
    assert "Ambush" in text(await table.press(table.gm, new_secret, "Reveal"))


async def test_use_fate_dice_on_a_lost_card_opens_no_new_roll(table, past):
    past.keep()
    card = await table.do(table.ana, "roll", dice="d20")
    await past.restore()
    await table.do(table.ana, "roll", dice="d20")
    await table.refused(table.ana.context_menu(table.channel, "Use fate dice", card.response))


async def test_a_lost_battle_and_claim_reach_no_new_ones(table, past):
    async def both():
        return (
            await table.do(table.gm, "battle start"),
            await table.do(table.bo, "fate claim", trigger="lawful"),
        )

    past.keep()
    battle, claim = await both()
    await past.restore()
    await both()
    await table.refused(press(table.gm, battle, "End battle"), *past.says)
    await table.refused(press(table.ana, battle, "Raise AC"), *past.says)
    await table.refused(press(table.gm, claim, "Approve"), *past.says)


async def panel_of(table, name):
    await table.do(table.gm, "npc add", name=name, level=3, alignment="N")
    return await table.do(table.gm, "sheet add", who=name, name="Stealth", dice="+4")


async def test_a_lost_panel_rolls_for_no_new_npc(table, past):
    past.keep()
    old = await panel_of(table, "Vex")
    await past.restore()
    await panel_of(table, "Mara")
    await table.refused(press(table.gm, old, "Add fate die"), *past.says)
    picked = await table.gm.select(old.response, ["Stealth"])
    assert past.by_command or ("restore" in text(picked) and not picked.response.components)
    assert not table.dice.rolled


async def test_a_lost_menu_that_was_tried_meanwhile_stays_lost(table, past):
    past.keep()
    old = await panel_of(table, "Vex")
    await past.restore()
    await table.do(table.gm, "fate pool")
    await table.env.advance_time(5)
    await table.gm.select(old.response, ["Stealth"])
    await table.env.advance_time(5)
    await panel_of(table, "Mara")
    await table.gm.select(old.response, ["Stealth"])
    assert not table.dice.rolled


async def test_changing_ones_mind_about_a_restore_is_as_safe(table):
    async def play():
        battle = await table.do(table.gm, "battle start")
        claim = await table.do(table.bo, "fate claim", trigger="lawful")
        board = table.frozen(table.board)
        await table.do(table.ana, "roll", dice="d20")
        return battle, claim, await table.gm.click(board, label="Undo")

    earlier, later = Past(table, by_command=True), Past(table, by_command=True)
    later.file = later.file.with_name("later.db")
    earlier.keep()
    await play()
    later.keep()
    await earlier.restore()
    battle, claim, question = await play()
    await later.restore()
    await table.refused(press(table.gm, battle, "End battle"))
    await table.refused(press(table.gm, claim, "Approve"))
    await table.refused(press(table.gm, question, "Undo it"), "restore")


async def test_an_entrys_number_that_may_be_a_lost_ones_is_asked_about(table):
    async def award(to):
        await table.do(table.gm, "fate award", to=to)
        return str((await table.export())["ledger"][-1]["id"])

    past = Past(table, by_command=True)
    kept = await award("Cy")
    past.keep()
    lost = await award("Ana")
    (label,) = [
        x["name"] for x in await table.gm.autocomplete(table.channel, "gm undo", "entry", lost)
    ]
    await past.restore()
    assert await award("Bo") == lost
    for typed in (lost, label):
        question = await table.asked(table.run(table.gm, "gm undo", entry=typed), "restore", "Bo")
    assert "Bo" in text(await table.reply(table.gm, question, "Undo it"))

    picked, *_ = await offered(table, table.gm, "gm undo", "entry", kept)
    await table.do(table.gm, "gm undo", entry=picked)
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}

    await table.do(table.ana, "roll", dice="d20")
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.do(table.gm, "gm undo", entry=await award("Ana"))


async def test_cards_from_before_the_backup_go_on_working(table, past):
    card = await table.do(table.ana, "roll", dice="d20", faces=[5])
    past.keep()
    await table.press(table.ana, card, "Add fate die", faces=[3])
    await past.restore()
    await table.do(table.bo, "roll", dice="d20")
    await table.press(table.ana, card, "Add fate die", faces=[4])
    assert (await table.export())["rolls"][0]["total"] == 9
    await table.press(table.bo, table.board, "Story 1d4")
    assert (await table.pools("story_dice"))["Bo"] == 5


async def test_a_lost_rolls_number_is_not_given_out_again(table):
    past, numbers = Past(table, by_command=True), []
    past.keep()
    kept = await table.export()
    for _ in range(3):
        await table.do(table.gm, "roll", dice="d20", secret=True)
        for lost in numbers:
            await table.refused(table.run(table.gm, "gm reveal", roll=str(lost)))
        numbers.append((await table.last_roll())["id"])
        await past.restore()
        assert await table.export() == kept


async def test_a_plain_restart_skips_no_number(table):
    await table.do(table.ana, "roll", dice="d20")
    await table.restart()
    await table.do(table.ana, "roll", dice="d20")
    assert (await table.last_roll())["id"] == 2


def test_every_control_says_what_its_numbers_are_of():
    known = {*lost_records.ARGUMENTS, *NUMBERLESS.split(), *BY_THEIR_PICKS.split()}
    assert {each for each in presses.HANDLERS if not each.startswith("import_")} == known


async def test_an_entry_from_before_the_backup_is_undone_by_its_number_unasked(table):
    await table.do(table.gm, "fate award", to="Ana")
    number, past = (await table.export())["ledger"][-1]["id"], Past(table, by_command=True)
    past.keep()
    await past.restore()
    await table.do(table.gm, "gm undo", entry=str(number))
    assert (await table.pools())["Ana"] == 3


async def test_a_waiting_card_from_before_the_backup_follows_a_rename(table, past):
    card = await table.do(table.ana, "story", dice=1, faces=[4])
    past.keep()
    await past.restore()
    await table.do(table.bo, "roll", dice="d20")
    await table.do(table.ana, "character edit", character="Ana", name="Mira")
    assert "Mira" in text(card) and "Ana" not in text(card)
