"""Read the rolls in other dice bots' messages, by their shape alone."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.model import markdown, spoilers
from bot.model.markdown import Style
from bot.readers.other_bots import avrae, dice_maiden, rollem
from bot.readers.other_bots.model import Found, Post, PostEmbed, Reading

__all__ = ["Found", "Post", "PostEmbed", "Reading", "read"]

# A reader returns None for a message that is not its bot's. Avrae's shape is the loosest and
# can turn up inside another bot's label, so it goes last.
_READERS: tuple[Callable[[Post], Reading | None], ...] = (rollem.read, dice_maiden.read, avrae.read)
_QUOTE_MARKER = re.compile(r"^ *(?:>>>|>) ", re.MULTILINE)


def read(post: Post) -> Reading:
    """Every total the message shows, outside quotations. An unknown one gives an empty reading."""
    post = _changed(post, _unquoted)
    reading = _read(post)
    if not has_spoiler(post):
        return reading
    in_the_open = _read(_changed(post, spoilers.masked))
    seen = in_the_open.found if in_the_open.name == reading.name else ()
    found = []
    for each in reading.found:
        # Two rolls may be alike, and only one of them hidden.
        is_seen = seen.count(each) == reading.found.count(each)
        found.append(each if is_seen else replace(each, secret=True))
    return replace(reading, found=tuple(found))


def has_spoiler(post: Post) -> bool:
    return _changed(post, spoilers.masked) != post


def only_quotes_a_roll(post: Post) -> bool:
    return bool(_read(_changed(post, _quoted)).found) and not read(post).found


def _read(post: Post) -> Reading:
    # Spoiler bars can fall anywhere, so they go before any reader looks.
    post = _changed(post, lambda text: text.replace("||", "").replace("\r\n", "\n"))
    for reader in _READERS:
        if (reading := reader(post)) is not None:
            return reading
    return Reading()


def _unquoted(text: str) -> str:
    if "> " not in text:
        return text
    return "".join(span.text for span in markdown.read(text) if Style.QUOTE not in span.style)


def _quoted(text: str) -> str:
    spans = markdown.read(text) if "> " in text else ()
    return _QUOTE_MARKER.sub("", "".join(x.text for x in spans if Style.QUOTE in x.style))


def _changed(post: Post, change: Callable[[str], str]) -> Post:
    embeds = (
        PostEmbed(
            change(embed.title),
            change(embed.description),
            tuple((change(name), change(value)) for name, value in embed.fields),
            change(embed.author),
            change(embed.footer),
        )
        for embed in post.embeds
    )
    return Post(change(post.content), tuple(embeds))
