"""The summary of a session: who earned and spent what, and the moments that turned it."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.secrecy import for_players
from bot.model import keys
from bot.model.entry_kinds import DEEDS, GROUPS
from bot.model.ledger import Entry, Movement
from bot.model.records import Npc, Session
from bot.play.engine.turn import Turn
from bot.store.history import scan
from bot.words.entries import is_story

_TURNING_POINTS = 6
# Whatever a post is entered as, it may have spent dice of either kind.
_OF_A_POST = ("story", "roll", "check", "effect")


class Tally(NamedTuple):
    name: str
    earned: int
    spent: int
    story_spent: int | None


class Recap(NamedTuple):
    session: Session
    tallies: list[Tally]
    turning_points: list[Entry]
    unrewarded: list[str]


async def recap(turn: Turn, session: Session) -> Recap:
    """It is public. Dice spent in secret still count, since the board showed them go."""
    earned: Counter[str] = Counter()
    spent: Counter[str] = Counter()
    story_spent: Counter[str] = Counter()
    took_part: set[str] = set()
    moments = []
    entries = scan(turn.store, turn.state.id, beyond=session.first_entry, oldest_first=True)
    async for logged in entries:
        if not logged.stands:
            continue
        entry = logged.entry
        if entry.kind in DEEDS and not entry.secret:
            took_part.update(party.key for party in entry.who if keys.on_players_side(party.key))
        for movement in entry.movements:
            if entry.kind in GROUPS["award"]:
                earned[movement.pool] += movement.change
            elif entry.kind in _OF_A_POST and is_story(movement):
                story_spent[_teller(turn, entry, movement)] -= movement.change
            elif entry.kind in (*GROUPS["spend"], *_OF_A_POST):
                spent[movement.pool] -= movement.change
        if _is_turning_point(turn, entry) and (public := for_players(turn, entry)):
            moments.append(replace(public, who=tuple(map(turn.named_now, public.who))))

    took_part.update(earned, spent, story_spent)
    players = [turn.pc(s) for s in turn.seats() if s.present or keys.pc(s.id) in took_part]
    npcs = [
        turn.npc(n) for n in turn.state.all(Npc) if keys.npc(n.id) in took_part and not n.hidden
    ]
    tallies = [
        Tally(
            actor.name,
            earned[actor.key],
            spent[actor.key],
            story_spent[actor.key] if actor.story_pool else None,
        )
        for actor in (*players, *npcs, turn.gm())
    ]
    # A roll that fate dice turned outranks a Story 1 or 4; among equals, the later one wins.
    best = sorted(moments, key=lambda entry: (entry.turned, entry.id))[-_TURNING_POINTS:]
    unrewarded = [actor.name for actor in players if not earned[actor.key]]
    return Recap(session, tallies, sorted(best, key=lambda entry: entry.id), unrewarded)


def _teller(turn: Turn, entry: Entry, paid: Movement) -> str:
    """A GM's post may roll for one character, and then spend another's Story Dice."""
    if entry.who[0].name == paid.name:
        return entry.who[0].key
    theirs = [each for each in map(turn.pc, turn.seats()) if each.story_pool == paid.pool]
    named = [each for each in theirs if each.name == paid.name]
    return (named or theirs or entry.who)[0].key


def _is_turning_point(turn: Turn, entry: Entry) -> bool:
    if entry.kind == "story":
        return turn.rules.story and entry.outcome in ("success", "failure")
    return turn.rules.fate and entry.turned
