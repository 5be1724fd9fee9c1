"""The loopback Discord is as strict as the real one, or the other tests here would prove little."""

import asyncio
import time
from types import SimpleNamespace

import aiohttp
import pytest
from discord import Forbidden, HTTPException, NotFound
from discord.http import HTTPClient, Route

from tests.wire import rate_limits
from tests.wire.discord_server import TOKEN, until
from tests.wire.interactions import (
    COMMAND,
    COMPONENT,
    DEADLINE,
    DEFERRED_MESSAGE,
    DEFERRED_UPDATE,
    FILLER,
    MESSAGE,
    TOKEN_SECONDS,
    UPDATE,
    Interaction,
)
from tests.wire.rate_limits import TOO_MANY_OLD_EDITS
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


@pytest.fixture
async def patch_at_once(discord, monkeypatch):
    """Sends an edit with no regard for the limits, at a moment that stands still for them."""
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: 0, time=time.time))
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def patch(path):
            async with session.patch(discord.api_base + path, json={"content": "New"}) as response:
                return response.status, response.headers, await response.json()

        yield patch


def posted(discord):
    message = Message(discord.add_guild().channels[0])
    discord.rest.messages[message.id] = message
    return f"/channels/{message.channel.id}/messages/{message.id}"


async def test_the_fifty_first_request_is_refused_unless_a_token_makes_it(
    discord, served, patch_at_once
):
    served.acknowledge(MESSAGE, {"content": "Old"}, {})
    answers = [await patch_at_once(posted(discord)) for _ in range(51)]

    assert [status for status, _, _ in answers] == [200] * 50 + [429]
    _, headers, body = answers[-1]
    assert (headers["X-RateLimit-Scope"], headers["Retry-After"]) == ("global", "1")
    assert body["global"] and body["retry_after"] == 1
    assert (await patch_at_once(f"/webhooks/1/{served.token}/messages/@original"))[0] == 200


@pytest.mark.parametrize(("by_token", "seconds"), [(False, 5), (True, 2)])
async def test_a_routes_headers_count_down_to_its_refusal(
    discord, served, patch_at_once, by_token, seconds
):
    served.acknowledge(MESSAGE, {"content": "Old"}, {})
    path = f"/webhooks/1/{served.token}/messages/@original" if by_token else posted(discord)
    answers = [await patch_at_once(path) for _ in range(6)]

    assert [status for status, _, _ in answers] == [200] * 5 + [429]
    assert "".join(headers["X-RateLimit-Remaining"] for _, headers, _ in answers) == "432100"
    _, headers, body = answers[-1]
    assert float(headers["X-RateLimit-Reset-After"]) == body["retry_after"] == seconds
    assert not body["global"]


async def test_messages_over_an_hour_old_take_only_three_edits_at_once(discord, patch_at_once):
    path = posted(discord)
    discord.pass_time(rate_limits.OLD_SECONDS + 1)
    answers = [await patch_at_once(path) for _ in range(4)]

    assert [status for status, _, _ in answers] == [200] * 3 + [429]
    assert answers[-1][2]["code"] == TOO_MANY_OLD_EDITS


async def test_a_token_is_invalid_after_fifteen_minutes(discord, http, served):
    served.acknowledge(MESSAGE, {"content": "Old"}, {})
    discord.pass_time(TOKEN_SECONDS)

    with pytest.raises(HTTPException, match=r"401.*50027"):
        await edit_by_token(http, served, "@original", "New")
