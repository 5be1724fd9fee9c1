"""Records whose words a saved-over roll has, so that an erasure takes the right member's."""

import re
from collections.abc import Iterable

from bot.game.game import Game
from bot.model import keys, names
from bot.model.ledger import ATTACK_TEXTS, Entry
from bot.model.records import Attack
from bot.model.spelling import spell
from bot.play.engine.turn import Turn

# Dice and arithmetic are none, and an emoji is one.
_WORD = re.compile(r"[^\W\d_]{2,}|[^\x00-\x7f]")


def follow(turn: Turn, entry: Entry) -> None:
    if not (name := _saved_over(entry)):
        return
    were, are = (names.named(name, _shelf(game, entry)) for game in (turn.as_it_was, turn))
    for old, new in zip(were[:1], are, strict=False):
        words = {each: words_in(getattr(new, each)) for each in ATTACK_TEXTS}
        if kept := [x for x in ATTACK_TEXTS if words[x] and words[x] == words_in(getattr(old, x))]:
            turn.add_facts(kept=tuple(kept))


def words_in(text: str) -> list[str]:
    return _WORD.findall(spell(text).whole)


def _saved_over(entry: Entry) -> str:
    """An import may replace many rolls at once, and gives every word of them itself."""
    if entry.kind == "attack_save":
        return entry.text
    if entry.facts is None or keys.on_players_side(entry.who[0].key):
        return ""
    rolls = [each for each in entry.facts.changes if each.field == "roll"]
    return str(rolls[0].after or "") if len(rolls) == 1 else ""


def _shelf(game: Game, entry: Entry) -> Iterable[Attack]:
    if entry.kind == "attack_save":
        return game.state.all(Attack)
    holder = game.creature(entry.who[0])
    return holder.sheet.rolls if holder else ()
