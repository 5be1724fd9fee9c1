"""What a card says of one roll: its dice, its total and its odds, from roomy to terse."""

from msgspec.structs import replace

from bot.game.game import Game
from bot.model import keys, limits, names
from bot.model.records import Roll
from bot.play.queries.chances import MOST_DICE
from bot.rules import hit_points, rolls
from bot.rules.story_dice import read_story
from bot.words.outcomes import number
from cogs.cards.lines import DENSITIES, Density, dotted, small
from cogs.cards.rolls import spends
from cogs.cards.rolls.shown_action import is_one_number
from cogs.messaging import text
from cogs.messaging.narration import told
from cogs.messaging.text import escape


def arithmetic(roll: Roll, density: Density) -> str:
    """Such as "17 − 9 fumble = **8**"."""
    total = number(rolls.total(roll))
    if not density.with_detail:
        return f"**{total}**"
    start = (_dice(roll) if density.with_dice else "") or number(_as_rolled(roll))
    working = " ".join((start, *spends.summed(roll, named=density.with_dice)))
    return f"**{total}**" if working == total else f"{working} = **{total}**"


def first_total(game: Game, roll: Roll) -> str:
    """Such as "1d20 (9) + 3 = 12 · needs 15": before any spend, since the title has the last."""
    needs = "" if roll.target is None or roll.on else f"needs {number(roll.target)}"
    is_critical = roll.critical and roll.critical.counts
    note = "critical hit" if is_critical else _overruled_natural(roll)
    return dotted(_origin(game, roll), note, needs)


def natural(roll: Roll) -> str:
    return f"natural {roll.natural}" if rolls.natural(roll) in (1, 20) else ""


def chance(game: Game, roll: Roll) -> str:
    """Only for a player who has a die, and a target to reach with it."""
    if roll.target is None or not (roll.live and roll.counts and game.rules.fate):
        return ""
    owner = game.creature(roll.owner) if keys.is_character(roll.owner.key) else None
    held = game.dice(owner.pool) if owner else 0
    if not (owner and held) or hit_points.hides_target(roll, game.rules):
        return ""
    if game.levels_awaited(owner):
        return ""
    if (odds := rolls.rescue_chance(roll, 1, owner.die)) is None:
        return ""
    one = text.percent(odds)
    if not counts_dice(roll):
        return f"{one} to {_goal(roll)} with a fate die"
    said = f"{one} to {_goal(roll)} with one fate die"
    with_all = rolls.rescue_chance(roll, held, owner.die) if 1 < held <= MOST_DICE else None
    if with_all and (every := text.percent(with_all)) != one:
        said += f", {every} with {'both' if held == 2 else f'all {held}'}"
    return said


def counts_dice(roll: Roll) -> bool:
    """Whether its odds go by how many dice its owner holds, and so change with their pool."""
    is_players = keys.is_character(roll.owner.key)
    return is_players and is_one_number(roll) and rolls.outcome(roll) in ("failure", "near_miss")


def narration(roll: Roll, density: Density) -> str:
    """What follows a Story roll's result on its line."""
    story = roll.story
    if story is None or not density.with_detail:
        return ""
    if not story.narration:
        reading = read_story(story.faces)
        twist = f", with a {reading.consequence} consequence" if reading.consequence else ""
        owed = "The GM narrates" if reading.gm_narrates else f"Theirs to narrate{twist}"
        return f"\n{small(owed)}"
    room = limits.POST_LENGTH if density in DENSITIES[:2] else 4 * density.name_length
    lines = told(names.shorten(story.narration, room), names.shorten(story.consequence, room))
    source = f" · told in {text.post_link(story.post, 'this post')}" if story.post else ""
    return "\n".join((source, *lines))


def post_link(roll: Roll) -> str:
    return text.post_link(roll.post, "this post")


def source_link(roll: Roll) -> str:
    """For a roll that was read from another bot's message."""
    return text.post_link(roll.source and roll.source.partition("#")[0], "this message")


def _dice(roll: Roll) -> str:
    """With a critical's. Blank for a total that the bot did not roll."""
    if roll.working and roll.critical and roll.critical.counts:
        return f"{escape(roll.working)} + {escape(roll.critical.working)}"
    return roll.working and escape(roll.working)


def _as_rolled(roll: Roll) -> int:
    extra = roll.critical.total if roll.critical and roll.critical.counts else 0
    return (roll.base or 0) + extra


def _origin(game: Game, roll: Roll) -> str:
    if roll.base is None:
        change = rolls.adjustment(roll)
        deed = f"add {change} to" if change > 0 else f"take {-change} off" if change else "keep"
        return f"This is for a roll of real dice: {deed} its total."
    total = number(_as_rolled(roll))
    if dice := _dice(roll):
        return f"{dice} = {total}"
    if roll.source:
        said = f"{total}, from {source_link(roll)}"
    else:
        said = f"Rolled {total}" + " at first" * bool(roll.steps)
    return f"{said}, entered by {escape(roll.by.name)}" if _is_hearsay(game, roll) else said


def _is_hearsay(game: Game, roll: Roll) -> bool:
    """Whether the total came from someone who does not control the roll's owner."""
    if game.is_gm(roll.by.id):
        return False
    return not keys.on_players_side(roll.owner.key) or game.is_proxy(roll.owner, roll.by)


def _overruled_natural(roll: Roll) -> str:
    """One that decides the roll is in the title."""
    said = natural(roll)
    if not said or rolls.succeeds_automatically(roll) or rolls.fails_automatically(roll):
        return ""
    would_fail = rolls.fails_automatically(replace(roll, steps=()))
    return said + ", but with a fate die the total counts" * would_fail


def _goal(roll: Roll) -> str:
    if roll.role == "confirmation":
        return "confirm"
    return "hit" if roll.is_attack else "succeed"
