"""Marking what came from a file, which the next import may then change or remove."""

from msgspec.structs import replace

from bot.model.records import Sheet


def as_imported(sheet: Sheet) -> Sheet:
    rolls = tuple(replace(x, imported=True, gives_imported=x.has_effect) for x in sheet.rolls)
    return replace(sheet, rolls=rolls, imported_defences=sheet.defences)
