"""The monsters that a table keeps (B1). Players know of none until it is in a battle."""

from bot.model import keys, limits, names
from bot.model.errors import Refusal
from bot.model.ledger import Changed, Entry, Facts, changes_between
from bot.model.records import Monster, Party, Sheet
from bot.model.spelling import spell
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.roster import sheets
from bot.play.roster.characters import check_not_reserved
from bot.play.table import seating
from bot.rules.monsters import stem


@action
async def add(
    turn: Turn,
    name: str,
    ac: int | None = None,
    max_hp: int | None = None,
    initiative: int | None = None,
) -> sheets.Shown:
    """Under a name that is taken, it changes the numbers given and keeps the rest."""
    turn.require_gm("add a monster")
    name = check_not_reserved(names.tidy_name(name))
    known = next(iter(turn.monster_names().exact(name)), None)
    before = (known and known.sheet) or Sheet()
    after = sheets.with_numbers(turn, before, ac, max_hp, initiative)
    changes = changes_between(before, after)
    if known and not changes and turn.earlier_entries:
        # It has just come from a bestiary.
        return sheets.Shown(known, None)
    if known and not changes:
        raise Refusal("{name} is saved already. Give an option with a new value.", name=known.name)
    if known:
        return await sheets.store(turn, known, after, changes)
    return sheets.Shown(save_new(turn, name, after if changes else None, changes), None, changes)


def save_new(turn: Turn, name: str, sheet: Sheet | None, changes: tuple[Changed, ...]) -> Monster:
    _check_room(turn, check_not_reserved(name))
    monster = turn.put(Monster(turn.next_serial(), name, sheet))
    turn.record("monster_save", _party(monster), facts=Facts(changes), secret=True)
    return monster


@action
async def remove(turn: Turn, name: str) -> Entry:
    turn.require_gm("remove a monster")
    monster = choosing.choose(turn, name, turn.monster_names(), "monster", choosing.by_name)
    if turn.fighting_kinds().exact(monster.name):
        raise Refusal(
            "{name} is in a battle. End it, or use /battle remove, first.", name=monster.name
        )
    turn.remove(monster)
    return turn.record("monster_remove", _party(monster), secret=True)


@query
async def listing(turn: Turn) -> list[Monster]:
    turn.require_gm("see its monsters")
    return turn.monster_names().things


def _party(monster: Monster) -> Party:
    return Party(keys.mob(monster.name), monster.name)


def _check_room(turn: Turn, name: str) -> None:
    if turn.state.count(Monster) >= limits.MONSTERS_PER_TABLE:
        raise Refusal(
            "A table can keep {most:,} monsters. Remove one first.", most=limits.MONSTERS_PER_TABLE
        )
    is_a_foe = turn.npc_names().exact(name) or turn.monster_names().exact(name)
    if is_a_foe or seating.namesakes(turn, name):
        raise Refusal(
            "Someone at this table is called {name} already. Choose another name.", name=name
        )
    start = spell(stem(name)).whole
    if twin := next(
        (m for m in turn.state.all(Monster) if spell(stem(m.name)).whole == start), None
    ):
        raise Refusal(
            "That is too like {name} to leave room for a number. Shorten it.", name=twin.name
        )
