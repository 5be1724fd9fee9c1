"""From what was typed to the lines of an action. All that can be refused is, before any die."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Attack, Party
from bot.model.roll_kinds import AMOUNTS, RollKind
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import combatant_here
from bot.play.rolls.open_rolls import check_number
from bot.readers.attacks import check_rollable, damage_roll
from bot.readers.named_rolls import with_printed_critical
from bot.readers.typed_rolls import TypedRoll
from bot.rules import kinds, saved_attacks
from bot.rules.monsters import share_out
from bot.rules.notation import Expression

NOT_DAMAGE = re.compile(r"d(?:100|%)|\b(?:chance|rounds?|turns?|minutes?|hours?|feet|ft)\b", re.I)


class PlannedLine(NamedTuple):
    expression: Expression
    label: str
    kind: RollKind | None
    target: int | None = None
    weapon: Attack | None = None
    on: tuple[Party, ...] = ()
    ac_bonus: int = 0
    # Where several monsters roll at once, which of them this is.
    owner: Party | None = None
    hurts: tuple[str, ...] = ()
    # Nothing says what kind it is, but that it is aimed.
    is_guess: bool = False


def plan(
    typed: Sequence[TypedRoll],
    label: str,
    target: int | None,
    kind: RollKind | None,
    *,
    aimed: bool,
) -> list[PlannedLine]:
    """Among d20s and other dice, the options go to those that they suit."""
    is_mixed = len({each.expression.has_d20 for each in typed}) > 1
    lines: list[PlannedLine] = []
    for each in typed:
        has_d20 = each.expression.has_d20
        own_kind = kind if not is_mixed or has_d20 != (kind in AMOUNTS) else None
        follows_attack = bool(lines and lines[-1].weapon) and not has_d20
        is_aside = follows_attack and _is_aside(each)
        own_target = target if has_d20 or not is_mixed else None
        line = _line(each, label, own_target, own_kind, aimed and not is_aside)
        is_damage = line.kind == "damage" or not (line.kind or is_aside or line.target is not None)
        if follows_attack and is_damage:
            _give_damage(lines, each)
        else:
            lines.append(line)
    return lines


def kind_of(
    typed: TypedRoll, label: str, target: int | None, kind: RollKind | None
) -> RollKind | None:
    """D2, as far as the options and the words say."""
    if kind := kind or (typed.named.kind if typed.named else None):
        return kind
    has_d20 = typed.expression.has_d20
    has_target = target is not None or typed.expression.target is not None
    return (
        kinds.kind_in_words(typed.label, has_d20=has_d20, has_target=has_target)
        or kinds.kind_in_words(label, has_d20=has_d20, has_target=has_target)
        or ("attack" if typed.against_ac and has_d20 else None)
    )


def aim(turn: Turn, lines: Sequence[PlannedLine], victims: Sequence[Creature]) -> list[PlannedLine]:
    """Attacks are shared out in order, and repeated until everyone named has one."""
    if not victims:
        return list(lines)
    attacks = [line for line in lines if line.kind == "attack"]
    repeats = islice(cycle(attacks), max(len(victims) - len(attacks), 0))
    everyone, in_turn = tuple(dict.fromkeys(each.party for each in victims)), cycle(victims)
    aimed = [
        _against(turn, line, next(in_turn)) if line.kind == "attack" else line._replace(on=everyone)
        for line in (*lines, *repeats)
    ]
    if max(len(aimed), len(victims)) > limits.ACTION_LINES:
        raise Refusal(
            "An action holds {most} rolls or targets. Name fewer.", most=limits.ACTION_LINES
        )
    return aimed


def aim_together(
    turn: Turn,
    lines: Sequence[PlannedLine],
    monsters: Sequence[Creature],
    victims: Sequence[Creature],
) -> list[PlannedLine]:
    """B1: each makes the same rolls, but for the initiative that they share."""
    each_own = [
        line._replace(owner=monster.party)
        for monster in monsters
        for line in lines
        if line.kind != "initiative" or monster == monsters[0]
    ]
    if max(len(each_own), len(victims)) > limits.ACTION_LINES:
        raise Refusal(
            "An action holds {most} rolls, and that is {count}. Roll for fewer: npc takes names "
            "too, as in Goblin 1, Goblin 2.",
            most=limits.ACTION_LINES,
            count=len(each_own),
        )
    everyone = tuple(dict.fromkeys(each.party for each in victims))
    aimed = [line._replace(on=everyone) for line in each_own]
    attacks = [at for at, line in enumerate(aimed) if line.kind == "attack"]
    for at, victim in share_out(attacks, victims):
        aimed[at] = _against(turn, aimed[at], victim)
    if attacks:
        return aimed
    return [_at_own_victim(turn, line, is_lone=len(monsters) == 1) for line in aimed]


def luck_bonus(turn: Turn, victim: Creature) -> int:
    combatant = combatant_here(turn, victim) if turn.rules.fate else None
    if combatant is None or not combatant.ac_bonus:
        return 0
    turn.relies_on(combatant)
    return combatant.ac_bonus


def _at_own_victim(turn: Turn, line: PlannedLine, *, is_lone: bool) -> PlannedLine:
    """Damage typed after a pack's attacks is for whom each attacked. A dragon's breath is not."""
    if line.kind != "damage" or (is_lone and line.label.lower() not in ("", "damage", "dmg")):
        return line
    own = (
        roll.victims
        for roll in turn.open_rolls()
        if roll.kind == "attack"
        and roll.owner == line.owner
        and roll.channel == turn.caller.channel
    )
    struck = {party.key for victims in own for party in victims}
    return line._replace(on=tuple(each for each in line.on if each.key in struck)[:1] or line.on)


def _line(
    typed: TypedRoll, label: str, target: int | None, kind: RollKind | None, aimed: bool
) -> PlannedLine:
    expression = typed.expression
    # Words after the dice are kept even beside a label, so nothing typed is dropped.
    text = names.tidy(" · ".join(filter(None, (label, typed.label))), "label")
    target = check_number(one_target(expression.target, target), "target")
    has_d20, has_target = expression.has_d20, target is not None
    kind = kind_of(typed, label, target, kind)
    if is_guess := aimed and kind is None:
        kind = kinds.kind_by_aim(has_d20=has_d20)
    if kind in AMOUNTS and has_target:
        raise Refusal(
            "That is a {kind} roll, which has no target to meet. Leave the target out, or say what "
            "kind of roll it is.",
            kind=kind,
        )
    weapon = _weapon(typed, text) if kind == "attack" else None
    return PlannedLine(expression, text, kind, target, weapon, is_guess=is_guess)


def _is_aside(typed: TypedRoll) -> bool:
    """Whether dice after an attack are plainly not its damage, as a miss chance or Bless is not."""
    if typed.named:
        return not any(map(kinds.is_sort_of_damage, typed.named.name.split()))
    return NOT_DAMAGE.search(f"{typed.expression.text} {typed.label}") is not None


def _weapon(typed: TypedRoll, label: str) -> Attack:
    """With its extras, which a confirmation has too."""
    to_hit = names.tidy(typed.expression.text, "roll to hit")
    named = typed.named or Attack(0, names.shorten(label, limits.NAME_LENGTH) or "Attack", to_hit)
    weapon = replace(named, to_hit=to_hit, kind="attack")
    if typed.named:
        check_rollable(weapon)
    return with_printed_critical(weapon, typed.expression.label)


def _give_damage(lines: list[PlannedLine], damage: TypedRoll) -> None:
    """To the attack before it, and to that attack's repeats."""
    last = lines[-1]
    for at in reversed(range(len(lines))):
        weapon = lines[at].weapon
        if not (weapon and last.weapon) or lines[at].label != last.label:
            return
        if weapon.damage != last.weapon.damage:
            return
        had = [damage_roll(weapon.damage)] if weapon.damage else []
        dice = "+".join(each.text for each in (*had, damage.expression))
        words = " plus ".join(filter(None, (*(each.label for each in had), damage.label)))
        text = names.tidy(f"{dice} # {words}" if words else dice, "damage")
        lines[at] = lines[at]._replace(weapon=with_printed_critical(replace(weapon, damage=text)))
        damage_roll(text)


def _against(turn: Turn, line: PlannedLine, victim: Creature) -> PlannedLine:
    ac = victim.sheet.ac if line.target is None else line.target
    bonus = luck_bonus(turn, victim)
    target = None if ac is None else saved_attacks.target_number(ac, bonus)
    return line._replace(on=(victim.party,), target=target, ac_bonus=bonus)


def one_target(typed: int | None, option: int | None) -> int | None:
    if typed is not None and option is not None and typed != option:
        raise Refusal(
            "That gives two targets, {typed} and {option}. Keep the one that you mean.",
            typed=typed,
            option=option,
        )
    return option if typed is None else typed
