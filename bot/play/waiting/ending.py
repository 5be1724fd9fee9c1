"""Ending a session, which asks first about whatever that would cut short (T3)."""

from collections import Counter

from bot.model.errors import Answer
from bot.model.messages import Message, joined, say
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.table import sessions
from bot.play.table.recap import Recap
from bot.play.waiting import tasks
from bot.rules.rolls import FRESH_MILLISECONDS
from bot.words.amounts import plural
from bot.words.entries import list_names

_TOPIC = "end"
_WAITS: dict[tasks.Task, tuple[str, str]] = {
    "fumble": ("fumble", "to counter or pass"),
    "attacked": ("hit", "that could be fumbled"),
    "attack": ("attack", "to resolve"),
    "answer": ("check", "to answer"),
    "check": ("secret check", "to close"),
    "claim": ("claim", "to decide"),
    "join": ("request", "for a seat"),
    "secret": ("secret roll", "to see"),
}
# A live table narrates aloud, so there these are no sign of anything unfinished.
_WAITS_BY_POST: dict[tasks.Task, tuple[str, str]] = _WAITS | {
    "narration": ("Story 1", "to narrate"),
    "consequence": ("consequence", "to narrate"),
}


@action
async def end_session(turn: Turn) -> Recap:
    session = sessions.to_end(turn)
    unfinished = await _unfinished(turn)
    # An answer holds only for the session, and the things, that it was given about.
    which, given = f"{session.first_entry}:", turn.caller.answers.get(_TOPIC)
    if unfinished or (given and not given.startswith(which)):
        prompt = joined([*unfinished, say("End session {number}?", number=session.id)])
        things = [each.values for each in unfinished]
        turn.ask(_TOPIC, prompt, [Answer("End the session", f"{which}{things}")])
    return await sessions.end().run(turn)


async def _unfinished(turn: Turn) -> list[Message]:
    on_players, on_gms = await tasks.at_table(turn.store, turn)
    counts = Counter(each.task for each in (*on_players, *on_gms) if not _is_past(turn, each))
    words = _WAITS_BY_POST if turn.rules.pace == "post" else _WAITS
    waits = [f"{plural(counts[task], a)} {b}" for task, (a, b) in words.items() if counts[task]]
    said = []
    if (battles := len(turn.battles())) == 1:
        said.append(say("A battle is still running, and would end too."))
    elif battles:
        said.append(say("{count} battles are still running, and would end too.", count=battles))
    if waits:
        said.append(say("Still waiting, as /pending shows: {waits}.", waits=list_names(waits)))
    return said


def _is_past(turn: Turn, waiting: tasks.Waiting) -> bool:
    """A foe's last hit stays open long after its fight, but a live table has let it stand."""
    is_old = turn.caller.at - waiting.since >= FRESH_MILLISECONDS
    return waiting.task == "attacked" and turn.rules.pace == "live" and is_old
