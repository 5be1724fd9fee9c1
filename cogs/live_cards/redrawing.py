"""Which cards an action has put out of date, and what each should show now."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.game import concentration
from bot.game.game import Game
from bot.game.secrecy import is_hiding, is_seen, mask
from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import (
    Battle,
    Card,
    Character,
    Check,
    Claim,
    Combatant,
    Effect,
    Health,
    JoinRequest,
    Monster,
    Npc,
    Party,
    Roll,
    Seat,
    Session,
    Shown,
    Table,
)
from bot.model.state import State
from bot.play.engine.turn import Turn
from bot.play.rolls.named_rolls import extra_damage
from bot.rules.rolls import fate_dice_on, fumbles, unanswered_fumbles
from bot.store.finders import waiting_rolls
from bot.store.notices import Subject
from cogs.cards import entries
from cogs.cards.combat import battles
from cogs.cards.combat.order import looks_otherwise
from cogs.cards.rolls import checks, roll_lines, roll_replies
from cogs.cards.table import board
from cogs.live_cards.board_changes import shows_on_board
from cogs.messaging.reply import Reply

# Each costs an edit by the channel, of which Discord allows few.
_MOST_CLOSED = 50


class Outdated(NamedTuple):
    record: Shown
    # Only a side note or a button that would explain itself is wrong, so a busy bot may skip it.
    cosmetic: bool = False
    # This turn changed nothing that it shows, but it may have missed an earlier edit.
    only_if_behind: bool = False


class Echoes(NamedTuple):
    """The messages, other than a card, that are about one thing."""

    subject: Subject
    id: int
    retired: bool = False


def outdated_by(turn: Turn, with_cosmetics: bool) -> Iterator[Outdated]:
    changes, entry = turn.state.changes(), turn.entry
    for _, _, before, after in changes:
        if isinstance(record := after or before, Shown):
            cosmetic = _is_overtaken(turn, before, after)
            if (record.card or echoes_of(record)) and (with_cosmetics or not cosmetic):
                yield Outdated(record, cosmetic)
    kinds = {change.kind for change in (*changes, *turn.server.changes())}
    if not (kinds or entry):
        return
    before_turn = turn.as_it_was
    new_rules = Table in kinds and before_turn.rules != turn.rules
    looks_new = _looks_new(before_turn, turn) if kinds & {Character, Seat, Npc, Monster} else None
    fought = {
        fighter.battle
        for _, _, old, new in changes
        if isinstance(fighter := new or old, Combatant) and not is_hiding(turn, fighter.who.key)
    }
    if Health in kinds:
        yield from _hurt(turn, before_turn)
    if Effect in kinds:
        yield from _affected(turn)
    session = turn.session if shows_on_board(turn) else None
    if session and (fought or not _leaves_no_trace(turn, before_turn)):
        yield Outdated(session)
    for battle in turn.state.all(Battle):
        cast = (each.who for each in turn.combatants(battle)) if looks_new and battle.card else ()
        if (
            new_rules
            or (Monster in kinds and _has_other_monsters(before_turn, turn, battle))
            or battle.id in fought
            or (looks_new and any(map(looks_new, cast)))
        ):
            yield Outdated(battle)
    for claim in turn.state.all(Claim) if looks_new else ():
        if claim.card and looks_new and looks_new(claim.who):
            yield Outdated(claim)
    for check in turn.state.all(Check) if looks_new or new_rules else ():
        if check.card and (new_rules or (looks_new and any(map(looks_new, check.asked)))):
            yield Outdated(check)
    yield from _other_rolls(turn, new_rules, looks_new, with_cosmetics)


def left_behind_by(turn: Turn) -> Iterator[Card]:
    """A secret effect can move hit points, but an edit would show that something had happened."""
    if any(change.kind is Effect for change in turn.state.changes()):
        yield from filter(None, (battle.card for battle in turn.battles()))


def echoes_of(record: Shown) -> Echoes | None:
    """None where there can be no such message to keep true, which saves looking.

    Of a roll's, only a fumble's ping is not retired as it is sent.
    """
    if isinstance(record, Roll) and fumbles(record):
        return Echoes("roll", record.id)
    if isinstance(record, Battle) and (record.round > 1 or record.turn):
        return Echoes("battle", record.id)
    return None


def undone_by(turn: Turn) -> Iterator[Echoes]:
    """What announced the undone entry, and retired messages that it may have made wrong."""
    if turn.entry and turn.entry.undoes:
        yield Echoes("entry", turn.entry.undoes, retired=True)
        for kind, id, _, _ in turn.state.changes():
            if kind in (Roll, Battle):
                yield Echoes("roll" if kind is Roll else "battle", int(id), retired=True)


def answered_by(turn: Turn) -> Iterator[Echoes]:
    """Requests for a seat that have been decided, have lapsed, or wait again after an undo.

    And those for a character who has changed.
    """
    for kind, id, _, _ in turn.state.changes():
        if kind is JoinRequest and not (turn.entry and turn.entry.id == id):
            yield Echoes("entry", int(id), retired=True)
    for request in turn.state.all(JoinRequest):
        if turn.server.has_touched(Character, request.character_id):
            yield Echoes("entry", request.id, retired=True)


def revived_by(turn: Turn) -> Iterator[Echoes]:
    """Retired messages that are wrong after all.

    A reopened roll's fumble asks again, and an open roll's receipts hide what its card does.
    """
    if turn.entry is None:
        return
    changes = turn.state.changes()
    for _, _, before, _ in changes:
        if isinstance(before, Roll) and (before.closed or not before.counts) and fumbles(before):
            yield Echoes("roll", before.id, retired=True)
    kinds = {change.kind for change in (*changes, *turn.server.changes())}
    before_turn = turn.as_it_was
    new_secrets = Table in kinds and before_turn.rules.foe_stats != turn.rules.foe_stats
    if new_secrets or kinds & {Character, Npc}:
        is_renamed = cache(lambda party: mask(before_turn, party) != mask(turn, party))
        for roll in filter(_may_have_receipts, turn.open_rolls()):
            if new_secrets or any(map(is_renamed, _cast(roll))):
                yield Echoes("roll", roll.id, retired=True)


def renames_anyone(turn: Turn) -> bool:
    """Hiding an NPC, or showing it, changes what cards call it too."""
    changes = (*turn.state.changes(), *turn.server.changes())
    return any(old and new and _called(old) != _called(new) for _, _, old, new in changes)


def _called(record: object) -> str | None:
    is_hidden = isinstance(record, Npc) and record.hidden
    return record.name if isinstance(record, Character | Npc) and not is_hidden else None


async def closed_but_outdated(turn: Turn) -> list[Roll]:
    """Cards that wait for a narration or for Resolve. Their rolls are not in memory."""
    before = turn.as_it_was
    is_renamed = cache(lambda party: mask(before, party) != mask(turn, party))
    waiting = await waiting_rolls(turn.store, turn.state.id)
    return [roll for roll in waiting if any(map(is_renamed, _cast(roll)))][:_MOST_CLOSED]


def owners_dice_differ(turn: Turn, now: State, roll: Roll) -> bool:
    """A roll's buttons and odds go by its owner's dice, which may move while it is sent."""
    if now.last_entry == turn.state.last_entry:
        return False
    pool = _pool(turn, roll.owner)
    return Game(turn.server, now).dice(pool) != turn.dice(pool) and not is_hiding(turn, pool)


def redraw(turn: Turn, record: Shown | None, card: Card) -> Reply:
    if record is None:
        return entries.undone_card()
    if record.card not in (None, card):
        return entries.moved_card(turn, record)
    match record:
        case Session():
            return board.board(turn, record)
        case Battle():
            return battles.battle_card(turn, record)
        case Claim():
            return entries.claim_card(turn, record)
        case Check():
            return checks.check_card(turn, record)
    return entries.secret_card() if record.secret else roll_replies.roll_card(turn, record)


def _may_have_receipts(roll: Roll) -> bool:
    if roll.source or roll.joined or roll.check or roll.closed == "gm":
        return True
    if len(roll.steps) > 1 or fumbles(roll):
        return True
    # A roll of real dice comes with its first fate die, and the reply to that is its card.
    return fate_dice_on(roll) > (0 if roll.working else 1)


def _is_overtaken(turn: Turn, before: object, after: object) -> bool:
    """Whether this turn closed the roll just by making a newer one."""
    was_open = isinstance(before, Roll) and before.live
    is_now = isinstance(after, Roll) and after.closed in ("next_roll", "limit")
    return was_open and is_now and turn.entry is not None and not turn.entry.undoes


def _leaves_no_trace(turn: Turn, before: Game) -> bool:
    """Even an edit that changes nothing on the board would show that a secret was made."""
    entry = turn.entry
    if entry is None or not entry.secret or entry.undoes:
        return False
    npcs = (keys.npc(int(id)) for kind, id, old, _ in turn.state.changes() if kind is Npc and old)
    unseen = all(is_hiding(before, key) and is_hiding(turn, key) for key in npcs)
    moved = [*(move.pool for move in entry.movements), *(c.who.key for c in entry.hit_points)]
    return unseen and all(is_hiding(turn, key) or keys.is_label(key) for key in moved)


def _hurt(turn: Turn, before: Game) -> Iterator[Outdated]:
    """The battles of whoever has lost or regained hit points in plain sight."""
    changes = turn.entry.hit_points if turn.entry else ()
    # At 0 a blow that changes nothing may still be a death save.
    shown = (each for each in changes if each.change or each.temp_change or each.left == 0)
    struck = {each.body for each in shown if not is_hiding(turn, each.who.key)}
    for battle in turn.battles() if struck else ():
        if hit := [c for c in turn.combatants(battle) if c.body in struck or c.who.key in struck]:
            shows = any(looks_otherwise(before, turn, each) for each in hit)
            yield Outdated(battle, only_if_behind=not shows)


def _affected(turn: Turn) -> Iterator[Outdated]:
    """The battles of whoever has an effect that changed, and cards that offered Concentration."""
    holders, makers = set(), set()
    for _, _, before, after in turn.state.changes():
        if isinstance(effect := after or before, Effect):
            held = (x for x in (before, after) if isinstance(x, Effect) and x.is_in_force)
            # No battle shows the saves that have kept an effect going.
            if not (before and after and replace(effect, saves=()) == replace(before, saves=())):
                holders |= {each.who.key for each in held if is_seen(turn, each)}
            if before and effect.gives.concentration:
                makers.add(concentration.body_of_maker(turn, effect))
    for battle in turn.battles():
        if any(each.who.key in holders for each in turn.combatants(battle)):
            yield Outdated(battle)
    for roll in turn.state.all(Roll) if makers else ():
        if roll.card and not makers.isdisjoint(roll.hurts):
            yield Outdated(roll)


def _has_other_monsters(before: Game, after: Game, battle: Battle) -> bool:
    names = (each.who.name for each in after.combatants(battle))
    is_recast = any(before.monster_called(x) != after.monster_called(x) for x in names)
    return is_recast or before.has_battles != after.has_battles


def _looks_new(before: Game, after: Game) -> Callable[[Party], bool]:
    """Whether someone's name, die, numbers or being there at all is not what a card last showed."""

    def look(game: Game, party: Party, actor: Creature | None) -> object:
        if actor and actor.hidden:
            return None
        sheet = actor and actor.sheet
        numbers = sheet and (
            sheet.ac,
            sheet.max_hp,
            sheet.initiative is None,
            bool(extra_damage(sheet)),
            bool(sheet.rolls),
        )
        return game.named_now(party), actor and (actor.name, actor.pool, actor.die), numbers

    def differs(party: Party) -> bool:
        was, now = before.creature(party), after.creature(party)
        return not (was and was == now) and look(before, party, was) != look(after, party, now)

    return cache(differs)


def _other_rolls(
    turn: Turn, new_rules: bool, looks_new: Callable[[Party], bool] | None, with_cosmetics: bool
) -> Iterator[Outdated]:
    """Open rolls that did not change, but show someone, a setting or a pool that did."""
    entry = turn.entry
    moved = (
        {move.pool for move in entry.movements if not is_hiding(turn, move.pool)} if entry else ()
    )
    before = Game(turn.server, turn.state.original)
    emptied_or_filled = {pool for pool in moved if not (before.dice(pool) and turn.dice(pool))}
    for roll in turn.state.all(Roll) if moved or looks_new or new_rules else ():
        if roll.closed or not (roll.card or (entry and roll.steps)):
            continue
        if entry and roll.id == entry.roll and not entry.undoes:
            continue
        if new_rules or (looks_new and any(map(looks_new, _cast(roll)))):
            yield Outdated(roll)
        elif moved and _pool(turn, roll.owner) in moved and unanswered_fumbles(roll):
            # Whether its owner has a die decides whether the card offers Counter.
            yield Outdated(roll)
        elif _pool(turn, roll.owner) in emptied_or_filled:
            # And whether it offers Add fate die or Help.
            yield Outdated(roll)
        elif with_cosmetics and roll.owner.key in moved and roll_lines.counts_dice(roll):
            yield Outdated(roll, cosmetic=True)


def _pool(game: Game, party: Party) -> str:
    actor = game.creature(party) if keys.is_label(party.key) else None
    return actor.pool if actor else party.key


def _cast(roll: Roll) -> set[Party]:
    """Everyone whom the card names, or would if they were not hidden."""
    return {
        roll.owner,
        *roll.on,
        *(each.who for each in roll.steps),
        *(each.who for each in roll.guards),
    }
