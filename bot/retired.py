"""Names of release 1 whose work is now done elsewhere. Only `moved` may use this."""

from bot.game.game import Game
from bot.model.records import Character, Member, Npc, Party, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls.open_rolls import Wanted, visible_open_rolls
from bot.play.table.characters import require_changes
from bot.rules import saved_attacks, story_dice
from bot.store.finders import unfinished_rolls
from bot.store.store import Store
from bot.words.details import show_changes

REVEALED = "no longer hidden"


def is_proxy(game: Game, party: Party, member: Member) -> bool:
    return game.is_proxy(party, member)


def owner_key(turn: Turn, roll: Roll) -> str:
    return turn.owner_now(roll).key


def latest_here(turn: Turn, wanted: Wanted) -> Roll | None:
    here = (roll for roll in visible_open_rolls(turn) if roll.channel == turn.caller.channel)
    return next((r for r in here if r.base is not None and r.counts and wanted(r)), None)


def list_changes(before: Character | Npc, after: Character | Npc) -> str:
    return show_changes(require_changes(before, after))


async def rolls_awaiting_gm(store: Store, table_id: int, session: int) -> list[Roll]:
    return [
        roll
        for roll in await unfinished_rolls(store, table_id, session)
        if saved_attacks.awaits_gm(roll) or (roll.story and story_dice.awaits_gm(roll.story))
    ]
