"""The list of what waits, and a card that is called up from it."""

from collections.abc import Sequence

from bot.game.secrecy import mask
from bot.model import keys
from bot.model.records import Battle, Check, Claim, JoinRequest, Nudge, Party, Roll
from bot.play.engine.turn import Turn
from bot.play.waiting import nudges
from bot.play.waiting.lists import Recalled
from bot.play.waiting.tasks import Task, Waiting
from bot.words import amounts
from bot.words.creatures import turn_of
from bot.words.entries import list_names
from bot.words.rolls import roll_name
from cogs.cards import audience, entries
from cogs.cards.lines import dotted
from cogs.cards.rolls import checks, roll_replies
from cogs.cards.table import admissions
from cogs.messaging import text
from cogs.messaging.reply import (
    MENU_OPTIONS,
    PRIMARY,
    Button,
    Menu,
    Pick,
    Reply,
    Row,
    control_id,
    menus,
)
from cogs.messaging.text import escape

_OWN: dict[Task, str] = {
    "fumble": "Counter or pass the fumble on {who}'s roll",
    "claim": "Approve or deny {who}'s claim",
    "attack": "Resolve {who}'s attack",
    "narration": "Narrate how {who}'s Story roll went wrong, if you wish",
    "secret": "See {who}'s secret roll",
    "answer": "Roll {what} for {who}",
    "check": "Close {what} to show who made it",
    "attacked": "Fumble {what}'s attack on {who}, if you wish",
    "turn": "Take {who}",
    "next_turn": "Press Next turn, as it is nobody's",
    "consequence": "Narrate {who}'s Story roll, with its consequence",
    "join": "Approve or deny {who}'s request for a seat",
}
_OTHERS: dict[Task, str] = {
    "fumble": "A fumble waits for {who} to counter or pass",
    "answer": "{what}: waiting for {who}",
    "attacked": "{who} could still fumble {what}'s attack",
    "turn": "{who}",
    "consequence": "{who} owes the consequence of a Story roll",
}
# In the values of menus that are already posted, so they never change.
RECALLED: dict[str, type[Recalled]] = {
    "roll": Roll,
    "check": Check,
    "claim": Claim,
    "joinrequest": JoinRequest,
}
_WORD_FOR: dict[type, str] = {kind: word for word, kind in RECALLED.items()}
_ROWS, _BUTTONS_IN_A_ROW = 5, 5
# In live play everything has waited a minute or two, which is no news.
_LONG_WAIT_MILLISECONDS = 10 * 60 * 1000


def pending_reply(turn: Turn, waiting: list[Waiting]) -> Reply:
    own = [each for each in waiting if not each.on_others]
    others = sorted((each for each in waiting if each.on_others), key=lambda each: each.since)
    lines = text.drawn(own, lambda each: _line(turn, each)) or ["Nothing is waiting on you."]
    if others:
        lines += ["", "**Waiting on others**", *text.drawn(others, lambda each: _line(turn, each))]
    picks = [
        Pick(_task(turn, each), _recall_value(each), _whereabouts(each))
        for each in (*own, *others)
        if not isinstance(each.subject, Battle)
    ]
    nudging = _nudge_rows(turn, others)
    recalling = menus("Show one of these cards here", control_id("recall", 0), picks)
    rows = [*recalling[: _ROWS - len(nudging)], *nudging]
    return Reply(text.embed("Waiting on you" if own else "", lines), rows, private=True)


def recalled_reply(turn: Turn, subject: Recalled) -> Reply:
    """Private, since this channel may not be the table's. The public card follows what is done."""
    if isinstance(subject, Claim):
        reply = entries.claim_card(turn, subject)
    elif isinstance(subject, JoinRequest):
        reply = admissions.request_card(turn, subject)
    elif isinstance(subject, Check):
        reply = checks.check_card(turn, subject, for_gm=turn.by_gm)
    else:
        reply = roll_replies.roll_card(turn, subject, for_gm=turn.by_gm)
    return audience.private_copy(reply)


def link_to(server_id: int, waiting: Waiting) -> str:
    """A secret roll has no card, and a deleted one is forgotten, but most things have a channel."""
    card = None if isinstance(waiting.subject, JoinRequest) else waiting.subject.card
    channel, message = (card.channel, card.message) if card else (waiting.channel, None)
    return f"[Go there]({text.message_link(server_id, channel, message)})" if channel else ""


def _line(turn: Turn, waiting: Waiting) -> str:
    now, game = turn.caller.at, waiting.game
    waited = now - (waiting.since or now)
    age = f"for {amounts.duration(waited)}" if waited >= _LONG_WAIT_MILLISECONDS else ""
    made = (game.state.find(Nudge, waiting.mark(party)) for party in waiting.who)
    last = max((each.at for each in made if each), default=0) if waiting.on_others else 0
    nudged = f"nudged {amounts.duration(now - last)} ago" if last else ""
    table = "" if game.state.id == turn.state.id else escape(game.table.name)
    task, link = f"• {escape(_task(turn, waiting))}", link_to(turn.server.id, waiting)
    details = dotted(age, nudged, table)
    return f"{task}\n↳ {dotted(details, link)}" if details else dotted(task, link)


def _whereabouts(waiting: Waiting) -> str:
    """In a menu, which has no links, two of one character's rolls must be told apart."""
    subject = waiting.subject
    return dotted(waiting.game.table.name, roll_name(subject.id) * isinstance(subject, Roll))


def _task(turn: Turn, waiting: Waiting) -> str:
    game, subject, parties, what = waiting.game, waiting.subject, waiting.who, ""
    seen = game.named_now if game.is_gm(turn.member_id) else lambda party: mask(game, party)
    match subject:
        case JoinRequest():
            return _OWN["join"].format(who=subject.by.name)
        case Claim():
            parties = (subject.who,)
        case Check():
            what = subject.what
        case Roll():
            parties, what = parties or (subject.owner,), _in_sentence(seen(subject.owner))
    cast = list(map(seen, parties))
    who = turn_of(cast) if waiting.task == "turn" else list_names(list(map(_in_sentence, cast)))
    sentence = (_OTHERS if waiting.on_others else _OWN)[waiting.task]
    if waiting.task == "turn" and waiting.on_others and len(cast) > 1:
        who = who[0].upper() + who[1:]
    return sentence.format(who=who, what=what)


def _in_sentence(party: Party) -> str:
    return "the GM" if party == keys.THE_GM else party.name


def _recall_value(waiting: Waiting) -> str:
    """One roll can be in the list twice, and a menu's values must differ."""
    subject = waiting.subject
    whom = waiting.who[0].key.replace(":", ".") if waiting.task == "attacked" else ""
    return f"{waiting.game.state.id}:{_WORD_FOR[type(subject)]}:{subject.id}:{waiting.task}{whom}"


def _nudge_rows(turn: Turn, others: Sequence[Waiting]) -> list[Row]:
    """Those who are due come first, as there may not be room for all."""
    reminders = nudges.reminders(others)
    reminders.sort(key=lambda each: not nudges.is_due(each.waiting.game, each, turn.caller.at))
    tables = {each.waiting.game.state.id: each.waiting.game.table.name for each in reminders}
    buttons = [
        Button(
            text.clip(f"Nudge: {name}", 80) if len(tables) > 1 else "Nudge",
            control_id("nudge", id),
            PRIMARY,
        )
        for id, name in list(tables.items())[:_BUTTONS_IN_A_ROW]
    ]
    picks = dict.fromkeys(
        Pick(actor.name, f"{waiting.game.state.id}:{actor.key}", waiting.game.table.name)
        for waiting, actor in reminders
    )
    one = Menu("Nudge just one…", control_id("nudge_one", 0), list(picks)[:MENU_OPTIONS])
    rows: list[Row] = [one] if len(picks) > 1 else []
    return [*rows, buttons] if buttons else []
