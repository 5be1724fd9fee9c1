"""Measuring JSON text as it passes, before any parser recurses or allocates."""

from collections.abc import Iterable, Iterator

from bot.model import limits
from bot.model.errors import Refusal

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},:'))
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_NUL = rb"\u0000"
# A few bytes of text can become a far larger object, so size alone does not bound memory.
_ITEMS_PER_ENTRY = 10


def checked(pieces: Iterable[str]) -> Iterator[str]:
    """Passes each piece on, unless it makes the text too deep or too broad, or holds a NUL."""
    escape, in_string = b"", False
    depth = items = 0
    most_items = _ITEMS_PER_ENTRY * limits.IMPORT_ENTRIES
    for piece in pieces:
        plain = (escape + piece.encode()).replace(b"\\\\", b"").replace(b'\\"', b"")
        # SQLite would cut a text short at one.
        if _NUL in plain:
            raise Refusal(
                "That file holds a NUL character, which no export does. Import it unedited."
            )
        escape = next((_NUL[:n] for n in range(1, len(_NUL)) if plain.endswith(_NUL[:n])), b"")
        parts = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        marks = b"".join(parts[in_string::2])
        in_string ^= len(parts) % 2 == 0
        # An object's commas and colons cancel out, which leaves objects and the items of lists.
        items += marks.count(b"{") + marks.count(b",") - marks.count(b":")
        if items > most_items:
            raise Refusal(f"That file is over the limit of {most_items:,} objects and list items.")
        depth = _depth_after(marks, depth)
        yield piece


def _depth_after(marks: bytes, depth: int) -> int:
    """`marks` are the brackets, commas and colons that lie outside strings."""
    brackets = b"[" * depth + marks.translate(_ONE_BRACKET, b",:")
    depth = max(brackets.count(b"[") - brackets.count(b"]"), 0)
    brackets += b"]" * depth
    # Each pass peels off the innermost level.
    for _ in range(limits.IMPORT_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets:
        raise Refusal(
            f"That file is nested more than {limits.IMPORT_DEPTH} deep, which no export is. "
            "Import the file that /table export made."
        )
    return depth
