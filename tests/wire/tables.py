"""Tables set up and inspected through the bot's own commands."""

import asyncio
import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import PATIENCE, Interaction
from tests.wire.members import Member
from tests.wire.world import Channel, Json, Message

NAMES = ("Ana", "Bram", "Cleo", "Dov", "Edda")
GM = "Gwen"
HIT_POINTS = 9_999


async def accepted(interaction: Interaction) -> Message:
    """The public card that answers an action. A refusal, being private, is an error."""
    reply = (await interaction).reply
    assert not reply.private, reply.text
    return reply


@dataclass
class Table:
    """A GM, and players whose characters have their names."""

    channel: Channel
    gm: Member
    players: list[Member]

    @classmethod
    def gather(
        cls, discord: DiscordServer, players: int = 1, gm_id: int = 0, *, has_bot: bool = True
    ) -> "Table":
        """People on a new server, who have not used the bot. Their ids count up from the GM's."""
        guild = discord.add_guild(has_bot=has_bot)
        (channel,) = guild.channels
        gm, *others = (
            discord.member(channel, name, (gm_id or guild.id + 100) + seat)
            for seat, name in enumerate((GM, *NAMES[:players]))
        )
        return cls(channel, gm, others)

    @property
    def ana(self) -> Member:
        return self.players[0]

    @property
    def board(self) -> Message:
        """The answer to `/session start`."""
        return next(message for message in self.channel.shown if message.embeds)

    async def start(self) -> "Table":
        await accepted(self.gm.slash("session start"))
        for player in self.players:
            await player.slash("character create", name=player.name, level=3, alignment="LG")
        return self

    async def award(self, dice: int) -> None:
        """Gives every player this many more fate dice."""
        await accepted(self.gm.slash("fate award", to="everyone", dice=dice))

    async def arm(self) -> None:
        """Starts a battle with six goblins, whose scimitars will bring nobody down."""
        gm = self.gm
        await gm.slash("monster add", name="Goblin", ac=15, max_hp=7)
        await gm.slash("sheet add", who="Goblin", name="Scimitar", dice="+4", damage="1d6+2")
        for player in self.players:
            await player.slash("sheet edit", who=player.name, ac=14, max_hp=HIT_POINTS)
        battle = await accepted(gm.slash("battle start", combatants="6 Goblin"))
        # The sheets' answers are private, as a refusal is, so this shows that they were taken.
        assert "AC 15" in battle.text and battle.text.count("AC 14") == len(self.players)

    def attack(self) -> Interaction:
        """All six goblins, spread over the party."""
        party = ", ".join(player.name for player in self.players)
        return self.gm.slash("roll", dice="scimitar", npc="Goblin", on=party)

    async def export(self) -> Json:
        (file,) = (await self.gm.slash("table export")).reply.files.values()
        export: Json = json.loads(file)
        return export

    async def pools(self) -> dict[str, int]:
        return pools_in(await self.export())


def pools_in(export: Json) -> dict[str, int]:
    pools = {character["name"]: character["fate_dice"] for character in export["characters"]}
    return pools | {GM: export["gm_pool"]["fate_dice"]}


async def open_tables(discord: DiscordServer, count: int, players: int = 1) -> list[Table]:
    return await asyncio.gather(*(Table.gather(discord, players).start() for _ in range(count)))


def query(database: Path, sql: str) -> list[int]:
    """The first column of a query, read from the file without the bot's help."""
    address = f"{database.as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True, timeout=PATIENCE)) as connection:
        return [row[0] for row in connection.execute(sql)]


def stored_interactions(database: Path) -> set[int]:
    return set(query(database, "SELECT interaction_id FROM ledger"))
