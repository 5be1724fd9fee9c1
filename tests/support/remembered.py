"""Checking what the store remembers of rolls and turns against the database."""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

from bot.model.records import Roll
from bot.store import notices
from bot.store.finders import rolls_of_action
from bot.store.history import find_entry
from bot.store.store import Store


@contextmanager
def closed_rolls_checked():
    """After every commit. Gives counts of what was compared. It fails only as it ends."""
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


async def check_recent_turns(store):
    """Returns how many entries and notices were compared."""
    compared = 0
    for id, known in list(store.recent_turns._tables.items()):
        if not (await store.tables.get(id)).table:
            continue
        for entry in known.entries:
            logged = await find_entry(store, id, entry.id)
            assert (logged.entry, logged.undone) == (entry, False)
        for battle, kept in known.notices.items():
            assert kept == await notices._stored(store, id, "battle", battle, False, 1_000)
        compared += len(known.entries) + sum(map(len, known.notices.values()))
    return compared
