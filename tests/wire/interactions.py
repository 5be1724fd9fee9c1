"""One interaction, and Discord's rules for answering it."""

import asyncio
import time
from collections.abc import Generator
from typing import Any

from tests.wire.world import EPHEMERAL, ApiError, Channel, Json, Message, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
ALLOWED_CALLBACKS = {
    COMMAND: {MESSAGE, DEFERRED_MESSAGE, MODAL},
    COMPONENT: {MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    MODAL_SUBMIT: {MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE},
}
DEADLINE = 3.0
# About that of a real one, since the bot keeps thousands in memory.
TOKEN_LENGTH = 214
TOKEN_SECONDS = 15 * 60
# It only ends a hang.
PATIENCE = 180.0
# What the bot fills a placeholder with when the answer must have another visibility.
FILLER = "…"


class Interaction:
    """Awaiting it waits for an answer that is more than a deferral, or the reset of a menu."""

    deadline = DEADLINE

    def __init__(
        self, kind: int, channel: Channel, source: Message | None, messages: dict[int, Message]
    ) -> None:
        self.id = snowflake()
        self.token = f"interaction-token-{self.id}".ljust(TOKEN_LENGTH, "x")
        self.kind = kind
        self.channel = channel
        self.source = source
        self.sent_at = time.perf_counter()
        self.answered_at: float | None = None
        self.callback: int | None = None
        self.expired = False
        self.original: Message | None = None
        self.followups: list[Message] = []
        self.from_menu = False
        self.choices: list[Json] = []
        self.modal: Json = {}
        self.answered = asyncio.Event()
        self._messages = messages
        self._answer: Message | None = None

    def __await__(self) -> Generator[Any, None, "Interaction"]:
        return self.wait().__await__()

    async def wait(self, seconds: float = PATIENCE) -> "Interaction":
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self

    def expire(self) -> "Interaction":
        """Kills the token, as if the event had reached the bot too late."""
        self.expired = True
        return self

    @property
    def deferred(self) -> bool:
        return self.callback in (DEFERRED_MESSAGE, DEFERRED_UPDATE)

    @property
    def latency(self) -> float:
        if self.answered_at is None:
            raise LookupError("The interaction has no answer")
        return self.answered_at - self.sent_at

    @property
    def reply(self) -> Message:
        """The first message that answered it, by whichever route."""
        if self._answer is None:
            raise LookupError("The interaction has no reply")
        return self._answer

    def answer_in_channel(self, message: Message) -> None:
        self._finish(message)

    def acknowledge(self, callback: int, data: Json, files: dict[str, bytes]) -> Json:
        if self.callback is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if self.expired or time.perf_counter() - self.sent_at > self.deadline:
            raise ApiError(404, 10062, "Unknown interaction")
        updates = callback in (DEFERRED_UPDATE, UPDATE)
        if callback not in ALLOWED_CALLBACKS[self.kind] or (updates and not self.source):
            raise ApiError(400, 50035, "Invalid Form Body")
        self.callback = callback
        if callback == CHOICES:
            self.choices = data["choices"]
        elif callback == MODAL:
            self.modal = data
        else:
            self.original = self.source if updates else self._post(data)
        if callback in (MESSAGE, UPDATE):
            self.edit("@original", data, files)
        elif not self.deferred:
            self._finish(None)
        return self._callback_payload()

    def follow_up(self, body: Json, files: dict[str, bytes]) -> Message:
        self._require_token()
        # The first followup only fills a placeholder, whose visibility was fixed at the defer.
        if self.original and self.original.loading and not self.original.deleted:
            message = self.original
        else:
            message = self._post(body)
            self.followups.append(message)
        message.fill(body, files)
        self._finish(message)
        return message

    def find(self, name: str) -> Message:
        """The message that a webhook route names, by id or as `@original`."""
        self._require_token()
        for message in (self.original, *self.followups):
            if message and not message.deleted:
                is_original = name == "@original" and message is self.original
                if is_original or name == str(message.id):
                    return message
        raise ApiError(404, 10008, "Unknown Message")

    def edit(self, name: str, body: Json, files: dict[str, bytes]) -> Message:
        message = self.find(name)
        message.edits += not message.loading
        before = message.text
        message.fill(body, files)
        resets_menu = self.from_menu and message is self.source and message.text == before
        if not resets_menu:
            self._finish(message)
        return message

    def _post(self, body: Json) -> Message:
        private = bool((body.get("flags") or 0) & EPHEMERAL)
        message = Message(self.channel, private=private, loading=True)
        if not private:
            self._messages[message.id] = message
            self.channel.messages.append(message)
        return message

    def _require_token(self) -> None:
        if self.callback is not None and time.perf_counter() - self.sent_at > TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if self.expired or self.callback is None:
            raise ApiError(404, 10015, "Unknown Webhook")

    def _finish(self, message: Message | None) -> None:
        if self.answered_at is None and not (message and message.text == FILLER):
            self._answer = message
            self.answered_at = time.perf_counter()
            self.answered.set()

    def _callback_payload(self) -> Json:
        interaction: Json = {"id": str(self.id), "type": self.kind}
        resource: Json = {"type": self.callback}
        if self.original and self.callback != DEFERRED_UPDATE:
            interaction["response_message_id"] = str(self.original.id)
            interaction["response_message_loading"] = self.original.loading
            interaction["response_message_ephemeral"] = self.original.private
            resource["message"] = self.original.payload()
        return {"interaction": interaction, "resource": resource}
