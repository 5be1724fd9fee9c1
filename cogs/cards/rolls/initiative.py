"""The card of everyone's initiative, on which fate dice can still move them."""

from collections import Counter
from collections.abc import Sequence

from bot.game import order, places
from bot.game.game import Game
from bot.model import keys, limits
from bot.model.records import Combatant, Roll
from bot.rules import rolls, turns
from bot.words.creatures import in_ranges, kind_name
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
        is_player, tie = keys.on_players_side(roll.owner.key), places.kin(game, roll.owner)
        return turns.rank(rolls.total(roll), turns.modifier_of(roll), is_player=is_player, tie=tie)

    densities = DENSITIES[len(shown) > _ROLLS_WITH_DICE :]

    names = _names(game, shown)
    longest = (
        telling_length(set(names.values())) if len(shown) > _ROLLS_WITH_DICE else limits.NAME_LENGTH
    )

    def draw(at: int) -> list[str]:
        density = densities[at]
        return [
            dotted(
                f"**{lines.shown_name(clipped_name(names[roll.id], longest), density)}**",
                arithmetic(roll, density),
                spends.waiting(game, roll),
            )
            for roll in sorted(shown, key=rank)
        ]

    return text.embed("Initiative", text.fitted(draw, len(densities)), text.ORANGE, footer)


def _names(game: Game, shown: Sequence[Roll]) -> dict[int, str]:
    """By roll. A kind that effects have parted says which of it each is for."""
    names = {roll.id: kind_name(roll.owner) for roll in shown}
    counts = Counter(names.values())
    for roll in (each for each in shown if counts[names[each.id]] > 1):
        placed = [x.who for x in game.state.all(Combatant) if x.initiative_roll == roll.id]
        names[roll.id] = in_ranges(placed or [roll.owner])
    return names


def turn_buttons(game: Game, stored: Sequence[Roll]) -> list[Button]:
    first = next((roll for roll in stored if roll.live and not roll.secret), None)
    if battle := first and order.waiting_on(game, first):
        return [Button("Next turn", control_id("turn", game.state.id, battle.id, 0), PRIMARY)]
    return []
