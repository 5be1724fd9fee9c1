"""Busy tables, and an account of what they must hold that owes nothing to the bot's own check."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.members import Member
from tests.wire.process import BotProcess
from tests.wire.tables import GM, Table, open_tables, stored_interactions

TABLES = 8
PLAYERS = 3


@dataclass
class Action:
    table: Table
    interaction: Interaction
    change: dict[str, int]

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
        tables = await open_tables(discord, TABLES, PLAYERS)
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
            kind = self._random.choice(("award", "spend", "roll"))
            if kind == "award":
                sent = table.gm.slash("fate award", to=player.name)
                action = Action(table, sent, {player.name: 1, GM: 1})
            elif kind == "spend":
                action = Action(table, player.slash("fate spend"), {player.name: -1})
            else:
                action = Action(table, player.slash("roll", dice="d20+2"), {})
            self.actions.append(action)
            await action.interaction

    def confirmed(self) -> set[int]:
        return {action.interaction.id for action in self.actions if action.confirmed}

    def stored(self, database: Path) -> set[int]:
        return stored_interactions(database) & {action.interaction.id for action in self.actions}

    async def audit(self, bot: BotProcess) -> None:
        """Every confirmed action is stored, and the pools show each stored action whole."""
        stored = self.stored(bot.database)
        lost = self.confirmed() - stored
        assert not lost, f"Answered but not stored: {sorted(lost)}"
        for table, opening in zip(self.tables, self._opening_pools, strict=True):
            expected = Counter(opening)
            for action in self.actions:
                if action.table is table and action.interaction.id in stored:
                    expected.update(action.change)
            pools = await table.pools()
            assert pools == dict(expected), f"The pools are {pools}; the ledger implies {expected}"


async def passes_check(bot: BotProcess) -> None:
    checked = await bot.cli("check")
    assert checked.returncode == 0, checked.stdout
