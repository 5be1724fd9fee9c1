"""Checking the rolls that a state remembers against the database, after every commit."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.model.records import Roll
from bot.store.finders import rolls_of_action
from bot.store.store import Store


@contextmanager
def closed_rolls_checked():
    """Gives counts of what was compared. It fails as it ends, since the bot would catch it."""
    commit, compared, wrong = Store.commit, Counter(), []

    async def checking(store, writes, server, tables):
        await commit(store, writes, server, tables)
        for draft in tables:
            state = await store.tables.get(draft.id)
            kept = state.closed_rolls
            for roll in kept.by_id.values():
                compared["rolls"] += 1
                if roll != await store.fetch(Roll, state.id, roll.id):
                    wrong.append(roll)
            for action in kept.whole_actions:
                compared["actions"] += 1
                held = {*kept.lines_of(action), *(x for x in state.all(Roll) if x.action == action)}
                if held != set(await rolls_of_action(store, state.id, action)):
                    wrong.append(action)

    with patch.object(Store, "commit", checking):
        yield compared
    assert not wrong
