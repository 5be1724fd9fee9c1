"""Decoding an untrusted export a record at a time.

Each record is checked as it arrives, and only sound ones earn the file the right to be long. So
junk is refused within its first few megabytes, however much of it a small upload unpacks to.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import replace

from bot.model import keys, limits, names
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Roll, Value
from bot.play.transfer.document import FORMAT, Document, roll_summary
from bot.play.transfer.json_stream import LONGEST_VALUE, JsonStream, mostly_padding
from bot.words.details import detail_of

T = TypeVar("T")

_FIELDS = get_type_hints(Document)
_LISTS = {key: get_args(hint)[0] for key, hint in _FIELDS.items() if get_origin(hint) is list}
_LISTS |= {"rolls": Roll, "ledger": Entry}

_FIRST_ALLOWANCE = 3 * LONGEST_VALUE
# How many times longer indentation, escapes and unknown keys may make a record.
_LOOSENESS = 16
_MOST_IGNORED_VALUES = 10_000
# Play adds to a total, so it must start well short of what a record can hold.
_LARGEST_TOTAL = 10**14

_FOREIGN = "That is not a Storyfate export. Use the JSON file from /table export."


class Parsed(NamedTuple):
    document: Document
    rolls: list[Roll]
    ledger: list[Entry]


class _RollSummary(Value, frozen=True):
    total: int | None
    open: bool
    outcome: str | None


def parse(pieces: Iterator[str]) -> Parsed:
    stream = JsonStream(pieces, _FIRST_ALLOWANCE)
    if not stream.peek():
        raise Refusal("That file is empty. Download the export again.")
    if stream.peek() != "{":
        raise Refusal(_FOREIGN)
    return _Parser(stream).parse()


def inconsistent(cause: str) -> Refusal:
    return Refusal(
        f"That export is inconsistent: {cause}. Nothing was imported. Export the table again, "
        "and import the file unedited."
    )


class _Parser:
    def __init__(self, stream: JsonStream) -> None:
        self._stream = stream
        self._found: dict[str, Any] = {}
        self._ignored = 0
        # Keys come in any order, and a fault means little until the file says what it is.
        self._fault: str | None = None

    def parse(self) -> Parsed:
        for key in self._stream.keys():  # noqa: SIM118
            self._read(key)
        self._stream.end()
        if "format" not in self._found:
            raise Refusal(_FOREIGN)
        if self._fault:
            raise Refusal(self._fault)
        long = {key: self._found[key] for key in ("rolls", "ledger") if key in self._found}
        try:
            document = msgspec.convert(self._found | {key: [] for key in long}, Document)
        except msgspec.ValidationError as error:
            raise _invalid(error, "the file") from None
        return Parsed(document, **long)

    def _read(self, key: str) -> None:
        stream = self._stream
        if key in self._found:
            self._blame(inconsistent(f"it has {key} twice"))
        if key in _LISTS and stream.peek() == "[":
            self._found[key] = self._read_list(key)
            return
        text = stream.value()
        self._ignore()
        if key == "format":
            self._found[key] = _format(text)
        elif key in _FIELDS:
            try:
                self._found[key] = _decode(text, _FIELDS[key], key)
            except Refusal as refusal:
                self._blame(refusal)
        if "format" in self._found and self._found.get("complete") is False:
            raise Refusal(
                "That is a player's export, which leaves secrets out. Ask a GM for theirs."
            )

    def _read_list(self, key: str) -> list[Any]:
        records: list[Any] = []
        ids = set()
        for text in self._stream.items():
            if self._fault:
                self._ignore()
                continue
            try:
                record = _record(key, text, len(records))
                if key != "ledger":
                    if record.id in ids:
                        raise inconsistent(f"{key} has a number that is repeated")
                    ids.add(record.id)
            except Refusal as refusal:
                self._blame(refusal)
            else:
                records.append(record)
                self._stream.allowance += _LOOSENESS * len(msgspec.json.encode(record))
        return records

    def _blame(self, fault: Refusal) -> None:
        self._fault = self._fault or str(fault)
        if {"format", "complete"} <= self._found.keys():
            raise Refusal(self._fault)

    def _ignore(self) -> None:
        self._ignored += 1
        if self._ignored > _MOST_IGNORED_VALUES:
            raise Refusal(self._fault) if self._fault else mostly_padding()


def _format(text: str) -> int:
    try:
        version = msgspec.json.decode(text, type=int, strict=False)
    except msgspec.DecodeError:
        raise Refusal(_FOREIGN) from None
    if version > FORMAT:
        raise Refusal(
            f"That export has format {version}, which is newer than this bot's {FORMAT}. "
            "Ask the bot's host to upgrade Storyfate."
        )
    if version != FORMAT:
        raise Refusal(_FOREIGN)
    return version


def _record(key: str, text: str, index: int) -> Any:
    if index >= limits.IMPORT_ENTRIES:
        what = "ledger entries" if key == "ledger" else key
        raise Refusal(f"That export is over the limit of {limits.IMPORT_ENTRIES:,} {what}.")
    where = f"{key}[{index}]"
    record = _roll(text, where) if key == "rolls" else _decode(text, _LISTS[key], where)
    if key == "ledger" and record.id != index + 1:
        raise inconsistent(f"ledger entry {index + 1} is missing or out of order")
    if isinstance(record, Entry) and record.facts:
        bare = replace(record, detail="")
        # The export made such words from the facts, and will again. A roll's working is its own.
        return bare if detail_of(bare) else record
    return record


def _roll(raw: str, where: str) -> Roll:
    roll = _decode(raw, Roll, where)
    stated = msgspec.structs.asdict(_decode(raw, _RollSummary, where))
    if stated != roll_summary(roll) or (roll.story and roll.base != max(roll.story.faces)):
        raise inconsistent(f"roll {roll.id} does not add up to its total and outcome")
    if roll.story and (roll.closed != "story" or keys.kind(roll.owner.key) != "pc"):
        raise inconsistent(f"Story roll {roll.id} is open, or is not a character's")
    if roll.story and (roll.steps or roll.weapon or roll.on or roll.kind or roll.damage):
        raise inconsistent(f"Story roll {roll.id} has fate dice or an attack on it")
    if (roll.kind and roll.damage != (roll.kind == "damage")) or (
        (roll.attack and (roll.kind != "attack" or roll.strike))
        or (roll.critical and roll.kind != "damage")
    ):
        raise inconsistent(f"roll {roll.id} has parts that its kind of roll cannot have")
    for step in roll.steps:
        if step.opposed and (step.answer != "countered" or step.opposed.face > step.opposed.die):
            raise inconsistent(f"roll {roll.id} has a counter that cannot have been rolled")
    if roll.base is None and (roll.attack or roll.on):
        raise inconsistent(f"roll {roll.id} is aimed, but has no total")
    if max(abs(roll.base or 0), abs(roll.critical.total if roll.critical else 0)) > _LARGEST_TOTAL:
        raise inconsistent(f"roll {roll.id} has a total that is out of range")
    return roll


def _decode(text: str, kind: type[T], where: str) -> T:
    try:
        # Some JSON tools write 3 as 3.0.
        return msgspec.json.decode(text, type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _invalid(error, where) from None


def _invalid(error: Exception, where: str) -> Refusal:
    cause = str(error).replace("`", "")
    cause = cause.replace("$", where) if "$" in cause else f"{cause} - at {where}"
    return inconsistent(names.shorten(cause, 300))
