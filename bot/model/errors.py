"""The errors that users are meant to see."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.messages import Message, joined


class Refusal(Exception):
    """An action that may not happen, with its cause and what to do next, written as for `say`."""

    def __init__(self, template: str, /, **values: str | int | Message) -> None:
        self.message = Message(template, values)
        super().__init__(self.message)

    @staticmethod
    def saying(*messages: Message | None) -> "Refusal":
        return Refusal("{all}", all=joined(messages))


class Answer(NamedTuple):
    label: str
    value: str
    description: str = ""


class Question(Refusal):
    """An action that waits until the caller has chosen. It is then run again, from the start."""

    def __init__(self, topic: str, prompt: Message, answers: Sequence[Answer]) -> None:
        super().__init__("{prompt}", prompt=prompt)
        self.topic = topic
        self.answers = answers
