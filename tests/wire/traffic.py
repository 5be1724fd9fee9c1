"""Busy tables, and an account of what they must hold that owes nothing to the bot's own check."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.spells import GOBLINS, PARTY, SPELLS, audit_spells, begin_turns
from tests.wire.tables import GM, HIT_POINTS, Table, open_tables, pools_in, query
from tests.wire.world import Json

TABLES = 8
# Turns come often enough that about half of the spells run out before they are cast again.
MOVES = {"award": 3, "spend": 3, "roll": 3, "attack": 3, "turn": 5} | dict.fromkeys(SPELLS, 1)


@dataclass
class Action:
    table: Table
    move: str
    interaction: Interaction
    change: dict[str, int] = field(default_factory=dict)

    @property
    def confirmed(self) -> bool:
        """Whether the table was shown that it happened."""
        return self.interaction.answered.is_set() and not self.interaction.reply.private


class Traffic:
    def __init__(self, tables: list[Table], pools: list[dict[str, int]], seed: int) -> None:
        self.tables = tables
        self.actions: list[Action] = []
        self._opening_pools = pools
        self._random = random.Random(seed)

    @classmethod
    async def prepare(cls, discord: DiscordServer, seed: int = 0) -> "Traffic":
        tables = await open_tables(discord, TABLES, len(PARTY))
        await asyncio.gather(*(table.arm() for table in tables))
        await asyncio.gather(*(begin_turns(table) for table in tables))
        return cls(tables, [await table.pools() for table in tables], seed)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Every player acts again as soon as they are answered, until the block ends."""
        players = [
            asyncio.create_task(self._play(table, player))
            for table in self.tables
            for player in table.players
        ]
        try:
            yield
        finally:
            for player in players:
                player.cancel()
            for outcome in await asyncio.gather(*players, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome

    async def _play(self, table: Table, player: Member) -> None:
        while True:
            (move,) = self._random.choices(list(MOVES), list(MOVES.values()))
            action = act(table, player, move)
            self.actions.append(action)
            await action.interaction

    def confirmed(self) -> set[int]:
        return {action.interaction.id for action in self.actions if action.confirmed}

    def stored(self, database: Path) -> set[int]:
        return {action.interaction.id for action in self._in_the_ledger(database)}

    def _in_the_ledger(self, database: Path) -> list[Action]:
        """In the order in which each table took them."""
        sent = {action.interaction.id: action for action in self.actions}
        ids = query(database, "SELECT interaction_id FROM ledger ORDER BY id")
        return [sent[id] for id in ids if id in sent]

    async def audit(self, bot: BotProcess) -> None:
        """Every confirmed action is stored, and the export shows each stored action whole."""
        lost = self.confirmed() - self.stored(bot.database)
        assert not lost, f"Answered but not stored: {sorted(lost)}"
        stored = self._in_the_ledger(bot.database)
        for table, opening in zip(self.tables, self._opening_pools, strict=True):
            expected, moves = Counter(opening), []
            for action in stored:
                if action.table is table:
                    expected.update(action.change)
                    moves.append(action.move)
            export = await table.export()
            pools = pools_in(export)
            assert pools == dict(expected), f"The pools are {pools}; the ledger implies {expected}"
            audit_attacks(export, moves.count("attack") * len(GOBLINS))
            audit_spells(export, moves)


def act(table: Table, player: Member, move: str) -> Action:
    match move:
        case "award":
            sent = table.gm.slash("fate award", to=player.name)
            return Action(table, move, sent, {player.name: 1, GM: 1})
        case "spend":
            return Action(table, move, player.slash("fate spend"), {player.name: -1})
        case "roll":
            return Action(table, move, player.slash("roll", dice="d20+2 Stealth"))
        case "attack":
            return Action(table, move, table.attack())
        case "turn":
            return Action(table, move, table.gm.slash("battle next"))
        case spell:
            return Action(table, move, SPELLS[spell].cast(table))


def audit_attacks(export: Json, lines: int) -> None:
    """Each stored attack has all its lines, each hit its damage, and each wound is that damage."""
    attacks = [roll for roll in export["rolls"] if roll["kind"] == "attack" and not roll["role"]]
    assert len(attacks) == lines, f"{len(attacks)} attacks are stored; the ledger implies {lines}"
    damage = {roll["follows"]: roll for roll in export["rolls"] if roll["role"] == "hit"}
    wounds: Counter[str] = Counter()
    for attack in attacks:
        if attack["outcome"] == "success":
            wounds[attack["on"][0]["name"]] += damage[attack["id"]]["total"]
    lost = Counter(
        {each["name"]: HIT_POINTS - each["sheet"]["hp"] for each in export["characters"]}
    )
    assert lost == wounds, f"The party has lost {lost}; the attacks imply {wounds}"


async def passes_check(bot: BotProcess) -> None:
    checked = await bot.cli("check")
    assert checked.returncode == 0, checked.stdout
