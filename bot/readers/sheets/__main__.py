"""The capped process that reads a sheet: a file in, and its `Collection` out as JSON."""

import msgspec

from bot.model import limits
from bot.readers import capped_process
from bot.readers.sheets import collection


def _creatures_in(file: bytes) -> bytes:
    return msgspec.json.encode(collection.read(file))


def main() -> None:
    capped_process.serve(_creatures_in, limits.SHEET_SECONDS, limits.SHEET_MEMORY_BYTES)


if __name__ == "__main__":
    main()
