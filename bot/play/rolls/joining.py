"""Whether damage joins the attack before it, and which hit it is for (D5, H4)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.records import Party, Roll
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.rolls import hit_damage
from bot.play.rolls.open_rolls import shown_to_caller
from bot.play.rolls.planning import Join, PlannedLine
from bot.rules import damage_dice, hits, rolls
from bot.rules.kinds import NOT_DAMAGE, is_sort_of_damage
from bot.words.outcomes import line_in_brief


class AttackAction(NamedTuple):
    """An action's rolls, and those of them that are its attacks."""

    lines: Sequence[Roll]
    made: Sequence[Roll]

    def damage_of(self, attack: Roll) -> list[Roll]:
        return [each for each in self.lines if each.follows == attack.id and each.role == "hit"]

    def is_critical(self, attack: Roll) -> bool:
        return bool(hits.is_critical(attack, hits.confirmation_of(attack, self.lines)))


async def planned(
    turn: Turn, lines: Sequence[PlannedLine], *, secret: bool, may_ask: bool = True
) -> list[PlannedLine]:
    """The lines, each with the hit that it joins. Either all of them join, or none does."""
    owner = lines[0].owner
    if owner is None or not all(map(_may_join, lines)):
        return list(lines)
    latest = await open_attacks(turn, owner, len(lines), secret=secret, at=turn.caller.at)
    if latest is None:
        return list(lines)
    for line in lines:
        _confirm_repeat(turn, line, latest)
    if not all(_is_extra(turn, line, latest, may_ask=may_ask) for line in lines):
        return list(lines)
    return onto(turn, lines, latest)


def onto(turn: Turn, lines: Sequence[PlannedLine], latest: AttackAction) -> list[PlannedLine]:
    joined: list[PlannedLine] = []
    for line in lines:
        attack = _attack_for(turn, line, latest, lines, joined)
        if attack and not (hits.deals_damage(attack) or _names_nothing_else(line, attack)):
            attack = None
        line = line._replace(kind="damage", joins=Join(latest.lines[0], attack))
        joined.append(_for_hit(line, attack, latest, joined) if attack else line)
    return joined


async def open_attacks(
    turn: Turn, owner: Party, more: int, *, secret: bool, at: int
) -> AttackAction | None:
    """The roller's latest action here, if it is open, has an attack, and has room for `more`."""

    def is_theirs(roll: Roll) -> bool:
        same_place = roll.channel == turn.caller.channel and roll.secret == secret
        is_own_deed = turn.owner_now(roll).key == owner.key and not roll.is_answer
        return same_place and is_own_deed and roll.at <= at

    latest = max(filter(is_theirs, turn.open_rolls()), key=lambda roll: roll.id, default=None)
    if latest is None or latest.called or not (latest.kind == "attack" or latest.action):
        return None
    return attacks_in(await turn.load_action(latest), more)


def attacks_in(lines: Sequence[Roll], more: int) -> AttackAction | None:
    made = [roll for roll in lines if roll.kind == "attack" and not roll.follows]
    # Resolve closes an attack, and opens its damage.
    still_open = {roll.follows or roll.id for roll in lines if roll.live and not roll.is_answer}
    asked_for = sum(roll.joined or not (roll.follows or roll.is_answer) for roll in lines) + more
    if still_open.isdisjoint(roll.id for roll in made) or asked_for > limits.ACTION_LINES:
        return None
    return AttackAction(lines, made)


def _may_join(line: PlannedLine) -> bool:
    if line.save or line.target is not None:
        return False
    return line.kind == "damage" or (line.kind is None and bool(line.parts and line.label))


def _own(turn: Turn, line: PlannedLine, latest: AttackAction) -> list[Roll]:
    """Its roller's attacks, on whomever it is aimed at."""
    aimed_at = [party.key for party in line.on]
    return [
        attack
        for attack in latest.made
        if line.owner and turn.owner_now(attack).key == line.owner.key
        if not aimed_at or aimed_at == [party.key for party in attack.on]
    ]


def _is_extra(turn: Turn, line: PlannedLine, latest: AttackAction, *, may_ask: bool) -> bool:
    own = _own(turn, line, latest)
    if line.on:
        # What is aimed is an action of its own, unless it is the damage that an attack lacks.
        lacking = [each for each in own if not _has_damage(each, latest)]
        return line.named is None and bool(lacking)
    if line.kind == "damage":
        return True
    landed = [each for each in own if hits.is_hit(each) or (each.on and hits.deals_damage(each))]
    if not (landed and may_ask) or NOT_DAMAGE.search(f"{line.expression.text} {line.label}"):
        return False
    prompt = say("Is “{label}” more damage for your hit?", label=line.label)
    offered = [Answer("Add it to the hit", "join"), Answer("It is a roll of its own", "apart")]
    return turn.ask("joins", prompt, offered) == "join"


def _confirm_repeat(turn: Turn, line: PlannedLine, latest: AttackAction) -> None:
    """Other bots roll a weapon's damage only when it is typed."""
    typed = line.parts[0] if line.parts and not line.parts[0].sneak else None
    for attack in _own(turn, line, latest) if typed and (line.kind or line.on) else ():
        own = hit_damage.parts_of(attack) if hits.deals_damage(attack) else ()
        if not (typed and own and attack.attack) or typed.types not in ((), own[0].types):
            continue
        is_named = line.named is not None and line.named.name == f"{attack.attack.name} damage"
        is_same = damage_dice.notation(line.parts) in (own[0].dice, damage_dice.notation(own))
        # A file's constrict often has the dice of the slam before it.
        may_repeat = line.named is None or (bool(line.on) and not line.named.imported)
        if is_named or (is_same and may_repeat):
            prompt = say(
                "{name} rolls that damage by itself, so this would deal it twice.",
                name=attack.attack.name,
            )
            turn.ask("twice", prompt, [Answer("Deal it again", "again")])


def _has_damage(attack: Roll, latest: AttackAction) -> bool:
    return bool(latest.damage_of(attack) or hit_damage.parts_of(attack))


def _attack_for(
    turn: Turn,
    line: PlannedLine,
    latest: AttackAction,
    lines: Sequence[PlannedLine],
    joined: Sequence[PlannedLine],
) -> Roll | None:
    """A hit that has no damage yet comes first. After misses alone, it is the last of those."""
    own = _own(turn, line, latest)
    landed = list(filter(hits.deals_damage, own))
    served = [each.joins.attack for each in joined if each.joins]
    bare = [each for each in landed if not _has_damage(each, latest) and each not in served]
    if len(landed) <= 1 or (bare and not line.parts[0].sneak):
        return next(iter([*bare, *landed, *reversed(own)]), None)
    if lines.count(line) == len(landed):
        return next(each for each in landed if each not in served)
    if len(criticals := list(filter(latest.is_critical, landed))) == 1:
        return criticals[0]
    by_id = {str(each.id): each for each in landed}
    offered = [
        Answer(f"{number}. {line_in_brief(shown_to_caller(turn, each))}", str(each.id))
        for number, each in enumerate(landed, 1)
    ]
    return by_id[turn.ask(f"hit:{len(joined)}", say("Which hit is that damage for?"), offered)]


def _names_nothing_else(line: PlannedLine, attack: Roll) -> bool:
    """A miss must not cancel a fireball, so after one the damage has to name nothing else."""
    others = set(spell(line.label).words.split()) - set(spell(attack.label).words.split())
    return all(map(is_sort_of_damage, others))


def _for_hit(
    line: PlannedLine, attack: Roll, latest: AttackAction, joined: Sequence[PlannedLine]
) -> PlannedLine:
    """The first damage of an attack that has none is the weapon's own."""
    if rolls.outcome(attack) == "near_miss":
        return line._replace(on=attack.on)
    earlier = (
        *hit_damage.parts_of(attack),
        *(part for roll in latest.damage_of(attack) for part in roll.parts),
        *(part for x in joined if x.joins and x.joins.attack == attack for part in x.parts),
    )
    if earlier:
        parts = damage_dice.after(earlier[0], line.parts)
    elif latest.damage_of(attack):
        parts = tuple(replace(part, extra=True) for part in line.parts)
    else:
        parts = hit_damage.as_its_own(attack, line.parts)
    return line._replace(on=attack.on, hurts=line.hurts or attack.hurts, guards=(), parts=parts)
