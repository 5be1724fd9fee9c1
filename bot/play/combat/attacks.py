"""Saved attacks: keeping them, rolling them and resolving them (A1–A3)."""

from functools import partial
from itertools import count

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry, Facts
from bot.model.messages import say
from bot.model.name_index import NameIndex
from bot.model.records import Attack, Roll
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, targets
from bot.play.rolls import (
    called_saves,
    downed,
    follow_ups,
    forfeits,
    hit_points_at_risk,
    line_rolling,
    named_effects,
    planning,
    targeting,
)
from bot.play.rolls.named_rolls import known_attacks, usable_by
from bot.play.rolls.open_rolls import (
    RollEvent,
    check_number,
    close_earlier,
    find_roll,
    open_rolls,
    record_roll,
    told,
)
from bot.play.rolls.single_rolls import roll_line
from bot.play.roster import saved_words
from bot.readers.attacks import read_attack, to_hit_roll
from bot.readers.named_rolls import refuse_implied_d20
from bot.readers.secret_words import is_saved_secret
from bot.rules import hits, rolls, saved_attacks
from bot.rules.notation import split_rolls
from bot.rules.saved_attacks import SHENZI_SCREECH
from bot.store.finders import unfinished_rolls
from bot.words.entries import list_names
from bot.words.sheets import number_name


def _attack_named(turn: Turn, text: str) -> Attack:
    index = NameIndex(known_attacks(turn))
    return choosing.choose(turn, text, index, "saved attack", choosing.by_name)


@query
async def listing(turn: Turn) -> list[Attack]:
    if turn.has_table:
        turn.require_gm("see its saved attacks")
    return known_attacks(turn)


@query
async def draft(turn: Turn, name: str | None = None) -> Attack | None:
    """What the form starts with: the attack of this name, if there is one."""
    turn.require_gm("save an attack")
    return next(iter(names.named(name or "", known_attacks(turn))), None)


@action
async def save(
    turn: Turn,
    name: str,
    to_hit: str,
    damage: str = "",
    effect: str = "",
    near_miss: str = "",
    *,
    shown: int = 0,
) -> Entry:
    """A name that is taken replaces that attack. `shown` is the one that the form began with."""
    turn.require_gm("save an attack")
    attack = read_attack(name, to_hit, damage, effect, near_miss)
    refuse_implied_d20(to_hit, [to_hit_roll(attack.to_hit)], turn.rules.system)
    earlier = names.named(attack.name, known_attacks(turn))
    if SHENZI_SCREECH in earlier:
        raise Refusal(
            "{name} is built in. Save yours under another name.", name=SHENZI_SCREECH.name
        )
    if not earlier and len(turn.state.all(Attack)) >= limits.ATTACKS_PER_TABLE:
        raise Refusal(
            "A table can save {most} attacks. Delete one first.", most=limits.ATTACKS_PER_TABLE
        )
    if earlier and earlier[0].damage == attack.damage:
        attack = replace(attack, said_type=earlier[0].said_type)
    if earlier and earlier[0].id != shown:
        attack = _with_blanks_settled(turn, earlier[0], attack)
    saved_words.confirm(turn, attack, earlier[0] if earlier else None)
    turn.put(replace(attack, id=earlier[0].id if earlier else turn.next_serial()))
    return turn.record("attack_save", text=attack.name, secret=True, turned=bool(earlier))


@action
async def delete(turn: Turn, name: str) -> Entry:
    turn.require_gm("delete an attack")
    attack = _attack_named(turn, name)
    if attack == SHENZI_SCREECH:
        raise Refusal(
            "{name} is built in, and stays. Only saved attacks can be deleted.", name=attack.name
        )
    turn.remove(attack)
    return turn.record("attack_delete", text=attack.name, secret=True)


@action
async def strike(
    turn: Turn, name: str, on: str, ac: int | None = None, npc: str | None = None
) -> RollEvent:
    """It is rolled as any attack is, and has no effect until the GM resolves it."""
    turn.require_session()
    turn.require_gm("roll a saved attack")
    attacker = actors.acting(turn, npc=npc)
    usable = NameIndex(each for each in usable_by(turn, attacker) if each.kind == "attack")
    attack = choosing.choose(turn, name, usable, "saved attack", choosing.by_name)
    if attack.imported:
        # A stat block's single attack is the first of its full attack.
        attack = replace(attack, to_hit=split_rolls(attack.to_hit)[0])
    if attack.id == 0 and len(split_rolls(attack.to_hit)) > 1:
        raise Refusal(
            "{name} is several attacks. Make them with /roll, and say whom they are on.",
            name=attack.name,
        )
    to_hit = to_hit_roll(attack.to_hit)
    words = " · ".join(filter(None, (attack.name, names.one_line(to_hit.label))))
    label = names.shorten(words, limits.TEXT_LENGTH)
    line = planning.attack_line(attack, to_hit, label, turn.rules.system)
    victim = targets.lone_victim(turn, on, by=attacker)
    line = line._replace(owner=attacker.party, target=check_number(ac, "AC"))
    [line] = targeting.aim([line], [victim])
    if line.target is None:
        against = line.swing.against if line.swing else None
        raise Refusal(
            "{name} has no {number} on a sheet. Use /gm attack again, and give their AC.",
            name=victim.name,
            number=number_name(against),
        )
    downed.confirm_roller(turn, [attacker])
    secret = attacker.hidden or victim.hidden or is_saved_secret(attack)
    line = hit_points_at_risk.at_stake(turn, line)
    [line] = await line_rolling.made_ready(turn, [line], secret=secret)

    ids = count(turn.table.last_roll + 1)
    rolled = roll_line(turn, next(ids), attacker.party, line, secret=secret)
    waiting = replace(rolled, resolution="awaited")
    made, *others = open_rolls(turn, follow_ups.settled(waiting, (), turn.roller, ids))
    named_effects.follow_roll(turn, line, made)
    return record_roll(
        turn,
        "attack",
        made,
        attacker.party,
        victim.party,
        detail=made.working,
        facts=told(others),
    )


@action
async def resolve(turn: Turn, roll: int | str | None = None) -> RollEvent:
    """An attack that another roll has closed is still resolved, by its final total."""
    turn.require_gm("resolve an attack")
    which = forfeits.asked_about(turn) or (await _latest_attack(turn) if roll is None else roll)
    found = await find_roll(turn, which, prefer=saved_attacks.awaits_gm)
    if found.role == "confirmation" and found.follows:
        found = await find_roll(turn, found.follows)
    if found.resolution is None:
        raise Refusal("That roll is not a saved attack. /gm close closes other rolls.")
    if found.resolution == "resolved":
        raise Refusal("That attack has been resolved already. /gm undo reverses that.")
    lines = await turn.load_action(found)
    forfeits.confirm(turn, filter(_turns_on_a_counter, lines), found.id, "Resolving", "Resolve")

    if confirmation := hits.confirmation_of(found, lines):
        turn.change(confirmation, closed="resolved")
    done = turn.change(found, closed="resolved", resolution="resolved")
    follow_ups.settle(turn, done, await turn.load_action(done))
    called_saves.follow_hit(turn, done.id)
    done = turn.state.by_id(Roll)[done.id]
    known = {each.id for each in lines}
    made = [each for each in follow_ups.what_followed(turn, done, lines) if each.id not in known]
    dealt = next((each for each in made if each.damage and not each.check), None)
    if dealt:
        # It is a new roll of the attacker's.
        dealt = turn.change(dealt, at=turn.caller.at, by=turn.caller.member)
        close_earlier(turn, dealt, spares=partial(_is_unresolved, turn))
    facts = replace(
        told([each for each in made if each.check]) or Facts(),
        damage_roll=dealt.id if dealt else None,
        damage=rolls.total(dealt) if dealt else None,
        effect=done.effect,
    )
    return record_roll(turn, "resolve", done, before=found, facts=facts)


async def unresolved(turn: Turn) -> list[Roll]:
    found = await unfinished_rolls(turn.store, turn.state.id, turn.require_session().id)
    return list(filter(saved_attacks.awaits_gm, reversed(found)))


def _with_blanks_settled(turn: Turn, old: Attack, new: Attack) -> Attack:
    """The form did not show the old one, so a blank may not mean that a part should go."""
    parts = {"damage": "damage", "effect": "effect", "near_margin": "near miss"}
    lost = [part for part in parts if getattr(old, part) and not getattr(new, part)]
    if not lost:
        return new
    blank = list_names([parts[each] for each in lost])
    prompt = say("{name} is saved already. You left its {blank} blank.", name=old.name, blank=blank)
    if not turn.ask("blanks", prompt, [Answer("Keep that", "keep"), Answer("Remove that", "")]):
        return new
    lost += ["near_damage", "near_effect"] * ("near_margin" in lost)
    return replace(new, **{part: getattr(old, part) for part in lost})


def _turns_on_a_counter(roll: Roll) -> bool:
    waiting = rolls.unanswered_fumbles(roll)
    countered = replace(roll, steps=tuple(step for step in roll.steps if step not in waiting))
    return rolls.outcome(countered) != rolls.outcome(roll)


def _is_unresolved(turn: Turn, roll: Roll) -> bool:
    attack = turn.state.find(Roll, roll.follows) if roll.follows else roll
    return attack is not None and saved_attacks.awaits_gm(attack)


async def _latest_attack(turn: Turn) -> int:
    """This channel's first, since a split party can be in two fights."""
    if waiting := await unresolved(turn):
        return min(waiting, key=lambda roll: roll.channel != turn.caller.channel).id
    raise Refusal("No attack is waiting to be resolved. Roll one with /gm attack.")
