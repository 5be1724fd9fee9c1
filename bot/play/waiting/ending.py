"""Ending or refreshing a session, which asks first about whatever that would cut short (T3)."""

from collections import Counter

from bot.model import names
from bot.model.errors import Answer
from bot.model.messages import Message, joined, say
from bot.model.records import Session
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.table import refreshing, sessions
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
# What rests on an open roll. All else outlasts a refresh.
_LOST_IN_A_REFRESH: dict[tasks.Task, tuple[str, str]] = {
    task: _WAITS[task] for task in ("fumble", "attacked", "attack")
}


@action
async def end_session(turn: Turn) -> Recap:
    session = sessions.to_end(turn)
    said = []
    if (battles := len(turn.battles())) == 1:
        said.append(say("A battle is still running, and would end too."))
    elif battles:
        said.append(say("{count} battles are still running, and would end too.", count=battles))
    if waits := await _waits(turn, _WAITS_BY_POST if turn.rules.pace == "post" else _WAITS):
        said.append(say("Still waiting, as /pending shows: {waits}.", waits=waits))
    _confirm(
        turn, session, said, say("End session {number}?", number=session.id), "End the session"
    )
    return await sessions.end().run(turn)


@action
async def refresh_session(
    turn: Turn, name: str | None = None, new_adventure: bool = False
) -> refreshing.Refreshed:
    title = names.tidy(name, "session name")
    session = turn.require_session()
    turn.require_gm("refresh a session")
    said = []
    if waits := await _waits(turn, _LOST_IN_A_REFRESH):
        said.append(say("Open rolls would close, and /pending shows {waits}.", waits=waits))
    question = say("End session {number} and start the next?", number=session.id)
    _confirm(turn, session, said, question, "Refresh anyway")
    return await refreshing.refresh(turn, session, title, new_adventure=new_adventure)


def _confirm(
    turn: Turn, session: Session, unfinished: list[Message], question: Message, yes: str
) -> None:
    # An answer holds only for the session, and the things, that it was given about.
    which, given = f"{session.first_entry}:", turn.caller.answers.get(_TOPIC)
    if unfinished or (given and not given.startswith(which)):
        things = [each.values for each in unfinished]
        turn.ask(_TOPIC, joined([*unfinished, question]), [Answer(yes, f"{which}{things}")])


async def _waits(turn: Turn, words: dict[tasks.Task, tuple[str, str]]) -> str:
    on_players, on_gms = await tasks.at_table(turn.store, turn)
    counts = Counter(each.task for each in (*on_players, *on_gms) if not _is_past(turn, each))
    return list_names(
        [f"{plural(counts[task], a)} {b}" for task, (a, b) in words.items() if counts[task]]
    )


def _is_past(turn: Turn, waiting: tasks.Waiting) -> bool:
    """A foe's last hit stays open long after its fight, but a live table has let it stand."""
    is_old = turn.caller.at - waiting.since >= FRESH_MILLISECONDS
    return waiting.task == "attacked" and turn.rules.pace == "live" and is_old
