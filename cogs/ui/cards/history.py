"""The history. `pending_reply` and `recalled_reply` are here only because release 1 had them."""

from bot.model import names
from bot.play.engine.turn import Turn
from bot.play.queries.history import Page
from bot.store.history import Logged
from bot.words.creatures import show_hp_changes
from bot.words.entries import describe_fully, net_movements, show_movements
from cogs.ui import text
from cogs.ui.cards.pending import pending_reply as pending_reply
from cogs.ui.cards.pending import recalled_reply as recalled_reply
from cogs.ui.reply import Button, Reply, control_id
from cogs.ui.text import escape

_PAGE_LENGTH = 3_900
# Escapes can double a post, and its link has to fit after it.
_SENTENCE_LENGTH = text.BODY_LIMIT - 400


def page_reply(turn: Turn, page: Page) -> Reply:
    """Entries are shown whole, so a page of long ones holds fewer."""
    drawn: list[tuple[int, str]] = []
    room = _PAGE_LENGTH
    for logged in reversed(page.entries) if page.upwards else page.entries:
        line = _line(turn, logged)
        if (room := room - text.length(line) - 1) < 0 and drawn:
            break
        drawn.append((logged.entry.id, line))
    drawn.sort(reverse=True)
    is_cut = len(drawn) < len(page.entries)
    has_newer = page.has_newer or (is_cut and page.upwards)
    buttons = []
    for label, wanted, index in (("Newer", has_newer, 0), ("Older", page.has_older or is_cut, -1)):
        if wanted and drawn:
            key, session, kind = page.filter
            args = (drawn[index][0], label.lower(), session, kind, key.replace(":", "."))
            buttons.append(Button(label, control_id("page", turn.state.id, *args)))
    lines = [line for _, line in drawn] or ["Nothing matches."]
    embed = text.embed("History, newest first", lines, text.GREY)
    return Reply(embed, [buttons], private=True, replaces=True)


def _line(turn: Turn, logged: Logged) -> str:
    entry = logged.entry
    sentence = text.clip(text.paragraphs(describe_fully(entry, turn)), _SENTENCE_LENGTH)
    if logged.undone:
        sentence = f"~~{sentence}~~ (undone)"
    moved = escape(names.shorten(show_movements(net_movements(entry, turn.rules)), 120))
    hurt = escape(names.shorten(show_hp_changes(entry.hit_points), 120))
    post = text.post_link(entry.facts.post if entry.facts else None)
    details = (f"<t:{entry.at // 1000}:R>", moved, hurt, post, "secret" if entry.secret else "")
    return f"`{entry.id}` {sentence}\n↳ {' · '.join(filter(None, details))}"
