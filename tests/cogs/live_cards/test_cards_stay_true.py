"""What a public message says stays true, or the message says that it no longer holds."""

import pytest

from cogs.live_cards import corrector
from tests.support.cards import labels, text, title
from tests.support.fights import arm


async def test_a_new_level_changes_the_odds_on_open_cards(table):
    await table.do(table.ana, "character edit", character="Ana", level=5)
    card = await table.do(table.ana, "roll", dice="1d20", target=15, faces=[10])
    assert "80% to succeed with one fate die" in text(card)
    await table.do(table.ana, "character edit", character="Ana", level=6)
    assert "60% to succeed with one fate die" in text(card)


async def test_the_gms_misses_show_no_odds(table):
    await table.do(table.gm, "npc add", name="Vex", level=5, alignment="LE")
    for who in ({}, {"npc": "Vex"}, {"npc": "Goblin"}):
        card = await table.do(table.gm, "roll", dice="1d20", target=15, faces=[10], **who)
        assert title(card).endswith("10: failure") and "%" not in text(card)


async def test_a_new_name_is_on_all_that_is_live_or_new(table):
    battle = await table.do(table.gm, "battle start")
    roll = await table.do(table.ana, "roll", dice="1d20")
    claim = await table.do(table.ana, "fate claim", trigger="good")
    await table.do(table.ana, "character edit", character="Ana", name="Mira")
    spend = await table.do(table.ana, "fate spend")
    pending = await table.do(table.gm, "pending")
    for message in (table.board, battle, roll, claim, spend, pending):
        assert "Mira" in text(message) and "Ana" not in text(message)
    await table.press(table.gm, claim, "Approve")
    for kind in ("spend", "award"):
        assert "Ana" not in text(await table.do(table.gm, "history", kind=kind))


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("answer", ["Counter", "Pass"])
async def test_a_fumbles_ping_shows_its_answer(table, answer, restart):
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12])
    ping = await table.do(table.gm, "gm fumble", faces=[5])
    assert "Counter" in labels(ping)
    if restart:
        await table.restart()
    await table.press(table.ana, card, answer)
    assert "Counter" not in labels(ping) and "or pass" not in text(ping).lower()
    assert ("countered" in text(ping)) == (answer == "Counter")


@pytest.mark.parametrize(
    ("command", "options"),
    [("fate award", {"to": "Ana"}), ("fate heal", {"character": "Bo"}), ("session end", {})],
)
async def test_the_message_of_an_undone_action_says_so(table, command, options):
    message = await table.do(table.gm, command, **options)
    await table.do(table.gm, "gm undo")
    assert text(message).startswith("Undone") and not labels(message)


async def test_an_undone_session_gives_its_number_back(table):
    for command in ("session end", "session start", "gm undo"):
        await table.do(table.gm, command)
    assert "Session 2" in text(await table.do(table.gm, "session start"))


async def test_the_gm_is_told_privately_what_secret_the_boards_undo_took(table):
    await table.do(table.gm, "roll", dice="1d20+7700", secret=True)
    undo = await table.press(table.gm, table.board, "Undo")
    told = [each for each in (undo.response, *undo.followups) if "7702" in text(each)]
    assert told and all(each.ephemeral for each in told)


async def test_a_public_npcs_entry_is_not_called_secret(table):
    await table.do(table.gm, "npc add", name="Vex", level=5, alignment="LE")
    notice = await table.do(table.gm, "gm undo")
    assert "Vex" in text(notice) and "secret" not in text(notice)


async def test_a_player_made_gm_is_told_what_it_costs(table):
    made = await table.do(table.gm, "table gm", action="add", member=table.cy)
    assert "Cy" in text(made) and "seat" in text(made) and "die" in text(made)


async def test_an_edit_that_discord_could_not_take_is_made_again(table, monkeypatch):
    await table.restart()
    monkeypatch.setattr(corrector, "RETRY_SECONDS", (0,))
    table.env.inject_error("PATCH", f"*/messages/{table.board.id}", status=429, code=30046)
    await table.do(table.ana, "fate spend")
    assert "Ana\n2 fate dice" in text(table.board)


async def test_in_a_private_thread_the_board_is_edited_through_its_interaction(world):
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=99)
    board = await world.do(world.gm, "session start")
    joined = await world.do(world.ana, "character create", name="Ana")
    await world.do(world.ana, "fate spend")
    assert "Ana\n2 fate dice" in text(board)
    assert not joined.followups

    await world.restart()
    (advice,) = (await world.do(world.ana, "fate spend")).followups
    assert "mention" in text(advice).lower() and "Embed Links" not in text(advice)
    await world.press(world.ana, board, "Story 1d4")
    await world.press(world.ana, board, "Story 1d4")
    assert "4 Story Dice" in text(board)


async def test_an_emoji_and_a_mention_in_a_reason_show_as_themselves(table):
    emoji = "<:nat20:123456789012345678>"
    award = await table.do(table.gm, "fate award", to="Ana", reason=f"{emoji} {table.bo.mention}")
    assert f"{emoji} @Blair" in text(award) and emoji in award.response.embeds[0].description
    assert table.bo.id not in table.pinged(award)


async def test_a_card_gives_a_members_name_and_not_a_mention(table):
    await table.restart()
    made = await table.do(table.ana, "table gm")
    assert "GMs: Gail" in text(made) and "<@" not in text(made)


async def test_a_deleted_table_leaves_no_question_open(table):
    await table.do(table.ana, "roll", dice="1d20")
    ping = await table.do(table.gm, "gm fumble")
    await table.press(table.gm, await table.do(table.gm, "table delete"), "Delete table")
    assert text(ping) == "This table has been deleted." and not labels(ping)


async def test_a_receipt_for_damage_says_nothing_that_the_attacks_other_rolls_can_change(table):
    await arm(table)
    card = await table.do(table.ana, "roll", dice="longsword", on="Grukk", faces=[19, 8, 1, 1])
    receipt = await table.do(table.ana, "roll", dice="1d6 damage", faces=[6])
    said = text(receipt)
    assert title(card) == "Ana attacks Grukk: critical hit, 16 damage" and "hit" not in said
    (confirmation,) = (r for r in (await table.export())["rolls"] if r["total"] == 16)
    await table.do(table.gm, "gm fumble", roll=str(confirmation["id"]), faces=[4])
    assert title(card) == "Ana attacks Grukk: hit, 11 damage" and text(receipt) == said


async def test_a_reopened_rolls_fumble_asks_again_and_shows_its_answer(table):
    await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12])
    ping = await table.do(table.gm, "gm fumble", faces=[5])
    question = await table.asked(table.run(table.gm, "gm close"))
    closing = await table.reply(table.gm, question, "Close anyway")
    assert "It stands" in text(ping)
    reopening = await table.do(table.gm, "gm reopen")
    assert "Counter" in labels(ping) and "It stands" not in text(ping)
    await table.do(table.ana, "fate counter")
    assert "countered" in text(ping)
    assert "failure" not in text(closing) + text(reopening)


async def test_the_note_of_a_reopening_keeps_no_buttons_for_a_roll_that_has_closed_again(table):
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[2])
    await table.do(table.gm, "gm close")
    reopening = await table.do(table.gm, "gm reopen")
    assert "reopened Ana's roll" in text(reopening) and "Add fate die" in labels(card)
    await table.do(table.ana, "roll", dice="1d20")
    assert labels(reopening) == [] and "%" not in text(reopening)


async def test_a_receipt_gives_no_verdict_on_a_secret_dc(table):
    await arm(table)
    (card,) = (await table.do(table.gm, "check", what="Stealth", dc=12, secret=True)).followups
    await table.press(table.ana, card, "Roll", faces=[4])
    receipt = await table.do(table.ana, "fate spend", faces=[3])
    await table.do(table.ana, "roll", dice="1d8")
    assert "making it 13." in text(receipt)
    await table.press(table.gm, card, "Close")
    assert "making it 13." in text(receipt) and "= 13 · success" in text(card)


async def test_a_closed_damage_roll_follows_a_late_counter(table):
    card = await table.do(table.ana, "roll", dice="1d20 attack", target=10, faces=[12])
    await table.do(table.ana, "roll", dice="1d6 damage", faces=[4])
    await table.do(table.gm, "gm fumble", faces=[5])
    await table.do(table.ana, "roll", dice="1d8")
    assert title(card) == "Ana attacks: miss"
    receipt = await table.do(table.ana, "fate counter")
    assert title(card) == "Ana attacks: hit, 4 damage"
    assert "making it 12: hit, 4 damage." in text(receipt)


async def test_a_check_counts_the_dice_only_of_whoever_has_just_paid(table):
    await arm(table)
    await table.do(table.bo, "sheet add", name="Stealth", dice="+1")
    card = await table.do(table.gm, "check", what="Stealth", dc=12)
    await table.press(table.ana, card, "Roll", faces=[2])
    await table.press(table.ana, card, "Add fate die")
    assert "That left Ana with 2 fate dice" in text(card)
    await table.press(table.bo, card, "Roll", faces=[2])
    assert "That left" not in text(card)
