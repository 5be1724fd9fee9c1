"""The capped process that reads a file for a bestiary. The bot gets it ready to store."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import count

import msgspec
from msgspec.structs import replace

from bot.model import limits
from bot.model.bestiary import BestiaryName
from bot.model.errors import Refusal
from bot.model.names import shorten
from bot.model.spelling import spell
from bot.readers import capped_process
from bot.readers.sheets import collection, gaps
from bot.readers.sheets.bestiary_file import BestiaryCreature
from bot.readers.sheets.bestiary_model import BATCH_BYTES, ReadBestiary, Troubles
from bot.readers.sheets.collection_model import Skipped
from bot.readers.sheets.model import ImportedCreature
from bot.rules.monsters import stem

_NUMBERED_LENGTH = limits.NAME_LENGTH - len(" (9999) 999")


def read(file: bytes) -> ReadBestiary:
    found = collection.read(file)
    creatures, renamed = _with_distinct_names([each for each in found.creatures if each.name])
    if not creatures:
        raise Refusal(
            "No creature in that file has a name that the bot can find. Import it into Monster, "
            "where you can give one."
        )
    troubles = Troubles(
        defences=[x.name for x in creatures if any(gap.about == "defences" for gap in x.unread)],
        numbers=[x.name for x in creatures if x.sheet.ac is None or x.sheet.max_hp is None],
        with_gaps=sum(bool(gaps.of_a_monster(each)) for each in creatures),
        by_hand=sum(bool(each.by_hand) for each in creatures),
        renamed=renamed,
        nameless=sum(not each.name for each in found.creatures),
        skipped=[each.file for each in found.skipped],
    )
    listed = [BestiaryName(spell(x.name).words, x.system or "", x.name) for x in creatures]
    report = zlib.compress("\n".join(_report(creatures, found.skipped)).encode())
    return ReadBestiary(listed, list(_batches(creatures)), troubles, report)


def _with_distinct_names(
    creatures: Sequence[ImportedCreature],
) -> tuple[list[ImportedCreature], list[str]]:
    """A repeat is dropped. A different creature of the same name gets a number."""
    kept: dict[tuple[str, object], ImportedCreature] = {}
    twins: dict[tuple[str, object], dict[object, ImportedCreature]] = {}
    for each in creatures:
        key = _key(each.name, each)
        if kept.setdefault(key, each).sheet != each.sheet:
            twins.setdefault(key, {}).setdefault(each.sheet, each)
    renamed = []
    for others in twins.values():
        numbers = count(2)
        for each in others.values():
            start = shorten(each.name, _NUMBERED_LENGTH)
            names = (f"{start} ({number})" for number in numbers)
            name = next(x for x in names if _key(x, each) not in kept)
            kept[_key(name, each)] = replace(each, name=name)
            renamed.append(name)
    return list(kept.values()), renamed


def _key(name: str, creature: ImportedCreature) -> tuple[str, object]:
    """A table tells long names apart only by as much as leaves room for a number."""
    return spell(stem(name)).words, creature.system


def _batches(creatures: Sequence[ImportedCreature]) -> Iterator[bytes]:
    lines: list[bytes] = []
    size = 0
    for number, each in enumerate(creatures, 1):
        lines.append(msgspec.json.encode(BestiaryCreature.of(each)))
        size += len(lines[-1])
        if size >= BATCH_BYTES or number == len(creatures):
            yield zlib.compress(b"\n".join(lines))
            lines, size = [], 0


def _report(creatures: Sequence[ImportedCreature], skipped: Sequence[Skipped]) -> Iterator[str]:
    for file in skipped:
        yield f"{file.file}\n  Left out: {file.why}"
    for each in sorted(creatures, key=lambda each: spell(each.name)):
        lines = [f"  Not read: {gap}" for gap in gaps.of_a_monster(each)]
        lines += [f"  For you to apply: {', '.join(each.by_hand)}"] if each.by_hand else []
        yield from (each.name, *lines) if lines else ()


if __name__ == "__main__":
    capped_process.serve(
        lambda file: msgspec.json.encode(read(file)),
        limits.SHEET_SECONDS,
        limits.SHEET_MEMORY_BYTES,
    )
