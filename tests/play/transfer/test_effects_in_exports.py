"""Effects, companions and `end` through an export and an import, and what players get."""

import copy
import csv
import io
import json

import pytest

from bot.model.errors import Refusal
from bot.play.transfer.reading import read_export
from tests.support.cards import labels, text
from tests.support.effects import duel_in_turns, give, held, pass_turns
from tests.support.exported import chronicle, hit_points, stored
from tests.support.servers import another_server
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import pathfinder
from tests.support.transfers import put, restore, upload

IN_FORCE = {
    *(("Bless", who) for who in ("Bo", "Wolf")),
    ("Mark", "Cy"),
    ("Stoneskin", "Ogre 3"),
    ("Bite", "Ogre 1"),
}


@pytest.fixture
async def duel(table):
    duel = await duel_in_turns(table)
    await table.do(table.gm, "monster add", name="Wolf", ac=13, max_hp=11)
    await duel.add("Wolf", "Bite", "+4", "2d4+2", gives="-2 AC", rounds="1d4")
    await table.do(table.gm, "battle add", combatants="Wolf", owner="Ana")
    await duel.add("Ana", "Bless", gives="+1d4 attacks saves, +1 damage, concentration", rounds="9")
    await duel.add("Ogre", "Gaze", save="Con 14 negates", gives="poisoned", rounds="2")
    for who in ("Ana", "Bo", "Cy"):
        await duel.add(who, "Con save", "+2")
    return duel


@pytest.fixture
async def export(table, duel):
    """It is Bo's turn. Roll 1 is the Wolf's hit, and roll 5 is Ana's save for her Bless.

    Check 6 is the Gaze, which waits for Cy, and check 9 the screech's, which waits for Bo.
    """
    await duel.ana("bless", on="Bo, Wolf")
    await give(table, "Mark", "Cy", "-1 checks", rounds="1 end")
    await give(table, "Stoneskin", "Ogre 3", "resist slashing, +7 hp")
    await duel.ana("bite end", 9)
    await table.press(table.ana, await duel.ogre("club", 10), "Concentration", faces=[9])
    await duel.ogre("gaze", on="Cy", npc="Ogre 2")
    screech = await duel.ogre("screech", 15, on="Bo", npc="Ogre 3")
    await table.gm.submit_modal(await table.press(table.gm, screech, "Stun save"), {"dc": "13"})
    return await table.export()


async def play_on(table):
    """Turns each result that an effect rests on. Returns what is in force after each step."""
    do, gm, seen = table.do, table.gm, []
    steps = (
        (table.cy, "roll", {"dice": "con save", "faces": [5]}),
        (table.bo, "roll", {"dice": "con save", "faces": [5, 1]}),
        (gm, "fate fumble", {"roll": "1", "faces": [2]}),
        (table.ana, "fate counter", {}),
        (gm, "fate fumble", {"roll": "5", "faces": [2]}),
        (table.ana, "fate counter", {}),
        (table.ana, "roll", {"dice": "bite", "on": "Ogre 2", "faces": [2]}),
        (table.cy, "effect add", {"name": "mark", "on": "Ana"}),
    )
    for member, command, options in steps:
        await do(member, command, **options)
        seen.append(await held(table))
    for _ in range(3):
        await pass_turns(table, 4)
        seen.append(await held(table))
    return seen


async def test_the_battle_goes_on_after_an_import_as_it_does_at_home(table, export):
    assert await held(table) == IN_FORCE
    there = await another_server(table)
    await restore(there, export)
    assert await there.export() == export
    await table.restart()

    seen = await play_on(there)
    poisoned = IN_FORCE | {("Gaze", "Cy")}
    stunned = poisoned | {("Stunned", "Bo")}
    assert seen[:4] == [poisoned, stunned, stunned - {("Bite", "Ogre 1")}, stunned]
    assert seen[4:6] == [{each for each in stunned if each[0] != "Bless"}, stunned]
    assert {name for name, _ in seen[-1]} == {"Bless", "Stoneskin", "Mark"}
    assert await play_on(table) == seen
    here, copied = [timeless(await each.export()) for each in (table, there)]
    assert copied == here


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(each) for key, each in value.items() if key != "at"}
    return list(map(timeless, value)) if isinstance(value, list) else value


async def test_effects_in_force_are_listed_for_a_reader(export):
    listed = {
        (each["name"], each["who"]["name"]): (
            each["gives"],
            each["rounds_left"],
            each["maker"]["name"],
        )
        for each in export["effects"]
    }
    assert listed["Bless", "Wolf"] == ("+1d4 attacks saves, +1 damage, concentration", 9, "Ana")
    assert listed["Bite", "Ogre 1"] == ("-2 AC", 3, "Wolf")
    assert listed["Stoneskin", "Ogre 3"] == ("resist slashing, +7 hp", None, "The GM")
    blessed = {"name": "Bless", "does": "adds", "dice": "+1d4", "amount": 3}
    assert export["rolls"][0]["modifiers"] == [blessed]


async def test_the_table_still_knows_its_effects_and_the_screechs_dc(table, export):
    there = await another_server(table)
    await restore(there, export)
    await give(there, "Stoneskin", "Ogre 2")
    assert await hit_points(there, "Ogre 2") == 107
    await give(there, "Stoneskin", "Cy", by=there.cy)
    assert await hit_points(there, "Cy") == 60
    again = await there.do(there.gm, "roll", dice="screech", npc="Ogre 1", on="Cy", faces=[15])
    await there.press(there.gm, again, "Stun save")
    assert "DC 13" in text(again) and "Stun save" not in labels(again)


ENDINGS = {
    "the maker leaves": ("battle remove", {"combatants": "Ana"}),
    "a holder leaves": ("battle remove", {"combatants": "Ogre 1, Wolf, Cy"}),
    "a holder is promoted": ("npc add", {"name": "Ogre 3", "level": 3, "alignment": "N"}),
    "the maker drops": ("hp", {"who": "Ana", "change": "-60"}),
    "the maker is stunned": ("effect add", {"name": "Stunned", "on": "Ana"}),
    "the system changes": ("table settings", {"system": "3.5"}),
    "the battle ends": ("battle end", {}),
    "the session ends": ("session end", {}),
}


@pytest.mark.parametrize("ending", ENDINGS)
async def test_whatever_becomes_of_them_imports(table, export, ending):
    command, options = ENDINGS[ending]
    await table.do(table.gm, command, **options)
    for _ in range(2):
        data = await table.download()
        assert len(read_export(data).ledger) > len(export["ledger"])
        await table.run(table.gm, "gm undo")


@pytest.mark.parametrize("command", ["session leave", "character delete"])
async def test_so_does_a_game_whose_maker_has_gone(table, export, command):
    await table.do(table.ana, command, **{"character": "Ana"} if "delete" in command else {})
    there = await another_server(table)
    await restore(there, await table.download())
    assert await there.export() == await table.export()


async def test_every_undo_back_to_the_first_effect_imports(table, export):
    while (await table.export())["effect_records"]:
        await table.do(table.gm, "gm undo")
        assert read_export(await table.download()).game.session


# The records are Bless on Bo and the Wolf, Mark, Stoneskin, Bite, Gaze and Stunned.
BLESS, MARK, BITE, GAZE = (f"effect_records.{at}" for at in (0, 2, 4, 5))
NOBODY = {"key": "npc:99", "name": "Nobody"}
EDITS = {
    "do not match their records": [
        ("effects", []),
        ("effects.0.rounds_left", 50),
        (f"{BLESS}.rounds", 2),
        (f"{MARK}.ended", True),
    ],
    "repeated or out of range": [(f"{MARK}.id", 1), ("known_effects.0.id", 10**6)],
    "not at the table": [
        (f"{MARK}.who", NOBODY),
        (f"{MARK}.maker", {"key": "ally:99:wolf", "name": "Wolf"}),
    ],
    "outlasts its session or its battle": [(f"{MARK}.battle", 99)],
    "a round that no battle has reached": [(f"{MARK}.since.round", 2), (f"{MARK}.since.battle", 1)],
    "never was": [
        (f"{MARK}.entry", 9999),
        (f"{BLESS}.saves.0.roll", 99),
        ("ledger.-1.effects", [{"effect": 9999, "name": "Hex", "who": NOBODY}]),
    ],
    "rounds": [(f"{MARK}.rounds", 10**9), ("rolls.0.rounds", 10**9)],
    "follows a result that is not in the file": [
        (f"{BITE}.roll", 3),
        (f"{GAZE}.check", 9),
        (f"{MARK}.holds", False),
    ],
    "broken by something": [(f"{BLESS}.breaks", [x]) for x in ("roll:1", "effect:1")],
    "needs no concentration": [(f"{MARK}.breaks", ["down"])],
    "no effect can give": [
        (f"{BLESS}.gives.terms.0.dice", ""),
        (f"{BLESS}.gives.terms.0.subjects", ["AC"]),
        ("known_effects.0.gives.terms.0.subjects", []),
    ],
    "cannot be rolled": [
        (f"{BLESS}.gives.terms.0.dice", "+99999d999"),
        ("rolls.0.modifiers.0.dice", "+1d0"),
        ("rolls.0.attack.gives", "love"),
        ("rolls.0.attack.rounds", "soon"),
        ("rolls.0.swing.from_effects.0.dice", "lots"),
        ("characters.0.sheet.rolls.1.gives", "love"),
        ("monsters.1.sheet.rolls.0.rounds", "soon"),
    ],
    "only gives an effect": [("characters.0.sheet.rolls.1.kind", "check")],
    "two known effects": [("known_effects.1.name", "bless")],
    "blank or has stray": [(f"{MARK}.name", " "), ("known_effects.0.name", "a\tb")],
    "DC below 1": [("sessions.0.stun_dc", 0)],
    "Invalid enum value": [(f"{GAZE}.gives.conditions", ["smitten"])],
}


def test_an_edited_file_is_refused_with_its_cause(export):
    wrong = []
    for cause, edits in EDITS.items():
        for path, value in edits:
            edited = copy.deepcopy(export)
            put(edited, path, value)
            try:
                read_export(json.dumps(edited).encode())
                wrong.append((path, "accepted"))
            except Refusal as refusal:
                wrong += [(path, str(refusal))] * (cause not in str(refusal))
    assert wrong == []


async def test_a_damaged_file_is_refused_in_private_and_changes_nothing(table, export):
    there = await another_server(table)
    seat = export["characters"][0]["id"]
    orphaned = json.dumps(export).replace(f"ally:{seat}:", "ally:99:").encode()
    await there.refused(upload(there, orphaned), "ally:99:wolf", "not in the file")
    await there.refused(upload(there, export | {"effect_records": []}), "effects in force")


async def seen_by(table, member):
    """Each of the three formats, and their own data."""
    files = [await table.download(member, format=x) for x in ("json", "csv", "markdown")]
    own = await table.do(member, "privacy export")
    return [each.decode() for each in (*files, await own.response.attachments[0].read())]


def found_in(files, *words):
    return [line for file in files for line in file.splitlines() if any(x in line for x in words)]


@pytest.mark.parametrize("shown", ["all", "ac", "none"])
async def test_a_player_gets_what_foe_stats_shows(table, duel, export, shown):
    await give(table, "Hide", "Ogre 2", "+47 AC, vulnerable radiant")
    await duel.ana("pike", 2, on="Ogre 2")
    await table.do(table.gm, "table settings", foe_stats=shown)
    files = await seen_by(table, table.ana)
    seen = json.loads(files[0])
    gives = {each["name"]: each["gives"] for each in seen["effects"]}
    assert gives["Stoneskin"] == ("resist slashing, +7 hp" if shown == "all" else "")
    assert (gives["Bite"], gives["Mark"]) == ("-2 AC", "-1 checks")
    assert seen["effect_records"] == []
    assert {each["name"] for each in seen["known_effects"]} == {"Bless", "Mark", "Bite"}
    assert bool(seen["rolls"][-1]["modifiers"]) == (shown != "none")
    assert bool(found_in(files, "radiant")) == (shown == "all")
    wolf = next(each for each in seen["monsters"] if each["name"] == "Wolf")["sheet"]
    assert (wolf["ac"], wolf["max_hp"], await hit_points(table, "Wolf")) == (13, 11, 11)


async def test_a_player_gets_nothing_of_a_secret_effect(table, duel):
    await table.do(table.gm, "table settings", foe_stats="all")
    frenzy = "+4321 attacks, +1d6 necrotic damage, +37 AC, immune radiant, +4747 hp"
    await duel.add("Ogre", "Frenzy", gives=frenzy, rounds="1")
    await duel.add("Ogre", "Jinx", gives="-1 attacks, dis saves")
    await duel.ogre("frenzy secret", on=None)
    await duel.ogre("jinx secret")
    await duel.ogre("club", 1)
    await duel.ana("pike", 10)
    await duel.ana("con save", 10, 10, on=None)
    await duel.ana("3 fire")
    files = await seen_by(table, table.ana)
    await pass_turns(table, 4)
    await table.do(table.gm, "effect end", name="Jinx")
    files += await seen_by(table, table.ana)
    assert found_in(files, "Frenzy", "Jinx", "necrotic", "radiant") == []
    seen = json.loads(files[0])
    assert seen["effects"] == seen["known_effects"] == []
    assert [x for each in seen["rolls"] for x in each["modifiers"]] == [{"name": "", "does": "dis"}]


async def test_a_players_secret_effect_is_only_in_their_own_data(table, duel):
    await duel.add("Ana", "Veil", gives="+2 checks")
    await duel.ana("veil secret", on="Bo")
    await table.do(table.ana, "sheet remove", name="Veil")
    own = json.loads((await seen_by(table, table.ana))[3])["servers"][0]["tables"][0]
    assert [each["name"] for each in own["effects"]] == ["Veil"]
    others = json.loads((await seen_by(table, table.cy))[0])
    assert others["effects"] == others["known_effects"] == []
    assert [each for each in others["ledger"] if "effects" in each] == []


@pytest.mark.parametrize("hidden_at_first", [True, False])
async def test_a_player_gets_nothing_of_a_hidden_npc(table, duel, hidden_at_first):
    do, gm = table.do, table.gm
    await do(gm, "table settings", foe_stats="all")
    await do(gm, "npc add", name="Lurker", level=3, alignment="N", hidden=hidden_at_first)
    await duel.edit("Lurker", ac=10, max_hp=20)
    await duel.add("Lurker", "Curse", gives="-1 attacks, concentration", rounds="5")
    await do(gm, "battle add", combatants="Lurker")
    await do(gm, "battle move", who="Lurker", initiative=17)
    await give(table, "Veil", "Lurker", "+2 AC, +1 attacks, resist radiant", rounds=3)
    await give(table, "Mark", "Lurker, Bo", "-1 checks")
    await duel.ana("pike end")
    await duel.ogre("curse", npc="Lurker")
    await duel.ogre("1d20 attack", 2, npc="Lurker")
    await give(table, "Haste", "Ana", rounds=2, by=table.ana)
    if not hidden_at_first:
        await do(gm, "npc edit", npc="Lurker", hidden=True)
    files = await seen_by(table, table.ana)
    lurker = f"npc:{(await stored(table, 'Lurker'))['id']}"
    assert found_in(files, "Lurker", lurker, "radiant", *["Veil"] * hidden_at_first) == []
    seen = {(x["name"], x["who"]["name"]) for x in json.loads(files[0])["effects"]}
    assert seen - {("Curse", "Ana")} == {("Mark", "Bo"), ("Haste", "Ana")}
    await restore(await another_server(table), await table.download())


async def test_own_data_has_the_effects_that_a_member_gave(table, export):
    own = json.loads((await seen_by(table, table.ana))[3])["servers"][0]["tables"][0]
    assert {each["name"] for each in own["effects"]} == {"Bless", "Bite"}
    assert {each["name"] for each in own["known_effects"]} == {"Bless", "Bite"}


async def rows_of(table):
    data = (await table.download(format="csv")).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(data)))


async def test_the_csv_gains_its_columns_once_they_are_used(table, duel):
    assert list((await rows_of(table))[0])[-1] == "Undone"
    await give(table, "=Mark", "Bo, Cy", rounds="end")
    assert list((await rows_of(table))[0])[-2:] == ["Undone", "Effects"]
    await duel.ana("bite end", 15)
    given, rolled = (await rows_of(table))[-2:]
    assert list(given)[-3:] == ["Hit points", "Effects", "Turn to"]
    assert (given["Effects"], given["Turn to"]) == ("'=Mark begins for Bo, Cy", "")
    assert set(rolled["Effects"].lstrip("'").split("; ")) == {
        "=Mark ends for Bo, Cy",
        "Bite begins for Ogre 1",
    }
    assert rolled["Turn to"] == "Bo"


async def test_the_chronicle_tells_of_each_effect_once(table, export):
    await pass_turns(table, 4)
    lines = (await chronicle(table)).splitlines()
    assert "- Ana used Bless on Bo and Wolf for 9 rounds." in lines
    assert sum("Bite begins for Ogre 1." in each for each in lines) == 1
    assert "Mark ends for Cy." in lines[-1]


@pytest.mark.parametrize("melee", ["rapier +11 (1d6+3/18-20)", "club +7 (1d6+2)"])
async def test_a_sheet_import_keeps_what_a_roll_was_told_to_give(table, melee):
    await bring_in(table, table.ana, pathfinder("Ana"), who="Ana")
    await table.do(table.ana, "sheet add", name="Rapier", gives="shaken", rounds="1d4")
    await table.do(table.ana, "sheet add", name="Rage", gives="+2 damage")
    await bring_in(table, table.ana, pathfinder("Ana", melee=melee), who="Ana")
    rolls = (await stored(table, "Ana"))["rolls"]
    assert (rolls["Rapier"]["gives"], rolls["Rapier"]["rounds"]) == ("shaken", "1d4")
    assert rolls["Rapier"]["dice"] == ("1d20+11" if "rapier" in melee else "1d20+9")
    assert rolls["Rage"]["gives"] == "+2 damage"
    await table.do(table.bo, "sheet edit", ac=10)
    await table.do(table.ana, "roll", dice="rapier", on="Bo", faces=[10])
    assert await held(table) == {("Rapier", "Bo")}
