"""Read the rolls in other dice bots' messages, by their shape alone."""

from collections.abc import Callable

from bot.readers.other_bots import avrae, dice_maiden, rollem
from bot.readers.other_bots.model import Found, Post, PostEmbed, Reading

__all__ = ["Found", "Post", "PostEmbed", "Reading", "read"]

# A reader returns None for a message that is not its bot's. Avrae's shape is the loosest and
# can turn up inside another bot's label, so it goes last.
_READERS: tuple[Callable[[Post], Reading | None], ...] = (rollem.read, dice_maiden.read, avrae.read)


def read(post: Post) -> Reading:
    """Every total the message shows. An unknown message gives an empty reading."""
    post = Post(_reveal(post.content), tuple(_reveal_embed(embed) for embed in post.embeds))
    for reader in _READERS:
        if (reading := reader(post)) is not None:
            return reading
    return Reading()


def _reveal(text: str) -> str:
    """Spoiler bars can fall anywhere, so they go before any reader looks."""
    return text.replace("||", "").replace("\r\n", "\n")


def _reveal_embed(embed: PostEmbed) -> PostEmbed:
    return PostEmbed(
        _reveal(embed.title),
        _reveal(embed.description),
        tuple((_reveal(name), _reveal(value)) for name, value in embed.fields),
        _reveal(embed.author),
        _reveal(embed.footer),
    )
