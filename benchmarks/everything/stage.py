"""Uses the bot one step at a time, checks that each did its work, and notes what it cost."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import json

from benchmarks.everything.campaign import Cast
from benchmarks.everything.metered import used
from cogs.messaging.presses import HANDLERS
from cogs.messaging.reply import ControlId
from tests.wire.interactions import Interaction
from tests.wire.members import ON_MEMBER, ON_MESSAGE, Member
from tests.wire.process import BotProcess
from tests.wire.rest import Call, Rest
from tests.wire.tables import Table
from tests.wire.world import Json, Message

_SUBCOMMAND = 1
_TARGETS = {ON_MEMBER: "member", ON_MESSAGE: "message"}


class Cost(NamedTuple):
    # One of `_ways_in`.
    way: str
    detail: str
    seconds: float
    collecting: float
    rows_written: int
    requests: int
    bytes_sent: int


def slash_commands(rest: Rest) -> Iterator[tuple[str, list[str]]]:
    """Each that Discord was told of, with those of its options that autocomplete."""
    for top in _synced(rest):
        if top["type"] not in _TARGETS:
            subcommands = [each for each in top["options"] if each["type"] == _SUBCOMMAND]
            for spec in subcommands or [top]:
                command = f"{top['name']} {spec['name']}" if subcommands else top["name"]
                yield command, [x["name"] for x in spec["options"] if x.get("autocomplete")]


def _ways_in(rest: Rest) -> set[str]:
    """Everything that a member can do. Every control is registered once the client is imported."""
    ways = {_control(action) for action in HANDLERS}
    ways |= {_right_click(x["name"], x["type"]) for x in _synced(rest) if x["type"] in _TARGETS}
    for command, options in slash_commands(rest):
        ways |= {f"/{command}", *(_keystroke(command, option) for option in options)}
    return ways


def _synced(rest: Rest) -> list[Json]:
    """Not `rest.commands`, in which two right-clicks of one name are one."""
    body: list[Json] = next(x.body for x in rest.calls if x.path.endswith("/commands") and x.body)
    return body


def _control(action: str) -> str:
    return f"control {action}"


def _keystroke(command: str, option: str) -> str:
    return f"typing in /{command} {option}:"


def _right_click(name: str, kind: int) -> str:
    return f"{name}, on a {_TARGETS[kind]}"


@dataclass
class Stage:
    bot: BotProcess
    table: Table
    cast: Cast
    costs: list[Cost] = field(default_factory=list)
    # Each member's own interactions, oldest first.
    _sent: dict[int, list[Interaction]] = field(default_factory=dict)

    async def slash(
        self, who: Member, command: str, /, answer: str | None = None, **options: Any
    ) -> Interaction:
        """With an `answer`, here and below, a question is expected. It begins a choice."""
        sent = who.slash(command, **options)
        return await self._work(who, f"/{command}", _told(options), sent, answer)

    async def press(
        self, who: Member, action: str, words: str = "", answer: str | None = None
    ) -> None:
        """On the newest message that they see with such a control. `words` begin its label."""
        await self._work(who, _control(action), words, self._use(who, action, words), answer)

    async def fill(self, who: Member, *values: str, refused: bool = False) -> None:
        """The form that has just opened."""
        opener = self._sent[who.id][-1]
        assert opener.modal, opener.reply.text
        way, sent = _control(_action_of(opener.modal)), who.submit(opener, *values)
        await (self._time(who, way, "refused", sent) if refused else self._work(who, way, "", sent))

    async def right_click(
        self, who: Member, name: str, target: Member | Message, answer: str | None = None
    ) -> None:
        way = _right_click(name, ON_MEMBER if isinstance(target, Member) else ON_MESSAGE)
        await self._work(who, way, "", who.right_click(name, target), answer)

    async def type(self, who: Member, command: str, option: str, text: str) -> list[Json]:
        sent = who.autocomplete(command, option, **{option: text})
        await self._time(who, _keystroke(command, option), f"{text!r} by {who.name}", sent)
        return sent.choices

    def _use(self, who: Member, action: str, words: str) -> Interaction:
        offered = ((x, control) for x in self._seen_by(who) for control in x.controls)
        for message, control in offered:
            choices = control.get("options", [control]) if _action_of(control) == action else ()
            if chosen := [each for each in choices if each["label"].startswith(words)]:
                picked = [chosen[0]["value"]] if "options" in control else []
                return who.use(message, control, *picked)
        raise LookupError(f"{who.name} sees no {action} {words}")

    async def _work(
        self, who: Member, way: str, detail: str, sent: Interaction, answer: str | None = None
    ) -> Interaction:
        await self._time(who, way, detail, sent)
        if not sent.modal:
            is_as_meant = _is_question(sent.reply) == (answer is not None) and not _is_refusal(sent)
            assert is_as_meant, (way, detail, sent.reply.text)
        if answer is None:
            return sent
        action = "unask" if answer == "Cancel" else "answer"
        done = await self._work(who, _control(action), f"to {way}", self._use(who, action, answer))
        # A refusal would take the question's place, as bare text.
        assert action == "unask" or done.followups or not _is_bare(done.reply), done.reply.text
        return done

    async def _time(self, who: Member, way: str, detail: str, sent: Interaction) -> Interaction:
        calls = self.bot.discord.rest.calls
        before = len(calls)
        await sent
        spent = await used(self.bot)
        made = calls[before:]
        self.costs.append(Cost(way, detail, *spent, len(made), sum(map(_size, made))))
        self._sent.setdefault(who.id, []).append(sent)
        return sent

    def _seen_by(self, who: Member) -> list[Message]:
        own = (x for sent in self._sent.get(who.id, ()) for x in (sent.original, *sent.followups))
        seen = {*who.channel.shown, *(each for each in own if each and not each.deleted)}
        return sorted(seen, key=lambda each: -each.id)


def left_out(stage: Stage) -> set[str]:
    return _ways_in(stage.bot.discord.rest) - {each.way for each in stage.costs}


def _action_of(control: Json) -> str:
    id = ControlId.read(control["custom_id"])
    assert id
    return id.action


def _is_refusal(sent: Interaction) -> bool:
    reply = sent.reply
    offers_form_again = any(_action_of(each) == "refill" for each in reply.controls)
    return offers_form_again or (reply.private and _is_bare(reply) and reply is not sent.source)


def _is_bare(reply: Message) -> bool:
    return not (reply.embeds or reply.components or reply.files)


def _is_question(reply: Message) -> bool:
    return any(_action_of(each) == "unask" for each in reply.controls)


def _size(call: Call) -> int:
    files = (gzip.decompress(x) if name.endswith(".gz") else x for name, x in call.files.items())
    return len(json.encode(call.body)) + sum(map(len, files))


def _told(options: Json) -> str:
    return " ".join(f"{k}:{v}" for k, v in options.items() if isinstance(v, str | int))
