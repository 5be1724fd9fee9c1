"""What a whole upload gives. The bot imports this, and none of the readers."""

from bot.model.records import Value
from bot.readers.sheets.model import ImportedCreature


class Skipped(Value, frozen=True):
    """A file in a zip that seems to hold a creature which could not be read."""

    # Its path in the zip.
    file: str
    # One sentence. It may quote the file.
    why: str


class Collection(Value, frozen=True):
    # At least one. Exact repeats are dropped, but two may share a name, and one may have none.
    creatures: list[ImportedCreature]
    skipped: list[Skipped] = []  # noqa: RUF012 (msgspec copies it)
    # How many files in a zip plainly hold no creature, such as pictures, prose and settings.
    passed_over: int = 0
