"""Calling a check, answering it from its card, and closing it (D7)."""

import math
import re
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.damage_words import ABILITY_WORDS
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Facts
from bot.model.messages import say
from bot.model.name_index import NameIndex
from bot.model.records import Battle, Check, Roll
from bot.model.roll_kinds import RollKind, is_d20
from bot.play.checks import check_words, closing_checks
from bot.play.combat import new_battle
from bot.play.engine.referee import action, query, server_action
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creature_lists, creatures, monster_kinds, targets
from bot.play.rolls import check_answers, named_rolls
from bot.play.rolls.called_saves import CheckEvent, record_call
from bot.play.rolls.check_lines import as_line, bare, is_a_test, line_for, require_dice
from bot.play.rolls.open_rolls import RollEvent, Wanted, offer, open_rolls, told
from bot.play.rolls.planning import PlannedLine
from bot.play.rolls.single_rolls import roll_line
from bot.play.roster import saved_words, sheets
from bot.play.story import story_rolls
from bot.play.table.check_closing import close_check
from bot.play.table.sessions import ended_session
from bot.readers.named_rolls import check_named_roll, read_named_roll
from bot.readers.secret_words import is_saved_secret
from bot.rules import checks, kinds, story_dice
from bot.rules.damage_dice import together

_DICE_FIRST = re.compile(r"[\s(]*\d*d[\d%f]", re.IGNORECASE)


class NeedsModifier(NamedTuple):
    check: Check
    actor: Creature


class PreparedCheck(NamedTuple):
    """A check about which nothing is left to ask or refuse."""

    typed: check_words.TypedCheck
    kind: RollKind
    asked: list[Creature]
    battle: Battle | None


@action
async def call(
    turn: Turn,
    what: str,
    dc: int | None = None,
    who: str | None = None,
    secret: bool = False,
    damage: str | None = None,
) -> CheckEvent:
    ready = await prepared(turn, what, dc, who, secret, damage)
    return record_call(turn, *opened(turn, ready))._replace(battle=ready.battle)


async def prepared(
    turn: Turn,
    what: str,
    dc: int | None,
    who: str | None,
    secret: bool,
    damage: str | None,
    *,
    others: int = 0,
) -> PreparedCheck:
    """`others` is how many are prepared already, and not yet opened."""
    turn.require_session()
    turn.require_gm("call a check")
    typed = check_words.read(turn, what, dc, who, secret, damage)
    what, dealt, asked = typed.what, typed.damage, _asked(turn, typed.who)
    if dealt and turn.rules.system == "5e" and (ability := ABILITY_WORDS.get(what.lower())):
        # D7: a check with damage is a save.
        what = f"{ability} save"
    what = _in_full(turn, what, asked)
    if kinds.roll_key(what) == "initiative":
        asked = _one_of_each_kind(asked)
    targets.confirm_newcomers(turn, asked)
    require_dice(turn, [x for x in asked if not (x.character or line_for(turn, x, what))], what)
    kind = _kind(what, asked, deals_damage=bool(dealt))
    battle = new_battle.to_hurt(turn, asked) if dealt else None
    await closing_checks.make_room(turn, others)
    return PreparedCheck(typed._replace(what=what), kind, asked, battle)


def opened(
    turn: Turn, ready: PreparedCheck, spares: Wanted | None = None
) -> tuple[Check, list[Roll]]:
    """With its damage, and the answers of the GM's creatures."""
    (what, dc, _, secret, dealt, negates), kind, asked, _ = ready
    at_once = [(each, line_for(turn, each, what)) for each in asked if not each.character]
    session = turn.require_session()
    ids, caller = count(turn.table.last_roll + 1), turn.caller
    parties = tuple(each.party for each in asked)
    check = Check(next(ids), session.id, caller.at, caller.member, what, kind, parties, dc, secret)
    check = turn.put(replace(check, channel=caller.channel, negates=negates))
    turn.change(turn.table, last_roll=check.id)
    made: list[Roll] = []
    if dealt:
        label = names.shorten(names.one_line(dealt.whole.label), limits.TEXT_LENGTH)
        planned = PlannedLine(dealt.whole, label, "damage", parts=together(dealt.parts))
        roll = roll_line(turn, next(ids), keys.THE_GM, planned)
        made.append(replace(roll, **check_answers.part_of(check)))
    for actor, line in at_once:
        made.append(check_answers.rolled(turn, next(ids), check, actor.party, line or bare(what)))
    open_rolls(turn, made, spares)
    return check, made


@action
async def answer(turn: Turn, check_id: int) -> RollEvent | NeedsModifier:
    check, actor = await _answerer(turn, check_id)
    line = line_for(turn, actor, check.what)
    return (
        check_answers.with_roll(turn, check, actor, line) if line else NeedsModifier(check, actor)
    )


@server_action
async def answer_with_modifier(turn: Turn, check_id: int, seat_id: int, modifier: str) -> RollEvent:
    """The modifier is kept on their sheet, so that they are asked only once."""
    check, actor = await _answerer(turn, check_id, keys.pc(seat_id))
    name = checks.rolls_called(check.what)[-1] if check.caller else check.what
    if names.named(name, actor.sheet.rolls) and not line_for(turn, actor, name):
        name = f"{names.shorten(name, limits.NAME_LENGTH - len(' check'))} check"
    kept = read_named_roll(name, modifier, kind=check.kind)
    rolled = check_named_roll(kept)
    if not is_d20(turn.rules.system):
        if len(rolled) != 1 or not _DICE_FIRST.match(modifier):
            raise Refusal("Give the dice of one roll, such as 2d6+1.")
    elif [each.has_d20 for each in rolled] != [True]:
        raise Refusal("Give one modifier, such as +5 or -1, or one d20 roll, such as 1d20+5 adv.")
    if is_saved_secret(kept):
        raise Refusal("An answer to a check is public. Give just the modifier, such as +5.")
    saved_words.confirm(turn, kept)
    await sheets.remember(turn, actor, kept)
    return check_answers.with_roll(turn, check, actor, as_line(kept))


@action
async def answer_with_story(turn: Turn, check_id: int) -> RollEvent:
    story_rolls.require_story(turn)
    check, actor = await _answerer(turn, check_id)
    dice, statement = story_rolls.ask_what_to_spend(turn, actor, check.what)
    return story_rolls.spend(turn, actor, dice, check.what, statement, check)


@query
async def to_narrate(turn: Turn, check_id: int) -> Roll:
    """The Story roll on a check's card, or a post's, that is the caller's to narrate."""
    told = [roll for roll in await turn.load_lines(check_id) if roll.story]
    if not told:
        raise Refusal("Nobody has answered this check with Story Dice.")

    def is_theirs(roll: Roll) -> bool:
        if roll.story and story_dice.read_story(roll.story.faces).gm_narrates:
            return turn.by_gm
        return any(keys.pc(seat.id) == roll.owner.key for seat in turn.seats_of(turn.member_id))

    told = list(filter(is_theirs, told)) or told
    told = [roll for roll in told if roll.story and not roll.story.narration] or told
    if len(told) > 1 and (turn.by_gm or is_theirs(told[0])):
        offered = [
            Answer(turn.named_now(roll.owner).name, str(roll.id))
            if roll.check
            else offer(turn, roll)
            for roll in told
        ]
        prompt = say("Whose?") if told[0].check else say("Which Story roll?")
        return await story_rolls.may_narrate(int(turn.ask("line", prompt, offered))).run(turn)
    return await story_rolls.may_narrate(told[0].id).run(turn)


@action
async def close(turn: Turn, check_id: int) -> CheckEvent:
    turn.require_gm("close a check")
    [check, *_] = await _open_checks(turn, check_id, waiting_first=True)
    await closing_checks.confirm(turn, check)
    check = await close_check(turn, check, "gm")
    own = [each for each in turn.lines_of(check.shown_on) if each.check == check.id]
    facts = replace(told(own) or Facts(), dc=check.dc)
    return CheckEvent(check, turn.record("check_close", text=check.what, facts=facts))


def known_checks(turn: Turn, among: list[Creature]) -> NameIndex[names.Titled[None]]:
    """What the sheets call their saves and checks, and then the system's own names."""
    listed: dict[str, None] = {}
    for actor in among:
        own = named_rolls.in_play(turn, actor.sheet)
        listed |= {each.name: None for each in own if each.name not in listed and is_a_test(each)}
    by_key: dict[str, str] = {}
    for name in (*listed, *kinds.usual_checks(turn.rules.system)):
        by_key.setdefault(kinds.roll_key(name), name)
    return NameIndex(names.Titled(name, None) for name in by_key.values())


async def _open_checks(turn: Turn, card: int, *, waiting_first: bool = False) -> list[Check]:
    """The check of this number, or else those on the card of that action."""
    own = await turn.fetch(Check, card)
    found = [own] if own else _as_listed(turn, await turn.load_lines(card))
    if not found:
        raise Refusal(
            "That check was undone, or lost when a backup was restored, so nothing was rolled or "
            "spent."
        )
    if turn.session is None or turn.session.id != found[0].session:
        raise ended_session(found[0].session)
    if not any(each.counts for each in found):
        raise Refusal("That attack calls for no save now, so nothing was rolled or spent.")
    found = [each for each in found if each.counts and not each.closed]
    if not found and not own:
        raise Refusal("That has been answered already, or closed. Nothing was rolled or spent.")
    if not found:
        raise Refusal("That check has been closed, so nothing was rolled or spent.")
    waiting = [each for each in found if await check_answers.waited_for(turn, each)]
    return (waiting_first and waiting) or found


def _as_listed(turn: Turn, lines: Sequence[Roll]) -> list[Check]:
    """Each save stands under the attack that called it, or its own damage, or else last."""
    damage = {each.check: each.id for each in lines if not each.is_answer}
    return sorted(turn.checks_on(lines), key=lambda x: x.follows or damage.get(x.id, math.inf))


def _asked(turn: Turn, who: str | None) -> list[Creature]:
    asked: dict[str, Creature] = {}
    listed = creature_lists.listed(turn, who or creatures.EVERYONE)
    for name in listed[: limits.ACTION_LINES + 1]:
        everyone = not who or creatures.means_the_party(turn, name)
        if everyone:
            found = turn.party()
        elif pack := monster_kinds.named(turn, name):
            found = monster_kinds.standing(pack)
        else:
            found = [actors.anyone(turn, name)]
        asked |= {actor.key: actor for actor in found}
    if not asked:
        raise Refusal("Nobody is seated to answer. Players press Join, or you can name creatures.")
    if max(len(asked), len(listed)) > limits.ACTION_LINES:
        raise Refusal("A check can ask {most} creatures. Name fewer.", most=limits.ACTION_LINES)
    if hidden := next((each for each in asked.values() if each.hidden), None):
        raise Refusal(
            "{name} is hidden, and a check is public. Use /roll for them.", name=hidden.name
        )
    return list(asked.values())


def _one_of_each_kind(asked: list[Creature]) -> list[Creature]:
    """B2: monsters of a kind share a roll."""
    first: dict[object, Creature] = {}
    for actor in asked:
        first.setdefault(actor.monster.id if actor.monster else actor.key, actor)
    return list(first.values())


def _in_full(turn: Turn, what: str, asked: list[Creature]) -> str:
    """A half-typed name must not ask everyone for a modifier that they have given."""
    known, key = known_checks(turn, asked), kinds.roll_key(what)
    same = [each for each in known.things if kinds.roll_key(each.name) == key]
    if same and kinds.kind_in_words(what, has_d20=True) == "save" and "save" not in key:
        return what if len(what) > len(same[0].name) else same[0].name
    matches = same or known.partial(what) or known.with_misspelt_word(what)
    return choosing.one_of(turn, what, matches, choosing.by_name).name if matches else what


def _kind(what: str, asked: list[Creature], *, deals_damage: bool) -> RollKind:
    saved = (named_rolls.called(actor.sheet.rolls, what) for actor in asked)
    said = (kinds.kind_in_words(what, has_d20=True), *(each.kind for each in saved if each))
    fitting = (kind for kind in said if kind in ("save", "check", "initiative"))
    return next(fitting, None) or ("save" if deals_damage else "check")


async def _answerer(turn: Turn, card: int, key: str | None = None) -> tuple[Check, Creature]:
    """The caller's character that has yet to answer. A GM answers for whomever they pick."""
    called = await _open_checks(turn, card)
    able: dict[str, tuple[Check, Creature]] = {}
    for check in called:
        for each in filter(None, map(turn.creature, await check_answers.waited_for(turn, check))):
            if actors.controls(turn, each) and key in (None, each.key):
                able.setdefault(each.key, (check, each))
    if not able:
        own = {key} if key else {each.key for each in actors.own_actors(turn)}
        if turn.by_gm or own & {party.key for check in called for party in check.asked}:
            raise Refusal("That has been answered already, and each creature answers only once.")
        raise Refusal("This check does not ask any character of yours. /roll makes your own.")
    if key or (len(able) == 1 and not turn.by_gm and "who" not in turn.caller.answers):
        return next(iter(able.values()))
    offered = [Answer(each.name, each.key) for _, each in able.values()]
    return able[turn.ask("who", say("Answer {what} for whom?", what=called[0].what), offered)]
