"""What a channel shows, and whom its messages notified."""

from tests.support.cards import raw_text, text


def public_messages(table):
    return [message for message in table.channel.history() if not message.flags.ephemeral]


def now(world, message):
    """A message of the channel as it reads by now."""
    return next(each for each in world.channel.history() if each.id == message.id)


def announcements(world):
    """Those in the channel that have not been undone, oldest first."""
    return [m for m in world.channel.history() if text(m).startswith("Changed from elsewhere")]


def url(table, message):
    message = getattr(message, "response", message)
    channel_id = getattr(message, "channel_id", None) or message.channel.id
    return f"https://discord.com/channels/{table.guild.id}/{channel_id}/{message.id}"


def links_to(table, card, post):
    return f"]({url(table, post)})" in raw_text(card)


def pings(table, member, at=None):
    """What each message that notified them says above its card, oldest first."""
    public = (each for each in (at or table.channel).history() if not each.flags.ephemeral)
    return [each.content for each in public if member.id in table.pinged(each)]


def notified(table, result):
    """Everyone whom the answer to one interaction notified."""
    sent = (each for each in (result.response, *result.followups) if not each.ephemeral)
    return {id for each in sent for id in table.pinged(each)}


def seen_by(world, member):
    return "\n".join(map(text, world.channel.history(viewer=member)))
