"""A called check's card, which fills in as people answer."""

from collections.abc import Sequence
from functools import partial

from bot.game.game import Game, recast
from bot.game.secrecy import mask
from bot.model import keys
from bot.model.records import Check, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls.called_saves import CheckEvent
from bot.rules import rolls
from bot.words.outcomes import number
from bot.words.vocabulary import reworded
from cogs.cards import audience, effects, health
from cogs.cards.lines import DENSITIES
from cogs.cards.rolls import order_rows, roll_buttons, saves
from cogs.messaging import text
from cogs.messaging.reply import Reply, Row

_ANSWERS_WITH_DICE = 6


def check_reply(turn: Turn, event: CheckEvent) -> Reply:
    check = event.check
    if event.entry.kind == "check":
        reply = new_check_card(turn, check)
        return audience.behind_private_reply(reply) if check.secret else reply
    reply = check_card(turn, check)
    if audience.is_remote(turn, check) or (turn.caller.answers and check.card):
        return audience.private_copy(reply, replaces=True)
    reply.replaces = True
    return reply


def new_check_card(game: Game, check: Check) -> Reply:
    reply = check_card(game, check)
    asked = filter(None, map(game.creature, check.asked))
    reply.pings = list(dict.fromkeys(actor.player for actor in asked if actor.player))
    reply.content = text.mentions(reply.pings)
    return reply


def check_card(game: Game, check: Check, *, for_gm: bool = False) -> Reply:
    """`for_gm` is a private look, which shows a secret DC and what it would come to."""
    stored = game.lines_of(check.id)
    shown = [recast(each, partial(mask, game)) for each in stored]
    called = saves.show(game, check, stored, shown, for_gm=for_gm)
    dc, answers, made = called.dc, called.answers, called.made
    left = health.left_by(game, stored, for_gm=for_gm)
    densities = DENSITIES[len(check.asked) > _ANSWERS_WITH_DICE :]

    def draw(at: int) -> list[str]:
        density = densities[at]
        return [
            "" if text.in_title(check.what, "") else text.bold(check.what),
            _caller(game, check),
            saves.damage_row(called, density),
            *saves.answer_rows(called, density),
            *(order_rows.rows(shown) if density.with_detail else ()),
            *effects.given_by(game, check.id, with_secrets=False),
            left,
        ]

    body = list(filter(None, text.fitted(draw, len(densities))))
    is_over = not called.is_waiting
    is_secret = reworded("The DC is secret until the GM closes it", game.rules.system)
    footer = "Closed" if check.closed else is_secret * check.secret
    name = _name(game, check, dc)
    title = f"{name}: {_tally(answers, made) if is_over else _count(answers, check)}"
    embed = text.embed(title, body, _colour(answers, made) if is_over else text.BLUE, footer)
    return Reply(embed, _rows(game, check, stored, shown, called.is_waiting), card_of=check)


def _name(game: Game, check: Check, dc: int | None) -> str:
    what = text.in_title(check.what, "Check")
    return what if dc is None else what + reworded(f", DC {number(dc)}", game.rules.system)


def _count(answers: Sequence[Roll], check: Check) -> str:
    return f"{len(answers)} of {len(check.asked)} answered"


def _tally(answers: Sequence[Roll], made: Sequence[bool]) -> str:
    if made:
        return f"{sum(made)} of {len(made)} made it"
    totals = [rolls.total(roll) or 0 for roll in answers if not roll.story]
    if len(totals) > 1:
        return f"highest {number(max(totals))}, lowest {number(min(totals))}"
    return number(totals[0]) if len(answers) == len(totals) == 1 else f"{len(answers)} answered"


def _colour(answers: Sequence[Roll], made: Sequence[bool]) -> int:
    """From the players' side, to whom a goblin's save is bad news."""
    good = {keys.on_players_side(r.owner.key) == ok for r, ok in zip(answers, made, strict=False)}
    if len(good) != 1:
        return text.AMBER if good else text.BLUE
    return text.GREEN if good.pop() else text.RED


def _caller(game: Game, check: Check) -> str:
    return f"Asked by {text.bold(mask(game, check.caller).name)}" if check.caller else ""


def _rows(
    game: Game, check: Check, stored: Sequence[Roll], shown: Sequence[Roll], is_waiting: bool
) -> list[Row]:
    is_untold = any(roll.story and not roll.story.narration for roll in stored)
    has_more = is_waiting or check.secret or any(roll.live for roll in stored)
    may_close = has_more and not check.closed
    offers = saves.offers(game, is_waiting=is_waiting, is_untold=is_untold, may_close=may_close)
    return [
        roll_buttons.card_answer_buttons(game, check.id, stored),
        roll_buttons.offered(game, check.id, offers),
        *roll_buttons.dice_rows(game, check.id, stored, shown),
    ]
