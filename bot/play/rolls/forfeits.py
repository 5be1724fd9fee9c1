"""Asking before a roll is closed on a fumble that its owner could still counter (F6, F11)."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.game.counters import waiting_fumbles
from bot.game.secrecy import mask
from bot.model.errors import Answer, Refusal
from bot.model.messages import Message, say
from bot.model.records import Roll
from bot.play.engine.turn import Turn
from bot.words.entries import list_names

_TOPIC = "forfeit"


def confirm(turn: Turn, closing: Iterable[Roll], about: object, doing: str, button: str) -> None:
    """`about` says which roll or turn the answer is for, and `asked_about` gives it back."""
    if not (fumbled := among(turn, closing)):
        return
    waiting = still_to_answer(turn, fumbled)
    if not turn.by_gm:
        raise Refusal("{waiting} Only a GM can move on before that.", waiting=waiting)
    # A fumble made since the question was asked makes it a new question.
    last = max(step.entry for roll in fumbled for step in waiting_fumbles(turn, roll))
    prompt = say("{waiting} {doing} lets it stand.", waiting=waiting, doing=doing)
    turn.ask(_TOPIC, prompt, [Answer(f"{button} anyway", f"{about}:{last}")])


def asked_about(turn: Turn) -> str | None:
    """Play may have gone on since the GM was asked."""
    confirmed = turn.caller.answers.get(_TOPIC)
    return confirmed and confirmed.partition(":")[0]


def among(turn: Turn, closing: Iterable[Roll]) -> list[Roll]:
    return [roll for roll in closing if turn.rules.fate and waiting_fumbles(turn, roll)]


def still_to_answer(turn: Turn, fumbled: Sequence[Roll]) -> Message:
    named = turn.named_now if turn.by_gm else partial(mask, turn)
    owners = dict.fromkeys(roll.owner for roll in fumbled)
    who = list_names([named(each).name for each in owners])
    return say("Still to counter or pass a fumble: {who}.", who=who)
