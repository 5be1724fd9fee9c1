"""Reads the settings in a `.env` file, which other programs may share."""

import io
import os
import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path

from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables
from rapidfuzz import fuzz, process

from bot.readers.decoding import decode

_QUOTES = "\"'`“”„‘’«»"
# Copying from a web page or a chat brings these along.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\x1a"))
_NAME = r"\w[\w.-]*"
# cmd's `echo "NAME=value" > .env` keeps the quotes.
_ECHOED = re.compile(rf'^\s*"({_NAME}=.*)"\s*$')
_ASSIGNS = re.compile(rf"^\s*(?:export\s+|set\s+|\$env:)?({_NAME})\s*[=:]", re.I)
_QUOTED_ON_ONE_LINE = re.compile(rf"""{_NAME}=\s*("[^"]*"|'[^']*')\s*(#.*)?""")


class ConfigError(Exception):
    """A setting that cannot work, with its fix. The message never quotes the token."""


def read_env_file(path: Path, names: Sequence[str]) -> dict[str, str]:
    """The file's non-empty values for `names`. No file means no values."""
    variables: dict[str, str] = {}
    values = {}
    lines = map(_in_dotenv_form, _read_text(path).splitlines())
    for statement in parse_stream(io.StringIO("\n".join(lines))):
        if statement.key is None and not statement.error:
            continue
        where = f"Line {_line_number(statement)} of {path}"
        key = _key(statement, where)
        value = statement.value
        if value is not None:
            value = variables[key] = _expand(value, ChainMap(os.environ, variables))
        name = key.upper()
        if name not in names:
            _refuse_misspelling(name, names, where)
        # A stray quote can take the next lines with it, and so hide a setting.
        elif value is None or "\n" in tidy(value) or tidy(value).startswith(tuple(_QUOTES)):
            raise _open_quote(f"{where} ({name})")
        elif tidy(value):
            values[name] = tidy(value)
    return values


def tidy(value: str) -> str:
    """Without surrounding spaces and quotes, which `docker --env-file` and cmd's `set` keep."""
    value = value.translate(_INVISIBLE).strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        return value[1:-1].strip()
    return value


def _read_text(path: Path) -> str:
    try:
        # `.env` is also a common name for a virtual environment's folder.
        text = decode(path.read_bytes()) if path.exists() and not path.is_dir() else ""
    except OSError as error:
        raise ConfigError(
            f"Cannot read {path} ({error.strerror}). Give this user access to it, or run "
            "Storyfate from another folder."
        ) from error
    except UnicodeError:
        # Not chained, because that error holds the file's bytes.
        raise ConfigError(f"Cannot read {path} as text. Save it as UTF-8.") from None
    if "\0" in text:
        raise ConfigError(
            f"{path} mixes two encodings, as it does after PowerShell's >>. Type the added "
            "lines again in an editor. Save it as UTF-8."
        )
    if text.startswith("{\\rtf"):
        raise ConfigError(f"{path} was saved as rich text. Save it again as plain text.")
    return text.translate(_INVISIBLE)


def _in_dotenv_form(line: str) -> str:
    """People paste the line that their own shell takes. The space lets a # start a comment."""
    line = _ASSIGNS.sub(r"\1= ", _ECHOED.sub(r"\1", line))
    # Or the \n of "C:\new" would be read as a line break.
    return line.replace("\\", "\\\\") if _QUOTED_ON_ONE_LINE.fullmatch(line) else line


def _line_number(statement: Binding) -> int:
    """The parser counts from the blank lines before a statement."""
    text, first = statement.original
    return first + text.removesuffix(text.lstrip()).count("\n")


def _key(statement: Binding, where: str) -> str:
    text = statement.original.string.strip()
    if not (assigns := _ASSIGNS.match(text)):
        # What cmd's >> adds to a UTF-16 file reads as a line of Chinese.
        hint = "" if text.isascii() else " If it looks garbled, retype it. Save it as UTF-8."
        raise ConfigError(
            f"{where} is not NAME=value. Keep each setting on one line, as in "
            f"DISCORD_TOKEN=your-token, and start a comment with #.{hint}"
        )
    if statement.error and "\n" in text:
        raise _open_quote(where)
    return assigns[1]


def _expand(value: str, variables: Mapping[str, str]) -> str:
    """An unset ${NAME} stays, to be refused: dropping it would quietly name another file."""
    return "".join(
        f"${{{atom.name}}}"
        if isinstance(atom, Variable) and atom.default is None and atom.name not in variables
        else atom.resolve(variables)
        for atom in parse_variables(value)
    )


def _open_quote(where: str) -> ConfigError:
    return ConfigError(
        f"{where} has a quote that is not closed at the end of the line. Remove the quotes."
    )


def _refuse_misspelling(name: str, names: Sequence[str], where: str) -> None:
    """Other programs' settings may share the file, but a typo must not pass as one of those."""
    cutoff = 0 if name.startswith("STORYFATE") else 90
    if close := process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=cutoff):
        raise ConfigError(f"{where} sets {name}, which is not a setting. Did you mean {close[0]}?")
