"""The use cases on a real database, with no Discord in front of them."""

import itertools

from bot.model.records import Member
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.roster import characters
from bot.play.table import sessions
from bot.store.admin.audit import audit
from bot.store.store import Store
from tests.support.harness import Dice

GM, PLAYER = Member("1", "Gail"), Member("2", "Alex")


class Club:
    """One server, in which each channel can hold a table with one character."""

    def __init__(self, database):
        self.store, self.dice = Store(database), Dice()
        self.referee = Referee(self.store, self.dice)
        self.ids = itertools.count(1000)

    async def run(self, member, request, channel=1, interaction_id=None):
        id = interaction_id or next(self.ids)
        return (await self.referee.run(Caller(7, member, (channel,), "", id), request))[0]

    async def open(self, channel=1):
        await self.run(GM, sessions.start(), channel)
        await self.run(PLAYER, characters.create(f"Ana {channel}", alignment="LG"), channel)

    async def held(self, channel=1):
        """The character's fate dice, once the cache is known to equal the database."""
        turn = await self.run(GM, sessions.look(), channel)
        stored = await Store(self.store.database).tables.get(turn.state.id)
        assert (set(turn.state), turn.state.last_entry) == (set(stored), stored.last_entry)
        assert await audit(self.store.database.reader) == []
        return turn.dice(turn.party()[0].pool)
