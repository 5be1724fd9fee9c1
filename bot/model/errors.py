"""The errors that users are meant to see."""

from collections.abc import Sequence
from typing import NamedTuple


class Refusal(Exception):
    """An action that may not happen, with its cause and what to do next.

    The message is plain text. It may quote what a user typed, so it is escaped when shown.
    """


class Answer(NamedTuple):
    label: str
    value: str
    description: str = ""


class Question(Refusal):
    """An action that waits until the caller has chosen. It is then run again, from the start."""

    def __init__(self, topic: str, prompt: str, answers: Sequence[Answer]) -> None:
        super().__init__(prompt)
        self.topic = topic
        self.answers = answers


class Elsewhere(Refusal):
    """A control in a channel that its table has left, for these."""

    def __init__(self, message: str, channels: Sequence[int]) -> None:
        super().__init__(message)
        self.channels = channels
