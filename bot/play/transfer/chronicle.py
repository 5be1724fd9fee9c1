"""A table's story in Markdown: what was done and told, without the bookkeeping."""

import io
import re
from collections.abc import Iterator
from datetime import date

from bot.game.game import Game
from bot.model import emphasis, snowflakes, spoilers
from bot.model.entry_kinds import GROUPS, Kind
from bot.model.ledger import Entry
from bot.model.markdown import Style
from bot.model.names import one_line
from bot.model.records import Session
from bot.store.archive import Archive
from bot.words import deeds
from bot.words.effects import show_changes
from bot.words.entries import in_use, story_rolls_in
from bot.words.rolls import post_url

# The spreadsheet has these.
_BOOKKEEPING: set[Kind] = {
    *GROUPS["table"],
    *("session_start", "session_end", "join_request", "join_deny", "sit_out"),
    *("sheet", "character_edit", "character_delete", "npc_add", "npc_edit", "npc_remove"),
    *("monster_save", "monster_remove", "turn", "round", "move"),
    *("close", "reopen", "reveal", "adjust", "narrate"),
}
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#@&]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^([0-9]*)([-+=.)])")
# Markdown's own marks, and the tags for where those would not be read.
_MARKS = {
    Style.ITALIC: ("*", "em"),
    Style.BOLD: ("**", "strong"),
    Style.STRIKE: ("~~", "s"),
    Style.UNDERLINE: ("", "u"),
}
# Only Discord draws bars. Without the span, a line that began so would be raw HTML, unescaped.
_FOLD = "<span><details><summary>Spoiler</summary>{}</details></span>"


def write_chronicle(archive: Archive) -> bytes:
    """The story as it stands, so undone actions and replaced narrations are left out."""
    file = io.BytesIO()
    previous = None
    for line in _chronicle(archive):
        if line or previous:
            file.write(f"{line}\n".encode())
        previous = line
    return file.getvalue()


def _chronicle(archive: Archive) -> Iterator[str]:
    game, undone = archive.game, {entry.undoes for entry in archive.ledger}
    ledger = [
        x for x in archive.ledger if not (x.id in undone or x.undoes) and in_use(x, game.rules)
    ]
    narrations = {entry.roll: entry for entry in ledger if entry.kind == "narrate"}
    yield from (f"# {_plain(game.table.name)}", "")
    dated: date | None = None
    for entry in ledger:
        if entry.kind == "session_start":
            dated = None
            yield from ("", _heading(game, entry), "")
        lines = list(_items(game, entry))
        # A narration goes under its roll. If its reader may not see that entry, it stands alone.
        for id in [entry.roll] if entry.kind == "narrate" else story_rolls_in(entry):
            if narration := narrations.pop(id, None):
                lines += "", *_quotation(narration), ""
        if lines and dated != (day := snowflakes.moment(entry.at).date()):
            dated = day
            yield from ("", f"*{day.day} {day:%B %Y}*", "")
        yield from lines


def _heading(game: Game, entry: Entry) -> str:
    session = game.state.find(Session, entry.session)
    name = f": {_plain(session.name)}" if session and session.name else ""
    return f"## Session {entry.session}{name}"


def _items(game: Game, entry: Entry) -> Iterator[str]:
    is_told = entry.kind not in _BOOKKEEPING
    said = [*(deeds.told(entry, game) if is_told else ()), *deeds.falls(entry), _effects(entry)]
    if words := " ".join(_plain(each) for each in said if each):
        is_an_edge = entry.kind in ("battle_start", "battle_end")
        yield f"- **{words}**" if is_an_edge else f"- {words}{_link(entry)}"


def _effects(entry: Entry) -> str:
    """Those that its sentence has not told of."""
    is_about_effects = entry.kind in ("effect", "effect_end")
    untold = show_changes(
        each
        for each in entry.effects
        if not (is_about_effects and each.name in entry.text and each.who in entry.who)
    )
    return untold and f"{untold}."


def _quotation(entry: Entry) -> Iterator[str]:
    told = [*_paragraphs(entry.text)]
    if twist := _paragraphs(entry.detail):
        told += f"**Consequence:** {twist[0]}", *twist[1:]
    for each in told:
        yield from (f"> {each}", ">")
    teller = f", for {_plain(entry.who[0].name)}" if entry.who else ""
    yield f"> — {_plain((entry.member or entry.by).name)}{teller}{_link(entry)}"


def _paragraphs(text: str) -> list[str]:
    lines = (emphasis.written(line, _escaped, _marked, _FOLD) for line in emphasis.lines(text))
    return [_unlisted(each.strip()) for each in lines if each.strip()]


def _marked(words: str, style: Style, touches: bool) -> str:
    for each, (mark, tag) in _MARKS.items():
        if each in style:
            words = f"<{tag}>{words}</{tag}>" if touches or not mark else f"{mark}{words}{mark}"
    return words


def _link(entry: Entry) -> str:
    post = entry.facts and entry.facts.post
    return f" ([post]({post_url(post)}))" if post else ""


def _plain(text: str) -> str:
    return _unlisted(spoilers.shown(one_line(spoilers.sealed(text)), _escaped, _FOLD))


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)


def _unlisted(line: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", line)
