"""The question of which d20 game a table plays."""

from bot.model.roll_kinds import System
from bot.play.engine.turn import Turn
from bot.play.table import game_system
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, Button, Reply, control_id

_QUESTION = (
    "That is a 5e sheet, and this table rolls naturals and criticals as in 3.5 and Pathfinder. "
    "Which does it play?"
)
_GAMES = {"5e": "5e", "3.5": "3.5 or Pathfinder"}


def with_question(turn: Turn, reply: Reply) -> Reply:
    """It comes with the reply, so that no player has to wait for the GM."""
    if not game_system.is_newly_asked(turn):
        return reply
    buttons = [
        Button(label, control_id("system", turn.state.id, system), PRIMARY)
        for system, label in _GAMES.items()
    ]
    if turn.by_gm and reply.private:
        reply.content, reply.rows = _QUESTION, [*reply.rows, buttons]
    else:
        content = f"{text.mentions(turn.gms)} {_QUESTION}"
        reply.chain()[-1].then = Reply(rows=[buttons], content=content, pings=turn.gms)
    return reply


def chosen(turn: Turn, system: System) -> Reply:
    said = f"This table plays {_GAMES[system]}. `/table settings` changes that."
    # A GM's own question shares its message with the import's buttons.
    is_private = turn.caller.pressed_private
    return Reply(text.embed("", [said], text.GREY), private=is_private, replaces=not is_private)
