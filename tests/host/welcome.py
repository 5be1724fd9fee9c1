"""The demo's welcome, read as the things that it tells a visitor to do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

NARRATOR = "narrator"
_OPTION = r"(?: with|,| and) (\w+) `([^`/]+)`"
_INSTRUCTION = re.compile(
    rf"\bAs (?:the )?(?P<become>GM|{NARRATOR}|[A-Z][a-z]+)"
    r"|[Pp]ress \*\*(?P<press>[^*]+)\*\*"
    r"|choose \*\*(?P<choose>[^*]+)\*\*"
    r"|fill in the (?P<fill>form)"
    rf"|`/(?P<send>[a-z ]+)`(?:{_OPTION})*"
)


class Instruction(NamedTuple):
    verb: str
    what: str
    options: dict[str, str]


def instructions(welcome: str) -> Iterator[Instruction]:
    steps = "\n".join(re.findall(r"^\d+\. (.*)", welcome, re.MULTILINE))
    unread = _INSTRUCTION.sub("", steps)
    assert not re.search("[*`/]", unread), f"Something to press or type was not read: {unread}"
    for found in _INSTRUCTION.finditer(steps):
        ((verb, what),) = ((verb, what) for verb, what in found.groupdict().items() if what)
        yield Instruction(verb, what, dict(re.findall(_OPTION, found[0])))


def narrator_on(card: str) -> str:
    return re.findall(r"(\w+) narrates", card)[0]
