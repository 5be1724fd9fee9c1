"""Keeping effects in step with the rolls, wounds and battles that they rest on (E3, E4)."""

from collections.abc import Collection, Iterator, Sequence

from bot.game import concentration, durations
from bot.game.effects import counted_in
from bot.game.health import maximum_of
from bot.model import keys, limits
from bot.model.ledger import EffectChange
from bot.model.records import Battle, Check, Combatant, Effect, Health, Npc, Roll, Session
from bot.model.state import Change
from bot.play.engine.turn import Turn
from bot.rules import effects, rolls

_DOWN, _BY_EFFECT = "down", "effect:"


def is_due(turn: Turn) -> bool:
    return bool(turn.state.count(Effect) or turn.state.original.count(Effect))


async def follow(turn: Turn) -> None:
    changes = turn.state.changes()
    if turn.entry and not turn.entry.undoes:
        _end_with_their_holders(turn, changes)
    moved = set(_actions_in(changes))
    # An undo can bring back one that had ended, and has missed what happened since.
    back = {id for kind, id, before, _ in changes if kind is Effect and before and not before.live}
    is_undo = bool(turn.entry and turn.entry.undoes)
    is_rewound = is_undo and any(each.kind is Battle for each in changes)
    for effect in _kept(turn):
        if effect.action in moved or effect.id in back or (is_rewound and not effect.holds):
            await _follow_result(turn, effect)
    for effect in concentration.held_up(turn):
        await _follow_saves(turn, effect, moved, is_back=effect.id in back)
    for effect in concentration.held_up(turn) if moved or is_undo else ():
        await _lift_breaks(turn, effect, moved, is_back=effect.id in back)
    follow_drops(turn, back)
    _follow_other_effects(turn, back)
    follow_drops(turn, back)


def follow_drops(turn: Turn, back: Collection[int | str] = ()) -> None:
    """Going down breaks concentration, and so may take another caster's extra hit points."""
    for _ in range(len(held := concentration.held_up(turn))):
        _note_drops(turn, back)
        held, before = concentration.held_up(turn), held
        if held == before:
            return


def _note_drops(turn: Turn, back: Collection[int | str]) -> None:
    """Whether to a blow, or as extra hit points end."""
    is_undo = bool(turn.entry and turn.entry.undoes)
    resized, returned = set(), set()
    for _, _, before, after in turn.state.changes():
        if isinstance(each := after or before, Effect) and each.gives.hp:
            resized.add(each.who.key)
            if is_undo or (before and _in_force(after) and not _in_force(before)):
                returned.add(each.who.key)
    for effect in concentration.held_up(turn):
        health = turn.state.find(Health, concentration.body_of_maker(turn, effect) or "")
        was_down = _DOWN in effect.breaks
        # More hit points do not take a drop back, unless they are those that were lost.
        is_resized = effect.maker.key in (returned if was_down else resized)
        if health and (
            effect.id in back or is_resized or turn.state.has_touched(Health, health.id)
        ):
            is_forgotten = len(health.blows) == limits.BLOWS_KEPT and was_down
            maximum = _maximum_while_kept_up(turn, effect, health)
            dropped = is_forgotten or effects.has_dropped_since(effect, health, maximum)
            _note_breaks(turn, effect, {_DOWN: dropped})


def _maximum_while_kept_up(turn: Turn, effect: Effect, health: Health) -> int | None:
    """A spell is not broken by the loss of the hit points that it gave its own maker."""
    maximum = maximum_of(turn, health.who, health.id)
    spell = (each for each in _kept(turn) if each.entry == effect.entry and each.breaks)
    own = [each for each in spell if each.holds and each.who.key == effect.maker.key]
    return maximum and maximum + effects.extra_hit_points(own)


def begun_and_ended(turn: Turn) -> tuple[EffectChange, ...]:
    found = []
    for _, _, before, after in turn.state.changes():
        was, now = _in_force(before), _in_force(after)
        is_revealed = now and _is_secret(before) and not _is_secret(after)
        if (was != now or is_revealed) and isinstance(effect := after or before, Effect):
            who = turn.named_now(effect.who)
            found.append(EffectChange(effect.id, effect.name, who, now, effect.secret))
    return tuple(found)


def _in_force(record: object) -> bool:
    return isinstance(record, Effect) and record.is_in_force


def _is_secret(record: object) -> bool:
    return isinstance(record, Effect) and record.secret


def _kept(turn: Turn) -> list[Effect]:
    return [each for each in turn.state.all(Effect) if not each.ended]


def _actions_in(changes: Sequence[Change]) -> Iterator[int]:
    for _, _, before, after in changes:
        if isinstance(record := after or before, Roll):
            yield record.action or record.id
        elif isinstance(record, Check):
            yield record.shown_on


def _end_with_their_holders(turn: Turn, changes: Sequence[Change]) -> None:
    for _, _, before, after in changes:
        match before, after:
            case Session(ended=False), Session(ended=True) if not turn.session:
                _end(turn, _kept(turn))
            case Battle(ended=False), Battle(ended=True, id=id):
                _end(turn, [each for each in _kept(turn) if each.battle == id])
            case Npc(removed=False), Npc(removed=True, id=id):
                _end(turn, [each for each in _kept(turn) if each.who.key == keys.npc(id)])
            case Combatant() as left, None:
                _leave_battle(turn, left)


def _end(turn: Turn, over: Sequence[Effect]) -> None:
    for effect in over:
        turn.change(effect, ended=True)


def _leave_battle(turn: Turn, left: Combatant) -> None:
    """A monster's effects go with it. Anyone else's stop counting, with what they had left."""
    was = turn.as_it_was
    for effect in _kept(turn):
        if effect.who.key != left.who.key:
            continue
        if keys.is_label(left.who.key) and effect.battle in (None, left.battle):
            turn.change(effect, ended=True)
        elif (battle := counted_in(was, effect)) and battle.id == left.battle:
            turn.change(effect, rounds=durations.rounds_left(was, effect), since=None)


async def _lines(turn: Turn, action: int) -> list[Roll]:
    lone = await turn.fetch(Roll, action)
    if lone is None:
        await turn.fetch(Check, action)
    return await turn.load_action(lone) if lone else await turn.load_lines(action)


async def _is_given(turn: Turn, effect: Effect) -> bool:
    if effect.action is None:
        return True
    return effects.holds(effect, await _lines(turn, effect.action), turn.state.all(Check))


async def _follow_result(turn: Turn, effect: Effect) -> None:
    """A result that comes after its rounds are over gives nothing."""
    lines = await _lines(turn, effect.action) if effect.action else ()
    if roll := next((each for each in lines if each.id == (effect.roll or effect.action)), None):
        rounds = roll.rounds if effect.rounds is None else effect.rounds
        effect = turn.change(effect, rounds=rounds, secret=roll.secret)
    battle = counted_in(turn, effect)
    is_over = battle and durations.is_over_now(turn, effect, battle)
    turn.change(effect, holds=not is_over and await _is_given(turn, effect))


def _note_breaks(turn: Turn, effect: Effect, stands: dict[str, bool]) -> None:
    breaks = dict.fromkeys(effect.breaks, True) | stands
    turn.change(effect, breaks=tuple(cause for cause in breaks if breaks[cause]))


async def _follow_saves(turn: Turn, effect: Effect, moved: set[int], *, is_back: bool) -> None:
    stands, body = {}, concentration.body_of_maker(turn, effect)
    for save in effect.saves:
        if is_back or save.action in moved or save.roll in moved:
            dealt = concentration.damage_by_blow(turn, await _lines(turn, save.action), body or "")
            stands[f"roll:{save.roll}"] = await _is_failed(turn, save.roll, dealt.get(save.blow, 0))
    for kind, id, _, after in turn.state.changes():
        if kind is Roll and after is None:
            stands[f"roll:{id}"] = False
    _note_breaks(turn, effect, stands)


async def _lift_breaks(turn: Turn, effect: Effect, moved: set[int], *, is_back: bool) -> None:
    """An effect that broke it stops counting if it was never given. One that has ended is past."""
    stands = {}
    for cause in (each for each in effect.breaks if each.startswith(_BY_EFFECT)):
        other = await turn.fetch(Effect, int(cause.removeprefix(_BY_EFFECT)))
        if other is None:
            stands[cause] = False
        elif not other.ended and (is_back or other.action in moved):
            is_anew = concentration.takes_over(turn, other, effect)
            stands[cause] = is_anew or await _is_given(turn, other)
    _note_breaks(turn, effect, stands)


def _follow_other_effects(turn: Turn, back: Collection[int | str]) -> None:
    """Being incapacitated breaks it, and so does a new concentration that it missed while ended."""
    changes = turn.state.changes()
    begun = [x.after for x in changes if isinstance(x.after, Effect) and not _in_force(x.before)]
    for effect in concentration.held_up(turn):
        missed = [x for x in _kept(turn) if x.entry > effect.entry] if effect.id in back else []
        present = (x for x in (*begun, *missed) if x.is_in_force and x.entry != effect.entry)
        causes = [x for x in present if concentration.incapacitates_maker(turn, x, effect)]
        causes += (each for each in missed if concentration.takes_over(turn, each, effect))
        _note_breaks(turn, effect, {f"{_BY_EFFECT}{each.id}": True for each in causes})


async def _is_failed(turn: Turn, roll_id: int, damage: int) -> bool:
    """The save's DC follows the blow, and it counts only while that hurts."""
    roll = await turn.fetch(Roll, roll_id)
    if roll is None:
        return False
    target = effects.concentration_dc(damage) if damage else roll.target
    roll = turn.change(roll, target=target, counts=bool(damage))
    return roll.counts and rolls.is_failing(roll)
