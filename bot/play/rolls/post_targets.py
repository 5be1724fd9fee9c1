"""Whom a roll in a post is aimed at. A post has no option for that, and is rolled only once."""

import re
from itertools import islice

from bot.model import names
from bot.model.actor import Actor
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.rolls.named import usable_by
from bot.play.table import actors, creatures, packs

# Avrae's is -t.
_AIM = re.compile(r" (?:(?P<option>on: ?|-t )|(?:on|at|vs\.?|against) @?|@)", re.I)
_MOST_TRIED = 4
_AFTER_AIM = re.compile(r" ?\+| [-−–] ?[0-9d]| (?:(?:dis)?adv(?:antage)?|dis|vs|ac|dc)\b", re.I)


def split(turn: Turn, actor: Actor, text: str) -> tuple[str, str | None]:
    """The dice, and the targets as `on` takes them."""
    words, mark, comment = names.tidy(text, "roll").partition("#")
    known = [spell(each.name).whole for each in usable_by(turn, actor)]
    for aim in islice(_AIM.finditer(words), _MOST_TRIED):
        rest = words[aim.end() :].strip()
        # As the "on" of Lay on hands is.
        if any(f"{aim[0]}{rest.partition(' ')[0]}".lower() in name for name in known):
            continue
        extras = None if creatures.named(turn, rest) else _AFTER_AIM.search(rest)
        cut = extras.start() if extras else len(rest)
        targets = _targets(turn, rest[:cut])
        if targets and (aim["option"] or _may_be_creature(turn, targets[0])):
            dice = f"{words[: aim.start()]}{rest[cut:]} {mark}{comment}"
            return dice.strip(), ", ".join(targets)
    return text, None


def _targets(turn: Turn, text: str) -> list[str]:
    """The names in a list that is written as prose: "the goblin and Grukk"."""
    found: list[str] = []
    for each in creatures.listed(turn, text):
        parts = [each] if creatures.named(turn, each) else re.split("(?i)(?:^| )(?:and|&) ", each)
        found += (
            part if creatures.named(turn, part) else re.sub("(?i)^the ", "", part)
            for part in filter(None, parts)
        )
    return found


def _may_be_creature(turn: Turn, text: str) -> bool:
    """A slip counts, so that it is refused and does not become the label of an unaimed roll."""
    if names.mentioned(text) or creatures.named(turn, text):
        return True
    return text[0].isalpha() and bool(
        creatures.could_be_named(turn, packs.with_space(turn, text))
        or creatures.means_the_party(turn, text)
        or packs.named(turn, text)
        or names.closest(text, [*actors.known_actors(turn), *actors.fighting(turn)], 0.8)
    )
