"""The loopback Discord is as strict as the real one, or the other tests here would prove little."""

import asyncio

import pytest
from discord import Forbidden, HTTPException, NotFound
from discord.http import HTTPClient, Route

from tests.wire.discord_server import TOKEN, until
from tests.wire.interactions import (
    COMMAND,
    COMPONENT,
    DEADLINE,
    DEFERRED_MESSAGE,
    DEFERRED_UPDATE,
    FILLER,
    MESSAGE,
    UPDATE,
    Interaction,
)
from tests.wire.rest import TOO_MANY_OLD_EDITS
from tests.wire.world import EPHEMERAL, ApiError, Channel, Guild, Message

PRIVATE = {"content": "Secret", "flags": EPHEMERAL}


@pytest.fixture
def command():
    return Interaction(COMMAND, Channel(2, Guild(1)), None, {})


@pytest.fixture
async def http(discord, monkeypatch):
    """discord.py's own client."""
    monkeypatch.setattr(Route, "BASE", discord.api_base)
    client = HTTPClient(asyncio.get_running_loop())
    await client.static_login(TOKEN)
    yield client
    await client.close()


@pytest.fixture
def served(discord):
    """A command that the REST routes know."""
    command = Interaction(COMMAND, discord.add_guild().channels[0], None, discord.rest.messages)
    discord.rest.interactions[command.token] = command
    return command


def edit_by_token(http, interaction, name, content):
    route = Route("PATCH", f"/webhooks/1/{interaction.token}/messages/{name}")
    return http.request(route, json={"content": content})


def edit_in_channel(http, message):
    route = Route("PATCH", f"/channels/{message.channel.id}/messages/{message.id}")
    return http.request(route, json={"content": "By the channel"})


def test_an_answer_after_the_deadline_is_refused(command):
    command.deadline = DEADLINE
    command.sent_at -= DEADLINE + 0.01

    with pytest.raises(ApiError, match="Unknown interaction"):
        command.acknowledge(MESSAGE, {"content": "Late"}, {})
    with pytest.raises(ApiError, match="Unknown Webhook"):
        command.follow_up({"content": "Late"}, {})


def test_a_second_acknowledgement_is_refused(command):
    command.acknowledge(DEFERRED_MESSAGE, {}, {})

    with pytest.raises(ApiError, match="already been acknowledged"):
        command.acknowledge(MESSAGE, {"content": "Again"}, {})


def test_visibility_is_fixed_at_the_defer_for_the_first_followup_only(command):
    command.acknowledge(DEFERRED_MESSAGE, {}, {})

    assert not command.follow_up(PRIVATE, {}).private
    assert command.follow_up(PRIVATE, {}).private


def test_the_original_of_a_deferred_click_is_the_clicked_message():
    card = Message(Channel(2, Guild(1)), content="A roll")
    click = Interaction(COMPONENT, card.channel, card, {})

    click.acknowledge(DEFERRED_UPDATE, {"flags": EPHEMERAL}, {})
    click.edit("@original", PRIVATE, {})

    assert (card.text, card.private) == ("Secret", False)


def test_the_reply_is_the_followup_that_replaces_a_private_placeholder(command):
    command.acknowledge(DEFERRED_MESSAGE, {"flags": EPHEMERAL}, {})
    command.edit("@original", {"content": FILLER}, {})
    assert not command.answered.is_set()

    card = command.follow_up({"content": "A roll"}, {})

    assert command.reply is card
    assert command.channel.shown == [card]


@pytest.mark.parametrize(("update", "reply"), [("Who?", "Ana gets a die"), ("Page 2", "Page 2")])
def test_resetting_a_menu_is_not_its_reply(update, reply):
    menu = Message(Channel(2, Guild(1)), content="Who?", private=True)
    pick = Interaction(COMPONENT, menu.channel, menu, {})
    pick.from_menu = True

    pick.acknowledge(UPDATE, {"content": update}, {})
    pick.follow_up({"content": "Ana gets a die"}, {})

    assert pick.reply.text == reply


async def test_a_post_in_the_channel_is_the_reply_while_the_callback_hangs(discord, http, served):
    callback = Route("POST", f"/interactions/{served.id}/{served.token}/callback")
    post = Route("POST", f"/channels/{served.channel.id}/messages")
    with discord.rest.holding("/callback") as held:
        hung = asyncio.create_task(http.request(callback, json={"type": MESSAGE}))
        await until(lambda: held)
        await http.request(post, json={"content": "A roll"})
        assert (await served).reply.text == "A roll"
        served.expire()
    with pytest.raises(NotFound):
        await hung


async def test_a_token_edits_its_own_messages_with_no_access_to_the_channel(http, served):
    served.acknowledge(MESSAGE, {"content": "First"}, {})
    first, second = served.original, served.follow_up(PRIVATE, {})
    served.channel.admits_bot = False

    for name, message in (("@original", first), (first.id, first), (second.id, second)):
        await edit_by_token(http, served, name, f"As {name}")
        assert message.text == f"As {name}"
    with pytest.raises(Forbidden, match="50001"):
        await edit_in_channel(http, first)


async def test_a_token_edits_no_other_message_and_nothing_once_it_has_expired(http, served):
    served.acknowledge(MESSAGE, {"content": "Mine"}, {})
    post = Route("POST", f"/channels/{served.channel.id}/messages")
    other = await http.request(post, json={"content": "Not mine"})

    with pytest.raises(NotFound, match="Unknown Message"):
        await edit_by_token(http, served, other["id"], "Changed")
    with pytest.raises(NotFound, match="Unknown Webhook"):
        await edit_by_token(http, served.expire(), "@original", "Changed")


async def test_the_channels_route_edits_no_private_message(http, served):
    served.acknowledge(MESSAGE, PRIVATE, {})

    with pytest.raises(NotFound):
        await edit_in_channel(http, served.original)


@pytest.mark.parametrize(("via", "tries"), [(True, 5), (False, 1)])
async def test_too_many_old_edits_is_a_429_that_spares_tokens(discord, http, served, via, tries):
    served.acknowledge(MESSAGE, {"content": "Old"}, {})
    discord.rest.limit_old_edits(served.channel, times=9, via=via)

    with pytest.raises(HTTPException) as refusal:
        await edit_in_channel(http, served.original)
    await edit_by_token(http, served, "@original", "New")

    assert (refusal.value.status, refusal.value.code) == (429, TOO_MANY_OLD_EDITS)
    assert sum(call.status == 429 for call in discord.rest.calls) == tries
    assert served.original.text == "New"


async def test_a_user_is_found_by_id(discord, http, served):
    ana = discord.member(served.channel, "Ana")

    assert (await http.get_user(ana.id))["global_name"] == "Ana"
    with pytest.raises(NotFound, match="10013"):
        await http.get_user(ana.id + 1)
