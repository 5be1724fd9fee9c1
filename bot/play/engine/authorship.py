"""Records whose words a saved-over roll has, so that an erasure takes the right member's."""

import re
from collections.abc import Iterator, Sequence

from bot.model.ledger import ATTACK_TEXTS
from bot.model.records import Attack, Monster, Npc
from bot.model.spelling import spell
from bot.model.state import Change
from bot.play.engine.turn import Turn

# Not the d of 2d6.
_WORD = re.compile(r"[^\W\d_]{2,}|[^\W\d_a-z]")


def follow(turn: Turn, changes: Sequence[Change]) -> None:
    """An import replaces many rolls at once, and gives every word of them itself."""
    replaced = list(_replaced(changes))
    if len(replaced) == 1:
        ((old, new),) = replaced
        words = {each: _words(getattr(new, each)) for each in ATTACK_TEXTS}
        if kept := [x for x in ATTACK_TEXTS if words[x] and words[x] == _words(getattr(old, x))]:
            turn.add_facts(kept=tuple(kept))


def _words(text: str) -> list[str]:
    return _WORD.findall(spell(text).whole)


def _replaced(changes: Sequence[Change]) -> Iterator[tuple[Attack, Attack]]:
    for _, _, before, after in changes:
        if isinstance(before, Attack) and isinstance(after, Attack):
            yield before, after
        elif isinstance(before, Npc | Monster) and isinstance(after, Npc | Monster):
            were = {spell(x.name).whole: x for x in (before.sheet.rolls if before.sheet else ())}
            for new in after.sheet.rolls if after.sheet else ():
                if (old := were.get(spell(new.name).whole, new)) != new:
                    yield old, new
