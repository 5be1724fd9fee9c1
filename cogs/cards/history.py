"""The pages of the history, in brief or in full."""

from bot.model import names
from bot.model.ledger import Entry
from bot.play.engine.turn import Turn
from bot.play.queries.history import HistoryPage
from bot.store.history import Logged
from bot.words.creatures import show_hp_changes, together
from bot.words.effects import show_changes
from bot.words.entries import net_movements, recount, show_movements
from cogs.messaging import narration, text
from cogs.messaging.reply import Button, Reply, control_id
from cogs.messaging.text import escape

_PAGE_LENGTH = 3_900
# Escapes can double a post, and its link has to fit after it.
_SENTENCE_LENGTH = text.BODY_LIMIT - 400
# Two lines and a half on a phone.
_BRIEF_LENGTH = 90
# Entries closer together than this share one time.
_PAUSE_MILLISECONDS = 30 * 60 * 1000


def page_reply(turn: Turn, page: HistoryPage) -> Reply:
    """A short line for each entry. Details is a press away."""
    lines: list[str] = []
    dated = None
    for logged in page.entries:
        entry = logged.entry
        if dated is None or dated - entry.at > _PAUSE_MILLISECONDS:
            dated = entry.at
            lines += [*([""] if lines else []), f"**<t:{dated // 1000}:R>**"]
        sentence = names.shorten(names.one_line(recount(entry, turn)), _BRIEF_LENGTH)
        lines.append(_numbered(logged, escape(sentence)) + " (secret)" * entry.secret)
    return _reply(turn, page, lines, in_full=False)


def full_page_reply(turn: Turn, page: HistoryPage) -> Reply:
    """Entries are shown whole, so a page of long ones holds fewer."""
    drawn: dict[int, str] = {}
    room = _PAGE_LENGTH
    for logged in reversed(page.entries) if page.upwards else page.entries:
        line = _in_full(turn, logged)
        if (room := room - text.length(line) - 1) < 0 and drawn:
            break
        drawn[logged.entry.id] = line
    kept = [logged for logged in page.entries if logged.entry.id in drawn]
    if len(kept) < len(page.entries):
        page = page._replace(entries=kept, has_newer=page.has_newer or page.upwards, has_older=True)
    return _reply(turn, page, [drawn[logged.entry.id] for logged in kept], in_full=True)


def _reply(turn: Turn, page: HistoryPage, lines: list[str], *, in_full: bool) -> Reply:
    key, session, kind = page.filter

    def button(label: str, full: bool, beyond: int, direction: str) -> Button:
        args = (beyond, direction, session, kind, key.replace(":", "."))
        return Button(label, control_id("full_page" if full else "page", turn.state.id, *args))

    buttons = []
    if page.entries:
        newest, oldest = page.entries[0].entry.id, page.entries[-1].entry.id
        buttons += [button("Newer", in_full, newest, "newer")] if page.has_newer else []
        buttons += [button("Older", in_full, oldest, "older")] if page.has_older else []
        other = "In brief" if in_full else "Details"
        buttons.append(button(other, not in_full, newest + 1 if page.has_newer else 0, "older"))
    embed = text.embed("History, newest first", lines or ["Nothing matches."], text.GREY)
    return Reply(embed, [buttons], private=True, replaces=True)


def _numbered(logged: Logged, sentence: str) -> str:
    return f"`{logged.entry.id}` " + (f"~~{sentence}~~ (undone)" if logged.undone else sentence)


def _tale(entry: Entry) -> str:
    teller = f" for {escape(entry.who[0].name)}" if entry.who else ""
    head = f"{escape((entry.member or entry.by).name)} narrated{teller}:"
    return "\n".join((head, *narration.told(entry.text, entry.detail)))


def _in_full(turn: Turn, logged: Logged) -> str:
    entry = logged.entry
    is_a_tale = entry.kind == "narrate" and not logged.undone
    told = _tale(entry) if is_a_tale else text.paragraphs(recount(entry, turn))
    sentence = text.clip(told, _SENTENCE_LENGTH)
    moved = escape(names.shorten(show_movements(net_movements(entry, turn.rules)), 120))
    hurt = escape(names.shorten(show_hp_changes(entry.hit_points), 120))
    post = text.post_link(entry.facts.post if entry.facts else None)
    lasting = escape(names.shorten(show_changes(entry.effects), 200))
    passed = escape(f"turn to {together(entry.turn_to)}") if entry.turn_to else ""
    details = (
        f"<t:{entry.at // 1000}:R>",
        moved,
        hurt,
        lasting,
        passed,
        post,
        "secret" if entry.secret else "",
    )
    return f"{_numbered(logged, sentence)}\n↳ {' · '.join(filter(None, details))}"
