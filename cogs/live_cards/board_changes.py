"""Whether a turn has changed anything that the board shows."""

from msgspec.structs import replace

from bot.model import keys
from bot.model.records import (
    Battle,
    Check,
    Claim,
    Combatant,
    Effect,
    Health,
    KnownEffect,
    Roll,
    Seat,
    Table,
)
from bot.play.engine.turn import Turn


def shows_on_board(turn: Turn) -> bool:
    """Most actions are rolls, and an old board's edits share a limit with every other table's.

    So they leave it alone. Its Undo button is then behind, and asks before it acts.
    """
    if turn.server.changes() or (turn.entry and (turn.entry.movements or turn.entry.undoes)):
        return True
    return any(_shows(before, after) for _, _, before, after in turn.state.changes())


def _shows(before: object, after: object) -> bool:
    match before, after:
        case Table() as old, Table() as new:
            return replace(old, last_roll=new.last_roll, last_serial=new.last_serial) != new
        case Seat() as old, Seat() as new:
            return replace(old, standing=new.standing, played_near=new.played_near) != new
        case Battle() as old, Battle() as new:
            return replace(old, turn=new.turn, block=new.block) != new
        case Combatant() as old, Combatant() as new:
            return (old.who, old.ac_bonus, old.ac_round) != (new.who, new.ac_bonus, new.ac_round)
        case _, Health() as health:
            return not keys.is_label(health.who.key)
    if isinstance(effect := after or before, Effect):
        return bool(effect.gives.hp) and not keys.is_label(effect.who.key)
    return not isinstance(after or before, Roll | Check | Claim | KnownEffect)
