"""The card of everyone's initiative, on which fate dice can still move them."""

from collections.abc import Sequence

from bot.game import order
from bot.game.game import Game
from bot.model import keys, limits
from bot.model.records import Roll
from bot.rules import rolls, turns
from bot.words.creatures import kind_name
from bot.words.outcomes import clipped_name
from cogs.cards import lines
from cogs.cards.lines import DENSITIES, dotted, telling_length
from cogs.cards.rolls import spends
from cogs.cards.rolls.roll_lines import arithmetic
from cogs.messaging import text
from cogs.messaging.reply import PRIMARY, Button, control_id

_ROLLS_WITH_DICE = 10


def is_everyones(stored: Sequence[Roll]) -> bool:
    """Not one creature's several rolls."""
    is_initiative = len(stored) > 1 and all(roll.kind == "initiative" for roll in stored)
    return is_initiative and len({roll.owner.key for roll in stored}) > 1


def embed(game: Game, shown: Sequence[Roll], footer: str) -> text.Embed:
    def rank(roll: Roll) -> turns.Rank:
        is_player, tie = keys.on_players_side(roll.owner.key), order.kin(game, roll.owner)
        return turns.rank(rolls.total(roll), turns.modifier_of(roll), is_player=is_player, tie=tie)

    densities = DENSITIES[len(shown) > _ROLLS_WITH_DICE :]

    names = {kind_name(roll.owner) for roll in shown}
    longest = telling_length(names) if len(shown) > _ROLLS_WITH_DICE else limits.NAME_LENGTH

    def draw(at: int) -> list[str]:
        density = densities[at]
        return [
            dotted(
                f"**{lines.shown_name(clipped_name(kind_name(roll.owner), longest), density)}**",
                arithmetic(roll, density),
                spends.waiting(game, roll),
            )
            for roll in sorted(shown, key=rank)
        ]

    return text.embed("Initiative", text.fitted(draw, len(densities)), text.ORANGE, footer)


def turn_buttons(game: Game, stored: Sequence[Roll]) -> list[Button]:
    first = next((roll for roll in stored if roll.live and not roll.secret), None)
    if battle := first and order.waiting_on(game, first):
        return [Button("Next turn", control_id("turn", game.state.id, battle.id, 0), PRIMARY)]
    return []
