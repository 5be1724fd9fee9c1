"""The saves that an action asks of its targets: a spell's, and those that its hits call (N1)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.damage import Save
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry, Facts
from bot.model.messages import say
from bot.model.records import Battle, Check, Party, Roll
from bot.model.roll_kinds import is_d20
from bot.play.engine.turn import Turn
from bot.play.rolls import check_answers, hit_damage, named_effects
from bot.play.rolls.check_lines import bare, line_for, require_dice
from bot.play.rolls.open_rolls import add_rolls, told
from bot.play.rolls.planning import PlannedLine
from bot.play.rolls.single_rolls import follower
from bot.readers.saves import read_save
from bot.rules import checks, damage_dice, hits, impacts, saved_attacks
from bot.words.entries import list_names


class CheckEvent(NamedTuple):
    check: Check
    entry: Entry
    # If it began one, to keep its monsters' hit points.
    battle: Battle | None = None


class SaveLine(NamedTuple):
    """A line that asks for a save, with the number of its damage roll if it has one."""

    line: PlannedLine
    damage: int | None


def confirm(turn: Turn, lines: Sequence[PlannedLine], *, secret: bool) -> None:
    """Before any die. A save is answered on its action's card, which a secret has not."""
    saves = [(line, save) for line in lines if line.on and (save := _save_of(line))]
    if sum(len(line.on) for line, _ in saves) > limits.ACTION_LINES:
        raise Refusal("An action asks for {most} saves. Name fewer.", most=limits.ACTION_LINES)
    if saves and not any(line.has_dice for line in lines) and (secret or lines[1:]):
        why = say("A save with no dice is called in the open, and one at a time.")
        raise Refusal("{why} A GM can also use /roll to make each target's save.", why=why)
    for line, save in saves:
        require_dice_of(turn, line.on, save.what, secret=secret)
    players = {
        actor.name: line_for(turn, actor, save.what) is not None
        for line, save in saves
        for actor in map(turn.creature, line.on if secret else ())
        if actor and actor.character
    }
    if players:
        unknown = [name for name, is_known in players.items() if not is_known]
        plain = say(" For {who} it knows no modifier.", who=list_names(unknown)) if unknown else ""
        prompt = say(
            "This roll is secret, so the bot would roll the save for {who} too.{plain}",
            who=list_names(list(players)),
            plain=plain,
        )
        turn.ask("secret_save", prompt, [Answer("Roll for them", "roll")])


def require_dice_of(turn: Turn, asked: Sequence[Party], what: str, *, secret: bool) -> None:
    """For those whose save the bot would roll at once."""
    at_once = (x for x in map(turn.creature, asked) if x and (secret or not x.character))
    if not is_d20(turn.rules.system):
        require_dice(turn, [each for each in at_once if not line_for(turn, each, what)], what)


def call_alone(turn: Turn, line: PlannedLine) -> CheckEvent:
    return record_call(turn, *open_alone(turn, line))


def open_alone(turn: Turn, line: PlannedLine) -> tuple[Check, list[Roll]]:
    """A save with no dice has no roll whose card it could share, so it is a check with its own."""
    assert line.save is not None and line.owner is not None
    check = new_check(turn, line.save, _what(line), line.owner, line.on)
    named_effects.follow_check(turn, line.gift, check, secret=False)
    return check, answer_at_once(turn, check, secret=False)


def record_call(turn: Turn, check: Check, made: Sequence[Roll]) -> CheckEvent:
    facts = replace(told(made) or Facts(), dc=checks.known_dc(check))
    return CheckEvent(check, turn.record("check", *check.asked, text=check.what, facts=facts))


def call_for(turn: Turn, made: Sequence[Roll], asked: Sequence[SaveLine]) -> None:
    """For an action whose rolls have just been stored."""
    first = made[0]
    for line, damage in asked:
        assert line.save is not None
        check = new_check(turn, line.save, _what(line), line.owner or first.owner, line.on, first)
        if damage:
            turn.change(turn.state.by_id(Roll)[damage], check=check.id)
        named_effects.follow_check(turn, line.gift, check, secret=first.secret)
        answer_at_once(turn, check, secret=first.secret)
    for attack in {roll.follows or roll.id: None for roll in made}:
        follow_hit(turn, attack)


def follow_hit(turn: Turn, attack_id: int) -> None:
    """Calls its save once it first hits, which then counts for as long as it does."""
    attack = turn.state.find(Roll, attack_id)
    if attack and attack.attack and saved_attacks.is_screech(attack.attack):
        _follow_screech(turn, attack)
    if not (attack and attack.attack and attack.attack.save and attack.on):
        return
    lines = turn.lines_of(attack.action or attack.id)
    damage = [each for each in lines if each.follows == attack.id and each.role == "hit"]
    save = read_save(attack.attack.save)
    is_due = not saved_attacks.awaits_gm(attack) and impacts.calls_its_save(attack, damage, save)
    # Against DR it rests on all of these, so changes to them are undone in order.
    for each in (attack, *damage) if attack.guards else ():
        turn.relies_on(each)
    called = (turn.state.find(Check, id) for id in attack.calls)
    check = next((each for each in called if each and each.follows == attack.id), None)
    if check is None and is_due:
        _call_rider(turn, attack, save)
    elif check:
        _count(turn, check, is_due=is_due)


def _follow_screech(turn: Turn, attack: Roll) -> None:
    """A GM calls its rolls, each of which counts while the attack has the outcome for it."""
    due = hits.call_of_screech(attack, turn.rules.system)
    for check in turn.checks_on([attack]):
        if check.follows == attack.id:
            _count(turn, check, is_due=due is not None and due.kind == check.kind)


def _count(turn: Turn, check: Check, *, is_due: bool) -> None:
    if check.counts != is_due:
        turn.change(check, counts=is_due)
        lines = turn.lines_of(check.shown_on)
        add_rolls(turn, [replace(x, counts=is_due) for x in lines if x.check == check.id])


def _save_of(line: PlannedLine) -> Save | None:
    return read_save(line.weapon.save) if line.weapon and line.weapon.save else line.save


def _what(line: PlannedLine) -> str:
    """With no damage roll to bear the spell's name, the check does."""
    assert line.save is not None
    name = "" if line.has_dice else f" vs {line.named.name if line.named else line.label}"
    return names.shorten(line.save.what + name, limits.NAME_LENGTH)


def _call_rider(turn: Turn, attack: Roll, save: Save) -> None:
    check = new_check(turn, save, save.what, attack.owner, attack.on, attack)
    check = turn.change(check, follows=attack.id)
    if save.damage:
        weapon = hit_damage.parts_of(attack)
        first = replace(save.damage[0], qualities=weapon[0].qualities if weapon else ())
        parts = damage_dice.together((first, *save.damage[1:]))
        label = f"{attack.attack.name if attack.attack else 'Attack'} damage"
        rolled = damage_dice.rolled(parts, turn.roller)
        made = follower(attack, "rider", turn.table.last_roll + 1, label, rolled)
        add_rolls(turn, [replace(made, action=check.action, check=check.id)])
    answer_at_once(turn, check, secret=attack.secret)


def new_check(
    turn: Turn,
    save: Save,
    what: str,
    caller: Party,
    asked: tuple[Party, ...],
    beside: Roll | None = None,
) -> Check:
    """With `beside`, it is shown on that roll's card."""
    _make_room(turn)
    id, here = turn.table.last_roll + 1, turn.caller
    turn.change(turn.table, last_roll=id)
    check = Check(id, turn.require_session().id, here.at, here.member, what, "save", asked, save.dc)
    check = replace(check, channel=here.channel, negates=save.negates, caller=caller)
    if beside:
        host = turn.state.by_id(Roll)[beside.id]
        host = turn.change(host, action=host.action or host.id, calls=(*host.calls, id))
        check = replace(check, by=host.by, action=host.action, channel=host.channel, card=host.card)
    return turn.put(check)


def answer_at_once(turn: Turn, check: Check, *, secret: bool) -> list[Roll]:
    """For the GM's creatures, and in a secret for everyone."""
    turn.aiming = check.caller or turn.aiming
    made = []
    for actor in map(turn.creature, check.asked):
        if actor and (secret or not actor.character):
            line = line_for(turn, actor, check.what) or bare(check.what)
            roll = check_answers.rolled(turn, turn.table.last_roll + 1, check, actor.party, line)
            made += check_answers.store(turn, check, replace(roll, secret=secret))
    if check.action and len(made) == len(check.asked):
        turn.change(check, closed=True)
    return made


def _make_room(turn: Turn) -> None:
    """These are counted apart from a GM's checks, since a fate die may call one at any time."""
    saves = [each for each in turn.open_checks() if each.caller]
    if len(saves) >= limits.OPEN_CHECKS_PER_TABLE:
        turn.change(min(saves, key=lambda each: (each.counts, each.id)), closed=True)
