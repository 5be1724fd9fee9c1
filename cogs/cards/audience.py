"""Replies that would be public, but must not be where or how they were asked for."""

from collections.abc import Iterable

from bot.game.game import Game
from bot.game.hidden_words import gives_away
from bot.model.records import Shown
from bot.play.engine.referee import table_at
from bot.play.engine.turn import Turn
from cogs.messaging import text
from cogs.messaging.reply import Reply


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


def keeping_secrets(turn: Turn, options: Iterable[str], reply: Reply) -> Reply:
    """Every slash command's reply passes through here, so none can show a hidden NPC's name."""
    # Treating a player's guess differently would confirm it.
    if reply.private or not turn.by_gm:
        return reply
    # Before the turn too, since it may have revealed the NPC under another name.
    games = (turn, Game(turn.server, turn.state.original))
    if turn.names_a_secret or any(gives_away(game, each) for each in options for game in games):
        return behind_private_reply(reply)
    return reply
