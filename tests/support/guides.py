"""Playing a guide's examples: what its code blocks say to type, and the cards that it quotes."""

import re
from collections import deque
from pathlib import Path

from discord import AppCommandOptionType

from tests.support.cards import text

DOCS = Path(__file__).parents[2] / "docs"
_READERS = {AppCommandOptionType.integer: int, AppCommandOptionType.boolean: "True".__eq__}


def read_command(world, line):
    """The name and options of a typed command. Words with no option's name go to the first."""
    commands = {each.qualified_name: each for each in world.env.bot.tree.walk_commands()}
    name = max((name for name in commands if f"{line} ".startswith(f"/{name} ")), key=len)
    known = {option.display_name: option for option in commands[name].parameters}
    first, *rest = re.split(rf" ({'|'.join(known)}):", line.removeprefix(f"/{name}"))
    typed = dict(zip(rest[::2], rest[1::2], strict=True))
    if first:
        typed[next(iter(known))] = first.strip()
    return name, {key: _value(known[key], words) for key, words in typed.items()}


def _value(option, words):
    chosen = (choice.value for choice in option.choices if choice.name == words)
    return next(chosen, None) or _READERS.get(option.type, str)(words)


class Guide:
    """Takes a page's examples in order. As a context, it fails if any is left unplayed."""

    def __init__(self, world, name):
        self.world = world
        self.page = (DOCS / name).read_text(encoding="utf-8")
        blocks = re.findall(r"^```text\n(.+?)\n```", self.page, re.MULTILINE | re.DOTALL)
        self.lines = deque(line for block in blocks for line in block.splitlines())
        self.quotes = deque(re.findall(r"(?:^> .*\n)+", self.page, re.MULTILINE))

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        assert error or not (self.lines or self.quotes), (self.lines, self.quotes)

    def next_line(self):
        return self.lines.popleft()

    async def type(self, member, /, *, faces=(), **picked):
        """The page's next command, which must be accepted. `picked` gives its file or member."""
        name, options = read_command(self.world, self.next_line())
        return await self.world.do(member, name, faces=faces, **options | picked)

    async def press(self, member, message, label, *, faces=()):
        """A button that the page names."""
        assert re.search(rf"\*\*(\d\. Press )?{label}\.?\*\*", self.page), label
        return await self.world.press(member, message, label, faces=faces)

    def shows(self, message):
        """The page's next quotation is the first lines of this card, after any ping."""
        quoted = re.sub(r"(?m)^> |<br>$|\*\*", "", self.quotes.popleft()).splitlines()
        shown = [line for line in text(message).splitlines() if line and line[:2] != "<@"]
        assert quoted == shown[: len(quoted)], shown
