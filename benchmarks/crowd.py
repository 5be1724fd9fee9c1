"""A server and a table that are at every limit at once, less room for one more of each thing."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path

from bot.model import keys, limits
from bot.model.records import (
    Attack,
    Battle,
    Card,
    Character,
    Claim,
    Combatant,
    Link,
    Member,
    Nickname,
    Npc,
    Party,
    Roll,
    Seat,
    Session,
    Step,
)
from bot.model.records import Table as TableRecord
from bot.play.engine.caller import Caller
from bot.play.engine.dice import system_roller
from bot.play.engine.referee import Referee, server_action
from bot.play.engine.turn import Turn
from bot.play.table import sessions
from bot.store.database import Database
from bot.store.store import Store
from tests.wire.tables import Table
from tests.wire.world import Message, snowflake

SPENDS_ON_EACH_ROLL = 2
_SYLLABLES = ("ká", "lor", "mi", "thé", "dun", "za", "bri", "vo", "sel", "gû")


def name(kind: str, number: int) -> str:
    """As long as a name can be, with accents, and much like every other of its kind."""
    word = "".join(_SYLLABLES[int(digit)] for digit in f"{number:04}").title()
    return f"{kind} {word} of the Ancient and Très Honourable Houses"[: limits.NAME_LENGTH].strip()


def words(length: int) -> str:
    return "".join(islice(cycle("Très long "), length - 1)) + "."


async def build(path: Path, people: Table) -> None:
    """The first player is at the most tables."""
    database = await Database.open(path)
    try:
        referee = Referee(Store(database), system_roller)
        gm = Member(str(people.gm.id), people.gm.name)
        for request in (_cast(people), sessions.start(), _play(people)):
            caller = Caller(people.channel.guild.id, gm, (people.channel.id,), "", snowflake())
            await referee.run(caller, request)
    finally:
        await database.close()


def _card(people: Table) -> Card:
    message = Message(people.channel)
    people.gm.discord.rest.messages[message.id] = message
    return Card(people.channel.id, message.id)


@server_action
async def _cast(turn: Turn, people: Table) -> None:
    """Character 1 is the first player's. So are the last, up to a member's limit."""
    characters = limits.CHARACTERS_PER_SERVER - 1
    statements = tuple(f"{n} {words(90)}" for n in range(limits.STATEMENTS))
    for id in range(1, characters + 1):
        is_anas = id == 1 or id > characters - limits.CHARACTERS_PER_MEMBER + 2
        player = people.ana.id if is_anas else people.players[1].id if id == 2 else id
        turn.put(Character(id, name("Sir", id), str(player), 5, None, "LG", statements))
    turn.change(turn.server_record(), last_character=characters)

    gms = (turn.member_id, *(str(10**6 + n) for n in range(limits.GMS_PER_TABLE - 1)))
    for n in range(limits.TABLES_PER_SERVER - 1):
        at = turn.visit_new() if n else turn
        at.begin_table(TableRecord(snowflake(), turn.server.id, name("Table", n), gms))
        at.put(Link(n or people.channel.id, at.state.id))
        seats = limits.SEATS_PER_TABLE - 1 if n == 0 else int(n < limits.TABLES_PER_CHARACTER)
        for id in range(1, seats + 1):
            at.put(Seat(at.next_serial(), id, id, present=True, dealt=n > 0))
        if n:
            at.change(at.table, last_session=1)
            at.put(Session(1, "", 0, 1, 0, 0, card=_card(people)))
    for n in range(limits.NPCS_PER_TABLE - 1):
        turn.put(Npc(turn.next_serial(), name("Lord", n), 5, "LE", hidden=n % 2 == 1))
    for n in range(limits.ATTACKS_PER_TABLE - 1):
        turn.put(Attack(turn.next_serial(), name("Bite", n), "1d20+4", "2d6", words(200)))
    among = tuple(keys.npc(npc.id) for npc in turn.npcs()[:24])
    for n in range(limits.NICKNAMES_PER_TABLE):
        turn.put(Nickname(f"nickname {n}", among[0], among))
    turn.record("table_open", text=turn.table.name)


@server_action
async def _play(turn: Turn, people: Table) -> None:
    card = partial(_card, people)
    by, party = turn.caller.member, turn.party()
    labels = [Party(keys.mob(name("Orc", n)), name("Orc", n)) for n in range(1_000)]
    turn.change(turn.require_session(), card=card())
    battles = [
        turn.put(Battle(turn.next_serial(), channel, everyone=False, card=card()))
        for channel in range(1, limits.BATTLES_PER_TABLE)
    ]
    fighting = labels[: limits.COMBATANTS_PER_TABLE - limits.SEATS_PER_TABLE]
    for who, battle in zip(fighting, cycle(battles)):
        turn.put(Combatant(keys.combatant(battle.id, who.key), battle.id, who))
    for actor in party[1 : limits.OPEN_CLAIMS_PER_TABLE]:
        turn.put(Claim(turn.next_serial(), actor.party, by, "good", words(200), card=card()))

    faces = (1,) * (limits.FATE_DICE_PER_ROLL // limits.STEPS_PER_ROLL)
    fumblers = cycle(party[2:])
    for id, owner in enumerate(labels[-limits.OPEN_ROLLS_PER_TABLE :], 1):
        steps = tuple(
            Step(1, "fumble", next(fumblers).party, by, 20, faces[:1], "passed", by)
            if n % 2
            else Step(1, "boost", owner, by, 20, faces)
            for n in range(SPENDS_ON_EACH_ROLL)
        )
        label, here = f"{id} {words(190)}", people.channel.id
        turn.put(
            Roll(id, 1, 0, owner, by, 5, label, "5", 5, 9_000, steps, channel=here, card=card())
        )
    turn.change(turn.table, last_roll=limits.OPEN_ROLLS_PER_TABLE)
    for actor in (turn.gm(), *party):
        turn.move_fate(actor, 10 * limits.DICE_AT_ONCE)
    turn.record("adjust", keys.THE_GM)
