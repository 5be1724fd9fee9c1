"""Actions, called checks and sheets through an export and an import."""

import json
import random

import pytest

from bot.model.errors import Refusal
from bot.play.transfer.reading import read_export
from scripts.make_fixtures import FOLDER
from tests.support.cards import labels, picks, text
from tests.support.checks import answer_with
from tests.support.erasure import forget
from tests.support.harness import is_question
from tests.support.other_bots import AVRAE_ATTACK, post_as_bot
from tests.support.pending import recall
from tests.support.sample_game import play
from tests.support.servers import another_channel, another_server
from tests.support.transfers import put, restore, upload

FILE = (FOLDER / "export-8.json").read_bytes()


def by_id(export, key="rolls"):
    return {each["id"]: each for each in export[key]}


async def test_an_export_has_sheets_checks_and_each_line_of_an_action(world):
    await play(world)
    export = await world.export()
    ana, bo = export["characters"][:2]
    blade = {"name": "Moonblade", "kind": "attack", "dice": "1d20+8", "damage": "1d8+4"}
    assert ana["sheet"]["rolls"][0] == blade | {"threat": 19, "multiplier": 3}
    assert [ana["sheet"][key] for key in ("ac", "max_hp", "hp", "initiative")] == [18, 30, 21, 2]
    unknown = dict.fromkeys(("ac", "max_hp", "hp", "initiative", "touch", "flat_footed", "cmd"))
    assert bo["sheet"] == unknown | {"rolls": [], "defences": [], "temp_hp": 0}
    assert [(c["id"], c["dc"], c["closed"]) for c in export["checks"]] == [
        (17, 14, True),
        (31, 37, False),
    ]
    keys = ("action", "kind", "total", "outcome", "role", "counts")
    assert [tuple(map(by_id(export)[id].get, keys)) for id in (2, 5, 6, 7, 8, 9, 14, 20)] == [
        (2, "attack", 17, "success", None, True),
        (5, "attack", 27, "success", None, True),
        (5, "attack", 23, "success", "confirmation", True),
        (5, "damage", 30, None, "hit", True),
        (8, "attack", 15, "failure", None, True),
        (8, "damage", 14, None, "hit", False),
        (13, "damage", 4, None, "hit", True),
        (17, "save", 16, "success", None, True),
    ]


@pytest.fixture
async def imported(world):
    await play(world)
    there = await another_server(world)
    await restore(there, await world.download())
    await there.restart()
    return there


async def test_the_history_keeps_the_working_of_an_action(imported):
    history = (await imported.download(format="csv")).decode()
    assert "Warlord: 1d20 (19) + 8 = 27" in history and "30 damage" in history


async def test_the_recap_tells_of_damage_that_fate_dice_made_before_and_after_an_import(imported):
    await imported.do(imported.ana, "fate spend", faces=(3, 5))
    there = await another_channel(imported)
    await restore(there, await imported.download())
    for world in (imported, there):
        recap = text(await world.do(world.gm, "session end"))
        (told,) = [line for line in recap.splitlines() if "Moonblade" in line]
        assert "Ana added 3" in told and "9 damage" in told


async def test_an_imported_miss_still_turns_into_a_hit_and_back(imported):
    ana, gm = imported.ana, imported.gm
    card = await imported.do(ana, "fate spend", faces=(3, 5))
    assert "9 damage" in text(card)
    await imported.do(ana, "roll", dice="1d6 sneak damage", faces=(4,))
    assert "13 damage" in text(card)
    await imported.do(gm, "fate fumble", roll="33", faces=(1,))
    lines = [roll for roll in (await imported.export())["rolls"] if roll["action"] == 33]
    assert [(roll["total"], roll["counts"]) for roll in lines] == [
        (16, True),
        (9, False),
        (4, False),
    ]


async def test_an_imported_secret_check_is_answered_and_closed(imported):
    card = await recall(imported, imported.bo, "Bell lore")
    assert "1 of 3" in text(card) and "37" not in text(card)
    await answer_with(imported, imported.bo, card, "+20", faces=(17,))
    await imported.do(imported.cy, "roll", dice="1d20+1 Bell lore", faces=(3,))
    closed = await imported.press(
        imported.gm, await recall(imported, imported.gm, "Bell lore"), "Close"
    )
    assert "DC 37: 1 of 3 made it" in text(closed)


async def test_imported_sheets_roll_with_their_criticals_and_armor(imported):
    card = await imported.do(
        imported.ana, "roll", dice="moon", on="Warlord", faces=(19, 9, 1, 1, 1)
    )
    assert "critical hit, 15 damage" in text(card) and "AC 17" in text(card)


DAMAGED = {
    "void damage made to count": ({"rolls.9.counts": True}, "roll 9 does not follow"),
    "a hit's damage voided": ({"rolls.7.counts": False}, "roll 7 does not follow"),
    "damage of another action": ({"rolls.7.follows": 8}, "roll 7 does not follow"),
    "damage of a confirmation": ({"rolls.7.follows": 6}, "roll 7 does not follow"),
    "damage as a confirmation": ({"rolls.7.role": "confirmation"}, "roll 7 does not follow"),
    "a follower with no role": ({"rolls.7.role": None}, "roll 7 does not follow"),
    "damage alone": ({"rolls.7.action": 7}, "roll 7 is parted from its action"),
    "a headless action": ({"rolls.8.action": None}, "does not begin with"),
    "half a secret": ({"rolls.7.secret": True}, "roll 7 does not fit the rest of action 5"),
    "two sessions": ({"rolls.7.session": 2}, "roll 7 does not fit the rest of action 5"),
    "a larger critical": ({"rolls.7.critical.total": 99}, "roll 7 does not add up"),
    "a save that is damage": ({"rolls.20.damage": True}, "roll 20 has parts"),
    "a weapon on a check": ({"rolls.33.kind": "check"}, "roll 33 has parts"),
    "an aimed Story roll": ({"rolls.21.kind": "attack"}, "Story roll 21"),
    "damage that is no dice": ({"rolls.33.attack.damage": "1d"}, "Moonblade cannot be rolled"),
    "an unknown victim": ({"rolls.33.on.0.key": "npc:99"}, "npc:99, who is not in the file"),
    "an answer with no check": ({"rolls.32.action": 32}, "roll 32 is parted"),
    "a second answer": ({"rolls.21.owner.key": "pc:1"}, "check 17 has two answers"),
    "an unasked answer": ({"rolls.20.owner.key": "pc:3"}, "whom it does not ask"),
    "a secret answer": ({"rolls.32.secret": True}, "roll 32 does not fit check 31"),
    "another DC": ({"checks.17.dc": 2}, "not against the DC"),
    "a secret DC on show": (
        {"rolls.32.target": 37, "rolls.32.outcome": "failure"},
        "not against the DC",
    ),
    "a check of damage": ({"checks.31.kind": "damage"}, "no check or save"),
    "a check of the past": ({"checks.17.closed": False}, "open outside the running session"),
    "a check with a roll's number": ({"checks.31.id": 33}, "repeated or out of range"),
    "someone asked twice": ({"checks.31.asked.1.key": "pc:1"}, "asks someone twice"),
    "nobody asked": ({"checks.31.asked": []}, "checks[1].asked"),
    "a blank check": ({"checks.31.what": " "}, "blank"),
    "wounds": ({"characters.1.sheet.hp": 3}, "Ana's hit points"),
    "a name twice": ({"characters.1.sheet.rolls.1.name": "moonblade"}, "two named rolls"),
    "bad dice": ({"characters.1.sheet.rolls.0.dice": "lots"}, "Ana's Moonblade cannot be rolled"),
    "a save with damage": ({"characters.1.sheet.rolls.1.damage": "1d6"}, "is no attack"),
    "a huge multiplier": ({"characters.1.sheet.rolls.0.multiplier": 99}, "multiplier"),
    "a saved attack that heals": ({"attacks.7.kind": "healing"}, "of another kind"),
}


def edited(changes):
    """A path such as "rolls.7.counts" goes by the record's id, and by position below that."""
    document = json.loads(FILE)
    for path, value in changes.items():
        key, id, rest = path.split(".", 2)
        put(by_id(document, key)[int(id)], rest, value)
    return document


@pytest.mark.parametrize(("changes", "cause"), DAMAGED.values(), ids=DAMAGED)
def test_an_inconsistent_file_is_refused_with_its_cause(changes, cause):
    with pytest.raises(Refusal, match="inconsistent") as refusal:
        read_export(json.dumps(edited(changes)).encode())
    assert cause in str(refusal.value)


async def test_a_refused_file_stores_nothing(world):
    await world.refused(upload(world, edited({"rolls.9.counts": True})), "Nothing was imported")


def test_an_action_too_long_for_a_card_is_refused():
    document = json.loads(FILE)
    document["rolls"] += [by_id(document)[10] | {"id": id} for id in range(39, 88)]
    document["table"]["last_roll"] = 87
    with pytest.raises(Refusal, match="action 8 has too many rolls"):
        read_export(json.dumps(document).encode())


def random_move(world, pick):
    gm, player = world.gm, pick([world.ana, world.bo])
    anyone, secret = pick([gm, player]), pick([False, False, True])
    roll = {"roll": str(pick(range(max(world.rolls - 8, 1), world.rolls + 2)))}
    attack = pick(["Axe", "2x Axe", "1d20+5 to hit", "1d20+5/+0; 1d6", "Shenzi screech"])
    check = {"what": "Reflex", "dc": 12, "who": "Ana, Bo, Orc", "secret": secret}
    return pick(
        [
            *[(gm, "gm undo", {})] * 2,
            *[(gm, "gm undo", {"entry": str(world.entries - pick(range(6)))})] * 3,
            *[(player, "roll", {"dice": attack, "on": "Orc", "secret": secret})] * 2,
            (gm, "roll", {"dice": attack, "npc": "Orc", "on": pick(["Ana", "Ana, Bo"])}),
            (gm, "gm attack", {"name": pick(["Axe", "Shenzi screech"]), "npc": "Orc", "on": "Ana"}),
            (player, "roll", {"dice": "1d6 damage"}),
            (gm, "roll", {"dice": "1d6 damage", "npc": "Orc"}),
            (gm, "check", check | pick([{}, {"damage": "2d6"}])),
            (player, "roll", {"dice": "1d20+2 Reflex"}),
            (player, "story", {"dice": 1, "action": "Reflex"}),
            *[(anyone, pick(["fate spend", "fate fumble"]), roll)] * 6,
            (anyone, pick(["fate counter", "fate pass"]), {}),
            (gm, pick(["gm resolve", "gm close", "gm reopen", "gm reveal"]), pick([{}, roll])),
            (gm, "table settings", {"system": pick(["3.5", "5e"])}),
            (gm, "fate award", {"to": "everyone", "dice": 3}),
        ]
    )


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_a_fight_leads_to_imports_again(table, seed):
    pick, gm = random.Random(seed).choice, table.gm
    await table.do(gm, "npc add", name="Orc", level=3, alignment="LE")
    await table.do(gm, "gm adjust", to="Orc", pool="fate", change=30)
    for who in ("Ana", "Bo", "Orc"):
        await table.do(gm, "sheet edit", who=who, ac=14)
        await table.do(gm, "sheet add", who=who, name="Axe", dice="+3", damage="1d8", critical="15")
    table.rolls = table.entries = 1
    for step in range(1, 161):
        table.dice.default = pick([1, 6, 9, 10, 12, 16, 20])
        member, command, options = random_move(table, pick)
        result = await table.run(member, command, **options)
        if is_question(result) and not picks(result):
            await member.click(result.response, label=labels(result)[0])
        if step % 15 == 0:
            post = await post_as_bot(table, title="Ana attacks with a Bow!", field=AVRAE_ATTACK)
            await table.ana.context_menu(table.channel, "Use fate dice", post)
        if step % 25 == 0:
            waiting = [each for each in table.channel.history() if "Close" in labels(each)]
            for card in waiting[:1]:
                await gm.click(card, label="Close")
        if step == 140:
            await forget(table, table.bo)
        if step % 4 == 0:
            game, ledger = read_export(await table.download())
            table.rolls, table.entries = game.table.last_roll, len(ledger)
    there, export = await another_channel(table), await table.download()
    await restore(there, export)
    assert await there.download() == export
