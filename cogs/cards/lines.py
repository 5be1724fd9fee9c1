"""One roll as one line of a card that has several, from roomy to terse."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.model import keys, limits, names
from bot.model.actor import Actor
from bot.model.records import Party, Roll, Step
from bot.model.step_kinds import STEP_TRAITS
from bot.rules import hit_points, rolls
from bot.rules.story_dice import read_story
from bot.words.outcomes import clipped_name, number, verdict
from bot.words.rolls import step_word
from cogs.messaging import text
from cogs.messaging.text import escape


class Density(NamedTuple):
    with_dice: bool
    name_length: int
    # Each kind of spend, the odds and the naturals, and not just the total.
    with_detail: bool = True


DENSITIES = (
    Density(True, 200),
    Density(False, 50),
    Density(False, 16),
    Density(False, 12, with_detail=False),
    Density(False, 4, with_detail=False),
)
ROOMY = DENSITIES[0]


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def heading(*parts: str) -> str:
    """As `joined`, for a card's first line, which may be no more than a link."""
    line = joined(*parts)
    return f"F{line[1:]}" if line.startswith("from [") else line


def small(line: str) -> str:
    return line and f"-# {line}"


def shown_name(name: str, density: Density) -> str:
    return escape(clipped_name(name, density.name_length))


def listed(parties: Sequence[Party], density: Density) -> str:
    most = len(parties) if density.with_dice else 3 if density.with_detail else 1
    shown = ", ".join(shown_name(party.name, density) for party in parties[:most])
    return f"{shown} +{len(parties) - most}" if len(parties) > most else shown


def arithmetic(roll: Roll, density: Density) -> str:
    """Such as "17 − 9 fumble = **8**"."""
    total = f"**{number(rolls.total(roll))}**"
    if not density.with_detail:
        return total
    moves = _moves(roll, named=density.with_dice)
    start = escape(roll.working) if density.with_dice and roll.working else number(roll.base)
    if roll.critical and roll.critical.counts:
        if density.with_dice:
            start += f" + {escape(roll.critical.working)}"
        else:
            start = number((roll.base or 0) + roll.critical.total)
    if not moves and start == number(rolls.total(roll)):
        return total
    return f"{' '.join((start, *moves))} = {total}"


def natural(roll: Roll, density: Density = ROOMY) -> str:
    is_told = roll.natural in (1, 20) and density.with_detail
    return f"natural {roll.natural}" if is_told else ""


def deciding(game: Game, roll: Roll) -> Actor | None:
    """The only one to be shown odds: a player who has a die, and a target to reach with it."""
    may_spend = game.rules.fate and roll.live and roll.counts and roll.target is not None
    owner = game.actor(roll.owner) if may_spend and keys.kind(roll.owner.key) == "pc" else None
    if owner is None or not game.dice(owner.pool) or hit_points.hides_target(roll, game.rules):
        return None
    return owner


def chance(game: Game, roll: Roll) -> str:
    owner = deciding(game, roll)
    odds = rolls.rescue_chance(roll, 1, owner.die) if owner else None
    return "" if odds is None else f"{text.percent(odds)} to {goal(roll)} with a fate die"


def goal(roll: Roll) -> str:
    if roll.role == "confirmation":
        return "confirm"
    return "hit" if roll.strike or roll.kind == "attack" else "succeed"


def waiting(game: Game, roll: Roll) -> str:
    return "Counter or Pass?" if game.rules.fate and waiting_fumbles(game, roll) else ""


def _moves(roll: Roll, *, named: bool) -> list[str]:
    """Spends of one sort are added up, so that a line has room for any number of them."""
    sorts: dict[tuple[str, str, bool, bool], list[Step]] = {}
    named = named and len({step.who.key for step in roll.steps}) <= 3
    for step in roll.steps:
        sign = "+" if STEP_TRAITS[step.kind].sign > 0 else "−"
        word = step_word(step.kind)
        if named and step.kind != "boost":
            word += f" ({escape(step.who.name)})"
        is_gone = not rolls.worth(step)
        sort = (sign, word, is_gone, is_gone and step.opposed is not None)
        sorts.setdefault(sort, []).append(step)
    return [_move(sign, word, steps) for (sign, word, _, _), steps in sorts.items()]


def _move(sign: str, word: str, steps: Sequence[Step]) -> str:
    """The steps are all countered away, or none is."""
    move = f"{sign} {sum(sum(step.faces) for step in steps)} {word}"
    against = sum(step.opposed.face for step in steps if step.opposed)
    if not rolls.worth(steps[0]):
        return f"~~{move}~~ countered" + f" with {against}" * bool(against)
    return f"{move} + {against} counter" if against else move


def story_line(roll: Roll, density: Density, *, owner: bool, label: bool) -> str:
    """A Story roll among a post's others, with its owner and its label if those differ."""
    story = roll.story
    assert story is not None
    who = shown_name(roll.owner.name, density) if owner else ""
    what = shown_name(roll.label, density) if label else ""
    dice, free = f"Story **{roll.base}**", ""
    if density.with_detail:
        dice += f" ({', '.join(map(str, story.faces))})" * (len(story.faces) > 1)
        # S3: the statement is quoted, so that the GM can object.
        free = story.statement and f"free die for “{shown_name(story.statement, density)}”"
    return joined(who, dice, what, free, verdict(roll)) + narration(roll, density)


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
    told = (text.paragraphs(names.shorten(x, room)) for x in (story.narration, story.consequence))
    source = f" · told in {text.post_link(story.post, 'this post')}" if story.post else ""
    return "\n".join((source, *text.quoted("\n".join(told).strip())))


def from_post(roll: Roll) -> str:
    return f"from {text.post_link(roll.post, 'this post')}" if roll.post else ""


def from_source(roll: Roll) -> str:
    """For a roll that was read from another bot's message."""
    message = roll.source and roll.source.partition("#")[0]
    return f"from {text.post_link(message, 'this message')}" if message else ""
