"""Checking that an export's sheets hold only what `/sheet` could have saved."""

from bot.play.transfer.document import Document, ExportedCharacter, MonsterFacts
from bot.play.transfer.parsing import inconsistent


def check_sheets(document: Document) -> None:
    holders: list[ExportedCharacter | MonsterFacts] = [
        *document.characters,
        *document.former_characters,
    ]
    for holder in (*holders, *document.monsters):
        if fault := holder.sheet.fault(holder.name):
            raise inconsistent(fault)
