"""A simulated server around the real bot, with scripted dice and a real SQLite file."""

import json
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import simcord
from simcord.results import ResponseMessage

from cogs.live_cards import corrector, editor
from cogs.messaging import delivery, people
from cogs.runtime.client import create_bot
from tests.support.cards import controls, labels, picks, text
from tests.support.menus import Picked, RealMenus

NEVER = 3_600
# What these ask first has its own tests, so `World.do` says yes.
CONFIRMED = {
    "session end": "End the session",
    "session refresh": "Refresh anyway",
    "character delete": "Delete",
}


class Dice:
    """Shows the scripted faces in order, then `default`. `rolled` lists the size of each die."""

    def __init__(self):
        self.faces = deque()
        self.rolled = []
        self.default = 2

    def script(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        self.rolled.append(sides)
        face = self.faces.popleft() if self.faces else min(self.default, sides)
        assert 1 <= face <= sides, f"a {face} was scripted for a d{sides}"
        return face


class World:
    """`gm`, `ana`, `bo` and `cy` are members, and `channel` is where they act by default."""

    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.guild = env.create_guild("Test server")
        self.channel = self.guild.create_text_channel("the-table")
        self.gm, self.ana, self.bo, self.cy = map(self.member, ("Gail", "Alex", "Blair", "Casey"))
        self.board = None

    def member(self, name, **options):
        member = self.guild.add_member(self.env.create_user(name), **options)
        member.select = RealMenus(member.select)
        return member

    async def thread(self, name, parent=None):
        parent = parent or self.channel
        made = self.env.backend.create_thread(parent.id, name, self.gm.id)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.id == made.id)

    async def seat_party(self):
        """Ana (level 3, CG, d20), Bo (7, LG, d10) and Cy (12, NE, d8). The GM has six d10s."""
        self.board = (await self.do(self.gm, "session start")).response
        statements = "Agile as a mountain goat; Never forgets a face"
        create = "character create"
        await self.do(self.ana, create, name="Ana", level=3, alignment="CG", statements=statements)
        await self.do(self.bo, create, name="Bo", level=7, alignment="LG")
        await self.do(self.cy, create, name="Cy", level=12, alignment="NE")

    async def run(self, member, command, /, *, at=None, faces=(), **options):
        """History is opened at Details, which holds all that its brief page does and more."""
        self.dice.script(*faces)
        result = await member.slash(at or self.channel, command, **options)
        if command == "history" and "Details" in labels(result):
            await member.click(result.response, label="Details")
        return result

    async def do(self, member, command, /, **options):
        """A command that must be accepted. `faces` scripts its dice, and `at` is its channel."""
        result = await self.run(member, command, **options)
        yes = CONFIRMED.get(command)
        if yes and is_question(result) and labels(result)[0].startswith(yes):
            result = Picked(await member.click(result.response, label=labels(result)[0]))
        return self._accepted(result)

    async def press(self, member, message, label, *, faces=()):
        """A button that must be accepted."""
        self.dice.script(*faces)
        return self._accepted(
            await member.click(getattr(message, "response", message), label=label)
        )

    def frozen(self, message):
        """A copy with the buttons that the message has now, as a client that is behind shows it."""
        message, backend = getattr(message, "response", message), self.env.backend
        copy = backend.create_message(
            message.channel_id, backend.bot_user.id, "Stale", components=message.components
        )
        return ResponseMessage(self.env, copy)

    async def asked(self, action, *words):
        """Awaits `action`, which must only ask a question in private. Returns the question."""
        before, rolled = self.dump(), len(self.dice.rolled)
        result = await action
        assert is_question(result) and not result.followups, text(result)
        for word in words:
            assert word in text(result)
        assert (self.dump(), len(self.dice.rolled)) == (before, rolled)
        return result

    async def reply(self, member, question, answer, *, faces=()):
        """Chooses the answer that begins so. Returns the message that the command then gives."""
        self.dice.script(*faces)
        (label,) = [x for x in (*labels(question), *picks(question)) if x.startswith(answer)]
        if label in picks(question):
            result = await member.select(question.response, [picks(question)[label]])
        else:
            result = await member.click(question.response, label=label)
        assert not self.dice.faces, text(result)
        return result.followups[0] if result.followups else result.response

    async def refused(self, action, *words):
        """Awaits `action`, which must be refused in private, roll nothing and change nothing."""
        before, rolled = self.dump(), len(self.dice.rolled)
        result = await action
        assert is_refusal(result), text(result)
        assert "went wrong" not in text(result)
        for word in words:
            assert word in text(result)
        assert len(self.dice.rolled) == rolled
        assert self.dump() == before
        return text(result)

    def _accepted(self, result):
        assert result.modal or not (is_refusal(result) or is_question(result)), text(result)
        assert not self.dice.faces, "scripted dice were left over"
        return result

    async def download(self, member=None, at=None, **options):
        result = await self.do(member or self.gm, "table export", at=at, **options)
        assert result.response.ephemeral
        return await result.response.attachments[0].read()

    async def export(self, member=None, at=None):
        return json.loads(await self.download(member, at))

    async def pools(self, field="fate_dice", at=None, member=None):
        """A count for each character and NPC by name, and the GM's as "GM" where they have one."""
        export = await self.export(member, at)
        counts = {each["name"]: each[field] for each in export["characters"]}
        return counts | ({"GM": export["gm_pool"][field]} if field in export["gm_pool"] else {})

    async def last_roll(self, at=None):
        return (await self.export(at=at))["rolls"][-1]

    def pinged(self, message):
        """The ids of the members whom a message notified."""
        message = getattr(message, "response", message)
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        stored = self.env.backend.get_message(channel_id, message.id)
        assert not stored.mention_everyone and not stored.ping_role_ids
        return set(stored.ping_user_ids)

    def dump(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return list(connection.iterdump())

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.path, self.dice))


def is_refusal(result):
    """Refusals are the only private replies that are bare text, or that offer a form again."""
    message = result.response
    if message is None or not message.ephemeral:
        return False
    is_new = isinstance(result, Picked) or result._interaction.response_kind.value != "update"
    bare = not (message.embeds or message.components or message.attachments)
    return (bare and is_new) or labels(message) == ["Edit and try again"]


def is_question(result):
    message = result.response
    return bool(message) and any(":unask:" in each["custom_id"] for each in controls(message))


class QuickEnv(simcord.Env):
    """SimCord looks every 50 ms for the bot to be done, which is most of a test's time."""

    @staticmethod
    def _validate_idle(value):
        return 0.001


@asynccontextmanager
async def open_world(path):
    """No wait of the bot's runs out, however slow the machine, unless a test shortens it."""
    dice = Dice()
    env = QuickEnv(create_bot(path, dice), settle_timeout=300)
    with (
        patch.object(editor, "GAP_SECONDS", 0),
        patch.object(people, "_LOOKUP_SECONDS", NEVER),
        patch.object(corrector, "RETRY_SECONDS", (NEVER,)),
        patch.multiple(delivery, DEFER_AFTER_SECONDS=NEVER, REPLY_SECONDS=NEVER),
    ):
        await env.start()
        try:
            yield World(env, path, dice)
        finally:
            await env.bot.close()
            await env.shutdown()
    env.raise_errors()
