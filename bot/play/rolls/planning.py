"""From what was typed to the lines of an action. All that can be refused is, before any die."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.damage import Save, Swing
from bot.model.effects import RollModifier
from bot.model.errors import Refusal
from bot.model.records import Attack, Guard, NamedRoll, Party, Roll
from bot.model.roll_kinds import AMOUNTS, RollKind, System, is_d20
from bot.play.effects.giving import Gift
from bot.play.rolls.open_rolls import check_number
from bot.readers import damage
from bot.readers.attacks import check_rollable
from bot.readers.named_rolls import with_printed_critical
from bot.readers.roll_words import without_comments
from bot.readers.swings import read_swing
from bot.readers.typed_rolls import TypedRoll
from bot.rules import damage_dice, kinds
from bot.rules.damage_dice import Parts
from bot.rules.hit_points import DEATH_SAVE_DC
from bot.rules.notation import Expression
from bot.words.damage import write_save


class Join(NamedTuple):
    """The earlier action that damage goes on, by its first roll, and the attack that it is for."""

    first: Roll
    attack: Roll | None


class PlannedLine(NamedTuple):
    expression: Expression
    label: str
    kind: RollKind | None
    target: int | None = None
    weapon: Attack | None = None
    on: tuple[Party, ...] = ()
    ac_bonus: int = 0
    owner: Party | None = None
    hurts: tuple[str, ...] = ()
    guards: tuple[Guard, ...] = ()
    # Nothing says what kind it is, but that it is aimed.
    is_guess: bool = False
    named: NamedRoll | None = None
    swing: Swing | None = None
    # What it deals, should it be an amount. With a save and no parts, it rolls nothing.
    parts: Parts = ()
    save: Save | None = None
    is_counted: bool = False
    death_save: bool = False
    joins: Join | None = None
    # Its target is the number on a sheet, and was not typed.
    meets_sheet: bool = False
    # No effect counts on it.
    is_plain: bool = False
    modifiers: tuple[RollModifier, ...] = ()
    # The effect that its result may give.
    gift: Gift | None = None

    @property
    def has_dice(self) -> bool:
        return bool(self.parts) if self.save else not self.is_only_an_effect

    @property
    def is_only_an_effect(self) -> bool:
        return self.named is not None and not (self.named.dice or self.save)


class Given(NamedTuple):
    """What holds for all the rolls of a command."""

    system: System
    label: str = ""
    target: int | None = None
    kind: RollKind | None = None
    is_aimed: bool = False


def plan(typed: Sequence[TypedRoll], given: Given) -> list[PlannedLine]:
    """Among d20s and other dice, the options go to those that they suit."""
    is_mixed = len({each.expression.has_d20 for each in typed}) > 1
    lines: list[PlannedLine] = []
    for each in typed:
        has_d20 = each.expression.has_d20
        follows_attack = bool(lines and lines[-1].weapon) and not has_d20
        is_aside = follows_attack and _is_aside(each, given.system)
        own = given._replace(
            kind=given.kind if not is_mixed or has_d20 != (given.kind in AMOUNTS) else None,
            target=given.target if has_d20 or not is_mixed else None,
            is_aimed=given.is_aimed and not (is_aside and not each.save),
        )
        if each.named and not (each.named.dice or each.save):
            lines.append(PlannedLine(each.expression, each.named.name, None, named=each.named))
            continue
        line = _line(each, own)._replace(is_plain=each.is_plain)
        is_damage = line.kind == "damage" or not (line.kind or is_aside or line.target is not None)
        if follows_attack and is_damage and not (each.named and each.save):
            _give_damage(lines, each, line, given.system)
        else:
            lines.append(line)
    return lines


def kind_of(typed: TypedRoll, given: Given) -> RollKind | None:
    """D2, as far as the options and the words say."""
    if typed.save:
        return "damage"
    if kind := given.kind or (typed.named.kind if typed.named else None):
        return kind
    has_d20 = typed.expression.has_d20
    has_target = given.target is not None or typed.expression.target is not None
    return (
        kinds.kind_in_words(typed.label, has_d20=has_d20, has_target=has_target)
        or kinds.kind_in_words(given.label, has_d20=has_d20, has_target=has_target)
        or ("attack" if typed.against_ac and has_d20 else None)
        or _implied(typed, given, has_target=has_target)
        # In another game any dice may be an attack or a check.
        or (None if is_d20(given.system) else _test_in_words(f"{given.label} {typed.label}"))
    )


def _test_in_words(words: str) -> RollKind | None:
    return kinds.kind_in_words(words.strip(), has_d20=True)


def one_target(typed: int | None, option: int | None) -> int | None:
    if typed is not None and option is not None and typed != option:
        raise Refusal(
            "That gives two targets, {typed} and {option}. Keep the one that you mean.",
            typed=typed,
            option=option,
        )
    return option if typed is None else typed


def attack_line(weapon: Attack, to_hit: Expression, label: str, system: System) -> PlannedLine:
    """A saved attack, with nothing added."""
    check_rollable(weapon)
    weapon = with_printed_critical(weapon, to_hit.label)
    swing = read_swing("", to_hit.words, weapon.name, system)
    return PlannedLine(to_hit, label, "attack", weapon=weapon, named=weapon, swing=swing)


def _implied(typed: TypedRoll, given: Given, *, has_target: bool) -> RollKind | None:
    words = f"{typed.label} {given.label}".strip()
    if typed.expression.has_d20:
        return kinds.kind_by_weapon(words, given.system)
    if has_target or kinds.NOT_DAMAGE.search(typed.expression.text):
        return None
    is_typed = any(part.types or part.track for part in typed.parts)
    said = kinds.amount_in_words(words)
    return said or ("damage" if is_typed and not kinds.NOT_DAMAGE.search(words) else None)


def _line(typed: TypedRoll, given: Given) -> PlannedLine:
    expression = typed.expression
    # Words after the dice are kept even beside a label, so nothing typed is dropped.
    text = names.tidy(" · ".join(filter(None, (given.label, typed.label))), "label")
    target = check_number(one_target(expression.target, given.target), "target")
    kind = kind_of(typed, given)
    if is_guess := given.is_aimed and kind is None:
        # In another game any dice may roll to hit, and only a target shows that they do.
        is_to_hit = target is not None and not is_d20(given.system)
        kind = kinds.kind_by_aim(has_d20=expression.has_d20 or is_to_hit)
    kind = kind or kinds.kind_by_target(text, has_target=target is not None)
    if kind in AMOUNTS and target is not None:
        raise Refusal(
            "That is a {kind} roll, which has no target to meet. Leave the target out, or say what "
            "kind of roll it is.",
            kind=kind,
        )
    line = PlannedLine(expression, text, kind, target, is_guess=is_guess, named=typed.named)
    if kind == "attack":
        return _as_attack(line, typed, given.system)
    if kind == "save" and given.system == "5e" and kinds.DEATH_SAVE.search(text):
        return line._replace(death_save=True, target=DEATH_SAVE_DC if target is None else target)
    if kind in AMOUNTS or not expression.has_d20:
        return _as_amount(line, typed, given)
    return line


def _as_attack(line: PlannedLine, typed: TypedRoll, system: System) -> PlannedLine:
    """The weapon has its extras, which a confirmation has too."""
    to_hit = names.tidy(typed.expression.text, "roll to hit")
    name = names.shorten(line.label, limits.NAME_LENGTH) or "Attack"
    weapon = replace(typed.named or Attack(0, name, to_hit), to_hit=to_hit, kind="attack")
    if typed.named:
        check_rollable(weapon)
    weapon = with_printed_critical(weapon, typed.expression.label)
    swing = read_swing(typed.words, typed.saved_words, weapon.name if typed.named else None, system)
    line = line._replace(weapon=weapon, swing=swing)
    is_extra = typed.parts and typed.named and typed.named.kind == "attack"
    return _with_more(line, typed.parts, "") if is_extra else line


def _as_amount(line: PlannedLine, typed: TypedRoll, given: Given) -> PlannedLine:
    parts, save, named = typed.parts, typed.save, typed.named
    if not parts and (save is None or line.expression.has_d20):
        parts = damage.parts_in(line.expression.terms(), line.expression.words)
    if save:
        parts, save = (*parts, *save.damage), save._replace(damage=())
    if save and not given.is_aimed:
        if not parts:
            raise Refusal("Say who has to save against {name}, in on.", name=line.label)
        asked = write_save(save, given.system)
        line = line._replace(label=names.tidy(f"{line.label} · {asked}".strip(" ·"), "label"))
    if parts and given.label:
        parts = damage.with_words(parts, without_comments(given.label))
    if parts and named:
        parts = damage.with_name(parts, named.name)
    return line._replace(parts=parts, save=save, is_counted=typed.is_counted)


def _is_aside(typed: TypedRoll, system: System) -> bool:
    """Whether dice after an attack are plainly not its damage, as a miss chance or Bless is not."""
    if typed.named:
        return kind_of(typed, Given(system)) != "damage"
    return kinds.NOT_DAMAGE.search(f"{typed.expression.text} {typed.label}") is not None


def _give_damage(
    lines: list[PlannedLine], typed: TypedRoll, more: PlannedLine, system: System
) -> None:
    """To the attack before it, and to that attack's repeats. With a save, each hit calls that."""
    last = lines[-1]
    said = typed.named.said_type if typed.named else None
    parts = damage.as_named(more.parts, "", said, system) if said else more.parts
    for at in reversed(range(len(lines))):
        line = lines[at]
        if not line.weapon or (line.label, line.swing) != (last.label, last.swing):
            return
        if typed.named and typed.named.has_effect:
            raise Refusal(
                "{name} gives an effect, so roll it by itself once the attack has hit.",
                name=typed.named.name,
            )
        if more.save is None:
            weapon = with_printed_critical(line.weapon, typed.label)
            lines[at] = _with_more(line._replace(weapon=weapon), parts, typed.label)
        elif line.weapon.save:
            raise Refusal("{name} calls a save already. Roll the other by itself.", name=line.label)
        else:
            rider = names.tidy(write_save(more.save._replace(damage=parts), system), "save")
            lines[at] = line._replace(weapon=replace(line.weapon, save=rider))


def _with_more(line: PlannedLine, parts: Parts, label: str) -> PlannedLine:
    swing = line.swing or Swing()
    own = damage.read_damage(line.weapon.damage).parts if line.weapon and line.weapon.damage else ()
    # All of it together is held to the limits of one roll.
    damage_dice.dice_of(damage_dice.notation((*own, *swing.extra, *parts)))
    label = names.shorten(" plus ".join(filter(None, (swing.label, label))), limits.TEXT_LENGTH)
    return line._replace(swing=replace(swing, extra=(*swing.extra, *parts), label=label))
