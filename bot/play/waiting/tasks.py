"""All that waits at one table: on its players, and on its GMs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.game import order
from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import Battle, Check, Claim, JoinRequest, Party, Roll
from bot.play.fate.fumbles import waits_on
from bot.rules import checks, fumbling, gm, hits, rolls, saved_attacks, story_dice
from bot.store import finders
from bot.store.history import find_entry
from bot.store.store import Store

Task = Literal[
    "fumble",
    "claim",
    "attack",
    "narration",
    "secret",
    "answer",
    "check",
    "attacked",
    "turn",
    "next_turn",
    "consequence",
    "join",
]
Subject = Roll | Claim | Check | Battle | JoinRequest


class Waiting(NamedTuple):
    game: Game
    task: Task
    subject: Subject
    # The creatures that it waits on, where the subject alone does not say.
    who: tuple[Party, ...] = ()
    # When it began to wait, or 0 if that is not kept.
    since: int = 0
    # It is in a GM's list, and someone else's to do.
    on_others: bool = False

    @property
    def channel(self) -> int:
        """0 where only its card says."""
        return 0 if isinstance(self.subject, Claim) else self.subject.channel

    def mark(self, party: Party) -> str:
        """Names this wait on one character. A further fumble or turn is a wait of its own."""
        subject, began = self.subject, 0
        if isinstance(subject, Battle) and subject.turn:
            began = subject.turn.entry
        elif isinstance(subject, Roll) and self.task == "fumble":
            began = waiting_fumbles(self.game, subject)[-1].entry
        elif isinstance(subject, Roll) and self.task == "attacked":
            return f"attacked/{subject.action or subject.id}/{party.key}"
        return f"{self.task}/{began or subject.id}/{party.key}"


async def at_table(store: Store, game: Game) -> tuple[list[Waiting], list[Waiting]]:
    """What waits on seated characters, who are each task's `who`, and what on the GMs."""
    players: list[Waiting] = []
    gms: list[Waiting] = []
    if game.session is None:
        return players, gms
    unfinished = await finders.unfinished_rolls(store, game.state.id, game.session.id)
    found = (
        *await _fumbles(store, game),
        *_attacks(game),
        *await _checks(store, game),
        *await _turns(store, game),
        *_decisions(game),
        *_unfinished(game, unfinished),
    )
    for each in found:
        is_players = each.who and keys.on_players_side(each.who[0].key)
        (players if is_players else gms).append(each)
    return players, gms


def could_fumble(game: Game, attack: Roll, victim: Creature) -> bool:
    """A plain miss asks nothing of its target, and nor does an attack that they have fumbled."""
    may_land = hits.deals_damage(attack) or rolls.outcome(attack) == "near_miss"
    return bool(
        game.rules.fate
        and attack.live
        and may_land
        and gm.are_opposed(victim.key, attack.owner.key)
        and game.dice(victim.pool)
        and not fumbling.has_fumbled(attack, victim)
    )


def attacked_by(game: Game, roll: Roll) -> list[Creature]:
    """The seated characters who can see that this roll is an attack on them."""
    if roll.secret or roll.follows or not (roll.is_attack):
        return []
    return [actor for actor in map(game.creature, roll.on) if actor and actor.character]


def on_turn(game: Game, battle: Battle) -> list[Creature]:
    now = order.present(game, battle)
    return list(filter(None, map(game.creature, now.whose))) if now else []


async def _fumbles(store: Store, game: Game) -> list[Waiting]:
    found = []
    for roll in reversed(game.open_rolls()) if game.rules.fate else ():
        is_unowned = roll.owner == keys.ANY_PLAYER
        if (steps := waiting_fumbles(game, roll)) and (is_unowned or waits_on(game, roll)):
            since = await _time_of(store, game, steps[-1].entry)
            found.append(Waiting(game, "fumble", roll, (roll.owner,), since))
    return found


def _attacks(game: Game) -> Iterator[Waiting]:
    """One for each victim of an action, however many of its attacks are on them."""
    seen: set[tuple[int, str]] = set()
    for roll in reversed(game.open_rolls()):
        for victim in attacked_by(game, roll):
            which = (roll.action or roll.id, victim.key)
            if which not in seen and could_fumble(game, roll, victim):
                seen.add(which)
                yield Waiting(game, "attacked", roll, (victim.party,), roll.at)


async def _checks(store: Store, game: Game) -> list[Waiting]:
    found = []
    for check in reversed(game.open_checks()):
        lines = await finders.rolls_of_action(store, game.state.id, check.shown_on)
        silent = tuple(filter(game.creature, checks.yet_to_answer(check, lines)))
        if silent or check.secret:
            found.append(Waiting(game, "answer" if silent else "check", check, silent, check.at))
    return found


async def _turns(store: Store, game: Game) -> list[Waiting]:
    found = []
    for battle in game.battles() if game.has_battles else ():
        if battle.turn and (acting := on_turn(game, battle)):
            since = await _time_of(store, game, battle.turn.entry)
            found.append(Waiting(game, "turn", battle, tuple(a.party for a in acting), since))
        elif order.has_order(battle, order.slots(game, battle)):
            found.append(Waiting(game, "next_turn", battle))
    return found


def _decisions(game: Game) -> Iterator[Waiting]:
    # Nobody waits to hear about the roll of a member who has been erased.
    secrets = (r for r in game.open_rolls() if r.secret and r.by.id and not game.is_gm(r.by.id))
    for roll in reversed({roll.action or roll.id: roll for roll in secrets}.values()):
        yield Waiting(game, "secret", roll, since=roll.at)
    for claim in game.state.all(Claim) if game.rules.fate else ():
        if not _is_gone(game, claim.who):
            yield Waiting(game, "claim", claim)
    for request in game.state.all(JoinRequest):
        if not request.denied:
            yield Waiting(game, "join", request)


def _unfinished(game: Game, unfinished: list[Roll]) -> Iterator[Waiting]:
    for roll in unfinished:
        story = roll.story if game.rules.story and not _is_gone(game, roll.owner) else None
        if saved_attacks.awaits_gm(roll):
            yield Waiting(game, "attack", roll, since=roll.at)
        elif story and story_dice.awaits_gm(story):
            yield Waiting(game, "narration", roll, since=roll.at)
        elif story and story_dice.read_story(story.faces).consequence and game.creature(roll.owner):
            yield Waiting(game, "consequence", roll, (roll.owner,), roll.at)
        # A secret Story roll is closed from the start, so `_decisions` never sees it.
        is_secret = roll.secret and roll.action in (None, roll.id) and not game.is_gm(roll.by.id)
        if story and is_secret and not story_dice.awaits_gm(story):
            yield Waiting(game, "secret", roll, since=roll.at)


def _is_gone(game: Game, party: Party) -> bool:
    """A character who was deleted or erased. One who has only left may come back."""
    character = game.character_of(party)
    return character is not None and character.deleted


async def _time_of(store: Store, game: Game, entry_id: int) -> int:
    logged = await find_entry(store, game.state.id, entry_id)
    return logged.entry.at if logged else 0
