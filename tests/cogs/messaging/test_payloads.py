"""A first response is built by hand for speed, and a late one by discord.py. They must agree."""

import pytest

from cogs.messaging import delivery
from cogs.messaging.reply import DANGER, Button, Menu, Pick, Reply
from cogs.messaging.text import Embed

BUTTONS = [Button("Fumble", "sf1:a:1", DANGER), Button("Pass", "sf1:b:1")]
MENU = Menu("Who?", "sf1:c:1", [Pick("Ana", "1", "Level 3"), Pick("Bo", "2")], several=True)
EMBED = Embed(title="17", description="1d20 + 5", colour=0x123456, fields=["a", ""], footer="#1")


def as_received(world, message):
    stored = world.env.backend.get_message(message.channel_id, message.id)
    # discord.py spells out that an embed has no flags.
    embeds = [{"flags": 0} | embed for embed in stored.embeds]
    return stored.content, embeds, stored.components, message.ephemeral, world.pinged(message)


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    "parts",
    [{"content": "@everyone"}, {"embed": EMBED}, {"embed": EMBED, "rows": [BUTTONS, [], MENU]}],
    ids=["text", "a card", "a card with controls"],
)
@pytest.mark.parametrize("pings", [False, True])
async def test_a_reply_is_the_same_whether_prompt_or_late(
    table, monkeypatch, private, parts, pings
):
    reply = Reply(**parts, private=private)
    if pings:
        reply.content += f"<@{table.bo.id}> <@{table.cy.id}>"
        reply.pings = [] if private else [str(table.bo.id)]
    send, lateness = delivery.Delivery.send, [False, True]

    async def send_this(self, _):
        if lateness.pop(0):
            self._defer()
        return await send(self, reply)

    monkeypatch.setattr(delivery.Delivery, "send", send_this)
    prompt = (await table.run(table.ana, "help")).response
    result = await table.run(table.ana, "help")
    late = result.response or result.followups[0]
    callbacks = [each for each in table.env.http_requests if "/callback" in each.path]
    assert [each.json["type"] for each in callbacks[-2:]] == [4, 5]
    assert as_received(table, late) == as_received(table, prompt)
    assert table.pinged(prompt) == set(map(int, reply.pings))
