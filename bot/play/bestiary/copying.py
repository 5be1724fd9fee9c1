"""Copying a creature from a bestiary to a table, ahead of the action that names it."""

from collections.abc import Sequence

import msgspec

from bot.model.bestiary import BestiaryName
from bot.model.errors import Answer
from bot.model.ledger import Facts
from bot.model.messages import say
from bot.model.records import Monster, Sheet
from bot.play.bestiary.searching import keeper_of
from bot.play.engine.turn import SheetReminder, Turn
from bot.play.roster import monsters
from bot.play.roster.sheet_changes import sheet_changes
from bot.play.table import game_system, seating
from bot.readers.sheets import gaps
from bot.readers.sheets.bestiary_file import BestiaryCreature
from bot.readers.sheets.marking import as_imported
from bot.store import bestiaries
from bot.words.sheets import GAMES

_DECODER = msgspec.json.Decoder(BestiaryCreature)
_NEITHER = Answer("New, with no sheet", "new")


async def bring(turn: Turn, namesakes: Sequence[BestiaryName]) -> Monster | None:
    """The table's monster of that name. Each copy has an entry of its own, which is secret."""
    name = namesakes[0].name
    if turn.npc_names().exact(name) or seating.namesakes(turn, name):
        return None
    monster = next(iter(turn.monster_names().exact(name)), None)
    if monster and not monster.from_bestiary:
        return monster
    listed = _beyond_doubt(turn, namesakes) or (None if monster else _asked_for(turn, namesakes))
    stored = listed and await bestiaries.creature(turn.store, keeper_of(turn), listed)
    if not stored:
        return monster
    creature = _DECODER.decode(stored).as_read()
    sheet = as_imported(creature.sheet)
    if monster is None:
        game_system.notice(turn, creature.system)
        monster = monsters.save_new(turn, creature.name, sheet, sheet_changes(Sheet(), sheet))
        monster = turn.change(monster, from_bestiary=True)
        turn.finish_entry()
    elif monster.sheet != sheet and not turn.fighting_kinds().exact(name):
        facts = Facts(sheet_changes(monster.sheet or Sheet(), sheet))
        monster = turn.change(monster, sheet=sheet)
        turn.record("sheet", turn.label_called(monster.name).party, facts=facts, secret=True)
        turn.finish_entry()
    reminder = SheetReminder(monster.name, gaps.of_a_monster(creature), creature.by_hand)
    if (reminder.unread or reminder.by_hand) and reminder not in turn.reminders:
        turn.reminders.append(reminder)
    return monster


def _beyond_doubt(turn: Turn, namesakes: Sequence[BestiaryName]) -> BestiaryName | None:
    """A table that has never said which game it plays is asked that once it has a 5e sheet."""
    if turn.table.system_question != "settled" and turn.rules.system == "3.5":
        return None if namesakes[1:] else namesakes[0]
    own = [each for each in namesakes if each.system in ("", turn.rules.system)]
    return max(own, key=lambda each: bool(each.system), default=None)


def _asked_for(turn: Turn, namesakes: Sequence[BestiaryName]) -> BestiaryName | None:
    by_game = {each.system or turn.rules.system: each for each in namesakes}
    prompt = say(
        "Your bestiary has {name} for {games}. This table rolls as in {game}.",
        name=namesakes[0].name,
        games=", and for ".join(GAMES[each] for each in by_game),
        game=GAMES[turn.rules.system],
    )
    offered = [Answer(f"Use the one for {GAMES[each]}", each) for each in by_game]
    return by_game.get(turn.ask(f"game:{namesakes[0].words}", prompt, [*offered, _NEITHER]))
