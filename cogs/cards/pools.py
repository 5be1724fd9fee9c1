"""The lines that say what is left."""

from bot.game.game import Game
from bot.game.secrecy import is_hidden
from bot.model import keys
from bot.model.creature import Creature
from bot.model.ledger import Entry
from bot.play.engine.turn import Turn
from bot.words import amounts
from bot.words.entries import is_story, net_movements
from cogs.messaging.text import escape, in_title

_NAMED_AT_MOST = 12


def left_after_paying(turn: Turn, *, for_gm: bool = False) -> str:
    """A footer for whoever this turn took fate dice from, in the past tense so as to stay true."""
    moves = turn.entry.movements if turn.entry else ()
    paid = next((m for m in moves if m.change < 0 and not is_story(m)), None)
    if paid is None or (is_hidden(turn, paid.pool) and not for_gm):
        return ""
    name = "the GM" if paid.pool == keys.GM else in_title(paid.name, "them")
    left = turn.dice(paid.pool)
    return f"That left {name} with {amounts.fate_dice(left) if left else 'no fate dice'}"


def after_entry(game: Game, entry: Entry) -> list[str]:
    """Each pool that the entry moved, as it is now."""
    moves = net_movements(entry, game.rules)
    lines = []
    for move in moves[:_NAMED_AT_MOST] + [m for m in moves[_NAMED_AT_MOST:] if m.pool == keys.GM]:
        held = game.dice(move.pool)
        count = amounts.story_dice(held) if is_story(move) else amounts.fate_dice(held)
        name = "The GM's pool" if move.pool == keys.GM else escape(move.name)
        lines.append(f"{name}: {count} ({amounts.signed(move.change)})")
    return lines


def summary(game: Game, actor: Creature, *, terse: bool = False) -> str:
    """Such as "3 fate dice (d20) · 2 Story Dice", which fits one line of a phone."""
    parts = []
    if game.rules.fate:
        held = game.dice(actor.pool)
        count = f"{held} fate" if terse else amounts.fate_dice(held)
        parts.append(f"{count} ({die_of(game, actor)})")
    if game.rules.story and actor.story_pool:
        held = game.dice(actor.story_pool)
        parts.append(f"{held} Story" if terse else amounts.story_dice(held))
    return " · ".join(parts)


def die_of(game: Game, actor: Creature) -> str:
    return "d?" if game.levels_awaited(actor) else f"d{actor.die}"
