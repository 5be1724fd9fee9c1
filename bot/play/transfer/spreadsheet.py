"""The ledger as a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable

from bot.model import snowflakes, spoilers
from bot.model.ledger import Entry
from bot.model.names import one_line
from bot.store.archive import Archive
from bot.words.creatures import show_hp_changes, together
from bot.words.effects import show_changes
from bot.words.entries import net_movements, recount, show_movements

_COLUMNS = (
    "Entry",
    "Session",
    "Time (UTC)",
    "Kind",
    "Member",
    "Characters",
    "What happened",
    "Dice moved",
    "Roll",
    "Total",
    "Outcome",
    "Text",
    "Undone",
)
# A table has each of these only once it has something to put there.
_LATER_COLUMNS: dict[str, Callable[[Entry], str]] = {
    "Hit points": lambda entry: show_hp_changes(entry.hit_points),
    "Effects": lambda entry: show_changes(entry.effects),
    "Turn to": lambda entry: together(entry.turn_to) if entry.turn_to else "",
}
# A spreadsheet would run these as formulas; some accept the full-width forms too.
_FORMULA = re.compile(r"^(?=[=+\-@＝＋－＠])|(?<=;)(?=[=+\-@])")


def write_csv(archive: Archive) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    undone = {entry.undoes for entry in archive.ledger}
    file = io.BytesIO()
    text = io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text)
    later = {name: cell for name, cell in _LATER_COLUMNS.items() if any(map(cell, archive.ledger))}
    writer.writerow((*_COLUMNS, *later))
    for entry in archive.ledger:
        row = (
            entry.id,
            entry.session or None,
            f"{snowflakes.moment(entry.at):%Y-%m-%d %H:%M:%S}",
            entry.kind,
            entry.by.name,
            ", ".join(party.name for party in entry.who),
            recount(entry, archive.game),
            show_movements(net_movements(entry)),
            entry.roll,
            entry.total,
            entry.outcome,
            entry.text,
            "yes" if entry.id in undone else "",
            *(cell(entry) for cell in later.values()),
        )
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return file.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a cell text. Excel splits on semicolons in many countries."""
    line = one_line(spoilers.sealed(cell))
    # Beside a spoiler, bars that are only text would confuse where it begins.
    line = (
        spoilers.shown(line, _with_bars_parted) if spoilers.has(line) else spoilers.revealed(line)
    )
    return _FORMULA.sub("'", line)


def _with_bars_parted(text: str) -> str:
    return text.replace("||", "| |")
