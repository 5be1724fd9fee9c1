"""The buttons for fate dice on a roll's card: only those that can be used now."""

from collections.abc import Sequence

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.model import keys
from bot.model.records import Party, Roll, Step
from bot.rules import rolls
from cogs.messaging.reply import PRIMARY, SECONDARY, SUCCESS, Button, control_id


def answer_buttons(game: Game, roll: Roll, fumble: Step | None = None) -> list[Button]:
    """By default for the latest fumble. Once it is answered, the one before it takes its place."""
    waiting = waiting_fumbles(game, roll)
    if not waiting or not game.rules.fate:
        return []
    args = (game.state.id, roll.id, (fumble or waiting[-1]).entry)
    return [
        Button("Counter", control_id("counter", *args), SUCCESS),
        Button("Pass", control_id("pass", *args)),
    ]


def card_answer_buttons(game: Game, action: int, lines: Sequence[Roll]) -> list[Button]:
    """Where several fumbles wait, a press finds the presser's own, or asks."""
    waiting = [roll for roll in lines for _ in waiting_fumbles(game, roll)]
    buttons = answer_buttons(game, waiting[0]) if waiting else []
    if len(waiting) < 2:
        return buttons
    ids = (control_id(f"{each.label.lower()}_line", game.state.id, action) for each in buttons)
    return [each._replace(id=next(ids)) for each in buttons]


def spend_buttons(game: Game, action: int, lines: Sequence[Roll]) -> list[Button]:
    """`lines` are as the card's readers see them, so a hidden NPC's pool decides nothing."""
    usable = [roll for roll in lines if roll.live and roll.counts]
    if not (usable and game.rules.fate):
        return []
    spent = {party for party in {roll.owner for roll in usable} if _is_spent(game, party)}
    payable = [roll for roll in usable if roll.owner not in spent]
    offers = (
        ("Add fate die", "boost_line", any(not roll.damage for roll in payable)),
        ("Add to damage", "boost_damage", any(roll.damage for roll in payable)),
        ("Fumble", "fumble_line", any(_takes_fumble(game, roll) for roll in usable)),
        ("Help", "help_line", any(map(_can_be_helped, spent))),
    )
    is_urgent = any(map(rolls.is_failing, payable))
    buttons = [
        Button(label, control_id(id, game.state.id, action)) for label, id, on in offers if on
    ]
    return [buttons[0]._replace(style=PRIMARY), *buttons[1:]] if is_urgent else buttons


def lone_spend_buttons(game: Game, roll: Roll) -> list[Button]:
    """As `spend_buttons`, for a roll that has a card to itself."""
    if not (roll.live and game.rules.fate):
        return []
    is_spent = _is_spent(game, roll.owner)
    style = SECONDARY if rolls.outcome(roll) == "success" else PRIMARY
    offers = (
        ("Add fate die", "boost", style, not is_spent),
        ("Fumble", "fumble", SECONDARY, _takes_fumble(game, roll)),
        ("Help", "help", SECONDARY, is_spent and _can_be_helped(roll.owner)),
    )
    return [
        Button(label, control_id(id, game.state.id, roll.id), style)
        for label, id, style, on in offers
        if on
    ]


def whose_fumble(game: Game, lines: Sequence[Roll]) -> str:
    """Everyone sees the same buttons, so players take it for one of theirs."""
    offered = [roll for roll in lines if roll.live and roll.counts and _takes_fumble(game, roll)]
    is_gms = offered and all(keys.on_players_side(roll.owner.key) for roll in offered)
    return "Fumble is for the GM" if is_gms and game.rules.fate else ""


def _is_spent(game: Game, owner: Party) -> bool:
    actor = game.actor(owner)
    return actor is not None and not game.dice(actor.pool)


def _takes_fumble(game: Game, roll: Roll) -> bool:
    """The other side's pools are left out of it, or each change to them would edit every card."""
    is_gms = any(keys.pool_of(step.who.key) == keys.GM for step in rolls.fumbles(roll))
    return not (is_gms and game.rules.fumble_limit == "one")


def _can_be_helped(owner: Party) -> bool:
    return keys.kind(owner.key) in ("pc", "npc")
