"""The ledger for people: a spreadsheet and a chronicle."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

from bot.play.describe import describe_fully, in_use, net_movements, show_movements
from bot.rules.names import one_line
from bot.rules.records import Session
from bot.store.archive import Archive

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
# A spreadsheet would run these as formulas; some accept the full-width forms too.
_FORMULA = re.compile(r"^(?=[=+\-@＝＋－＠])|(?<=;)(?=[=+\-@])")
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#@&!]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^([0-9]*)([-+=.)])")


def write_csv(archive: Archive) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    undone = _undone(archive)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for entry in archive.ledger:
        row = (
            entry.id,
            entry.session or None,
            f"{_moment(entry.at):%Y-%m-%d %H:%M:%S}",
            entry.kind,
            entry.by.name,
            ", ".join(party.name for party in entry.who),
            describe_fully(entry, archive.game),
            show_movements(net_movements(entry)),
            entry.roll,
            entry.total,
            entry.outcome,
            entry.text,
            "yes" if entry.id in undone else "",
        )
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def write_chronicle(archive: Archive) -> bytes:
    """The story as it stands, so undone actions are left out."""
    game = archive.game
    undone = _undone(archive)
    lines = [f"# {_plain(game.table.name)}", ""]
    for entry in archive.ledger:
        if entry.id in undone or entry.undoes or not in_use(entry, game.rules):
            continue
        if entry.kind == "session_start":
            session = game.state.find(Session, entry.session)
            name = f": {_plain(session.name)}" if session and session.name else ""
            lines += [
                "",
                f"## Session {entry.session}{name}",
                "",
                f"{_moment(entry.at):%Y-%m-%d}",
                "",
            ]
        if entry.kind == "narrate":
            teller = _plain(entry.who[0].name if entry.who else entry.by.name)
            lines += ["", f"> **{teller}**, told by {_plain(entry.by.name)}: {_plain(entry.text)}"]
            lines += [">", f"> Consequence: {_plain(entry.detail)}", ""] if entry.detail else [""]
        else:
            lines.append(f"- {_plain(describe_fully(entry, game))}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines) + "\n").encode()


def _undone(archive: Archive) -> set[int | None]:
    return {entry.undoes for entry in archive.ledger}


def _moment(milliseconds: int) -> datetime:
    # Windows refuses a far-off timestamp, which an imported entry may have.
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=milliseconds)


def _as_text(cell: str) -> str:
    """An apostrophe keeps a cell text. Excel splits on semicolons in many countries."""
    return _FORMULA.sub("'", one_line(cell))


def _plain(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))
