"""Each house rule in plain words, and the subjects that they are grouped under."""

from collections.abc import Collection
from typing import NamedTuple

from bot.model.house_rules import SETTINGS, HouseRules
from bot.words import amounts
from bot.words.vocabulary import reworded


class Subject(NamedTuple):
    title: str
    settings: tuple[str, ...]


# Four settings at most to each, since a message has five rows and one chooses the subject.
SUBJECTS = {
    "story": Subject("Story Dice", ("story", "story_dice", "story_refresh", "statement_bonus")),
    "fate": Subject("Fate dice", ("fate", "fate_dice", "fate_die", "neutral_aspect")),
    "gm": Subject("The GM's dice", ("gm_extra_dice", "mirror")),
    "rolls": Subject("Rolls and fumbles", ("system", "roll_window", "fumble_limit", "counter")),
    "battles": Subject("Battles", ("turns", "ac_lasts", "ac_stacks", "foe_stats")),
    "table": Subject("The table", ("pace", "party", "roster")),
}

PHRASES: dict[str, dict[object, str]] = {
    "story": {True: "Story Dice are on", False: "Story Dice are off"},
    "story_refresh": {
        "session": "Story Dice refresh every session",
        "adventure": "Story Dice refresh every adventure",
    },
    "statement_bonus": {True: "A statement adds a free die", False: "A statement adds no die"},
    "fate": {True: "Fate dice are on", False: "Fate dice are off"},
    "fate_die": {"level": "The die shrinks with level"}
    | {f"d{sides}": f"Every fate die is a d{sides}" for sides in (4, 6, 8, 10, 12, 20)},
    "neutral_aspect": {False: "Neutral is no bond for helping", True: "Neutrals can help neutrals"},
    "mirror": {
        "die": "The GM gains one per die awarded",
        "award": "The GM gains one per award",
        "off": "The GM gains none from awards",
    },
    "system": {
        "3.5": "3.5 or Pathfinder 1e rules",
        "5e": "5e rules",
        "other": "Another game's rules",
    },
    "roll_window": {
        "own": "Your next roll closes your last",
        "anyone": "Anyone's next roll closes the last",
        "turn": "Rolls stay open all turn in battle",
    },
    "fumble_limit": {"one": "One fumble each on a roll", "any": "Any number of fumbles on a roll"},
    "counter": {
        "cancel": "A counter cancels the fumble",
        "opposed": "A counter rolls against the fumble",
    },
    "ac_lasts": {"battle": "An AC bonus lasts the battle", "round": "An AC bonus lasts the round"},
    "ac_stacks": {False: "The highest AC bonus stands", True: "AC bonuses add up"},
    "foe_stats": {
        "ac": "Foes show AC and rough health",
        "all": "Foes show all their numbers",
        "none": "Foes show no numbers",
    },
    "pace": {"live": "Live play, with few pings", "post": "Play-by-post, with pings"},
    "party": {
        "last": "Sessions seat the last party",
        "voice": "Sessions seat the voice channel",
        "none": "Sessions start with nobody seated",
    },
    "roster": {"open": "Anyone can join", "locked": "A GM approves each Join"},
    "turns": {"strict": "Turns go one by one", "blocks": "Players take turns in blocks"},
}

_DEFAULTS = HouseRules()
_NEEDS = {
    "story": ("story_dice", "story_refresh", "statement_bonus"),
    "fate": (
        *("fate_dice", "fate_die", "neutral_aspect", "gm_extra_dice", "mirror"),
        *("fumble_limit", "counter", "ac_lasts", "ac_stacks"),
    ),
}


def phrase(name: str, value: object) -> str:
    if name in PHRASES:
        return PHRASES[name][value]
    assert isinstance(value, int)
    if name == "gm_extra_dice":
        return f"The GM starts with {value} + 1 per character"
    return f"{(amounts.story_dice if name == 'story_dice' else amounts.fate_dice)(value)} each"


def phrase_at(name: str, rules: HouseRules) -> str:
    return reworded(phrase(name, getattr(rules, name)), rules.system)


def is_known(name: str, value: object) -> bool:
    """An imported entry may name any setting, with any value."""
    return value in PHRASES[name] if name in PHRASES else name in SETTINGS and type(value) is int


def is_in_play(name: str, rules: HouseRules) -> bool:
    """False for a setting of dice that the table has turned off."""
    return all(getattr(rules, system) for system, names in _NEEDS.items() if name in names)


def is_changed(name: str, rules: HouseRules) -> bool:
    return bool(getattr(rules, name) != getattr(_DEFAULTS, name))


def house_rules(rules: HouseRules, but: Collection[str] = ()) -> list[str]:
    """How the table differs from the usual game. Dice that are off go unmentioned."""
    if rules == _DEFAULTS:
        return []
    return [
        phrase_at(name, rules)
        for subject in SUBJECTS.values()
        for name in subject.settings
        if name not in (*_NEEDS, *but) and is_in_play(name, rules) and is_changed(name, rules)
    ]
