"""A stored field is saved, exported, imported and erased, or one of these says which it is not.

After adding a field, make `fill_every_field` give it a value.
"""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import astuple, fields

from bot.model.damage_words import TYPE_WORDS
from bot.model.entry_kinds import ALL_KINDS
from bot.model.house_rules import HouseRules
from bot.model.ledger import Entry
from bot.model.records import SERVER_KINDS, TABLE_KINDS, Character, Link, Record
from bot.rules.kinds import usual_checks
from bot.rules.saved_attacks import SHENZI_SCREECH
from bot.store.archive import read_archive
from bot.store.layouts import LAYOUTS, LEDGER
from tests.support.erasure import forget
from tests.support.full_game import fill_every_field
from tests.support.servers import another_server
from tests.support.transfers import restore

# What an export leaves behind, and why.
STAYS_BEHIND = {
    "Ids of this server's channels and messages": (
        "Battle.channel Battle.card Claim.card Roll.channel Roll.card Session.card Session.since "
        "Card.channel Card.message Check.channel Check.card"
    ),
    "An import is a new table, whose GM is the importer": "Table.id Table.server_id Table.gms",
    "It makes its own characters": "Character.id Character.only_at Seat.character_id",
    "A file cannot grant a GM any power over a character": (
        "Character.made_by Seat.standing Seat.entrusted Seat.played_near"
    ),
    "It is of this database's backups": "Table.roll_floor Table.restored_to",
    "Nobody sits out of a table that has one GM": "Session.sitting_out",
    "It is only asked, or said, again": (
        "Nickname.id Nickname.key Nickname.among Session.warned Nudge.id Nudge.at JoinRequest.id "
        "JoinRequest.character_id JoinRequest.by JoinRequest.channel JoinRequest.denied "
        "Table.system_question Table.offers_setup"
    ),
}
LOCAL = set(" ".join(STAYS_BEHIND.values()).split())

SETTING_CHOICES = [
    choice
    for setting in inspect.type_info(HouseRules).fields
    for choice in getattr(setting.type, "values", ())
]
# Text that the bot wrote, and erasure leaves or puts in a member's place.
THE_BOTS_OWN = re.compile(
    r"|Table|The GM|A player|A former (member|character)|Unnamed NPC \d+|Unnamed foe [A-Z]( \d+)?"
    r"|(Attack|Shenzi screech|Unnamed (attack|roll|check|effect) [A-Z])( damage| critical)?"
    r"|(Will|Wisdom save) vs Unnamed check [A-Z]|Unnamed roll [A-Z](, Unnamed roll [A-Z])+"
    r"|Constitution save|[Pp]rone|Stunned|(effect|roll):\d+"
    r"|(\(erased\))?([-+ ,;/()d\d]|k[hl]|dropped|attacks|hp|AC|plus|at least|"
    r"Fortitude|Will|DC|half|negates|and|" + "|".join(TYPE_WORDS) + r")*"
    r"|gm|(pc|npc|story|foe):\d+|(\d+/)?((pc|npc):\d+|(mob|ally:\d+):unnamed foe [a-z]( \d+)?)"
    r"|ac|max_hp|initiative|touch|flat_footed|cmd|defences|ecl|alignment|[LNC]?[GNE]|level|lawful|chaotic|good|evil|"
    + "|".join((*ALL_KINDS, *HouseRules.__struct_fields__, *SETTING_CHOICES, *usual_checks("3.5")))
)
BUILT_IN = {*astuple(SHENZI_SCREECH), "Shenzi screech · range 60 feet"}
BUILT_IN.add(SHENZI_SCREECH.effect.replace("1d6", "2 (1d6)"))


@pytest.fixture
async def sample(world):
    await fill_every_field(world)
    return world


async def stored(world):
    """Everything that the database holds of the table in the world's channel."""
    store = world.env.bot.desk.referee.store
    link = (await store.servers.get(world.guild.id)).find(Link, world.channel.id)
    game, ledger = await read_archive(store, world.guild.id, link.table_id)
    records = [*game.server.all(Character), *game.state, *ledger]
    return sorted(records, key=lambda each: (type(each).__name__, each.id))


def values_by_field(value, found=None):
    found = defaultdict(list) if found is None else found
    if isinstance(value, list | tuple):
        for each in value:
            values_by_field(each, found)
    elif isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            field = getattr(value, name)
            found[f"{type(value).__name__}.{name}"].append(field)
            values_by_field(field, found)
    return found


def plain(value):
    """Nested records are compared under their own fields' names."""
    if isinstance(value, tuple):
        return tuple(map(plain, value))
    return type(value) if isinstance(value, msgspec.Struct) else value


def declared(info):
    """Each field of a type, and of those within it, as (name, description)."""
    if isinstance(info, inspect.StructType):
        for field in info.fields:
            yield f"{info.cls.__name__}.{field.name}", field
            yield from declared(field.type)
    for inner in inner_types(info):
        yield from declared(inner)


def inner_types(info):
    return [info.item_type] if hasattr(info, "item_type") else getattr(info, "types", ())


def is_free_text(info):
    return isinstance(info, inspect.StrType) or any(map(is_free_text, inner_types(info)))


FIELDS = {
    name: field
    for info in inspect.multi_type_info((Character, *TABLE_KINDS, Entry))
    for name, field in declared(info)
}


async def test_every_kind_of_record_has_a_table_with_a_column_for_each_field(world):
    assert set(Record.__subclasses__()) == {*SERVER_KINDS, *TABLE_KINDS} == LAYOUTS.keys()
    with closing(sqlite3.connect(world.path)) as connection:
        for kind, layout in (*LAYOUTS.items(), (Entry, LEDGER)):
            columns = {row[1] for row in connection.execute(f"PRAGMA table_info({layout.table})")}
            assert {field.name for field in fields(kind)} <= columns, layout.table


async def test_the_sample_gives_every_field_a_value(sample):
    values = values_by_field(await stored(sample))
    unused = [
        name
        for name, field in FIELDS.items()
        if name not in LOCAL and all(value == field.default for value in values[name])
    ]
    assert not unused, unused
    assert FIELDS.keys() >= LOCAL


async def test_every_field_survives_an_export_and_an_import(sample):
    there = await another_server(sample)
    await restore(there, await sample.download())
    here, copy = values_by_field(await stored(sample)), values_by_field(await stored(there))
    for name in FIELDS.keys() - LOCAL:
        assert list(map(plain, copy[name])) == list(map(plain, here[name])), name


async def test_no_field_keeps_anyones_words_once_everyone_is_forgotten(sample):
    for member in (sample.ana, sample.bo, sample.cy, sample.gm, sample.second):
        await forget(sample, member)
    values = values_by_field(await stored(sample))
    left = {
        (name, text)
        for name, field in FIELDS.items()
        if is_free_text(field.type)
        for value in values[name]
        for text in (value if isinstance(value, tuple) else [value])
        if isinstance(text, str) and not (text in BUILT_IN or THE_BOTS_OWN.fullmatch(text))
    }
    assert left == set()
