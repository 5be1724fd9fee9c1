"""The lines that say what is left."""

from bot.game.game import Game
from bot.game.secrecy import is_hidden
from bot.model import keys
from bot.model.creature import Creature
from bot.model.ledger import Entry
from bot.play.engine.turn import Turn
from bot.words import amounts
from bot.words.entries import is_story, net_movements
from cogs.messaging.text import escape, in_title, pips

FATE_PIP, STORY_PIP = "●", "◆"
_NAMED_AT_MOST = 12


def left_after_paying(turn: Turn, *, for_gm: bool = False) -> str:
    """A footer for whoever this turn took fate dice from, in the past tense so as to stay true."""
    paid = next((m for m in turn.entry.movements if m.change < 0), None) if turn.entry else None
    if paid is None or is_story(paid) or (is_hidden(turn, paid.pool) and not for_gm):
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


def summary(game: Game, actor: Creature, *, with_pips: bool = True) -> str:
    """Such as "Fate ●●● 3 (d20) · Story 2". Two runs of pips would wrap on a phone."""

    def count(pool: str | None, symbol: str) -> str:
        return pips(game.dice(pool), symbol) if with_pips else str(game.dice(pool))

    parts = []
    if game.rules.fate:
        parts.append(f"Fate {count(actor.pool, FATE_PIP)} (d{actor.die})")
    if game.rules.story and actor.story_pool:
        held = game.dice(actor.story_pool) if parts else count(actor.story_pool, STORY_PIP)
        parts.append(f"Story {held}")
    return " · ".join(parts)
