"""The call for levels and alignments that fate dice have come to need."""

from bot.game.game import Game
from bot.model.ledger import Entry
from bot.rules.fate_dice import lacking
from bot.words.entries import list_names
from cogs.messaging.reply import SUCCESS, Button, Reply, control_id
from cogs.messaging.text import escape


def call_to_finish(game: Game) -> tuple[list[str], list[Button]]:
    """A line and its button, or neither."""
    waiting = game.unfinished() if game.session else []
    if not waiting:
        return [], []
    facts = {fact for each in waiting for fact in lacking(each, game.rules)}
    what = " and ".join(sorted(facts, reverse=True))
    who = escape(list_names([each.name for each in waiting]))
    line = f"Fate dice need the {what} of {who}. Press **Finish character**."
    return [line], [Button("Finish character", control_id("finish", game.state.id), SUCCESS)]


def after_joining(game: Game, joined: Entry | None, reply: Reply) -> Reply:
    character = game.character_of(joined.who[0]) if joined and joined.who else None
    return with_finishing(game, reply) if character and lacking(character, game.rules) else reply


def with_finishing(game: Game, reply: Reply) -> Reply:
    lines, buttons = call_to_finish(game)
    if lines:
        reply.chain()[-1].then = Reply(rows=[buttons], content=lines[0])
    return reply
