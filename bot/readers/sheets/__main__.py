"""The capped process that reads a sheet: a file in, and its `Contents` out as JSON."""

import msgspec

from bot.model import limits
from bot.readers import capped_process
from bot.readers.sheets import collection
from bot.readers.sheets.collection_model import Contents


def _creatures_in(file: bytes) -> bytes:
    return msgspec.json.encode(Contents.of(collection.read(file)))


def main() -> None:
    capped_process.serve(_creatures_in, limits.SHEET_SECONDS, limits.SHEET_MEMORY_BYTES)


if __name__ == "__main__":
    main()
