"""However known names are dressed up, every option obeys, asks or refuses.

To try another seed, add it to `SEEDS`.
"""

import random

import pytest

from tests.support.cards import text
from tests.support.fights import arm, muster
from tests.support.harness import is_question, is_refusal

SEEDS = (1,)
TRIES = 120
PEOPLE = ("Ana", "Bo", "Grukk")
GOBLINS = ("Goblin 1", "Goblin 2", "Goblin 3")
SCREECH = {"name": "Shenzi screech", "ac": 10}

# The command, the option that takes creatures, its other options, and whom else it involves.
OPTIONS = (
    ("roll", "on", {"dice": "1d4 damage", "character": "Cy"}, {"Cy"}),
    ("roll", "npc", {"dice": "1d20"}, set()),
    ("gm attack", "on", SCREECH, {"The GM"}),
    ("gm attack", "npc", {**SCREECH, "on": "Cy"}, {"Cy"}),
    ("check", "who", {"what": "Will"}, set()),
    ("hp", "who", {"change": "-1"}, set()),
    ("fate ac", "npc", {}, set()),
    ("fate spend", "npc", {"total": 3}, set()),
    ("fate heal", "to", {"full_round": True}, set()),
    ("fate award", "to", {}, set()),
    ("battle add", "combatants", {}, set()),
    ("battle remove", "combatants", {}, set()),
    ("battle move", "who", {"initiative": 9}, set()),
)
JOINTS = (", ", " and ", " & ", " + ", "/", "; ", " ", ", and ")
SAME = ("{}", "the {}", "@{}", "{},", "{}.", " {} ")
SPOILT = (
    "2 {}",
    "{} x2",
    "1d4 {}",
    "{} 1d6",
    "{} (7 hp)",
    "{} AC 12",
    "{} +2",
    "{} adv",
    "{} or Cy",
    "everyone but {}",
    "<@&123456789012345678> {}",
)


def dressed_up(chance):
    """What is typed, and whom it names. None is for what must not be obeyed."""
    first, second = chance.sample((*PEOPLE, *GOBLINS), 2)
    low, high = sorted(chance.sample((1, 2, 3), 2))
    dash, kind = chance.choice(("-", "–", " - ", " to ")), chance.choice(("Goblin", "Goblins"))
    typed, meant = chance.choice(
        (
            (chance.choice(SAME).format(first), {first}),
            (chance.choice(SAME).format(first) + chance.choice(JOINTS) + second, {first, second}),
            (f"{first}{chance.choice(JOINTS)}{second}", {first, second}),
            (f"{kind} {low}{dash}{high}", set(GOBLINS[low - 1 : high])),
            (f"{kind} {low}{chance.choice(JOINTS)}{high}", {GOBLINS[low - 1], GOBLINS[high - 1]}),
            (chance.choice(SPOILT).format(first), None),
            (chance.choice(SPOILT).format(first), None),
        )
    )
    return chance.choice((str, str.lower, str.upper))(typed), meant


async def only_dice(table):
    await table.do(table.gm, "npc add", name="Grukk", level=7, alignment="CE")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("prepare", [only_dice, arm, muster])
async def test_no_option_makes_a_blank_creature_or_drops_one(table, prepare, seed):
    await prepare(table)
    await table.do(table.gm, "battle start", combatants=", ".join((*GOBLINS, "Grukk")))
    chance, obeyed = random.Random(f"{seed} {prepare.__name__}"), 0
    for _ in range(TRIES):
        command, option, others, involved = chance.choice(OPTIONS)
        typed, meant = dressed_up(chance)
        before, rolled = table.dump(), len(table.dice.rolled)
        result = await table.run(table.gm, command, **others, **{option: typed})
        what = f"/{command} {option}:{typed} gave {text(result)}"
        if is_refusal(result) or is_question(result):
            assert (table.dump(), len(table.dice.rolled)) == (before, rolled), what
            continue
        export = await table.export()
        entry = export["ledger"][-1]
        rollers = (each["owner"] for each in export["rolls"])
        assert {each["name"] for each in (*entry["who"], *rollers)} - involved == meant, what
        await table.do(table.gm, "gm undo")
        obeyed += 1
    assert obeyed > TRIES // 8
