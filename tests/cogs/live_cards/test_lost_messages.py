"""A deleted message, an archived or locked thread and a deleted channel lose nothing."""

import pytest

from tests.support.cards import picks, text


async def delete(table, message):
    table.env.backend.delete_message(message.channel_id, message.id)
    await table.env.settle()


async def delete_channel(table, channel):
    table.env.backend.delete_channel(channel.id)
    await table.env.settle()


async def only_pending(table, member):
    listing = await table.do(member, "pending")
    return await member.select(listing.response, list(picks(listing).values()))


async def test_a_deleted_board_is_tried_once_and_can_be_posted_again(table):
    await delete(table, table.board)
    before = len(table.env.http_requests)
    for _ in range(2):
        assert not (await table.do(table.ana, "fate spend")).followups
    assert sum(str(table.board.id) in call.path for call in table.env.http_requests[before:]) == 1
    fresh = await table.do(table.bo, "session board")
    await table.do(table.ana, "fate spend")
    assert "Ana\n0 fate dice" in text(fresh)


async def test_a_deleted_roll_card_comes_back_with_the_next_spends(table):
    roll = await table.do(table.ana, "roll", dice="1d20", label="Climb", target=15, faces=[9])
    await delete(table, roll.response)
    assert "making it 11: failure" in text(await table.do(table.ana, "fate spend", faces=[2]))
    card = await table.do(table.ana, "fate spend", faces=[3])
    await table.do(table.ana, "fate spend", faces=[1])
    assert text(card).startswith("Ana rolls 15 for Climb: success") and "1d20" in text(card)


async def test_a_deleted_claim_can_still_be_decided(table):
    await delete(table, (await table.do(table.bo, "fate claim", trigger="lawful")).response)
    approved = await table.press(table.gm, await only_pending(table, table.gm), "Approve")
    assert "claim earns a fate die" in text(approved) and (await table.pools())["Bo"] == 4


async def test_a_deleted_battle_card_comes_back_with_its_bonuses(table):
    await delete(table, (await table.do(table.gm, "battle start")).response)
    await table.do(table.bo, "fate ac", faces=[6])
    assert "Bo AC +6" in text(await table.do(table.gm, "battle round"))


@pytest.mark.parametrize("fate", ["archived", "locked", "deleted"])
async def test_what_waits_in_a_lost_thread_is_answered_elsewhere(table, fate):
    thread = await table.thread("Scene")
    await table.do(table.gm, "session board", at=thread)
    await table.do(table.ana, "roll", at=thread, dice="1d20", faces=[12])
    await table.do(table.gm, "gm fumble", at=thread, faces=[5])
    if fate == "deleted":
        await delete_channel(table, thread)
    else:
        status, code = (400, 50083) if fate == "archived" else (403, 160005)
        table.env.inject_error(
            "*", f"/channels/{thread.id}/*", status=status, code=code, times=None
        )
    await table.restart()
    countered = await table.press(table.ana, await only_pending(table, table.ana), "Counter")
    assert text(countered).startswith("Ana rolls 12") and not countered.followups
    assert "Ana\n2 fate dice" in text(await table.do(table.ana, "session board"))


async def test_a_battle_in_a_deleted_thread_can_be_ended_from_elsewhere(table):
    thread = await table.thread("Ambush")
    await table.do(table.gm, "battle start", at=thread)
    await delete_channel(table, thread)
    (battle,) = await table.gm.autocomplete(table.channel, "battle end", "battle", "")
    await table.do(table.gm, "battle end", battle=battle["value"])
    assert "Ana no AC bonus" in text(await table.do(table.gm, "battle start"))


@pytest.mark.parametrize("has_another", [False, True])
async def test_a_table_whose_only_channel_is_gone_is_reached_with_link(table, has_another):
    await table.do(table.ana, "fate spend")
    if has_another:
        await table.do(table.gm, "table new", at=table.guild.create_text_channel("another"))
    await delete_channel(table, table.channel)
    await table.restart()
    table.channel = table.guild.create_text_channel("new-home")
    offered = await table.gm.autocomplete(table.channel, "table link", "table", "the-t")
    await table.do(
        table.gm, "table link", **({"table": offered[0]["value"]} if has_another else {})
    )
    board = await table.do(table.gm, "session board")
    assert "Ana\n2 fate dice" in text(board) and board.response.message.pinned
    assert "Ana added" in text(await table.do(table.bo, "history"))


async def test_a_roll_known_to_have_lost_its_card_gets_one_only_at_its_table(table):
    lobby = table.guild.create_text_channel("lobby")
    await delete(table, (await table.do(table.ana, "roll", dice="1d20")).response)
    await table.do(table.gm, "gm fumble")
    listing = await table.do(table.ana, "pending", at=lobby)
    copy = await table.ana.select(listing.response, list(picks(listing).values()))
    assert (await table.press(table.ana, copy, "Add fate die")).response.ephemeral
    card = await table.press(table.ana, await only_pending(table, table.ana), "Counter")
    assert not card.response.ephemeral and card.response.channel_id == table.channel.id


async def test_a_receipt_finds_its_roll_after_the_card_has_been_posted_again(table):
    roll = await table.do(table.ana, "roll", dice="1d20", label="Climb", faces=[9])
    receipt = await table.do(table.ana, "fate spend", faces=[1])
    await delete(table, roll.response)
    for _ in range(2):
        await table.do(table.ana, "fate spend", faces=[1])
    shown = await table.ana.context_menu(table.channel, "Use fate dice", receipt.response.message)
    assert "Ana rolls 12 for Climb" in text(shown)
