"""A command about a roll that has a card is answered by one line, which needs no later edit."""

from cogs.messaging import text as colours
from tests.support.cards import came_to, labels, text, title
from tests.support.fights import arm, fight


def edited_at(table, message):
    return table.env.backend.get_message(table.channel.id, message.response.id).edited_timestamp


def colour(card):
    return card.response.embeds[0].colour.value


async def test_a_spend_is_one_line_that_links_to_the_card_and_is_never_edited(table):
    card = await table.do(table.ana, "roll", dice="1d20", label="Climb", target=15, faces=[6])
    receipt = await table.do(table.ana, "fate spend", faces=[7])
    link = f"https://discord.com/channels/{table.guild.id}/{table.channel.id}/{card.response.id}"
    assert text(receipt).splitlines() == [
        f"Ana added 7 (d20) to [the roll]({link}) for Climb, making it 13: failure.",
        "That left Ana with 2 fate dice",
    ]
    assert labels(receipt) == [] and not receipt.followups
    await table.do(table.ana, "fate spend", faces=[7])
    await table.do(table.gm, "gm fumble")
    await table.do(table.gm, "fate award", to="Ana")
    question = await table.asked(table.run(table.gm, "gm close"))
    await table.reply(table.gm, question, "Close anyway")
    assert edited_at(table, receipt) is None


async def test_a_spend_that_lands_an_attack_tells_the_damage_and_the_wound(table):
    await fight(table)
    await table.do(table.ana, "roll", dice="longsword", on="Goblin 1", faces=[4])
    receipt = await table.do(table.ana, "fate spend", faces=[5, 6])
    assert "making it 17: hit, 10 damage.\nLeaves Goblin 1 down" in text(receipt)


async def test_a_change_of_pool_alone_edits_no_card(table):
    await table.do(table.ana, "roll", dice="1d20")
    card = await table.do(table.ana, "fate spend", total=9)
    await table.do(table.ana, "fate heal")
    await table.do(table.gm, "fate award", to="Ana")
    assert edited_at(table, card) is None


async def test_a_ping_has_only_its_answers_and_then_says_which_was_given(table):
    await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12])
    ping = await table.do(table.gm, "gm fumble", faces=[5])
    assert labels(ping) == ["Counter", "Pass"] and "making it 7: failure." in text(ping)
    await table.press(table.ana, ping, "Counter")
    assert labels(ping) == [] and text(ping).startswith("Ana countered a fumble of 5")


async def test_a_button_on_a_receipt_of_the_first_release_still_spends(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[6])
    await table.do(table.ana, "fate spend", faces=[7])
    # That release kept no record of its receipts.
    old = table.frozen(card)
    await table.restart()
    await table.press(table.ana, old, "Add fate die", faces=[1])
    assert came_to(card) == "14"


async def test_a_receipt_hides_an_npc_who_goes_into_hiding(table):
    await arm(table)
    await table.do(table.gm, "roll", dice="1d20", npc="Grukk")
    receipt = await table.do(table.gm, "fate spend", npc="Grukk")
    await table.do(table.gm, "npc edit", npc="Grukk", hidden=True)
    assert text(receipt).startswith("Someone unseen added") and "Grukk" not in text(receipt)


async def test_a_lone_roll_is_coloured_from_the_players_side(table):
    for member, face, wanted in [
        (table.ana, 15, colours.GREEN),
        (table.ana, 5, colours.RED),
        (table.gm, 15, colours.RED),
        (table.gm, 5, colours.GREEN),
    ]:
        assert (
            colour(await table.do(member, "roll", dice="1d20", target=10, faces=[face])) == wanted
        )


async def test_a_name_or_a_label_with_markup_stays_out_of_the_title(table):
    await table.do(table.ana, "character edit", character="Ana", name="*Ana*")
    card = await table.do(table.ana, "roll", dice="1d20", label="_up_", faces=[9])
    assert title(card) == "Rolled 9" and "*Ana* · _up_" in text(card)
