"""The history and the list of what waits."""

from bot.game.secrecy import mask
from bot.model import names
from bot.model.records import Check, Claim, Roll
from bot.play.engine.turn import Turn
from bot.play.queries.history import Page, Waiting
from bot.store.history import Logged
from bot.words.creatures import show_hp_changes
from bot.words.entries import describe_fully, list_names, net_movements, show_movements
from cogs.ui import text
from cogs.ui.cards import audience, checks, entries, rolls
from cogs.ui.reply import Button, Pick, Reply, control_id, menus
from cogs.ui.text import escape

_TASKS = {
    "fumble": "Counter or pass the fumble on {who}'s roll #{id}",
    "claim": "Approve or deny {who}'s claim",
    "attack": "Resolve {who}'s attack, roll #{id}",
    "narration": "Narrate {who}'s Story 1, roll #{id}, if you wish",
    "secret": "See {who}'s secret roll #{id}",
}
_PAGE_LENGTH = 3_900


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


def pending_reply(turn: Turn, waiting: list[Waiting]) -> Reply:
    lines, picks = [], []
    for each in waiting:
        game, task, subject, _ = each
        label = _task(turn, each)
        where = escape(game.table.name)
        if link := _link(turn, subject):
            where += f" · [Go there]({link})"
        lines.append(f"• {escape(label)} · {where}")
        kind = type(subject).__name__.lower()
        picks.append(Pick(label, f"{game.state.id}:{kind}:{subject.id}:{task}", game.table.name))
    rows = menus("Show one of these cards here", control_id("recall", 0), picks)
    embed = text.embed("Waiting on you", lines or ["Nothing is waiting on you."])
    return Reply(embed, rows, private=True)


def recalled_reply(turn: Turn, subject: Roll | Claim | Check) -> Reply:
    """Private, since this channel may not be the table's. The public card follows what is done."""
    if isinstance(subject, Claim):
        reply = entries.claim_card(turn, subject)
    elif isinstance(subject, Check):
        reply = checks.check_card(turn, subject, for_gm=turn.by_gm)
    else:
        reply = rolls.roll_card(turn, subject, for_gm=turn.by_gm)
    return audience.private_copy(reply)


def _task(turn: Turn, waiting: Waiting) -> str:
    game, task, subject, parties = waiting
    if not isinstance(subject, Check):
        parties = (subject.owner if isinstance(subject, Roll) else subject.who,)
    by_gm = game.is_gm(turn.member_id)
    who = list_names([(game.named_now(p) if by_gm else mask(game, p)).name for p in parties])
    if not isinstance(subject, Check):
        return _TASKS[task].format(who=who, id=subject.id)
    if task == "answer":
        return f"Roll {subject.what} for {who}"
    return f"{subject.what}: waiting for {who}" if who else f"Close {subject.what} to show its DC"


def _link(turn: Turn, subject: Roll | Claim | Check) -> str | None:
    """A secret roll has no card, and a deleted one is forgotten, but a roll has a channel."""
    if card := subject.card:
        return text.message_link(turn.server.id, card.channel, card.message)
    if not isinstance(subject, Claim) and subject.channel:
        return text.message_link(turn.server.id, subject.channel)
    return None


def _line(turn: Turn, logged: Logged) -> str:
    entry = logged.entry
    sentence = text.paragraphs(describe_fully(entry, turn))
    if logged.undone:
        sentence = f"~~{sentence}~~ (undone)"
    moved = escape(names.shorten(show_movements(net_movements(entry, turn.rules)), 120))
    hurt = escape(names.shorten(show_hp_changes(entry.hit_points), 120))
    details = (f"<t:{entry.at // 1000}:R>", moved, hurt, "secret" if entry.secret else "")
    return f"`{entry.id}` {sentence}\n↳ {' · '.join(filter(None, details))}"
