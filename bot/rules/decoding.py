"""The one place where a file's bytes become text."""

import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Else `UnicodeDecodeError`."""
    return data.decode(json.detect_encoding(data))
