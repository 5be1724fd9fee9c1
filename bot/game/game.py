"""One table with its server: the questions that rules and cards ask of the state."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from bot.game import indexes
from bot.model import keys
from bot.model.creature import BLANK_SHEET, Creature
from bot.model.errors import Refusal
from bot.model.house_rules import HouseRules
from bot.model.name_index import NameIndex
from bot.model.names import Titled, as_typed
from bot.model.records import (
    Battle,
    Character,
    Check,
    Combatant,
    Member,
    Monster,
    Npc,
    Party,
    Pool,
    Roll,
    Seat,
    Server,
    Session,
    Table,
)
from bot.model.state import State
from bot.rules import fate_dice, tables

T = TypeVar("T")

_DEFAULT_RULES = HouseRules()
# Labels are whatever a GM types, so there is no end to them.
_MOST_OF_A_CAST = 5_000
_ID = attrgetter("id")


class Game:
    """Where there is no table, `state` is empty and `table` refuses."""

    def __init__(self, server: State, state: State) -> None:
        self.server = server
        self.state = state
        self._revision = -1
        self._worked_out: dict[Hashable, Any] = {}

    def once(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(self, *args)`, kept until anything but a roll changes. It must read no roll."""
        if (revision := self.server.revision + self.state.revision) != self._revision:
            self._revision, self._worked_out = revision, {}
        key = work, args
        if (found := self._worked_out.get(key)) is None:
            found = self._worked_out[key] = work(self, *args)
        return cast(T, found)

    def of_cast(self, work: Callable[..., T], *about: Hashable) -> T:
        """`work(game, *about)` as nobody in particular sees it, kept from one action to the next.

        It may read the house rules, characters, seats, NPCs and monsters, and nothing else.
        """
        known = self.state.cast
        if known.server is not self.server.cast or len(known) > _MOST_OF_A_CAST:
            known.clear()
            known.server = self.server.cast
        try:
            return cast(T, known[work, about])
        except KeyError:
            found = known[work, about] = work(Game(self.server, self.state), *about)
            return found

    @property
    def in_public(self) -> "Game":
        """For a card that everyone reads: with no sheet that only the caller may open."""
        return _shared_game(self.server.settled, self.state.settled)

    @property
    def has_table(self) -> bool:
        return self.state.table is not None

    @property
    def table(self) -> Table:
        if table := self.state.table:
            return table
        raise Refusal(
            "There is no table in this channel. A GM opens one with /session start, "
            "or with /table new to prepare first."
        )

    @property
    def rules(self) -> HouseRules:
        table = self.state.table
        return table.rules if table else self.server_rules

    @property
    def server_rules(self) -> HouseRules:
        """What a new table starts with."""
        server = self.server.find(Server, self.server.id)
        return server.rules if server else _DEFAULT_RULES

    @property
    def session(self) -> Session | None:
        for session in self.state.all(Session):
            if not session.ended:
                return session
        return None

    @property
    def gms(self) -> tuple[str, ...]:
        """Those who have a GM's powers now, which a co-GM who is sitting out has not."""
        table = self.state.table
        gms, away = table.gms if table else (), self.sitting_out
        return tuple(gm for gm in gms if gm not in away) if away else gms

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """An undo can take away the appointment of one whom the session still lists."""
        session = self.session
        if session is None or not session.sitting_out:
            return ()
        return tuple(gm for gm in session.sitting_out if gm in self.table.gms)

    def is_gm(self, member_id: str) -> bool:
        table = self.state.table
        return table is not None and member_id in table.gms and member_id not in self.sitting_out

    def dice(self, pool: str | None) -> int:
        found = self.state.find(Pool, pool) if pool else None
        return found.dice if found else 0

    def seats(self) -> list[Seat]:
        return list(self._seating().in_order)

    def character_in(self, seat: Seat) -> Character:
        return self.server.by_id(Character)[seat.character_id]

    def character_of(self, party: Party) -> Character | None:
        """Even one who has left. None for anyone who is not a player's."""
        is_pc = keys.is_character(party.key)
        seat = self.state.find(Seat, keys.number(party.key)) if is_pc else None
        return self.character_in(seat) if seat else None

    def seat_of(self, character: Character) -> Seat | None:
        return self._seating().by_character.get(character.id)

    def seats_of(self, member_id: str) -> list[Seat]:
        return list(self._seating().by_player.get(member_id, ()))

    def characters(self) -> list[Character]:
        """Every character on the server that could sit at this table."""
        here = (None, self.state.id)
        return [c for c in self.server.all(Character) if not c.deleted and c.only_at in here]

    def could_sit(self, character: Character) -> bool:
        return character.only_at in (None, self.state.id)

    def characters_of(self, member_id: str) -> list[Character]:
        by_player = self.server.derived(Character, indexes.characters_by_player)
        return list(filter(self.could_sit, by_player.get(member_id, ())))

    def character_names(self) -> NameIndex[Character]:
        """It also holds other tables' imported copies, which `could_sit` tells apart."""
        return self.server.indexed(Character, indexes.character_names)

    def seat_names(self) -> NameIndex[Party]:
        return self.of_cast(_seat_names)

    def npc_names(self) -> NameIndex[Npc]:
        return self.of_cast(_npc_names)

    def monster_names(self) -> NameIndex[Monster]:
        return self.state.indexed(Monster, indexes.monster_names)

    def monster_called(self, label: str) -> Monster | None:
        """The kind that "Goblin" or "Goblin 2" is."""
        if not self.state.count(Monster):
            return None
        return indexes.monster_called(label, self.state.derived(Monster, indexes.monsters_by_name))

    def fighting_kinds(self) -> NameIndex[Titled[list[Combatant]]]:
        return self.state.indexed(Combatant, indexes.fighting_kinds, self.state.by_id(Monster))

    def kind_of(self, party: Party) -> str:
        """What a label has in common with others, such as "Goblin". Blank for anyone else."""
        if not keys.is_label(party.key):
            return ""
        return indexes.kind_called(party.name, self.monster_called(party.name))

    def fighting_labels(self) -> NameIndex[Party]:
        return self.state.indexed(Combatant, indexes.fighting_labels)

    def party(self) -> list[Creature]:
        return [self.pc(seat) for seat in self.seats() if seat.present]

    def npcs(self) -> list[Npc]:
        return list(self.npc_names().things)

    def party_levels(self) -> list[int]:
        return list(self._seating().levels)

    def die_at(self, level: int) -> int:
        return fate_dice.fixed_die(self.rules) or fate_dice.die_for_level(level)

    def levels_awaited(self, actor: Creature) -> Sequence[Character]:
        """Those who need a level before the size of this creature's die is known (F2, G2)."""
        if own := actor.character or actor.owner:
            deciding: Sequence[Character] = (own,) if own.untold else ()
        else:
            deciding = self._seating().untold if actor.uses_gms_dice else ()
        return deciding and [x for x in deciding if "level" in fate_dice.lacking(x, self.rules)]

    def unfinished(self) -> list[Character]:
        """Those seated who lack something that this table's fate dice go by."""
        return [each for each in self._seating().untold if fate_dice.lacking(each, self.rules)]

    def pc(self, seat: Seat) -> Creature:
        found = self.of_cast(Game._pc, seat)
        return self._pc(seat) if found.withheld else found

    def _pc(self, seat: Seat) -> Creature:
        character = self.character_in(seat)
        key = keys.pc(seat.id)
        # Any GM can seat anyone, so whatever goes through a creature gets only what was entrusted.
        is_open = seat.entrusted or character.only_at or self.opens(character)
        if withheld := not is_open and bool(character.sheet or character.statements):
            character = replace(character, sheet=None, statements=())
        return Creature(
            key,
            character.name,
            key,
            self.die_at(fate_dice.effective_level(character)),
            character.alignment,
            sheet=character.sheet or BLANK_SHEET,
            character=character,
            story_pool=keys.story(seat.first_seat),
            withheld=withheld,
        )

    def opens(self, character: Character) -> bool:
        """Whether whoever is looking may see a sheet that the table may not."""
        return False

    def npc(self, npc: Npc) -> Creature:
        key = keys.npc(npc.id)
        die = self.die_at(fate_dice.effective_level(npc))
        return Creature(
            key, npc.name, key, die, npc.alignment, npc.hidden, npc.sheet or BLANK_SHEET
        )

    def gm(self) -> Creature:
        return Creature(keys.GM, keys.THE_GM.name, keys.GM, self._gms_die())

    def label(self, party: Party) -> Creature:
        """An NPC without a pool of its own."""
        found = self.of_cast(Game._label, party)
        return self._label(party) if found.owner else found

    def _label(self, party: Party) -> Creature:
        monster = self.monster_called(party.name)
        sheet = (monster and monster.sheet) or BLANK_SHEET
        if owner := self.owner_of(party.key):
            creature = Creature(party.key, party.name, owner.pool, owner.die, sheet=sheet)
            return creature._replace(monster=monster, owner=owner.character)
        return Creature(
            party.key, party.name, keys.GM, self._gms_die(), None, False, sheet, monster
        )

    def owner_of(self, key: str) -> Creature | None:
        """A companion's, even if they have left their seat."""
        id = keys.number(keys.principal(key)) if keys.is_companion(key) else 0
        seat = self.state.find(Seat, id) if id else None
        return self.pc(seat) if seat else None

    def companions_of(self, key: str) -> list[Creature]:
        fighting = self.state.derived(Combatant, indexes.companions).get(key, ())
        return [self.label(each.who) for each in fighting]

    def label_called(self, name: str) -> Creature:
        return self.label(Party(keys.mob(name), name))

    def creature(self, party: Party) -> Creature | None:
        """Who `party` is now. None if they have left the table."""
        found = self.of_cast(Game._creature, party)
        return self._creature(party) if found and (found.withheld or found.owner) else found

    def _creature(self, party: Party) -> Creature | None:
        kind, _, number = party.key.partition(":")
        match kind:
            case "pc":
                seat = self.state.find(Seat, int(number))
                return self.pc(seat) if seat and seat.present else None
            case "npc":
                npc = self.state.find(Npc, int(number))
                return self.npc(npc) if npc and not npc.removed else None
            case "mob":
                npc = self.promoted(party)
                return self.npc(npc) if npc else self.label(party)
            case "ally":
                is_seated = self.creature(Party(keys.principal(party.key), party.name))
                return self.label(party) if is_seated else None
            case "gm":
                return self.gm()
        return None

    def promoted(self, party: Party) -> Npc | None:
        """The important NPC that a label has since become, and so lost the GM's dice (G5)."""
        if not (party.key.startswith("mob:") and self.state.count(Npc)):
            return None
        names = self.state.derived(Npc, indexes.npc_names)
        return next(iter(as_typed(party.name, names.exact(party.name))), None)

    def owner_now(self, roll: Roll) -> Party:
        """A label that has since become an important NPC keeps its rolls."""
        npc = self.promoted(roll.owner)
        return self.npc(npc).party if npc else roll.owner

    def is_proxy(self, party: Party, member: Member) -> bool:
        """Whether `party` is a character that someone other than this member plays."""
        owner = self.owner_of(party.key)
        character = owner.character if owner else self.character_of(party)
        return character is not None and tables.acts_by_proxy(character.player, member.id)

    def named_now(self, party: Party) -> Party:
        """A character or an NPC by its present name, even one that has left."""
        kind, _, number = party.key.partition(":")
        name = party.name
        if kind == "pc" and (seat := self.state.find(Seat, int(number))):
            name = self.character_in(seat).name
        elif kind == "npc" and (npc := self.state.find(Npc, int(number))):
            name = npc.name
        return party if name == party.name else Party(party.key, name)

    def roll_now(self, roll: Roll) -> Roll:
        """The roll with everyone's present names."""
        return recast(roll, self.named_now)

    def open_rolls(self) -> list[Roll]:
        """Newest first."""
        rolls = [roll for roll in self.state.all(Roll) if roll.closed is None]
        return sorted(rolls, key=_ID, reverse=True)

    def lines_of(self, action: int) -> list[Roll]:
        """An action's rolls in order. Closed ones are here only once a turn has loaded them."""
        return lines_in(self.state, action)

    @property
    def checks_by_id(self) -> Mapping[int | str, Check]:
        """The open ones, and any closed ones that a turn has loaded."""
        return self.state.by_id(Check)

    def checks_on(self, lines: Iterable[Roll]) -> list[Check]:
        """The saves that these rolls have brought onto their card."""
        called = (self.state.find(Check, id) for roll in lines for id in roll.calls)
        return sorted(filter(None, called), key=_ID)

    def open_checks(self) -> list[Check]:
        """Newest first."""
        return sorted((c for c in self.state.all(Check) if not c.closed), key=_ID, reverse=True)

    @property
    def has_battles(self) -> bool:
        """They are for fate dice, or else for monsters."""
        return self.rules.fate or bool(self.state.count(Monster))

    def battles(self) -> list[Battle]:
        return sorted((b for b in self.state.all(Battle) if not b.ended), key=_ID)

    def battle_in(self, channel_id: int) -> Battle | None:
        here = [b for b in self.state.all(Battle) if b.channel == channel_id and not b.ended]
        return min(here, key=_ID) if here else None

    def combatants(self, battle: Battle) -> list[Combatant]:
        return self.combatants_in(battle.id)

    def combatants_in(self, battle_id: int) -> list[Combatant]:
        return list(self.state.derived(Combatant, indexes.fighters).get(battle_id, ()))

    def combatant(self, key: str) -> Combatant | None:
        for battle_id in self.state.by_id(Battle):
            if found := self.state.find(Combatant, keys.combatant(int(battle_id), key)):
                return found
        return None

    def ac_bonus(self, key: str) -> int:
        combatant = self.combatant(key)
        return combatant.ac_bonus if combatant and self.rules.fate else 0

    def _gms_die(self) -> int:
        return fate_dice.fixed_die(self.rules) or self._seating().gm_die

    def _seating(self) -> indexes.Seating:
        return self.of_cast(_seating)


def _seating(game: Game) -> indexes.Seating:
    return game.state.derived(Seat, indexes.seating, game.server.by_id(Character))


def _seat_names(game: Game) -> NameIndex[Party]:
    return game.state.indexed(Seat, indexes.seat_names, game.server.by_id(Character))


def _npc_names(game: Game) -> NameIndex[Npc]:
    return game.state.indexed(Npc, indexes.npc_names)


# An action's reply and each of its edits then share what they work out.
_shared_game = lru_cache(maxsize=48)(Game)


def lines_in(state: State, action: int) -> list[Roll]:
    return sorted((roll for roll in state.all(Roll) if roll.action == action), key=_ID)


def recast(roll: Roll, rename: Callable[[Party], Party]) -> Roll:
    """The roll with everyone on it passed through `rename`."""
    return replace(
        roll,
        owner=rename(roll.owner),
        steps=roll.steps and tuple(replace(step, who=rename(step.who)) for step in roll.steps),
        guards=roll.guards and tuple(replace(each, who=rename(each.who)) for each in roll.guards),
        on=tuple(map(rename, roll.on)),
    )
