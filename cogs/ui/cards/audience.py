"""Replies that would be public, but must not be where or how they were asked for."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.play.referee import table_at
from bot.play.turn import Turn
from bot.rules import names
from bot.rules.records import Shown
from cogs.ui import text
from cogs.ui.reply import Reply

T = TypeVar("T")


def is_away(turn: Turn) -> bool:
    """Whether the caller is outside the table's channels, as /pending allows."""
    return table_at(turn.server, turn.caller.places) != turn.state.id


def is_remote(turn: Turn, record: Shown) -> bool:
    """Whether a public reply would take the record's card from where the table sees it."""
    return is_away(turn) or (turn.caller.pressed_private and record.card is not None)


def private_copy(card: Reply, *, replaces: bool = False) -> Reply:
    """It is nobody's card, so the public one stays where it is and is still edited."""
    return Reply(card.embed, card.rows, private=True, replaces=replaces)


def behind_private_reply(reply: Reply) -> Reply:
    """Anyone can see the options of a command whose own reply is public."""
    words = "Done. This reply is private, so that players cannot see the options that you gave."
    return Reply(text.embed("", [words], text.GREY), private=True, then=reply)


def discreetly(
    draw: Callable[[Turn, T], Reply], *options: str | None
) -> Callable[[Turn, T], Reply]:
    """For a command whose options may name a hidden NPC, alone or in a list."""

    def drawn(turn: Turn, result: T) -> Reply:
        reply = draw(turn, result)
        # Treating a player's guess differently would confirm it.
        if reply.private or not turn.by_gm:
            return reply
        hidden = [npc for npc in turn.npcs() if npc.hidden]
        given = (part for each in options if each for part in (each, *re.split("[,;]", each)))
        gives_away = any(names.named(part, hidden) for part in given)
        return behind_private_reply(reply) if gives_away else reply

    return drawn if any(options) else draw
