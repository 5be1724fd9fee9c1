"""Reads a `.env` file however an editor or a shell has saved it."""

import codecs
import difflib
import io
import locale
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from dotenv.parser import parse_stream

_QUOTES = "\"'`“”„‘’«»"
# Copying from a web page or a chat brings these along.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\x1a"))
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?([A-Z_][\w.-]*)\s*[=:]\s*(.*)", re.I)
_QUOTED = re.compile(f"[{_QUOTES}](.*?)[{_QUOTES}](?:\\s+#.*|#.*)?")


class ConfigError(Exception):
    """A setting that cannot work, with its fix. The message never quotes the token."""


def read_env_file(path: Path, names: Sequence[str]) -> dict[str, str]:
    """The file's non-empty values for `names`. No file means no values."""
    try:
        # `.env` is also a common name for a virtual environment's folder.
        text = _decode(path.read_bytes()) if path.exists() and not path.is_dir() else ""
    except OSError as error:
        raise ConfigError(
            f"Cannot read {path} ({error.strerror}). Give this user access to it, or run "
            "Storyfate from another folder."
        ) from error
    except UnicodeError as error:
        raise ConfigError(f"Cannot read {path} as text. Save it again as UTF-8.") from error
    if text.startswith("{\\rtf"):
        raise ConfigError(f"{path} was saved as rich text. Save it again as plain text.")

    values = {}
    for number, raw in enumerate(text.splitlines(), start=1):
        # cmd's `echo "NAME=value" > .env` keeps the quotes.
        line = tidy(raw)
        if not line or line.startswith("#"):
            continue
        where = f"Line {number} of {path}"
        if not (assignment := _ASSIGNMENT.fullmatch(line)):
            raise ConfigError(
                f"{where} is not NAME=value. Keep each setting on one line, as in "
                "DISCORD_TOKEN=your-token, and start a comment with #."
            )
        name = assignment[1].upper()
        if name not in names:
            _refuse_misspelling(name, names, where)
        elif value := _value(assignment[2], f"{where} ({name})"):
            values[name] = value
    return values


def tidy(value: str) -> str:
    """Without surrounding spaces and quotes, which `docker --env-file` and cmd's `set` keep."""
    value = value.translate(_INVISIBLE).strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        return value[1:-1].strip()
    return value


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if 0 in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    # Windows PowerShell's `>>` appends UTF-16 to a UTF-8 file.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(locale.getencoding() if sys.platform == "win32" else "cp1252")


def _value(text: str, where: str) -> str:
    if text.startswith("#"):
        return ""
    if quoted := _QUOTED.fullmatch(text):
        # Taken literally: dotenv would turn the \n of "C:\new" into a line break.
        return quoted[1].strip()
    binding = next(parse_stream(io.StringIO(f"NAME={text}")))
    if binding.error or text.startswith(tuple(_QUOTES)):
        raise ConfigError(f"{where} has a quote that is not closed. Remove the quotes.")
    return binding.value or ""


def _refuse_misspelling(name: str, names: Sequence[str], where: str) -> None:
    """Other programs' settings may share the file, but a typo must not pass as one of those."""
    ours = name.startswith("STORYFATE")
    if close := difflib.get_close_matches(name, names, n=1, cutoff=0 if ours else 0.9):
        raise ConfigError(f"{where} sets {name}, which is not a setting. Did you mean {close[0]}?")
