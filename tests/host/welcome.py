"""The demo's welcome, read as instructions, and a visitor who follows them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.demo_page import MemberWithApps
from tests.support.cards import controls, labels, picks, text, title

NARRATOR = "narrator"
_MOST_PRESSES = 3
_INSTRUCTION = re.compile(
    rf"\bAs (?:the )?(?P<become>GM|{NARRATOR}|[A-Z][a-z]+)"
    r"|[Pp]ress \*\*(?P<press>[^*]+)\*\*(?: until (?P<until>\w+) is up)?"
    r"|choose \*\*(?P<choose>[^*]+)\*\*"
    r"|fill in the (?P<fill>form)"
    r"|send `(?P<send>[^`]+)`"
)


class Instruction(NamedTuple):
    verb: str
    what: str
    options: dict[str, str]


def instructions(welcome: str) -> Iterator[Instruction]:
    steps = "\n".join(re.findall(r"^\d+\. (.*)", welcome, re.MULTILINE))
    unread = _INSTRUCTION.sub("", steps)
    assert not re.search(r"[*`/]|\bAs ", unread), f"Something to do was not read: {unread}"
    for found in _INSTRUCTION.finditer(steps):
        (verb, what), *rest = ((name, words) for name, words in found.groupdict().items() if words)
        yield Instruction(verb, what, dict(rest))


class Visitor:
    """Knows nothing but what the welcome says and the screen shows."""

    def __init__(self, stage):
        self.channel = stage.channel
        self.members = {
            each.name: MemberWithApps(stage.env, each.guild, each.user) for each in stage.members
        }
        self.member = self.members["Ana"]
        self.result = None

    async def follow(self, step):
        result = await getattr(self, step.verb)(step.what, **step.options)
        self.result = result or self.result
        return result

    def newest(self, wanted):
        return next(filter(wanted, reversed(self.channel.history(viewer=self.member))))

    async def become(self, name):
        if name == NARRATOR:
            name = re.findall(r"(\w+) narrates", text(self.result))[0]
        self.member = self.members[name]

    async def press(self, label, until=None):
        for _ in range(_MOST_PRESSES):
            result = await self.member.click(self.newest(lambda m: label in labels(m)), label=label)
            if until is None or f"{until}'s turn" in title(self.newest(lambda m: m.embeds)):
                return result
        raise AssertionError(f"{until} is never up")

    async def send(self, words):
        await self.member.send(self.channel, words)

    async def choose(self, label):
        message = self.newest(picks)
        (menu,) = (each["custom_id"] for each in controls(message) if "options" in each)
        return await self.member.select(message, [picks(message)[label]], custom_id=menu)

    async def fill(self, _):
        fields = [row["component"]["custom_id"] for row in self.result.modal["components"]]
        return await self.member.submit_modal(self.result, dict.fromkeys(fields, "Some words"))
