"""Reading uploaded sheets, a few at a time, each in a capped process."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import msgspec

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers import capped_process
from bot.readers.sheets.collection_model import Collection
from bot.readers.sheets.model import ImportedCreature

Download = Callable[[], Awaitable[bytes]]

_READER = "bot.readers.sheets"
_AT_ONCE = 2
_QUEUE_SECONDS = 120
_ANSWER = msgspec.json.Decoder(Collection)


class Contents(NamedTuple):
    creatures: list[ImportedCreature]
    # The length of their JSON, as a measure of the memory that they take.
    size: int


class FileReader:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(self, size: int, download: Download) -> Contents:
        """A file is downloaded only when its turn comes, so a queue holds no memory."""
        if size > limits.SHEET_BYTES:
            raise Refusal(
                "That file is over the limit of {most} MB for a sheet. Export it again without "
                "pictures, or paste its stat block.",
                most=limits.SHEET_BYTES // 2**20,
            )
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal("The bot is busy with other sheets. Try again in a minute.") from None
        try:
            return await asyncio.to_thread(_read_apart, await download())
        finally:
            self._places.release()


def _read_apart(data: bytes) -> Contents:
    try:
        answer = capped_process.run(_READER, data, limits.SHEET_SECONDS)
    except capped_process.OutOfTime:
        raise Refusal(
            "That file took over {most} seconds to read, which no sheet does. Export it again, or "
            "paste its stat block.",
            most=limits.SHEET_SECONDS,
        ) from None
    except capped_process.OutOfMemory:
        raise Refusal(
            "That file takes far more memory to read than any sheet does. Export it again, or "
            "paste its stat block."
        ) from None
    return Contents(_ANSWER.decode(answer).creatures, len(answer))
