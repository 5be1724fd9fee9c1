"""The one line that answers a command about a roll whose card is elsewhere, and a fumble's ping.

A receipt tells only of the past, so nothing that is later done to the roll calls for an edit. A
ping is a receipt with Counter and Pass, and is kept true until it has its answer.
"""

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.secrecy import mask
from bot.model.ledger import Entry
from bot.model.records import Roll, Step
from bot.play.engine.turn import Turn
from bot.play.fate.fumbles import waits_on
from bot.rules import rolls
from bot.words import receipts
from bot.words.entries import describe_fully
from cogs.cards import entries, health, pools
from cogs.cards.rolls.roll_buttons import answer_buttons
from cogs.messaging import text
from cogs.messaging.reply import Reply
from cogs.messaging.text import escape


def receipt(turn: Turn, roll: Roll, entry: Entry) -> Reply:
    """For what this turn has just done."""
    lines = [_line(turn, roll, entry), *health.after_entry(turn)]
    embed = text.embed("", lines, text.GREY, pools.left_after_paying(turn))
    is_open = entry.kind == "fumble" and not (entry.facts and entry.facts.answer)
    asks = answer_buttons(turn, roll) if is_open else []
    # Answering on a fumble's ping turns it into the answer.
    is_answer = entry.kind in ("counter", "pass")
    return Reply(embed, [asks] if asks else (), replaces=is_answer, echo_of=roll)


def echo(turn: Turn, roll: Roll, entry: Entry) -> Reply:
    """An earlier receipt or ping, as it should read now."""
    fumble = next((step for step in rolls.fumbles(roll) if step.entry == entry.id), None)
    if fumble is None:
        if roll.secret:
            return entries.secret_card()
        return Reply(text.embed("", [_line(turn, roll, entry)], text.GREY))
    is_asking = turn.rules.fate and fumble in waiting_fumbles(turn, roll)
    rows = [answer_buttons(turn, roll, fumble)] if is_asking else []
    content = call(waits_on(turn, roll)) if is_asking else ""
    # Until it is answered, a fumble may yet be countered.
    echo_of = roll if roll.live and fumble.answer is None else None
    if roll.secret:
        content = content or "This fumble no longer waits for an answer."
        return Reply(rows=rows, content=content, echo_of=echo_of)
    lines = [
        _line(turn, roll, entry),
        *([] if is_asking or fumble.by_order else [_fate_of(fumble)]),
    ]
    return Reply(text.embed("", lines, text.GREY), rows, content, echo_of=echo_of)


def call(members: list[str]) -> str:
    return f"{text.mentions(members)} Counter the fumble with a fate die, or pass?".strip()


def link(turn: Turn, roll: Roll, words: str = "See the card") -> str:
    if roll.card is None:
        return ""
    return f"[{words}]({text.message_link(turn.server.id, roll.card.channel, roll.card.message)})"


def _line(turn: Turn, roll: Roll, entry: Entry) -> str:
    masked = replace(entry, who=tuple(mask(turn, party) for party in entry.who))
    told = receipts.told(masked, roll)
    if told is None:
        return f"{escape(describe_fully(masked, turn))} {link(turn, roll)}".rstrip()
    by = f" (By {escape(entry.by.name)}.)" if turn.is_proxy(masked.who[0], entry.by) else ""
    linked = link(turn, roll, told.roll) or told.roll
    post = entry.facts.post if entry.facts else None
    source = f" From {text.post_link(post, 'this post')}." if post else ""
    said = " ".join(filter(None, (escape(told.before), linked, escape(told.after))))
    return f"{said}{escape(told.ending)}{by}{source}"


def _fate_of(fumble: Step) -> str:
    if fumble.answer != "countered":
        return "It stands."
    left = rolls.worth(fumble)
    return f"It was **countered**, down to {left}." if left else "It was **countered**."
