"""Private questions, each holding a request that runs again once it is answered."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from cachetools import FIFOCache

from bot.model.errors import Answer, Question, Refusal
from cogs.messaging.reply import PRIMARY, Button, Pick, Reply, Row, control_id, menus
from cogs.messaging.text import CONTENT_LIMIT, clip, escape, of_message

T = TypeVar("T")

_MOST_BUTTONS = 4
_MOST_ANSWERS = 100
_MOST_OPEN = 2_000


class Answered(NamedTuple, Generic[T]):
    waiting: T
    answer: Answer
    # This answer, with those that the same request was given before.
    answers: Mapping[str, str]


class Questions(Generic[T]):
    """They are answered within seconds, and nothing has happened yet, so none is stored."""

    def __init__(self) -> None:
        self._open = FIFOCache[int, tuple[T, str, list[Answer], Mapping[str, str]]](_MOST_OPEN)

    def ask(self, id: int, question: Question, waiting: T, earlier: Mapping[str, str]) -> Reply:
        answers = list(question.answers[:_MOST_ANSWERS])
        self._open[id] = waiting, question.topic, answers, earlier
        prompt = clip(of_message(question.message), CONTENT_LIMIT)
        cancel = Button("Cancel", control_id("unask", 0, id))
        rows: list[Row]
        if len(answers) <= _MOST_BUTTONS:
            ids = (control_id("answer", 0, id, n) for n in range(len(answers)))
            rows = [[*(Button(clip(a.label, 80), next(ids), PRIMARY) for a in answers), cancel]]
        else:
            picks = [Pick(each.label, str(n), each.description) for n, each in enumerate(answers)]
            rows = [*menus("Choose one", control_id("answer", 0, id), picks), [cancel]]
        return Reply(rows=rows, content=prompt, private=True)

    def answer(self, id: int, index: int) -> Answered[T]:
        """Only once, so that a double click spends once."""
        if id not in self._open:
            raise Refusal(
                "That question has been answered, or the bot has restarted since, so this press "
                "did nothing. Give the command again if you need to."
            )
        waiting, topic, answers, earlier = self._open.pop(id)
        return Answered(waiting, answers[index], {**earlier, topic: answers[index].value})

    def drop(self, id: int) -> None:
        self._open.pop(id, None)


def in_place_of_question(answer: Answer, reply: Reply) -> Reply:
    """An answered question keeps no buttons."""
    if reply.private:
        reply.replaces = True
        return reply
    return Reply(
        content=f"You chose: {escape(answer.label)}", private=True, replaces=True, then=reply
    )
