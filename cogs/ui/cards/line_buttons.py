"""The buttons for fate dice on a card with several lines: only those that can be used now."""

from collections.abc import Sequence

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.model import keys
from bot.model.records import Roll, Step
from bot.rules import rolls
from cogs.ui.reply import PRIMARY, SUCCESS, Button, control_id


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
    owners = {party: game.actor(party) for party in {roll.owner for roll in usable}}
    spent = {party for party, actor in owners.items() if actor and not game.dice(actor.pool)}
    payable = [roll for roll in usable if roll.owner not in spent]
    offers = (
        ("Add fate die", "boost_line", any(not roll.damage for roll in payable)),
        ("Add to damage", "boost_damage", any(roll.damage for roll in payable)),
        ("Fumble", "fumble_line", True),
        ("Help", "help_line", any(keys.kind(party.key) in ("pc", "npc") for party in spent)),
    )
    is_urgent = any(map(rolls.is_failing, payable))
    buttons = [
        Button(label, control_id(id, game.state.id, action)) for label, id, on in offers if on
    ]
    return [buttons[0]._replace(style=PRIMARY), *buttons[1:]] if is_urgent else buttons
