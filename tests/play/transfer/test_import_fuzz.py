"""A damaged export is refused with a cause, or else is a game that works. The seeds are fixed."""

import gzip
import json
import random
from contextlib import suppress
from functools import partial

import pytest

from bot.model.errors import Refusal
from bot.play.transfer.reading import read_export
from scripts.make_fixtures import FOLDER
from tests.support.cards import controls, labels, picks, text
from tests.support.erasure import forget
from tests.support.servers import another_channel
from tests.support.transfers import restore

FILE = (FOLDER / "export-1.json").read_bytes()
WITH_ACTIONS = (FOLDER / "export-8.json").read_bytes()
WITH_EVERYTHING = (FOLDER / "export-13-full.json").read_bytes()
ODD_VALUES = {
    bool: [False, True],
    int: [0, 1, -1, 2, 9, 20, 10**8, 10**9, 10**14, 10**15, 2**63, 1.5],
    str: ["", " ", "\0", "a\0b", "*" * 50, "🎲" * 200, "{0}", "gm", "party", "mob:x", "story:1"],
}
OF_DAMAGE = [
    *("parts", "guards", "swing", "calls", "check", "resolution", "strike", "death_save", "save"),
    *("routine", "said_type", "defences", "caller", "negates", "follows", "temporary"),
]
OF_EFFECTS = [
    *("effect_records", "known_effects", "effects", "gives", "terms", "rounds", "since", "saves"),
    *("breaks", "holds", "maker", "modifiers", "from_effects", "turn_to", "stun_dc", "fall_dc"),
]
ANY_VALUES = [None, [], {}, 1, "1"]


def places(value):
    """Every (container, key) inside a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(document, rng):
    """Each section gets an equal share, or the ledger would get nearly all."""
    section = document[rng.choice([k for k, v in document.items() if isinstance(v, dict | list)])]
    parent, key = rng.choice(list(places(section)) or [(document, "format")])
    roll = rng.random()
    if roll < 0.1:
        del parent[key]
    elif roll < 0.2:
        parent[key] = json.loads(json.dumps(rng.choice(ANY_VALUES)))
    elif roll < 0.6 and type(parent[key]) in ODD_VALUES:
        parent[key] = rng.choice(ODD_VALUES[type(parent[key])])
    else:
        alike = [other[name] for other, name in places(document) if name == key]
        parent[key] = json.loads(json.dumps(rng.choice(alike)))


def is_accepted(data):
    try:
        read_export(data)
    except Refusal:
        return False
    return True


def damaged_but_accepted(data, rng, tries, change=mutate):
    """Keeps each change that the importer lets through, so one game tests many."""
    for _ in range(tries):
        document = json.loads(data)
        change(document, rng)
        if is_accepted(candidate := json.dumps(document).encode()):
            data = candidate
    return data


async def play_everything(world):
    async def run(member, command, **options):
        result = await world.run(member, command, **options)
        assert "went wrong" not in text(result), command
        return result

    gm, export = world.gm, await world.export()
    for command in ("session board", "pending", "fate pool", "character list", "npc list"):
        await run(gm, command)
    for member in (gm, world.ana):
        page = await run(member, "history")
        while "Older" in labels(page):
            page = await world.press(member, page, "Older")
        for format in ("csv", "markdown"):
            await run(member, "table export", format=format)
    for roll in export["rolls"]:
        for command in ("gm reveal", "gm reopen", "fate counter", "fate spend", "gm resolve"):
            await run(gm, command, roll=str(roll["id"]))
    for waiting in picks(await run(gm, "pending")).values():
        listed = (await run(gm, "pending")).response
        menus = (
            x for x in controls(listed) if waiting in [o["value"] for o in x.get("options", ())]
        )
        if (menu := next(menus, None)) is None:
            # An earlier press has settled it.
            continue
        card = await gm.select(listed, [waiting], custom_id=menu["custom_id"])
        for label in labels(card):
            pressed = await gm.click(card.response, label=label) if label in labels(card) else card
            assert pressed.modal or "went wrong" not in text(pressed), label
    for holder in export["characters"]:
        await run(gm, "sheet show", who=holder["name"])
        roller = {"npc" if holder["npc"] else "character": holder["name"]}
        for named in holder["sheet"]["rolls"]:
            await run(gm, "roll", dice=named["name"], on=holder["name"], **roller)
    for sheet in export["characters"][:2]:
        await run(gm, "fate ac", character=sheet["name"])
        await run(gm, "story", dice=1, character=sheet["name"])
    for attack in export["attacks"]:
        await run(gm, "gm attack", name=attack["name"], on="Rat 1", ac=1)
    await run(gm, "fate award", to="everyone")
    for command in ("attack list", "battle round", "gm undo", "session end", "session start"):
        await run(gm, command)


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_is_accepted_plays_and_exports(world, seed):
    whole = FILE if seed < 4 else WITH_ACTIONS
    data = damaged_but_accepted(whole, random.Random(seed), 300)
    assert json.loads(data) != json.loads(whole)
    await restore(world, data)
    await world.restart()
    await play_everything(world)
    await restore(await another_channel(world), await world.download())
    await forget(world, world.gm)


def mutate_within(names, document, rng):
    """Only under keys of these names, which are a small part of a file."""
    name, everywhere = rng.choice(names), list(places(document))
    spots = [(parent, key) for parent, key in everywhere if key == name]
    in_use = [(parent, key) for parent, key in spots if parent[key] and rng.random() < 0.9]
    parent, key = rng.choice(in_use or spots or everywhere)
    if parent[key] and isinstance(parent[key], dict | list) and rng.random() < 0.8:
        parent, key = rng.choice(list(places(parent[key])))
    alike = [other[each] for other, each in everywhere if each == key and other[each]]
    odd = ODD_VALUES.get(type(parent[key]), ANY_VALUES)
    parent[key] = json.loads(json.dumps(rng.choice(rng.choice([alike or odd, odd]))))


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_damage_is_accepted_plays_and_exports(world, seed):
    change = partial(mutate_within, OF_DAMAGE)
    data = damaged_but_accepted(WITH_EVERYTHING, random.Random(seed), 250, change)
    await restore(world, data)
    await world.do(world.gm, "table settings", fate=True)
    await world.do(world.gm, "gm adjust", to="GM", pool="fate", change=60)
    for roll in (await world.export())["rolls"]:
        if roll["parts"] or roll["guards"] or roll["swing"] or roll["calls"]:
            for command in ("gm reopen", "fate fumble", "fate counter"):
                result = await world.run(world.gm, command, roll=str(roll["id"]))
                assert "went wrong" not in text(result), command
    await play_everything(world)
    await restore(await another_channel(world), await world.download())
    await forget(world, world.gm)


def mutate_effects(document, rng):
    """`effects` restates the records, so it is brought along, or few changes would pass."""
    mutate_within(OF_EFFECTS, document, rng)
    with suppress(KeyError, TypeError):
        records = {each["id"]: each for each in document["effect_records"]}
        for each in document["effects"]:
            each |= {key: records[each["id"]][key] for key in ("name", "who", "maker", "secret")}


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_effects_are_accepted_play_and_export(world, seed):
    async def run(command, **options):
        assert "went wrong" not in text(await world.run(world.gm, command, **options)), command

    data = damaged_but_accepted(WITH_EVERYTHING, random.Random(seed), 250, mutate_effects)
    export = json.loads(data)
    assert export["effect_records"] != json.loads(WITH_EVERYTHING)["effect_records"]
    await restore(world, data)
    await world.do(world.gm, "table settings", fate=True)
    await world.do(world.gm, "gm adjust", to="GM", pool="fate", change=60)
    for each in export["effect_records"]:
        for roll in filter(None, (each["action"], *(x["roll"] for x in each["saves"]))):
            for command in ("gm reopen", "fate fumble", "fate counter"):
                await run(command, roll=str(roll))
    for known in export["known_effects"]:
        await run("effect add", name=known["name"], on="Warlord, Moor cat")
    for name in {each["who"]["name"] for each in export["effects"]} | {"Warlord"}:
        await run("sheet show", who=name)
        await run("roll", dice="1d20 attack; 1d6 fire", npc="Warlord", on=name, faces=[20])
        world.dice.faces.clear()
    await play_everything(world)
    await restore(await another_channel(world), await world.download())
    await forget(world, world.gm)


@pytest.mark.parametrize(
    "whole",
    [FILE, FILE.decode().encode("utf-16"), gzip.compress(FILE)],
    ids=["json", "utf16", "gz"],
)
def test_damaged_bytes_are_read_or_refused(whole):
    rng = random.Random(1)
    refused = 0
    for _ in range(200):
        start = rng.choice([rng.randrange(12), rng.randrange(len(whole))])
        noise = rng.choice([b"", b'"', b"\\", b"[", b"}", b"\\ud800", b"9" * 30, rng.randbytes(3)])
        refused += not is_accepted(whole[:start] + noise + whole[start + rng.randrange(1, 9) :])
    assert refused > 100
