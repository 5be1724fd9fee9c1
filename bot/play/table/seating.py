"""Taking and leaving seats, and the dice that go with them (T4, G1)."""

from msgspec.structs import replace

from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Battle, Character, Combatant, JoinRequest, Seat, Session
from bot.play.engine.turn import Turn
from bot.play.table import character_access, game_system
from bot.rules import combat, fate_dice, gm, story_dice, tables
from bot.store.attendance import any_deed
from bot.store.finders import tables_seating


async def is_at_too_many_tables(turn: Turn, character: Character) -> bool:
    """A change to a character is entered at each of their tables, in one transaction."""
    if turn.seat_of(character):
        return False
    seated_at = await tables_seating(turn.store, turn.server.id, [character.id])
    return len(seated_at) >= limits.TABLES_PER_CHARACTER


def seat_for(turn: Turn, character: Character) -> Seat:
    """The character's seat here, made if need be, but not yet taken."""
    if seat := turn.seat_of(character):
        return seat
    if turn.state.count(Seat) >= limits.SEATS_PER_TABLE:
        raise Refusal(
            "This table has seated {most} characters, which is its limit. Open another with /table "
            "new.",
            most=limits.SEATS_PER_TABLE,
        )
    others = turn.seats_of(character.player)
    id = turn.next_serial()
    if others:
        turn.relies_on(others[0])
    return turn.put(Seat(id, character.id, first_seat=others[0].first_seat if others else id))


async def take_seat(
    turn: Turn, character: Character, *, as_asked: JoinRequest | None = None
) -> list[Creature]:
    """Seat a character in the running session. Returns them, then anyone they replace.

    `as_asked` is for a GM who approves a player's own Join, which swaps and never adds.
    """
    session = turn.require_session()
    if not tables.may_be_seated(character.player, turn.gms):
        raise Refusal(
            "A GM seats no character of their own at their table. Use /npc add for an NPC, "
            "or name a player's character."
        )
    if await is_at_too_many_tables(turn, character):
        raise Refusal(
            "{name} has sat at {most} tables, which is the limit. Play another character here, or "
            "have a finished table deleted.",
            name=character.name,
            most=limits.TABLES_PER_CHARACTER,
        )
    seat = seat_for(turn, character)
    if as_asked or character_access.may_open(turn, character):
        game_system.notice(turn, game_system.of_sheet(character.sheet))
    if character in given_to_caller(turn):
        return [turn.pc(seat)]
    if seat.present:
        raise seated_already(character)

    by_gm = turn.by_gm and not as_asked
    arrival = tables.arrival(seat, turn.seats_of(character.player), by_gm=by_gm)
    if arrival is None:
        raise Refusal("That player has two characters seated. Use /session leave for one first.")
    replaced = arrival.inherits or arrival.displaces
    stepping_out = [turn.pc(replaced)] if replaced else []
    if arrival.displaces:
        turn.change(arrival.displaces, present=False)
    if namesakes(turn, character.name):
        raise name_is_taken(character)
    if arrival.inherits:
        seat = _take_over_hand(turn, seat, arrival.inherits)
    seat = deal_in(turn, turn.change(seat, present=True), session)
    channel = as_asked.channel if as_asked else turn.caller.channel
    _join_battle(turn, turn.pc(seat), stepping_out, channel)
    drop_requests(turn, character.player)
    return [turn.pc(seat), *stepping_out]


def given_to_caller(turn: Turn) -> list[Character]:
    """Their characters whom a GM has seated. By joining as one, they take that seat."""
    seated = (turn.character_in(seat) for seat in turn.seats_of(turn.member_id) if seat.present)
    return [each for each in seated if not character_access.has(turn, each)]


def drop_requests(turn: Turn, member_id: str) -> None:
    for request in turn.state.all(JoinRequest):
        if request.by.id == member_id:
            turn.remove(request)


def seated_already(character: Character) -> Refusal:
    return Refusal("{name} is seated already. /fate pool shows their dice.", name=character.name)


def name_is_taken(character: Character) -> Refusal:
    return Refusal(
        "Another {name} is at this table. Give yours a name that tells them apart.",
        name=character.name,
    )


def namesakes(turn: Turn, name: str) -> list[Creature]:
    """Those in view who have this name. Refusing a hidden NPC's name would give it away."""
    seated = filter(None, map(turn.creature, turn.seat_names().exact(name)))
    return [*seated, *(turn.npc(npc) for npc in turn.npc_names().exact(name) if not npc.hidden)]


def has_namesake(turn: Turn, character: Character, name: str) -> bool:
    """Whether someone else here has that name."""
    return any(not a.character or a.character.id != character.id for a in namesakes(turn, name))


def deal_in(turn: Turn, seat: Seat, session: Session) -> Seat:
    """Give whichever starting dice the seat has not had yet."""
    actor = turn.pc(seat)
    turn.move_fate(actor, fate_dice.dice_owed(seat, session))
    turn.move_gm(gm.dice_for_seat(seat))
    turn.change(seat, dealt=True, gave_gm_die=True)
    first = _seat(turn, seat.first_seat)
    turn.move(keys.story(first.id), actor.name, story_dice.dice_owed(first, session))
    if not first.story_dealt:
        turn.change(first, story_dealt=True)
    return _seat(turn, seat.id)


async def leave_seat(turn: Turn, seat: Seat) -> None:
    """The dice stay with the seat, in case they come back."""
    taken = gm.dice_taken_back(seat, turn.dice(keys.GM), has_played=await _has_played(turn, seat))
    turn.move_gm(-taken)
    turn.change(seat, present=False, gave_gm_die=seat.gave_gm_die and not taken)


def _seat(turn: Turn, id: int) -> Seat:
    seat = turn.state.find(Seat, id)
    assert seat is not None
    return seat


def _take_over_hand(turn: Turn, seat: Seat, old: Seat) -> Seat:
    """Swapping character keeps the counts, so the dice move across."""
    before = turn.pc(old)
    held = turn.dice(before.pool)
    turn.move_fate(before, -held)
    turn.move_fate(turn.pc(seat), held)
    turn.change(old, present=False, dealt=False, gave_gm_die=False)
    return turn.change(seat, dealt=True, gave_gm_die=old.gave_gm_die)


def _join_battle(turn: Turn, actor: Creature, replaced: list[Creature], channel: int) -> None:
    """A newcomer takes the place of whom they replace, or joins a battle of the whole party."""
    own = turn.combatant(actor.key)
    if before := turn.combatant(replaced[0].key) if replaced else None:
        id = keys.combatant(before.battle, actor.key)
        own = own or turn.change(before, id=id, who=actor.party, ac_bonus=0)
        _take_over_turn(turn, before, own)
    if own:
        return
    battle = combat.battle_for_latecomer(turn.battles(), channel)
    if battle and turn.state.count(Combatant) < limits.COMBATANTS_PER_TABLE:
        turn.relies_on(battle)
        turn.put(Combatant(keys.combatant(battle.id, actor.key), battle.id, actor.party))


def _take_over_turn(turn: Turn, old: Combatant, new: Combatant) -> None:
    """B6: a block waits for them instead, unless that turn has been ended."""
    battle = turn.state.by_id(Battle)[old.battle]
    was, seat = keys.number(old.who.key), keys.number(new.who.key)
    if new.battle == battle.id and {x.seat for x in battle.block} & {was, seat} == {was}:
        turn.change(new, due_round=old.due_round)
        block = tuple(replace(x, seat=seat) if x.seat == was else x for x in battle.block)
        turn.change(battle, block=block)


async def _has_played(turn: Turn, seat: Seat) -> bool:
    """Whether this hand did or received anything, under this character or one swapped out."""
    session = turn.session
    if session is None:
        return False
    hand = [
        each.id
        for each in turn.state.all(Seat)
        if each.id == seat.id or (each.first_seat == seat.first_seat and not each.dealt)
    ]
    return await any_deed(turn.store, turn.state.id, hand, after=session.first_entry)
