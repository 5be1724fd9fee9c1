"""Every creature of an upload: one file, or a zip of files such as an Obsidian vault."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.names import one_line, shorten
from bot.model.spelling import is_blank
from bot.readers.sheets import fields, formats, glance, unsupported_files
from bot.readers.sheets.collection_model import Collection, Skipped
from bot.readers.sheets.guarded_zip import GuardedZip, TooMuch, is_zip
from bot.readers.sheets.model import ImportedCreature

# Such as .obsidian, .trash and .git, and the copies that macOS adds.
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|__MACOSX/)")
_IN_A_PORTFOLIO = re.compile(r"(.*/|)(?:statblocks_(?:xml|text)/|herolab/portfolio\.xml$)")
_NEVER_IN_A_PORTFOLIO = (".md", ".por", ".pdf", ".json")
_FIRST_SENTENCE = re.compile(r"(?:“[^“”]*+”|[^.]|\.(?! ))*+\.?")
FAILED = "The bot failed while reading it."
_PATH_LENGTH = 100


def read(data: bytes) -> Collection:
    """With no creature, it refuses, and says what the file is."""
    if not is_zip(data):
        return Collection(formats.read(data))
    archive = GuardedZip(data)
    if unsupported_files.what_zip_is(archive) or _is_portfolio(archive):
        return Collection(formats.read(data))
    return _Vault(archive).read()


def _is_portfolio(archive: GuardedZip) -> bool:
    """It may have been unpacked and zipped again, but one among other files is just files."""
    paths = [path for path in archive.members if not _HIDDEN.search(path)]
    roots = {found[1] for path in paths if (found := _IN_A_PORTFOLIO.match(path))}
    return len(roots) == 1 and all(
        path.startswith(tuple(roots)) and not path.endswith(_NEVER_IN_A_PORTFOLIO) for path in paths
    )


class _Vault:
    def __init__(self, archive: GuardedZip) -> None:
        self._archive = archive
        self._creatures: dict[ImportedCreature, None] = {}
        self._skipped: list[Skipped] = []
        self._passed_over = 0

    def read(self) -> Collection:
        files = list(self._files_worth_reading())
        # A glance is far quicker than reading, so a vault that is too large is told at once.
        formats.check_count(sum(look.has_numbers for _, _, look in files))
        for path, data, look in files:
            try:
                self._read_file(path, data, look)
            except (TooMuch, MemoryError):
                raise
            except Refusal as refusal:
                self._give_up(path, look, str(refusal))
            # Uploaded alone, such a file is logged. Here it must not cost thousands of others.
            except Exception:
                self._skip(path, FAILED)
            formats.check_count(len(self._creatures))
        if not self._creatures:
            raise self._nothing_read()
        return Collection(list(self._creatures), self._skipped, self._passed_over)

    def _files_worth_reading(self) -> Iterator[tuple[str, bytes, glance.Look]]:
        for path in sorted(self._archive.members):
            if _HIDDEN.search(path):
                self._passed_over += 1
                continue
            try:
                data = self._archive.unpack(path)
            except TooMuch:
                raise
            except Refusal as refusal:
                self._skip(path, str(refusal))
                continue
            if look := glance.at(data):
                yield path, data, look
            else:
                self._passed_over += 1

    def _read_file(self, path: str, data: bytes, look: glance.Look) -> None:
        found = formats.read(data, self._archive)
        if look.is_template and not any(glance.is_a_name(each.name) for each in found):
            self._passed_over += 1
            return
        if len(found) == 1 and not found[0].name:
            found = [replace(found[0], name=_name_of_file(path))]
        self._creatures |= dict.fromkeys(found)
        if len(found) < look.fences:
            self._skip(path, f"Only {len(found)} of its {look.fences} stat blocks could be read.")

    def _give_up(self, path: str, look: glance.Look, why: str) -> None:
        if look.is_template or not (look.fences or look.has_numbers or look.is_document):
            self._passed_over += 1
        elif look.fences and look.only_recalls:
            self._skip(path, "Its stat block only names a creature that is kept elsewhere.")
        else:
            self._skip(path, why)

    def _skip(self, path: str, why: str) -> None:
        """The advice that follows a refusal's cause is for one file, and would only repeat."""
        if len(self._skipped) == limits.SHEET_CREATURES:
            raise TooMuch(
                "Over {most:,} files in that zip cannot be read. The first is {file}: {why}",
                most=limits.SHEET_CREATURES,
                file=self._skipped[0].file,
                why=self._skipped[0].why,
            )
        path = one_line(path)
        shown = path if len(path) <= _PATH_LENGTH else f"…{path[1 - _PATH_LENGTH :]}"
        self._skipped.append(Skipped(shown, _FIRST_SENTENCE.findall(why)[0]))

    def _nothing_read(self) -> Refusal:
        if not self._skipped:
            return Refusal(
                "That zip has no stat block or sheet in it. Zip the folder that holds your "
                "creatures' notes, or upload one of them. {advice}",
                advice=formats.WHAT_TO_UPLOAD,
            )
        return Refusal(
            "No creature in that zip can be read. {file}: {why} Upload that file alone to see "
            "what to do about it.",
            file=self._skipped[0].file,
            why=self._skipped[0].why,
        )


def _name_of_file(path: str) -> str:
    """`dire-wolf.md` is Dire Wolf. A name with a capital or a space is as its owner wrote it."""
    stem = fields.composed(PurePosixPath(path).stem).replace("_", " ")
    if stem.islower() and " " not in stem:
        stem = stem.replace("-", " ")
    name = one_line(" ".join(map(str.capitalize, stem.split())) if stem.islower() else stem)
    return "" if is_blank(name) else shorten(name, limits.NAME_LENGTH)
