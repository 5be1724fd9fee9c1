"""Asking a table which game it plays (D1), until a GM has said.

A new table's first board offers the choice, and a 5e sheet prompts it once at any table.
"""

from typing import NamedTuple, get_args

from bot.game.game import Game
from bot.model.damage import ABILITIES
from bot.model.errors import Refusal
from bot.model.records import Sheet, Table
from bot.model.roll_kinds import System, is_d20
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.table import tables

_SAVES_OF_5E = frozenset(f"{ability} save" for ability in ABILITIES)


class Setup(NamedTuple):
    story: bool
    fate: bool
    system: System


_DICE = {"both": (True, True), "story": (True, False), "fate": (False, True)}
SETUPS = {
    f"{dice}:{system}": Setup(*are_on, system)
    for dice, are_on in _DICE.items()
    for system in get_args(System)
}


def offers_setup(game: Game) -> bool:
    """Someone who has let a whole session pass is content with what they have."""
    session = game.session
    return session is not None and session.id == 1 and game.table.offers_setup


@action
async def set_up(turn: Turn, choice: str) -> Setup:
    """Every pool is dealt whether or not its dice are on, so the running session needs nothing."""
    turn.require_gm("choose its dice and its game")
    if not offers_setup(turn) or choice not in SETUPS:
        raise Refusal("A GM has chosen already. /table settings changes the dice and the game.")
    await tables.settings(**SETUPS[choice]._asdict()).run(turn)
    return SETUPS[choice]


def notice(turn: Turn, system: System | None) -> None:
    """A sheet for this game has arrived."""
    is_untold = turn.has_table and turn.table.system_question == "unasked"
    if system == "5e" and is_untold and turn.rules.system == "3.5":
        turn.change(turn.table, system_question="asked")


def of_sheet(sheet: Sheet | None) -> System | None:
    """For one that was imported elsewhere. Only 5e has a save for each ability."""
    rolls = sheet.rolls if sheet else ()
    return "5e" if any(each.imported and each.name in _SAVES_OF_5E for each in rolls) else None


def is_newly_asked(turn: Turn) -> bool:
    now = turn.state.find(Table, turn.state.id)
    if now is None or now.system_question != "asked":
        return False
    before = turn.state.original.find(Table, turn.state.id)
    return before is None or before.system_question != "asked"


@action
async def choose(turn: Turn, system: System) -> System:
    turn.require_gm("say which game it plays")
    if turn.table.system_question != "asked":
        plays = turn.rules.system if is_d20(turn.rules.system) else "another game"
        raise Refusal("This table plays {system}. /table settings changes that.", system=plays)
    await tables.settings(system=system).run(turn)
    turn.change(turn.table, system_question="settled")
    return system
