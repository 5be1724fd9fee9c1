"""Calling the Shenzi screech's save and its Dexterity check, for which a GM gives the DCs (A3)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.game import Game
from bot.game.secrecy import is_hiding
from bot.model import limits
from bot.model.damage import Save
from bot.model.effects import Gives
from bot.model.errors import Refusal
from bot.model.ledger import Facts
from bot.model.records import Health, Party, Roll
from bot.play.effects import giving
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.rolls import called_saves
from bot.play.rolls.open_rolls import RollEvent, find_roll, told
from bot.readers.effects import read_duration
from bot.rules import hits
from bot.rules.saved_attacks import ScreechCall


class NeedsDc(NamedTuple):
    action: int
    call: ScreechCall


class Uncalled(NamedTuple):
    attack: Roll
    call: ScreechCall
    asked: tuple[Party, ...]


def uncalled(game: Game, lines: Sequence[Roll]) -> list[Uncalled]:
    """The screeches on a card whose outcome asks for a roll that has not been called."""
    found = []
    for attack in lines:
        call = hits.call_of_screech(attack, game.rules.system)
        if call is None or game.session is None or attack.session != game.session.id:
            continue
        earlier = (
            x for x in game.checks_on(lines) if (x.follows, x.kind) == (attack.id, call.kind)
        )
        called = {party.key for check in earlier for party in check.asked}
        caught = attack.on if call.kind == "save" else _in_the_blast(game, attack, lines)
        # Its target stands in until someone is named whom the table can see.
        seen = _seen(game, attack, caught) or _seen(game, attack, attack.on)
        if asked := tuple(each for each in seen if each.key not in called):
            found.append(Uncalled(attack, call, asked))
    return found


@action
async def call(turn: Turn, action_id: int, kind: str, dc: int | None = None) -> RollEvent | NeedsDc:
    """A DC is asked for once in a session."""
    turn.require_gm("call that")
    lines = await turn.load_action(await find_roll(turn, action_id))
    due = [each for each in uncalled(turn, lines) if each.call.kind == kind]
    if not due:
        raise Refusal("That has been called already, or the screech no longer calls for it.")
    session, field = turn.require_session(), "stun_dc" if kind == "save" else "fall_dc"
    if dc is not None and not 1 <= dc <= limits.SHEET_NUMBER:
        raise Refusal("Give a DC from 1 to {most:,}.", most=limits.SHEET_NUMBER)
    if (dc := dc or getattr(session, field)) is None:
        return NeedsDc(action_id, due[0].call)
    if len(turn.checks_on(lines)) + len(due) > limits.ACTION_LINES:
        raise Refusal("That card has no room for more saves. Use /check.")
    for attack, asks, asked in due:
        called_saves.require_dice_of(turn, asked, asks.what, secret=attack.secret)
    turn.change(session, **{field: dc})
    gifts = [_gift(turn, each) for each in due]
    made = []
    for (attack, asks, asked), gift in zip(due, gifts, strict=True):
        attack = turn.state.by_id(Roll)[attack.id]
        turn.relies_on(attack)
        save = Save(asks.what, dc, negates=True)
        check = called_saves.new_check(turn, save, asks.what, attack.owner, asked, attack)
        check = turn.change(check, follows=attack.id, kind=asks.kind)
        rounds = (kind == "save" and attack.rounds) or giving.rolled_rounds(turn, gift)
        follows = {"action": check.shown_on, "check": check.id, "on_failure": True}
        giving.give(turn, gift, rounds, secret=attack.secret, **follows)
        made += called_saves.answer_at_once(turn, check, secret=attack.secret)
    first = turn.state.by_id(Roll)[lines[0].id]
    asked_in_all = dict.fromkeys(party for each in due for party in each.asked)
    facts = replace(told(made) or Facts(), dc=dc)
    entry = turn.record(
        "check", *asked_in_all, text=due[0].call.what, facts=facts, secret=first.secret
    )
    return RollEvent(first, entry)


def _gift(turn: Turn, due: Uncalled) -> giving.Gift:
    asks, holders = due.call, list(filter(None, map(turn.creature, due.asked)))
    name, gives = asks.conditions[0].capitalize(), Gives(conditions=asks.conditions)
    return giving.prepared(turn, name, gives, read_duration(asks.rounds), due.attack.owner, holders)


def _seen(game: Game, attack: Roll, parties: Sequence[Party]) -> list[Party]:
    return [each for each in parties if attack.secret or not is_hiding(game, each.key)]


def _in_the_blast(game: Game, attack: Roll, lines: Sequence[Roll]) -> list[Party]:
    """Those whom the GM has named."""
    bodies = (x for roll in lines if roll.follows == attack.id and roll.blast for x in roll.hurts)
    return [each.who for body in bodies if (each := game.state.find(Health, body))]
