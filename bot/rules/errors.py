"""The one kind of error that users are meant to see."""


class Refusal(Exception):
    """An action that may not happen, with its cause and what to do next.

    The message is plain text. It may quote what a user typed, so it is escaped when shown.
    """
