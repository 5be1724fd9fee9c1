"""The question of which game, and at first which dice, a table plays."""

from bot.game.game import Game
from bot.model.house_rules import HouseRules
from bot.model.records import Session
from bot.model.roll_kinds import System, is_d20
from bot.play.engine.turn import Turn
from bot.play.table import game_system
from bot.play.table.game_system import Setup
from bot.rules.fate_dice import facts_needed
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, Button, Menu, Pick, Reply, control_id

_QUESTION = (
    "That is a 5e sheet, and this table rolls naturals and criticals as in 3.5 and Pathfinder. "
    "Which does it play?"
)
_GAMES = {"5e": "5e", "3.5": "3.5 or Pathfinder"}
_ANY_GAME = _GAMES | {"other": "another game"}
_DICE = {
    (True, True): ("Both kinds of dice", "Story Dice and fate dice"),
    (True, False): ("Story Dice only", "Spent in place of a roll, to narrate the result"),
    (False, True): ("Fate dice only", "Luck: add to a roll, fumble the other side's, or heal"),
}


def setup_menu(game: Game, session: Session) -> list[Menu]:
    if not game_system.offers_setup(game):
        return []
    picks = [
        Pick(_setup_name(each), choice, _DICE[each.story, each.fate][1])
        for choice, each in game_system.SETUPS.items()
    ]
    id = control_id("setup", game.state.id, session.id)
    return [Menu("GM: which dice and game?", id, picks)]


def setup_chosen(setup: Setup, rules: HouseRules) -> Reply:
    said = f"**{_setup_name(setup)}.** `/table settings` changes that, and the other house rules."
    if "level" in facts_needed(rules) and not is_d20(rules.system):
        said += " A fate die's size goes by level. If your game has none, set `fate_die` there."
    return Reply(text.embed("", [said], text.GREY))


def _setup_name(setup: Setup) -> str:
    return f"{_DICE[setup.story, setup.fate][0]}, for {_ANY_GAME[setup.system]}"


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
