"""Exact chances as bars narrow enough for a phone."""

from fractions import Fraction

from bot.play.engine.turn import Turn
from bot.play.queries.chances import GapChances, StoryChances
from bot.rules.story_dice import MOST_PAID, READINGS
from bot.words import amounts
from cogs.messaging import text
from cogs.messaging.reply import Reply

_BAR = 12


def odds_reply(turn: Turn, chances: StoryChances | GapChances) -> Reply:
    lines = []
    if isinstance(chances, GapChances):
        width = len(f"{max(chances.by_dice)}d{chances.die}")
        for dice, chance in chances.by_dice.items():
            lines.append(
                f"`{f'{dice}d{chances.die}':>{width}} {_bar(chance)}` {text.percent(chance)}"
            )
        return Reply(text.embed(f"Chance to add {chances.gap} or more", lines), private=True)
    for dice, by_face in chances.by_dice.items():
        free = " (with a statement)" if dice > MOST_PAID else ""
        lines.append(f"**{amounts.story_dice(dice)}**{free}")
        for face, reading in READINGS.items():
            chance = by_face[face]
            lines.append(
                f"`{face} {_bar(chance)}` {text.percent(chance)} {reading.headline.lower()}"
            )
    return Reply(text.embed("Story Dice odds", lines), private=True)


def _bar(chance: Fraction) -> str:
    filled = round(chance * _BAR)
    return "█" * filled + "░" * (_BAR - filled)
