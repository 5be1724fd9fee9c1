"""Reading uploaded sheets, a few at a time, each in a capped process."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from typing import TypeVar

import msgspec

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers import capped_process
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.readers.sheets.collection_model import Contents

T = TypeVar("T")
Download = Callable[[], Awaitable[bytes]]

_READER, _BESTIARY_READER = "bot.readers.sheets", "bot.readers.whole_bestiary"
_AT_ONCE = 2
_QUEUE_SECONDS = 120


class FileReader:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(self, size: int, download: Download) -> Contents:
        return await self._in_its_turn(size, download, _contents)

    async def read_bestiary(self, size: int, download: Download) -> ReadBestiary:
        return await self._in_its_turn(size, download, _bestiary)

    async def _in_its_turn(self, size: int, download: Download, read: Callable[[bytes], T]) -> T:
        """A file is downloaded only when its turn comes, so a queue holds no memory."""
        if size > limits.SHEET_BYTES:
            raise Refusal(
                "That file is over the limit of {most} MB for a sheet or a zip. Save it again "
                "without pictures, or in several parts.",
                most=limits.SHEET_BYTES // 2**20,
            )
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._places.acquire()
        except TimeoutError:
            raise Refusal("The bot is busy with other sheets. Try again in a minute.") from None
        try:
            return await asyncio.to_thread(read, await download())
        except Refusal as refusal:
            # Its frames hold the file, until the next full collection of garbage.
            traceback.clear_frames(refusal.__traceback__)
            raise
        finally:
            self._places.release()


def _contents(data: bytes) -> Contents:
    return msgspec.json.decode(_read_apart(_READER, data), type=Contents)


def _bestiary(data: bytes) -> ReadBestiary:
    return msgspec.json.decode(_read_apart(_BESTIARY_READER, data), type=ReadBestiary)


def _read_apart(module: str, data: bytes) -> bytes:
    try:
        return capped_process.run(module, data, limits.SHEET_SECONDS)
    except capped_process.OutOfTime:
        raise Refusal(
            "That file took over {most} seconds to read. If it holds many creatures, import it in "
            "parts. Otherwise export it again, or paste its stat block.",
            most=limits.SHEET_SECONDS,
        ) from None
    except capped_process.OutOfMemory:
        raise Refusal(
            "That file takes far more memory to read than any sheet does. Export it again, or "
            "paste its stat block."
        ) from None
