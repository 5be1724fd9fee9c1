"""Which message answers a roll, or a change to one: its card, a receipt or a ping."""

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.game.secrecy import mask
from bot.model.ledger import Entry, Facts
from bot.model.records import Check, Roll, Step
from bot.play.combat.attacks import Resolved
from bot.play.engine.turn import Turn
from bot.play.rolls.fumbles import waits_on
from bot.play.rolls.open_rolls import RollEvent
from bot.play.rolls.rolling import PlainRoll
from bot.rules import rolls
from bot.words.entries import describe_fully
from bot.words.rolls import roll_name
from cogs.ui import text
from cogs.ui.cards import actions, audience, checks, entries, health, lone_roll
from cogs.ui.cards.line_buttons import answer_buttons, spend_buttons
from cogs.ui.cards.lone_roll import spenders_shown as spenders_shown
from cogs.ui.cards.story import story_card
from cogs.ui.reply import Button, Reply, control_id
from cogs.ui.text import escape

_SHOWN_ON_A_LINE = ("roll", "boost", "help", "fumble", "counter", "pass")


def roll_reply(turn: Turn, event: RollEvent | PlainRoll) -> Reply:
    """The card itself if that is new or was pressed; otherwise a receipt, and the card follows."""
    roll = event.roll
    if isinstance(event, PlainRoll):
        return _plain(turn, event)
    pressed = roll.card is not None and roll.card.message == turn.caller.pressed_message
    if not roll.secret and _is_remote(turn, event):
        reply = audience.private_copy(
            roll_card(turn, roll, for_gm=roll.called and turn.by_gm), replaces=True
        )
    elif roll.secret or event.is_new or pressed or roll.card is None:
        reply = roll_card(turn, roll, for_gm=roll.secret and turn.by_gm)
        reply.replaces = not event.is_new and (pressed or roll.secret)
    else:
        reply = _receipt(turn, event)
    if event.entry and event.entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, reply)
    elif event.entry and event.entry.kind == "roll" and roll.action:
        reply.then = health.blast_question(turn, turn.lines_of(roll.action))
    return reply


def line_reply(turn: Turn, event: RollEvent) -> Reply:
    """For a button on a card of several lines. After a question, the card tells the table."""
    roll = event.roll
    if not turn.caller.answers or roll.secret or roll.card is None:
        return roll_reply(turn, event)
    told = [_told(turn, event.entry)] if event.entry else []
    reply = Reply(text.embed("", [*told, _link(turn, roll)], text.GREY), private=True)
    if event.entry and event.entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, reply)
    return reply


def resolved_reply(turn: Turn, resolved: Resolved) -> Reply:
    reply = roll_reply(turn, resolved.attack)
    if damage := resolved.damage:
        card = roll_card(turn, damage, for_gm=damage.secret)
        reply.then = audience.private_copy(card) if audience.is_away(turn) else card
        reply.then.then = health.blast_question(turn, [damage])
    return reply


def roll_card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    if roll.story:
        return story_card(game, roll)
    if roll.called and (check := game.state.find(Check, roll.action or 0)):
        return checks.check_card(game, check, for_gm=for_gm)
    if actions.has_action_card(roll):
        return actions.action_card(game, roll, for_gm=for_gm)
    return lone_roll.card(game, roll, for_gm=for_gm)


def _is_remote(turn: Turn, event: RollEvent) -> bool:
    if not event.is_new:
        return audience.is_remote(turn, event.roll)
    # Reveal is always pressed on a private card, and is meant to post a public one.
    return event.entry is not None and event.entry.kind == "reveal" and audience.is_away(turn)


def _plain(turn: Turn, plain: PlainRoll) -> Reply:
    roll = plain.roll
    hint = (
        "Press Join to play with this table's dice." if turn.session else "No session is running."
    )
    if plain.others or actions.has_action_card(roll):
        return actions.plain_card(turn, [roll, *plain.others], hint)
    return lone_roll.plain_card(turn, roll, hint)


def echo(turn: Turn, roll: Roll, entry: Entry, *, is_newest: bool) -> Reply:
    """An earlier receipt or ping, as it should read now.

    The newest goes on showing the roll, as does one whose fumble waits. Any other is cut down to
    what happened, which stays true.
    """
    fumble = next((step for step in rolls.fumbles(roll) if step.entry == entry.id), None)
    is_asking = turn.rules.fate and fumble in waiting_fumbles(turn, roll)
    call = _call(waits_on(turn, roll)) if is_asking else ""
    if roll.secret and fumble is None:
        return entries.secret_card()
    if roll.secret:
        rows = [answer_buttons(turn, roll, fumble)] if is_asking else []
        content = call or "This fumble no longer waits for an answer."
        return Reply(rows=rows, content=content, echo_of=roll if roll.live else None)

    # The total that it led to is left out, since the roll may have moved on.
    lines = [_told(turn, entry if entry.kind == "resolve" else _as_begun(entry))]
    if fumble and (fumble.answer or not is_asking):
        lines.append(_fate_of(fumble))
    if (is_newest and entry.kind != "reopen") or is_asking:
        reply = _showing(turn, roll, lines, entry)
        reply.content = call
        if is_asking:
            reply.rows = [answer_buttons(turn, roll, fumble), *reply.rows[1:]]
        return reply
    # Until it is answered, a fumble may yet be countered.
    may_change = roll.live and fumble is not None and fumble.answer is None
    embed = text.embed("", [*lines, _link(turn, roll)], text.GREY)
    return Reply(embed, echo_of=roll if may_change else None)


def _fate_of(fumble: Step) -> str:
    if fumble.answer != "countered":
        return "It stands."
    left = rolls.worth(fumble)
    return f"It was **countered**, down to {left}." if left else "It was **countered**."


def _as_begun(entry: Entry) -> Entry:
    if entry.kind == "roll":
        return entry
    opposed = entry.facts.opposed if entry.facts else None
    return replace(entry, total=None, facts=Facts(opposed=opposed) if opposed else None)


def _receipt(turn: Turn, event: RollEvent) -> Reply:
    roll, entry = event.roll, event.entry
    if entry and entry.kind == "reopen":
        # Only what stays true, since a roll with no dice on it is not known to have a receipt.
        return Reply(echo(turn, roll, entry, is_newest=False).embed, echo_of=roll)
    reply = _showing(turn, roll, [_told(turn, entry)] if entry else [], entry)
    # Answering on a fumble's notice turns it into the answer.
    reply.replaces = entry is not None and entry.kind in ("counter", "pass")
    reply.echo_of = roll
    # With no entry nothing has happened, so there is nothing to tell the table.
    reply.private = entry is None
    return reply


def _showing(turn: Turn, roll: Roll, told: list[str], entry: Entry | None) -> Reply:
    if actions.has_action_card(roll):
        # The line itself shows a roll and the dice on it.
        is_shown = entry is not None and entry.kind in _SHOWN_ON_A_LINE
        is_shown &= not (entry and entry.facts and entry.facts.opposed)
        if entry and entry.facts and entry.facts.other_rollers:
            embed = actions.action_card(turn, roll).embed
        else:
            embed = actions.excerpt(turn, roll, [] if is_shown else told)
        rows = [answer_buttons(turn, roll), _usable_buttons(turn, roll)]
        return Reply(embed, rows, echo_of=roll) if roll.live else Reply(embed)
    return lone_roll.receipt(turn, roll, told, _link(turn, roll))


def _told(turn: Turn, entry: Entry) -> str:
    masked = replace(entry, who=tuple(mask(turn, party) for party in entry.who))
    return escape(describe_fully(masked, turn))


def _link(turn: Turn, roll: Roll) -> str:
    if roll.card is None:
        return roll_name(roll.id)
    link = text.message_link(turn.server.id, roll.card.channel, roll.card.message)
    return f"[{roll_name(roll.id)}]({link})"


def _call(members: list[str]) -> str:
    return f"{text.mentions(members)} Counter the fumble with a fate die, or pass?".strip()


def _ask_for_answer(turn: Turn, roll: Roll, reply: Reply) -> None:
    """An edit notifies nobody, and a private reply reaches nobody, so those get a notice too."""
    waiting = [member for member in waits_on(turn, roll) if member != turn.member_id]
    if not waiting:
        return
    if not (reply.replaces or reply.private):
        reply.content, reply.pings = _call(waiting), waiting
        return
    notice = None if roll.secret else _receipt(turn, RollEvent(roll, turn.entry)).embed
    rows = [answer_buttons(turn, roll)]
    reply.then = Reply(notice, rows, content=_call(waiting), pings=waiting, echo_of=roll)


def _usable_buttons(game: Game, roll: Roll) -> list[Button]:
    """Those of its action's card, but for this one line."""
    offered = spend_buttons(game, roll.id, [lone_roll.as_public(game, roll)])
    own = {"Fumble": "fumble", "Help": "help"}
    return [
        each._replace(id=control_id(own.get(each.label, "boost"), game.state.id, roll.id))
        for each in offered
    ]
