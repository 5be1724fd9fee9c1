"""A GM's reminder to those whom the game waits on. It is no move, so it is not in the ledger."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.game import Game
from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Nudge
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.waiting import tasks
from bot.play.waiting.tasks import Waiting
from bot.words import amounts

_PAUSE = limits.HOURS_BETWEEN_NUDGES * 3_600_000


class Reminder(NamedTuple):
    waiting: Waiting
    actor: Creature

    @property
    def mark(self) -> str:
        return self.waiting.mark(self.actor.party)


@action
async def nudge(turn: Turn, key: str | None = None) -> list[Reminder]:
    """Everyone who is due, or one character. The pause is each wait's own, whichever GM asks."""
    turn.require_gm("nudge its players")
    on_players, _ = await tasks.at_table(turn.store, turn)
    wanted = [each for each in reminders(on_players) if key in (None, each.actor.key)]
    if not wanted:
        whom = "them" if key else "any player"
        raise Refusal("Nothing waits on {whom} now, so nobody was pinged.", whom=whom)
    now = turn.caller.at
    for old in turn.state.all(Nudge):
        if now - old.at >= _PAUSE:
            turn.remove(old)
    due = [each for each in wanted if is_due(turn, each, now)][: limits.NUDGES_AT_ONCE]
    if not due:
        soonest = min(turn.state.by_id(Nudge)[each.mark].at for each in wanted) + _PAUSE
        raise Refusal(
            "They have been nudged about that already, so nobody was pinged. You can nudge them "
            "again in {wait}.",
            wait=amounts.duration(soonest - now),
        )
    for each in due:
        turn.put(Nudge(each.mark, now))
    return due


@action
async def take_back(turn: Turn, marks: Sequence[str]) -> None:
    """For pings that Discord would not take."""
    for mark in marks:
        if made := turn.state.find(Nudge, mark):
            turn.remove(made)


def reminders(on_players: Sequence[Waiting]) -> list[Reminder]:
    """One for each character that something waits on. A roll of real dice may be nobody's."""
    return [
        Reminder(waiting, actor)
        for waiting in on_players
        for actor in map(waiting.game.creature, waiting.who)
        if actor and actor.player
    ]


def is_due(game: Game, reminder: Reminder, now: int) -> bool:
    last = game.state.find(Nudge, reminder.mark)
    return last is None or now - last.at >= _PAUSE
