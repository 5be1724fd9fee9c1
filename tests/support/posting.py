"""Playing by post: writing, right-clicking, and looking at what waits."""

from tests.support.harness import controls, picks, raw_text, text

HOUR = 60 * 60
DAY = 24 * HOUR


async def write(table, member, content, *, at=None):
    return _filled(table, await member.send(at or table.channel, "…"), content)


async def proxy(table, name, content):
    """As Tupperbox and PluralKit post: by a webhook, under the character's name."""
    post = await table.guild.create_webhook(table.channel).send("…", username=name)
    return _filled(table, post, content)


def _filled(table, post, content):
    """SimCord sends no more than 2,000 letters, where Nitro allows 4,000."""
    table.env.backend.get_message(post.channel.id, post.id).content = content
    return post


def click_roll(table, member, post, *, at=None, faces=()):
    table.dice.script(*faces)
    return member.context_menu(at or table.channel, "Roll this post", post)


def click_narrate(table, member, post, *, at=None):
    return member.context_menu(at or table.channel, "Use as narration", post)


async def roll_post(table, member, post, *, at=None, faces=()):
    """It must be accepted. Given text, the member first posts that."""
    post = await write(table, member, post, at=at) if isinstance(post, str) else post
    return table._accepted(await click_roll(table, member, post, at=at, faces=faces))


async def narrate_post(table, member, post, *, at=None):
    """As `roll_post`, but it returns the post."""
    post = await write(table, member, post, at=at) if isinstance(post, str) else post
    table._accepted(await click_narrate(table, member, post, at=at))
    return post


def url(table, message):
    message = getattr(message, "response", message)
    channel_id = getattr(message, "channel_id", None) or message.channel.id
    return f"https://discord.com/channels/{table.guild.id}/{channel_id}/{message.id}"


def links_to(table, card, post):
    return f"]({url(table, post)})" in raw_text(card)


async def waits(table, member, **options):
    """The items of their `/pending`, without the link or the line under each."""
    lines = text(await table.do(member, "pending", **options)).split("\n")
    return [line[2:].partition(" · [Go")[0] for line in lines if line.startswith("• ")]


async def recall(table, member, words, **options):
    """The card that they pick from `/pending`."""
    listing = await table.do(member, "pending", **options)
    menu = controls(listing)[0]
    (value,) = [each["value"] for each in menu["options"] if words in each["label"]]
    return await member.select(listing.response, [value], custom_id=menu["custom_id"])


async def nudge(table, member=None, *, only=None, label="Nudge", **options):
    """It may be refused, and `/pending` changes nothing, so `table.refused` can take it."""
    member = member or table.gm
    listing = await table.do(member, "pending", **options)
    if only is None:
        return await member.click(listing.response, label=label)
    menu = listing.response.components[-2]["components"][0]["custom_id"]
    return await member.select(listing.response, [picks(listing)[only]], custom_id=menu)


def pings(table, member, at=None):
    """What each message that notified them says above its card, oldest first."""
    public = (each for each in (at or table.channel).history() if not each.flags.ephemeral)
    return [each.content for each in public if member.id in table.pinged(each)]


def notified(table, result):
    """Everyone whom the answer to one interaction notified."""
    sent = (each for each in (result.response, *result.followups) if not each.ephemeral)
    return {id for each in sent for id in table.pinged(each)}


async def chronicle(table, member=None, at=None):
    return (await table.download(member, at, format="markdown")).decode()
