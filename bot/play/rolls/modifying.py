"""Giving a line the modifiers of its roller's effects, and of its target's (E2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.effects import held_by, nearest_combatant
from bot.model import keys
from bot.model.damage import Swing
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.records import Effect, Party
from bot.model.roll_kinds import AMOUNTS, RollKind
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import combatant_here
from bot.play.rolls.check_lines import may_be_a_test
from bot.play.rolls.planning import PlannedLine
from bot.rules import modifiers
from bot.rules.modifiers import Attempt, Defender

_KINDS: dict[str, RollKind | None] = {
    "An attack": "attack",
    "A save": "save",
    "A check": "check",
    "None of those": None,
}


def held(turn: Turn, party: Party | None) -> Sequence[Effect]:
    if party is None or not turn.state.count(Effect):
        return ()
    is_label = keys.is_label(party.key)
    return held_by(
        turn,
        party.key,
        nearest_combatant(turn, party.key, turn.caller.channel) if is_label else None,
    )


def modified(turn: Turn, line: PlannedLine, *also_called: str) -> PlannedLine:
    """It may ask, unless the line has a kind and no target, so it comes before any die."""
    is_test = line.kind not in AMOUNTS and (line.kind or may_be_a_test(turn, line.expression))
    if not (is_test and line.has_dice):
        return line
    own, defender = held(turn, line.owner), _defender(turn, line)
    if not (own or defender):
        return line
    called = (line.named.name if line.named else "", *line.label.split(" · "), *also_called)
    attempt = Attempt(turn.rules.system, line.kind, called, own, defender, line.is_plain)
    if line.kind is None:
        attempt = attempt._replace(kind=_kind_meant(turn, attempt, line))
    found = modifiers.modifiers_for(attempt)
    if found.damage and line.weapon:
        line = line._replace(swing=replace(line.swing or Swing(), from_effects=found.damage))
    target = None if line.target is None else line.target + found.to_ac
    # Only a d20 is rolled twice, so the card must not claim it of other dice.
    idle = () if line.expression.has_d20 else ("adv", "dis")
    counted = tuple(each for each in found.on_the_roll if each.does not in idle)
    return line._replace(target=target, ac_bonus=found.luck, modifiers=counted)


def _defender(turn: Turn, line: PlannedLine) -> Defender | None:
    victim = turn.creature(line.on[0]) if line.kind == "attack" and line.on else None
    if victim is None:
        return None
    combatant = combatant_here(turn, victim)
    luck = combatant.ac_bonus if combatant and turn.rules.fate else 0
    if combatant and luck:
        turn.relies_on(combatant)
    theirs = held_by(turn, victim.key, combatant)
    if not (luck or theirs):
        return None
    against = line.swing.against if line.swing else None
    return Defender(theirs, luck, against, victim.sheet if line.meets_sheet else None)


def _kind_meant(turn: Turn, attempt: Attempt, line: PlannedLine) -> RollKind | None:
    """A bare d20 may be an attack, which is blessed, or a check, which is not."""
    outcomes = {modifiers.modifiers_for(attempt._replace(kind=each)) for each in _KINDS.values()}
    counting = {x for each in outcomes for x in each.on_the_roll if x.does != "reminds"}
    if not counting - set(modifiers.modifiers_for(attempt).on_the_roll):
        return None
    what = line.label or line.expression.text
    prompt = say("An effect could change {what}. What sort of roll is it?", what=what)
    return _KINDS[turn.ask(f"sort:{what}", prompt, [Answer(each, each) for each in _KINDS])]
