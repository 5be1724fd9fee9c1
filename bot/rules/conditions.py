"""Each system's standard conditions (E5).

Only what always holds is a term. Whatever rests on distance, sight, a weapon or an ability score,
or differs between the games that a setting serves, is in the reminder.
"""

from typing import NamedTuple

from bot.model.damage import DAMAGE_TYPES, Condition, Defence
from bot.model.effects import BonusType, EffectTerm, Gives, Subject
from bot.model.roll_kinds import System


class ConditionRule(NamedTuple):
    gives: Gives
    reminder: str = ""
    # It loses its Dexterity and dodge bonuses to AC.
    is_flat_footed: bool = False
    # It ends its holder's concentration.
    incapacitates: bool = False


def _rule(
    *terms: EffectTerm, note: str = "", skip: bool = False, off_guard: bool = False
) -> ConditionRule:
    return ConditionRule(Gives(terms, skip=skip), note, off_guard)


def _less(amount: int, *subjects: Subject, type: BonusType | None = None) -> EffectTerm:
    return EffectTerm("adds", subjects, dice=f"-{amount}", type=type)


def _slowed(amount: int, *subjects: Subject, type: BonusType | None = None) -> EffectTerm:
    """What a lower Dexterity always costs. Armor may already have capped it for AC."""
    return EffectTerm("adds", subjects, ("Reflex", "Initiative"), f"-{amount}", type)


def _out(note: str, defences: tuple[Defence, ...] = ()) -> ConditionRule:
    fails = EffectTerm("fails", rolls=("Strength save", "Dexterity save"))
    return ConditionRule(Gives((fails, _EXPOSED), defences, skip=True), note, incapacitates=True)


_AFRAID = _less(2, "attacks", "saves", "checks", type="fear")
_TIRED = "on melee damage, on Strength and Dexterity checks, and on AC if Dexterity counts there"
_HELPLESS = "Its Dexterity counts as 0, and melee attacks on it get +4"
_EXPOSED, _HAMPERED = EffectTerm("adv", ("against",)), EffectTerm("dis", ("attacks",))
_CRITICAL = "A hit on it from within 5 feet is a critical"

_CONDITIONS: dict[System, dict[Condition, ConditionRule]] = {
    "3.5": {
        "bleed": _rule(note="It is hurt again as each of its turns begins, until it is healed"),
        "blinded": _rule(
            _less(2, "AC"),
            note="It misses half the time, fails checks by sight, and has -4 on physical skills",
            off_guard=True,
        ),
        "confused": _rule(note="d% decides what it does each turn"),
        "cowering": _rule(_less(2, "AC"), skip=True, off_guard=True),
        "dazed": _rule(skip=True),
        "dazzled": _rule(_less(1, "attacks"), note="It takes -1 on checks to see things"),
        "dead": _rule(skip=True, off_guard=True),
        "deafened": _rule(
            EffectTerm("adds", rolls=("Initiative",), dice="-4"),
            note="It hears nothing, and a spoken spell fails one time in five",
        ),
        "disabled": _rule(note="Half speed, and one action. A standard one costs it 1 hit point"),
        "dying": _rule(note=f"Each round it steadies or loses 1 hp. {_HELPLESS}", off_guard=True),
        "energy drained": _rule(note="For each level, -1 on attacks, saves and checks, and -5 hp"),
        "entangled": _rule(
            _less(2, "attacks"),
            _slowed(2),
            note="Half speed. A further -2 wherever Dexterity counts: AC, ranged attacks, skills",
        ),
        "exhausted": _rule(_slowed(3, "attacks", type="fatigue"), note=f"Half speed. -3 {_TIRED}"),
        "fascinated": _rule(note="It only watches until threatened, with -4 to notice things"),
        "fatigued": _rule(
            _slowed(1, "attacks", type="fatigue"), note=f"No running or charging. -1 {_TIRED}"
        ),
        "flat-footed": _rule(off_guard=True),
        "frightened": _rule(_AFRAID, note="It flees if it can"),
        "grappled": _rule(
            note="In 3.5 it is flat-footed to those outside the grapple. "
            "In Pathfinder it has -4 Dexterity, and -2 on attacks other than grappling"
        ),
        "helpless": _rule(note=_HELPLESS, off_guard=True),
        "incorporeal": _rule(
            note="Only magic hurts it: half the time in 3.5, by half in Pathfinder"
        ),
        "invisible": _rule(
            note="Against those who cannot see it, +2 to hit, on flat-footed AC. "
            "They miss it half the time"
        ),
        "nauseated": _rule(note="It has one move action, and no other"),
        "panicked": _rule(
            _less(2, "saves", "checks", type="fear"), note="It drops what it holds, and flees"
        ),
        "paralyzed": _rule(
            note=f"It can act only in thought. {_HELPLESS}", skip=True, off_guard=True
        ),
        "petrified": _rule(note=_HELPLESS, skip=True, off_guard=True),
        "pinned": _rule(
            note="It cannot move. To all but its holder it is flat-footed, with -4 AC. "
            "In Pathfinder, to its holder too"
        ),
        "prone": _rule(note="-4 to its melee attacks. Its AC is -4 in melee and +4 at range"),
        "shaken": _rule(_AFRAID),
        "sickened": _rule(_less(2, "attacks", "damage", "saves", "checks")),
        "stable": _rule(note=_HELPLESS, skip=True, off_guard=True),
        "staggered": _rule(note="It has a move action or a standard one, and not both"),
        "stunned": _rule(
            _less(2, "AC"),
            note="It drops what it holds. In Pathfinder, maneuvers on it get +4",
            skip=True,
            off_guard=True,
        ),
        "turned": _rule(note="It flees for 10 rounds, and cowers if it cannot"),
        "unconscious": _rule(note=_HELPLESS, skip=True, off_guard=True),
    },
    "5e": {
        "blinded": _rule(_HAMPERED, _EXPOSED, note="It fails any check that needs sight"),
        "charmed": _rule(note="It cannot attack its charmer, who has advantage in talk with it"),
        "deafened": _rule(note="It fails any check that needs hearing"),
        "exhausted": _rule(
            note="2014 rules: disadvantage on checks, and from level 3 on attacks and saves. "
            "2024 rules: -2 on every d20 for each level"
        ),
        "frightened": _rule(
            note="Disadvantage on attacks and checks while it can see what it fears"
        ),
        "grappled": _rule(
            note="Its speed is 0. 2024 rules: disadvantage to hit anyone but its grappler"
        ),
        "incapacitated": ConditionRule(Gives(), "It has no actions or reactions", False, True),
        "invisible": _rule(
            note="It attacks with advantage, and is attacked with disadvantage. "
            "2024 rules: not where the other can see it"
        ),
        "paralyzed": _out(_CRITICAL),
        "petrified": _out(
            "2014 rules: poison and disease do nothing to it",
            (Defence("resist", DAMAGE_TYPES), Defence("immune", ("poisoned",))),
        ),
        "poisoned": _rule(EffectTerm("dis", ("attacks", "checks"))),
        "prone": _rule(
            _HAMPERED, note="Attacks on it have advantage within 5 feet, and disadvantage beyond"
        ),
        "restrained": _rule(
            EffectTerm("dis", ("attacks",), ("Dexterity save",)), _EXPOSED, note="Its speed is 0"
        ),
        "stunned": _out("2024 rules: it can still move"),
        "unconscious": _out(
            f"{_CRITICAL}. From further off, its being prone cancels the advantage"
        ),
    },
    "other": {},
}
_ONLY_A_NAME = ConditionRule(Gives())


def of_system(system: System) -> tuple[Condition, ...]:
    return tuple(_CONDITIONS[system])


def rule_for(condition: Condition, system: System) -> ConditionRule:
    """E5: the conditions are built in. One that only the other system has is just a reminder."""
    return _CONDITIONS[system].get(condition, _ONLY_A_NAME)
