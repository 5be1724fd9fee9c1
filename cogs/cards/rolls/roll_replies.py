"""Which message answers a roll, or a change to one: its card, a receipt or a ping."""

from bot.game.game import Game
from bot.model.ledger import Entry
from bot.model.records import Check, Roll
from bot.play.effects.by_hand import EffectEvent
from bot.play.engine.turn import Turn
from bot.play.fate.fumbles import waits_on
from bot.play.rolls.called_saves import CheckEvent
from bot.play.rolls.open_rolls import RollEvent
from bot.play.rolls.rolling import PlainRoll, Rolled
from cogs.cards import audience, health, pools
from cogs.cards.effects import effect_reply
from cogs.cards.lines import dotted
from cogs.cards.rolls import action_card, checks, receipts
from cogs.cards.rolls.roll_buttons import answer_buttons
from cogs.cards.rolls.story import story_card
from cogs.messaging.reply import Reply


def roll_reply(turn: Turn, event: Rolled) -> Reply:
    """The card itself if that is new or was pressed; otherwise a receipt, and the card follows."""
    if isinstance(event, PlainRoll):
        return _plain(turn, event)
    if isinstance(event, CheckEvent):
        return checks.check_reply(turn, event)
    if isinstance(event, EffectEvent):
        return effect_reply(turn, event)
    roll, entry = event.roll, event.entry
    pressed = roll.card is not None and roll.card.message == turn.caller.pressed_message
    if not roll.secret and _is_remote(turn, event):
        card = roll_card(turn, roll, for_gm=roll.called and turn.by_gm)
        reply = audience.private_copy(_with_dice_left(turn, card), replaces=True)
    elif roll.secret or event.is_new or pressed or roll.card is None:
        for_gm = roll.secret and turn.by_gm
        reply = _with_dice_left(turn, roll_card(turn, roll, for_gm=for_gm), for_gm=for_gm)
        reply.replaces = not event.is_new and (pressed or roll.secret)
    elif entry:
        reply = receipts.receipt(turn, roll, entry)
    else:
        # Nothing has happened, so there is nothing to tell the table.
        reply = audience.private_copy(roll_card(turn, roll))
        reply.content = receipts.link(turn, roll)
    if entry and entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, entry, reply)
    elif entry and entry.kind in ("roll", "resolve") and roll.action and not roll.is_answer:
        reply.then = health.blast_question(turn, turn.lines_of(roll.action))
    return reply


def line_reply(turn: Turn, event: RollEvent) -> Reply:
    """For a button on a card of several lines. After a question, the card tells the table."""
    roll, entry = event.roll, event.entry
    if not (entry and turn.caller.answers) or roll.secret or roll.card is None:
        return roll_reply(turn, event)
    reply = Reply(receipts.receipt(turn, roll, entry).embed, private=True)
    if entry.kind == "fumble" and not audience.is_away(turn):
        _ask_for_answer(turn, roll, entry, reply)
    return reply


def check_closed_reply(turn: Turn, event: CheckEvent) -> Reply:
    """A save that has no card of its own is closed on its action's."""
    if event.check.action is None:
        return checks.check_reply(turn, event)
    return called_on_card_reply(turn, turn.lines_of(event.check.action)[0])


def called_on_card_reply(turn: Turn, first: Roll) -> Reply:
    card = roll_card(turn, first, for_gm=first.secret and turn.by_gm)
    if audience.is_remote(turn, first) or (turn.caller.answers and first.card):
        return audience.private_copy(card, replaces=True)
    card.replaces = True
    return card


def roll_card(game: Game, roll: Roll, *, for_gm: bool = False) -> Reply:
    if roll.story and (roll.called or not roll.is_answer):
        return story_card(game, roll)
    if roll.called and (check := game.state.find(Check, roll.action or 0)):
        return checks.check_card(game, check, for_gm=for_gm)
    return action_card.action_card(game, roll, for_gm=for_gm)


def _is_remote(turn: Turn, event: RollEvent) -> bool:
    if not event.is_new:
        return audience.is_remote(turn, event.roll)
    # Reveal is always pressed on a private card, and is meant to post a public one.
    return event.entry is not None and event.entry.kind == "reveal" and audience.is_away(turn)


def _plain(turn: Turn, plain: PlainRoll) -> Reply:
    hint = (
        "Press Join to play with this table's dice." if turn.session else "No session is running."
    )
    return action_card.plain_card(turn, [plain.roll, *plain.others], hint)


def _ask_for_answer(turn: Turn, roll: Roll, entry: Entry, reply: Reply) -> None:
    """An edit notifies nobody, and a private reply reaches nobody, so those get a ping too."""
    waiting = [member for member in waits_on(turn, roll) if member != turn.member_id]
    if not waiting or (entry.facts and entry.facts.answer):
        return
    if not (reply.replaces or reply.private):
        reply.content, reply.pings = receipts.call(waiting), waiting
        return
    notice = None if roll.secret else receipts.receipt(turn, roll, entry).embed
    rows = [answer_buttons(turn, roll)]
    reply.then = Reply(notice, rows, content=receipts.call(waiting), pings=waiting, echo_of=roll)


def _with_dice_left(turn: Turn, card: Reply, *, for_gm: bool = False) -> Reply:
    """Only the answer to a spend says so, which is why no card goes out of date with a pool."""
    # What a post paid for a roll under a spoiler is not for its open card to tell.
    has_secrets = turn.entry and turn.entry.facts and turn.entry.facts.secret_lines
    if card.embed and (card.private or not has_secrets):
        card.embed.footer = dotted(pools.left_after_paying(turn, for_gm=for_gm), card.embed.footer)
    return card
