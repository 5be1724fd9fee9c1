"""Reading an export's fights, and checking that they hold together."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from bot.game.game import Game
from bot.model import keys
from bot.model.copying import copied
from bot.model.ledger import Entry
from bot.model.records import Battle, Combatant, Health, Roll
from bot.play.transfer.document import Document, hit_points_of, monsters, sheets
from bot.play.transfer.parsing import inconsistent
from bot.readers.sheet_facts import SheetFacts
from bot.rules import hit_points, turns

# Play adds to a blow, so it must start well short of what a record can hold.
_LARGEST_BLOW = 2 * 10**14


def combatants_of(document: Document) -> Iterator[Combatant]:
    """Where the file does not say who has had their turn, it is those above the present one."""
    battles = {each.id: each for each in document.battles}
    for stated in document.combatants:
        each, battle = copied(Combatant, stated), battles.get(stated.battle)
        if stated.due_round is msgspec.UNSET and battle and battle.turn:
            its, now = (
                turns.rank(x.initiative, x.modifier, is_player=True, tie=(0, ""))
                for x in (each, battle.turn)
            )
            each = replace(each, due_round=battle.round + 1) if its < now else each
        yield each


def check_fights(game: Game, document: Document, ledger: Sequence[Entry]) -> None:
    _check_health(game, ledger)
    _check_stated(game, document)
    for roll in game.state.all(Roll):
        is_known = all(game.state.find(Health, body) for body in roll.hurts)
        if not is_known or len(set(roll.hurts)) < len(roll.hurts):
            raise inconsistent(f"roll {roll.id} hurts someone twice, or who is not in the file")
        if roll.blast and not roll.damage:
            raise inconsistent(f"roll {roll.id} is a blast, but not of damage")
    for each in document.combatants:
        health = game.state.find(Health, each.body or "")
        if each.body and not (health and health.live and keys.kind(health.id) == "foe"):
            raise inconsistent(f"{each.who.name}'s hit points are not in the file")
        placing = game.state.find(Roll, each.initiative_roll or 0)
        if each.initiative_roll and (placing is None or placing.kind != "initiative"):
            raise inconsistent(f"{each.who.name}'s initiative follows no such roll")
    if any(each.turn and each.turn.entry > len(ledger) for each in document.battles):
        raise inconsistent("a battle's turn began after the ledger ends")
    if not all(map(_block_fits, document.battles)):
        raise inconsistent("a battle's block has a turn twice, or one that is not now")


def _block_fits(battle: Battle) -> bool:
    seats = {x.seat for x in battle.block if battle.turn and 0 <= battle.round - x.round <= 1}
    return len(seats) == len(battle.block)


def _check_health(game: Game, ledger: Sequence[Entry]) -> None:
    lost, temp = Counter[str](), Counter[str]()
    for entry in ledger:
        for each in entry.hit_points:
            lost[each.body] -= each.change + each.forgiven
            temp[each.body] += each.temp_change
    for health in game.state.all(Health):
        name, is_foe = health.who.name, keys.kind(health.id) == "foe"
        is_theirs = keys.is_label(health.who.key) if is_foe else health.who.key == health.id
        if not is_theirs or keys.number(health.id) > game.table.last_serial:
            raise inconsistent(f"{name}'s hit points have a number that is not theirs")
        if (health.gone and not is_foe) or not all(
            abs(blow.amount) <= _LARGEST_BLOW
            and (blow.roll or 0) <= game.table.last_roll
            and (blow.entry or 0) <= len(ledger)
            for blow in health.blows
        ):
            raise inconsistent(f"{name} has a wound that no game could have dealt")
        replayed = hit_points.wounds_of(health)
        entered = lost.pop(health.id, 0), temp[health.id]
        if not (health.lost, health.temp) == replayed[:2] == entered:
            raise inconsistent(f"{name}'s hit points do not match the ledger")
    if lost:
        raise inconsistent("the ledger changes the hit points of someone who is not in the file")


def _left(sheet: SheetFacts) -> tuple[int | None, int]:
    return sheet.hp, sheet.temp_hp


def _check_stated(game: Game, document: Document) -> None:
    """An edited `hp` must not be passed over in silence."""
    by_id = {s.id: _left(s.sheet) for gone in (False, True) for s in sheets(game, gone=gone)}
    by_id |= {each.id: _left(each.sheet) for each in monsters(game)}
    cast = [*document.characters, *document.former_characters]
    wrong = [each.name for each in cast if _left(each.sheet) != by_id[each.id]]
    wrong += [each.name for each in document.monsters if _left(each.sheet) != by_id[each.id]]
    wrong += [
        each.who.name
        for each in document.combatants
        if each.hp not in (msgspec.UNSET, hit_points_of(game, each))
    ]
    if wrong:
        raise inconsistent(f"{wrong[0]}'s hit points do not match the ledger and their maximum")
