"""Ending a session and starting the next in one step, while play goes on (T3)."""

from typing import NamedTuple

from bot.model.ledger import Facts
from bot.model.records import JoinRequest, Session
from bot.play.engine.turn import Turn
from bot.play.table import dealing, loose_ends
from bot.play.table.recap import Recap, recap


class Refreshed(NamedTuple):
    recap: Recap
    session: Session


async def refresh(turn: Turn, old: Session, name: str, *, new_adventure: bool) -> Refreshed:
    """It is one entry, so that one undo takes it back."""
    summary = await recap(turn, old)
    # The new dice must not reach the old session's rolls.
    await loose_ends.close_rolls(turn, old)
    for request in turn.state.all(JoinRequest):
        if request.denied:
            turn.remove(request)
    dealing.close_session(turn, old)
    new = await dealing.open_session(turn, name, new_adventure=new_adventure)
    new = turn.change(new, sitting_out=old.sitting_out, stun_dc=old.stun_dc, fall_dc=old.fall_dc)
    await _carry_checks(turn, new)
    party = (actor.party for actor in turn.party())
    turn.record("session_start", *party, text=name, facts=Facts(refreshed=True))
    return Refreshed(summary, new)


async def _carry_checks(turn: Turn, session: Session) -> None:
    """All on one card is of one session, so an open check takes its card's rolls along."""
    for card in {check.shown_on for check in turn.open_checks()}:
        lines = await turn.load_lines(card)
        called = {check.id: check for check in turn.checks_on(lines)}
        called |= {x.id: x for x in turn.open_checks() if x.shown_on == card}
        for record in (*lines, *called.values()):
            turn.change(record, session=session.id)
