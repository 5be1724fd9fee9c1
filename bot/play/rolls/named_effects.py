"""The effects that named rolls give: at once, on a hit, or on a failed save (E4)."""

from collections.abc import Sequence

from bot.game.effects import defences_of
from bot.model.creature import Creature
from bot.model.damage import Save
from bot.model.errors import Answer
from bot.model.ledger import Entry
from bot.model.messages import say
from bot.model.records import Check, Effect, NamedRoll, Party, Roll
from bot.play.effects import giving, known_effects
from bot.play.effects.by_hand import EffectEvent
from bot.play.effects.giving import Gift
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import combatant_here
from bot.play.rolls.planning import PlannedLine
from bot.readers.effects import read_duration
from bot.rules import blows, saved_attacks
from bot.words.entries import list_names

Given = Sequence[tuple[Gift, Sequence[Effect]]]


def give_at_once(turn: Turn, lines: Sequence[PlannedLine], *, secret: bool) -> Given:
    """Those with no dice, so that the Rage of "rage, greataxe" counts. No die is rolled yet."""
    given = []
    for line in lines:
        if line.is_only_an_effect and line.owner and line.named:
            on = line.on or (line.owner,)
            if line.on and not all(each.is_only_an_effect for each in lines):
                on = _meant_for(turn, line.named, line.owner, line.on)
            gift = _gift(turn, line.named, line.owner, on, secret=secret)
            giving.end_namesakes(turn, gift)
            given.append((gift, giving.give(turn, gift, None, secret=secret)))
    return given


def roll_rounds(turn: Turn, given: Given) -> list[Effect]:
    made: list[Effect] = []
    for gift, effects in given:
        rounds = giving.rolled_rounds(turn, gift) if effects else None
        made += (turn.change(turn.state.by_id(Effect)[x.id], rounds=rounds) for x in effects)
    return made


def record_alone(turn: Turn, given: Given, *, secret: bool) -> EffectEvent:
    immune = [each for gift, _ in given for each in gift.immune]
    if not any(effects for _, effects in given):
        raise giving.all_immune(turn, immune)
    made = roll_rounds(turn, given)
    return EffectEvent(record_given(turn, made, secret=secret), made, immune)


def record_given(turn: Turn, made: Sequence[Effect], *, secret: bool) -> Entry:
    text = list_names(list(dict.fromkeys(each.name for each in made)))
    lasting = {each.rounds for each in made}
    who = dict.fromkeys(each.who for each in made)
    total = lasting.pop() if len(lasting) == 1 else None
    return turn.record("effect", *who, text=text, total=total, secret=secret)


def prepared(turn: Turn, line: PlannedLine, *, secret: bool) -> PlannedLine:
    """With the effect that its result may give. An attack, a save or damage needs a target."""
    named = line.named
    if not (named and named.has_effect and line.owner) or saved_attacks.is_screech(named):
        return line
    needs_target = line.save or line.kind in ("attack", "damage")
    aimed = line.on or (() if needs_target else (line.owner,))
    on = [each for each in aimed if not _is_proof(turn, each, line.save)]
    return line._replace(gift=_gift(turn, named, line.owner, on, secret=secret)) if on else line


def follow_roll(turn: Turn, line: PlannedLine, roll: Roll) -> None:
    """How long a hit's effect lasts is rolled when it first hits."""
    if line.gift and not line.save:
        rounds = None if line.weapon else giving.rolled_rounds(turn, line.gift)
        on_failure = bool(line.weapon and line.weapon.save)
        follows = {"action": roll.action or roll.id, "roll": roll.id, "on_failure": on_failure}
        giving.give(turn, line.gift, rounds, secret=roll.secret, **follows)


def follow_check(turn: Turn, gift: Gift | None, check: Check, *, secret: bool) -> None:
    if gift:
        follows = {"action": check.shown_on, "check": check.id, "on_failure": True}
        giving.give(turn, gift, giving.rolled_rounds(turn, gift), secret=secret, **follows)


def _is_proof(turn: Turn, target: Party, save: Save | None) -> bool:
    if not (save and save.is_poison and (creature := turn.creature(target))):
        return False
    defences = defences_of(turn, creature, combatant_here(turn, creature))
    return blows.is_proof(defences, save, turn.rules.system)


def _gift(turn: Turn, named: NamedRoll, by: Party, on: Sequence[Party], *, secret: bool) -> Gift:
    holders: list[Creature] = list(filter(None, map(turn.creature, on)))
    maker = turn.creature(by) or turn.gm()
    is_secret = known_effects.is_the_gms_own(turn, maker, holders) or (secret and turn.by_gm)
    gives = known_effects.of_named_roll(turn, named, is_secret=is_secret)
    # Until a foe's roll lands, what it would give is only on its sheet.
    is_secret |= bool(named.dice or named.save) and not maker.on_players_side
    if is_secret or not secret:
        known_effects.remember(turn, named.name, gives, is_secret=is_secret)
    duration = read_duration(named.rounds) if named.rounds else None
    return giving.prepared(turn, named.name, gives, duration, by, holders)


def _meant_for(
    turn: Turn, named: NamedRoll, user: Party, aimed_at: tuple[Party, ...]
) -> tuple[Party, ...]:
    """Beside an attack, a Rage is for its user and a Hex for its target."""
    others = list_names([each.name for each in aimed_at])
    offered = [Answer(user.name, "user"), Answer(others, "aimed")]
    meant = turn.ask(f"gets:{named.name}", say("Who gets {name}?", name=named.name), offered)
    return (user,) if meant == "user" else aimed_at
