"""The capped process that reads an export: an upload in, and its checked records out."""

from bot.model import limits
from bot.play.transfer import handover
from bot.play.transfer.reading import read_export
from bot.readers import capped_process


def _records_in(upload: bytes) -> bytes:
    return handover.to_lines(read_export(upload))


if __name__ == "__main__":
    capped_process.serve(_records_in, limits.IMPORT_SECONDS, limits.IMPORT_MEMORY_BYTES)
