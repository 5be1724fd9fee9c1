"""Playing by post: writing a post, and right-clicking it."""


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


async def refuse_post(table, member, content, *words):
    """The member posts that and rolls it, which must be refused in those words."""
    post = await write(table, member, content)
    return await table.refused(click_roll(table, member, post), *words)
