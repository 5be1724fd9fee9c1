"""Ordinary rolls: making, closing and revealing them."""

from typing import Any, NamedTuple

from bot.model import keys, names
from bot.model.errors import Refusal
from bot.model.records import Party, Roll
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import (
    RollEvent,
    check_number,
    find_roll,
    offer,
    open_roll,
    record_roll,
    session_rolls,
)
from bot.play.table import actors, choosing
from bot.rules import rolls
from bot.rules.notation import parse
from bot.words.rolls import WHY_CLOSED


class PlainRoll(NamedTuple):
    """A roll outside any session. It is shown and not stored."""

    roll: Roll


@action
async def roll(
    turn: Turn,
    dice: str,
    label: str | None = None,
    target: int | None = None,
    character: str | None = None,
    npc: str | None = None,
    secret: bool = False,
) -> RollEvent | PlainRoll:
    expression = parse(dice)
    # Words after the dice are kept even beside a label, so nothing typed is dropped.
    words = (names.tidy(label, "label"), names.one_line(expression.label))
    text = names.tidy(" · ".join(filter(None, words)), "label")
    target = check_number(_one_target(expression.target, target), "target")
    in_play = turn.session and (turn.by_gm or character or npc or actors.own_actors(turn))
    if in_play:
        actor = actors.acting(turn, character, npc)
        owner, secret = actor.party, secret or actor.hidden
    else:
        owner = _plain_roller(turn, character, npc)
        secret = secret or turn.names_a_secret

    rolled = expression.roll(turn.roller)
    damage = rolls.is_damage(text, target)
    facts: dict[str, Any] = {
        "label": text,
        "working": rolled.working,
        # Damage cannot fail, even on a d20.
        "natural": None if damage else rolled.natural,
        "target": target,
        "secret": secret,
        "damage": damage,
    }
    if not in_play:
        return PlainRoll(Roll(0, 0, 0, owner, turn.caller.member, rolled.total, **facts))
    made = open_roll(turn, owner, rolled.total, **facts)
    return record_roll(turn, "roll", made, detail=made.working)


@action
async def close(turn: Turn, roll: int | str | None = None) -> RollEvent:
    turn.require_session()
    turn.require_gm("close a roll")
    if roll is None:
        here = [each for each in turn.open_rolls() if each.channel == turn.caller.channel]
        if not here:
            raise Refusal("No roll is open in this channel. Pick one with the roll option.")
        roll = here[0].id
    found = await find_roll(turn, roll, prefer=lambda each: each.live)
    if found.closed:
        raise Refusal(f"Roll #{found.id} is closed already: {WHY_CLOSED[found.closed]}.")
    return record_roll(turn, "close", turn.change(found, closed="gm"), before=found)


@action
async def reveal(turn: Turn, roll: int | str | None = None) -> RollEvent:
    """Whoever can see a secret roll, its roller or a GM, may show it to the table."""

    def is_own_secret(each: Roll) -> bool:
        return each.secret and each.by.id == turn.member_id

    if roll is None:
        secrets = [each for each in await session_rolls(turn) if each.secret]
        if not secrets:
            raise Refusal("You can see no recent secret roll. Give its number in the roll option.")
        roll = _secret_meant(turn, secrets)
    found = await find_roll(turn, roll, any_session=True, prefer=is_own_secret)
    if not found.secret:
        raise Refusal(f"Roll #{found.id} is public already.")
    # The entry stays secret if this is undone, and is public for as long as the roll is.
    shown = turn.change(found, secret=False)
    return record_roll(turn, "reveal", shown, before=found, secret=True)._replace(is_new=True)


def _one_target(typed: int | None, option: int | None) -> int | None:
    if None not in (typed, option) and typed != option:
        raise Refusal(f"That gives two targets, {typed} and {option}. Keep the one that you mean.")
    return option if typed is None else typed


def _secret_meant(turn: Turn, secrets: list[Roll]) -> int:
    """Someone else's is never published on a guess."""
    own = [each for each in secrets if each.by.id == turn.member_id]
    if own and "reveal" not in turn.caller.answers:
        return own[0].id
    answers = [offer(turn, each) for each in secrets[: choosing.MOST_OFFERED]]
    prompt = "You have no secret roll of your own. Show the table one of these?"
    return int(turn.ask("reveal", prompt, answers))


def _plain_roller(turn: Turn, character: str | None, npc: str | None) -> Party:
    if character:
        name = actors.any_character(turn, character).name
    elif npc and turn.by_gm:
        name = actors.npc_or_label(turn, npc).name
    else:
        name = names.tidy_name(npc) if npc else turn.caller.member.name
    return Party(keys.ANY_PLAYER.key, name)
