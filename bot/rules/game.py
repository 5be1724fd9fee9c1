"""One table with its server: the questions that rules and cards ask of the state."""

from operator import attrgetter
from typing import NamedTuple

from bot.rules import fate, keys
from bot.rules.alignment import Alignment
from bot.rules.errors import Refusal
from bot.rules.house_rules import HouseRules
from bot.rules.names import named
from bot.rules.records import (
    Battle,
    Character,
    Combatant,
    Npc,
    Party,
    Pool,
    Roll,
    Seat,
    Session,
    Table,
)
from bot.rules.state import State

_DEFAULT_RULES = HouseRules()
_ID = attrgetter("id")


class Actor(NamedTuple):
    """Someone who can spend dice now: a seated character, an NPC or the GM."""

    key: str
    name: str
    pool: str
    die: int
    alignment: Alignment | None = None
    hidden: bool = False
    # Only for a player's character:
    character: Character | None = None
    story_pool: str | None = None

    @property
    def party(self) -> Party:
        return Party(self.key, self.name)

    @property
    def player(self) -> str | None:
        return self.character.player if self.character else None


class Game:
    """Where there is no table, `state` is empty and `table` refuses."""

    def __init__(self, server: State, state: State) -> None:
        self.server = server
        self.state = state

    @property
    def has_table(self) -> bool:
        return self.state.find(Table, self.state.id) is not None

    @property
    def table(self) -> Table:
        if table := self.state.find(Table, self.state.id):
            return table
        raise Refusal(
            "There is no table in this channel. A GM opens one with /session start, "
            "or with /table new to prepare first."
        )

    @property
    def rules(self) -> HouseRules:
        table = self.state.find(Table, self.state.id)
        return table.rules if table else _DEFAULT_RULES

    @property
    def session(self) -> Session | None:
        for session in self.state.all(Session):
            if not session.ended:
                return session
        return None

    def is_gm(self, member_id: str) -> bool:
        table = self.state.find(Table, self.state.id)
        return table is not None and member_id in table.gms

    def dice(self, pool: str | None) -> int:
        found = self.state.find(Pool, pool) if pool else None
        return found.dice if found else 0

    def seats(self) -> list[Seat]:
        return sorted(self.state.all(Seat), key=_ID)

    def character_in(self, seat: Seat) -> Character:
        return self.server.by_id(Character)[seat.character_id]

    def seat_of(self, character: Character) -> Seat | None:
        return next((s for s in self.state.all(Seat) if s.character_id == character.id), None)

    def seats_of(self, member_id: str) -> list[Seat]:
        characters = self.server.by_id(Character)
        own = [s for s in self.state.all(Seat) if characters[s.character_id].player == member_id]
        return sorted(own, key=_ID)

    def characters(self) -> list[Character]:
        """Every character on the server that could sit at this table."""
        return [
            character
            for character in self.server.all(Character)
            if not character.deleted and character.only_at in (None, self.state.id)
        ]

    def party(self) -> list[Actor]:
        return [self.pc(seat) for seat in self.seats() if seat.present]

    def npcs(self) -> list[Npc]:
        return sorted((npc for npc in self.state.all(Npc) if not npc.removed), key=_ID)

    def party_levels(self) -> list[int]:
        seated = (self.character_in(seat) for seat in self.state.all(Seat) if seat.present)
        return [character.ecl or character.level for character in seated]

    def pc(self, seat: Seat) -> Actor:
        character = self.character_in(seat)
        key = keys.pc(seat.id)
        die = fate.die_for_level(character.ecl or character.level)
        story_pool = keys.story(seat.first_seat)
        return Actor(
            key, character.name, key, die, character.alignment, False, character, story_pool
        )

    def npc(self, npc: Npc) -> Actor:
        key = keys.npc(npc.id)
        return Actor(key, npc.name, key, fate.die_for_level(npc.level), npc.alignment, npc.hidden)

    def gm(self, party: Party = keys.THE_GM) -> Actor:
        """The GM, or an NPC without a pool of its own."""
        die = fate.die_for_level(fate.average_level(self.party_levels()))
        return Actor(party.key, party.name, keys.GM, die)

    def actor(self, party: Party) -> Actor | None:
        """Who `party` is now. None if they have left the table."""
        kind, _, number = party.key.partition(":")
        match kind:
            case "pc":
                seat = self.state.find(Seat, int(number))
                return self.pc(seat) if seat and seat.present else None
            case "npc":
                npc = self.state.find(Npc, int(number))
                return self.npc(npc) if npc and not npc.removed else None
            case "mob":
                # A label that has since become an important NPC loses the GM's dice (G5).
                promoted = named(party.name, self.npcs())
                return self.npc(promoted[0]) if promoted else self.gm(party)
            case "gm":
                return self.gm()
        return None

    def open_rolls(self) -> list[Roll]:
        """Newest first."""
        rolls = [roll for roll in self.state.all(Roll) if roll.closed is None]
        return sorted(rolls, key=_ID, reverse=True)

    def battles(self) -> list[Battle]:
        return sorted((b for b in self.state.all(Battle) if not b.ended), key=_ID)

    def battle_in(self, channel_id: int) -> Battle | None:
        return next((battle for battle in self.battles() if battle.channel == channel_id), None)

    def combatants(self, battle: Battle) -> list[Combatant]:
        fighters = [each for each in self.state.all(Combatant) if each.battle == battle.id]
        return sorted(fighters, key=lambda each: (not keys.on_players_side(each.who.key), each.id))

    def combatant(self, key: str) -> Combatant | None:
        return next((each for each in self.state.all(Combatant) if each.who.key == key), None)

    def ac_bonus(self, key: str) -> int:
        combatant = self.combatant(key)
        return combatant.ac_bonus if combatant and self.rules.fate else 0
