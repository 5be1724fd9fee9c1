"""The one place where a file's bytes become text."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain

# As many as `json.detect_encoding` looks at.
_TELLING_BYTES = 4


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Else `UnicodeDecodeError`."""
    return data.decode(json.detect_encoding(data))


def decode_pieces(pieces: Iterable[bytes]) -> Iterator[str]:
    """The same, for a file too large to hold as text."""
    rest, head = iter(pieces), b""
    while len(head) < _TELLING_BYTES and (piece := next(rest, None)) is not None:
        head += piece
    return codecs.iterdecode(chain([head], rest), json.detect_encoding(head))
