"""Which roll a die is for when the spender picks none: an open one, or real dice (F5).

It is the latest that is open here. Where it could well be another, the spender is asked.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game import open_hits
from bot.game.secrecy import mask, may_see
from bot.model import keys, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import Message, joined, say
from bot.model.records import Roll
from bot.play.engine.turn import Turn
from bot.play.fate import which_line
from bot.play.finding import choosing
from bot.play.rolls.open_rolls import Wanted, offer, visible_open_rolls
from bot.rules import gm, rolls
from bot.store.last_rolls import last_closed
from bot.words import amounts
from bot.words.refusals import out_of_reach

_TOPIC = "which_roll"
_REAL_DICE = Answer("A roll of real dice", "real")
_WHICH = say("Which roll is this die for?")


class _Rolls(NamedTuple):
    """The open rolls of whoever is concerned that the caller can see, newest first."""

    wanted: Wanted
    all: list[Roll]
    # The lines of their latest action in this channel, in order.
    latest: list[Roll]

    def elsewhere(self, channel: int) -> list[Roll]:
        return [each for each in self.all if each.channel != channel and _is_usable(each)]


class _Doubt(NamedTuple):
    reason: Message
    # What else the die may be for.
    rivals: Sequence[Roll] = ()


async def to_boost(
    turn: Turn,
    is_own: Wanted,
    can_pay: Callable[[], bool],
    *,
    for_npc: Callable[[], Creature] | None = None,
    from_board: bool = False,
) -> Roll | None:
    """None is real dice. The board serves every channel, and is pressed without seeing a roll."""
    own = await _rolls_of(turn, is_own)
    if not own.latest and for_npc:
        own = own._replace(latest=await _unclaimed(turn, for_npc()))
    doubts = [await _out_of_reach(turn, own), _old(turn, own), _needier(turn, own, from_board)]
    if _must_ask(turn, own, doubts, can_pay):
        return _ask(turn, own, doubts)
    return which_line.to_boost(turn, own.latest, "any") if own.latest else None


async def to_help(turn: Turn, roller: Creature) -> Roll:
    """Help for real dice is given with their total."""
    theirs = await _rolls_of(turn, lambda roll: turn.owner_now(roll).key == roller.key)
    doubts = [await _out_of_reach(turn, theirs), _old(turn, theirs)]
    if not theirs.latest:
        raise Refusal.saying(
            say("{name} has no open roll here.", name=roller.name),
            doubts[0].reason if doubts[0] else None,
            say("Use /fate help again and pick an open roll, or give the total of real dice."),
        )
    chosen = _must_ask(turn, theirs, doubts) and _ask(turn, theirs, doubts, or_real_dice=False)
    return chosen or which_line.to_boost(turn, theirs.latest, "any")


async def to_fumble(
    turn: Turn,
    is_theirs: Wanted,
    fumblers: Sequence[Creature],
    *,
    is_named: bool,
    from_board: bool = False,
) -> Roll | None:
    """None is real dice."""
    theirs = await _rolls_of(turn, is_theirs)
    hits = [
        roll
        for roll in theirs.all
        if roll.channel == turn.caller.channel
        if any(open_hits.threatens(turn, roll, each) for each in fumblers)
    ]
    doubts = [_old(turn, theirs)]
    if not any(roll.held_over and roll in hits for roll in theirs.latest):
        doubts += [await _out_of_reach(turn, theirs), _earlier_hit(theirs, hits)]
    if is_named and not theirs.latest and (away := theirs.elsewhere(turn.caller.channel)):
        doubts.append(_Doubt(say("They have a roll open in another channel or thread."), away))
    if from_board:
        doubts.append(_not_worth_fumbling(turn, theirs))
    if _must_ask(turn, theirs, doubts, lambda: any(turn.dice(each.pool) for each in fumblers)):
        return _ask(turn, theirs, doubts)
    return which_line.to_fumble(turn, theirs.latest, fumblers) if theirs.latest else None


async def _rolls_of(turn: Turn, wanted: Wanted) -> _Rolls:
    """A roll with no known total is never the latest: it may be long since forgotten."""
    found = list(filter(wanted, visible_open_rolls(turn)))
    here = [each for each in found if each.channel == turn.caller.channel]
    latest = next(filter(_is_usable, here), None)
    if latest and here[0].base is None:
        # Real dice have been rolled since.
        has_moved_on = here[0].owner.key == latest.owner.key or _is_old(turn, latest)
        latest = None if has_moved_on else latest
    return _Rolls(
        wanted, found, await which_line.open_lines(turn, latest, wanted) if latest else []
    )


async def _unclaimed(turn: Turn, npc: Creature) -> list[Roll]:
    """The GM's latest roll here that named nobody. A hidden NPC takes over no public roll."""
    lines = (await _rolls_of(turn, lambda each: each.owner == keys.THE_GM)).latest
    fits = lines and gm.may_take_over(npc, lines[-1]) and (lines[-1].secret or not npc.hidden)
    return lines[-1:] if fits else []


def _is_usable(roll: Roll) -> bool:
    return roll.base is not None and roll.counts


def _is_old(turn: Turn, roll: Roll) -> bool:
    return rolls.may_be_outdated(roll, turn.caller.at, turn.rules)


# Reasons to ask


async def _out_of_reach(turn: Turn, theirs: _Rolls) -> _Doubt | None:
    """Their last roll was made through the bot, and is not where the die would go."""
    last = await _last_roll(turn, theirs)
    if last is None or not rolls.made_by_bot(last):
        return None
    if theirs.latest and (last.live or _action(last) == _action(theirs.latest[0])):
        return None
    owner = turn.named_now(last.owner) if turn.by_gm else mask(turn, last.owner)
    lines = [each for each in theirs.all if _action(each) == _action(last) and _is_usable(each)]
    return _Doubt(out_of_reach(owner.name, last), lines[::-1])


async def _last_roll(turn: Turn, theirs: _Rolls) -> Roll | None:
    """Of this session, and only among those that the caller can see."""
    newest = max((*theirs.all[:1], *theirs.latest), key=lambda roll: roll.id, default=None)
    after = newest.id if newest else 0
    since = range(turn.table.last_roll, after, -1)
    # Usually all that has been rolled since is still open, which saves a trip to the disk.
    if all((roll := turn.state.find(Roll, id)) and roll.live for id in since):
        return newest
    closed = await last_closed(turn.store, turn.state.id, turn.require_session().id, after)
    seen = (roll for roll in closed if may_see(turn, turn.member_id, roll))
    return next(filter(theirs.wanted, seen), newest)


def _old(turn: Turn, theirs: _Rolls) -> _Doubt | None:
    if not (theirs.latest and _is_old(turn, roll := theirs.latest[-1])):
        return None
    age = amounts.duration(turn.caller.at - roll.at)
    return _Doubt(say("The last total given here is {age} old.", age=age))


def _needier(turn: Turn, own: _Rolls, from_board: bool) -> _Doubt | None:
    """The latest roll here has no need of the die, or one elsewhere has more."""
    has_succeeded = bool(own.latest) and all(rolls.outcome(r) == "success" for r in own.latest)
    if own.latest and not (has_succeeded or from_board):
        return None
    here = turn.caller.channel
    rivals = own.elsewhere(here)
    if own.latest or not from_board:
        rivals = list(filter(rolls.is_failing, rivals))
    if any(map(rolls.is_failing, own.latest)):
        rivals = [roll for roll in rivals if roll.id > own.latest[-1].id]
    if not (rivals or (from_board and has_succeeded)):
        return None
    reason = say("You have a roll open in another channel or thread.")
    if not rivals:
        reason = say("Your latest roll here has succeeded already.")
    if has_succeeded:
        rivals += [r for r in own.all if r.channel == here and r.counts and rolls.is_failing(r)]
    return _Doubt(reason, rivals)


def _not_worth_fumbling(turn: Turn, theirs: _Rolls) -> _Doubt | None:
    """The latest roll here has failed without the die, or one elsewhere is newer."""
    if not theirs.latest:
        return None
    standing = [roll for roll in theirs.all if _is_usable(roll) and not rolls.is_failing(roll)]
    if all(map(rolls.is_failing, theirs.latest)):
        return _Doubt(say("The latest roll here has failed already."), standing)
    here, last = turn.caller.channel, theirs.latest[-1]
    newer = [roll for roll in standing if roll.channel != here and roll.id > last.id]
    return (
        _Doubt(say("A newer roll is open in another channel or thread."), newer) if newer else None
    )


def _earlier_hit(theirs: _Rolls, hits: list[Roll]) -> _Doubt | None:
    """The fumbler's hit is held open for them, or the latest roll is a miss or at someone else."""
    if not (hits and theirs.latest) or any(roll in hits for roll in theirs.latest):
        return None
    is_unlikely = any(roll.on or rolls.is_failing(roll) for roll in theirs.latest)
    if not (is_unlikely or any(roll.held_over for roll in hits)):
        return None
    return _Doubt(
        say("The latest roll here is not the one that hit you."), sorted(hits, key=rolls.is_amount)
    )


def _action(roll: Roll) -> int:
    return roll.action or roll.id


# Asking


def _must_ask(
    turn: Turn,
    theirs: _Rolls,
    doubts: Sequence[_Doubt | None],
    can_pay: Callable[[], bool] = lambda: True,
) -> bool:
    """An answer is held to, even if a roll has been made or closed since it was asked for."""
    if _TOPIC in turn.caller.answers:
        return True
    has_choice = theirs.latest or any(each and each.rivals for each in doubts)
    # With no die to spend, they are only told so.
    return any(doubts) and bool(has_choice or can_pay())


def _ask(
    turn: Turn, theirs: _Rolls, doubts: Sequence[_Doubt | None], *, or_real_dice: bool = True
) -> Roll | None:
    found = list(filter(None, doubts))
    rivals = [roll for each in found for roll in each.rivals][: choosing.MOST_OFFERED]
    choices = {str(roll.id): roll for roll in (*rivals, *theirs.latest[: choosing.MOST_OFFERED])}
    answers = [*(_offer(turn, roll) for roll in choices.values()), *[_REAL_DICE] * or_real_dice]
    question = _WHICH if choices else say("Is this die for a roll of real dice?")
    prompt = joined([found[0].reason if found else None, question])
    return choices.get(turn.ask(_TOPIC, prompt, answers))


def _offer(turn: Turn, roll: Roll) -> Answer:
    label, value, _ = offer(turn, roll)
    verdict = "failing" if rolls.is_failing(roll) else "succeeded" if rolls.outcome(roll) else ""
    return Answer(f"{names.shorten(label, 60)} ({verdict})" if verdict else label, value)
