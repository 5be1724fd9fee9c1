"""Telling the commands that a refusal advises from any that it only repeats."""

import re

from bot.model.errors import Refusal
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.queries import lookalikes
from bot.store.errors import StorageError
from cogs.messaging.callers import payload_of
from cogs.messaging.reply import Interaction

# What is in quotes was typed, and a bullet is a line of history.
_QUOTED_OR_COMMAND = re.compile(r"“.*”|^• .*|\\(?P<command>/[a-z]+)", re.MULTILINE)


async def unescaped(refusal: str, interaction: Interaction, referee: Referee, by: Caller) -> str:
    """A refusal is escaped whole. This frees the bot's own commands, so that they become mentions.

    A command stays plain if the refusal could have it from what was sent, a file or a name.
    """
    if "\\/" not in refusal:
        return refusal
    sent = payload_of(interaction)
    if sent.get("resolved", {}).get("attachments"):
        return refusal
    try:
        _, names = await referee.run(by, lookalikes.names_in(re.sub(r"\\(.)", r"\1", refusal)))
    except (Refusal, StorageError):
        return refusal
    theirs = f"{sent} {names}".casefold()

    def freed(found: re.Match[str]) -> str:
        command = found["command"]
        return command if command and command not in theirs else found[0]

    return _QUOTED_OR_COMMAND.sub(freed, refusal)
