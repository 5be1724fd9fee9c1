"""A command that the bot names, as a mention that can be pressed.

Cards write a plain `/fate spend`. `text.escape` puts a backslash before any that a user typed.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from discord.app_commands import AppCommand, AppCommandGroup

from cogs.messaging import text
from cogs.messaging.reply import Reply

_DESCRIPTION_LIMIT, _EMBED_LIMIT = 4_096, 6_000
# The slash comes first, which makes the search quick.
_MAY_BE_COMMAND = re.compile(r"/(?<![^\s(`]/)[a-z]")


class CommandMentions:
    """Until it has learnt the commands' ids, it changes nothing."""

    def __init__(self) -> None:
        self._mentions: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None

    def learn(self, synced: Iterable[AppCommand]) -> None:
        self._mentions = {name: f"</{name}:{top.id}>" for top in synced for name in _runnable(top)}
        names = "|".join(map(re.escape, self._mentions))
        # A mention is not drawn in a code span, so an example such as `/roll 1d20` stays one.
        pattern = rf"\\.|`/(?P<alone>{names})`|`[^`\n]*`|(?<![^\s(])/(?P<bare>{names})(?![\w/-])"
        self._pattern = re.compile(pattern) if names else None

    def put_in(self, reply: Reply) -> None:
        """Titles and footers cannot show a mention, and text with no room for them stays plain."""
        content = self._mentioned(reply.content)
        if content and text.length(content) <= text.CONTENT_LIMIT:
            reply.content = content
        if reply.embed and (description := self._mentioned(reply.embed.description)):
            longer = replace(reply.embed, description=description)
            reply.embed = longer if _fits(longer) else reply.embed

    def _mentioned(self, words: str) -> str | None:
        """None if it names no command."""
        if self._pattern is None or not _MAY_BE_COMMAND.search(words):
            return None
        return self._pattern.sub(
            lambda found: self._mentions.get(found["alone"] or found["bare"], found[0]), words
        )


def _runnable(command: AppCommand | AppCommandGroup) -> Iterator[str]:
    """A command with subcommands cannot itself be run."""
    under = [each for each in command.options if isinstance(each, AppCommandGroup)]
    if not under:
        yield command.name
    for each in under:
        yield from (f"{command.name} {name}" for name in _runnable(each))


def _fits(embed: text.Embed) -> bool:
    # Each field has a name of one blank letter.
    parts = (embed.title, embed.description, embed.footer, *(f" {each}" for each in embed.fields))
    is_short = text.length(embed.description) <= _DESCRIPTION_LIMIT
    return is_short and sum(map(text.length, parts)) <= _EMBED_LIMIT
