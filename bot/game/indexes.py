"""What `Game` works out from a shelf of records once, and keeps until the shelf changes."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from bot.model import keys
from bot.model.name_index import NameIndex, grouped
from bot.model.names import Titled
from bot.model.records import Attack, Character, Combatant, Monster, Npc, Party, Roll, Seat
from bot.model.spelling import spell_name
from bot.rules import fate_dice, gm, monsters

Id = int | str
_ID = attrgetter("id")


class Seating(NamedTuple):
    in_order: list[Seat]
    by_character: dict[int, Seat]
    by_player: dict[str, Sequence[Seat]]
    levels: list[int]
    gm_die: int
    # Those present who were never given a level or an alignment.
    untold: tuple[Character, ...]


def seating(seats: Mapping[Id, Seat], characters: Mapping[Id, Character]) -> Seating:
    in_order = sorted(seats.values(), key=_ID)
    players, levels, untold = [], [], []
    for seat in in_order:
        character = characters[seat.character_id]
        players.append(character.player)
        if seat.present:
            levels.append(fate_dice.effective_level(character))
            if character.untold:
                untold.append(character)
    die = gm.gm_die(levels)
    by_player = grouped(players, in_order)
    by_character = {seat.character_id: seat for seat in in_order}
    return Seating(in_order, by_character, by_player, levels, die, tuple(untold))


def seat_names(seats: Mapping[Id, Seat], characters: Mapping[Id, Character]) -> NameIndex[Party]:
    """Everyone who has a seat, whether or not they are in it."""
    sitters = ((id, characters[seats[id].character_id]) for id in sorted(seats))
    return NameIndex(Party(keys.pc(int(id)), each.name) for id, each in sitters if not each.deleted)


def character_names(characters: Mapping[Id, Character]) -> NameIndex[Character]:
    return NameIndex(each for each in characters.values() if not each.deleted)


def characters_by_player(characters: Mapping[Id, Character]) -> dict[str, Sequence[Character]]:
    living = [each for each in characters.values() if not each.deleted]
    return grouped([each.player for each in living], living)


def npc_names(npcs: Mapping[Id, Npc]) -> NameIndex[Npc]:
    return NameIndex(sorted((npc for npc in npcs.values() if not npc.removed), key=_ID))


def hidden_names(npcs: Mapping[Id, Npc]) -> NameIndex[Npc]:
    return NameIndex(npc for npc in npcs.values() if npc.hidden)


def monster_names(kept: Mapping[Id, Monster]) -> NameIndex[Monster]:
    return NameIndex(sorted(kept.values(), key=lambda each: spell_name(each.name).whole))


def monsters_by_name(kept: Mapping[Id, Monster]) -> dict[str, Monster]:
    """Also by the shorter name that their numbered ones have."""
    return {
        spell_name(name).whole: each
        for each in kept.values()
        for name in (monsters.stem(each.name), each.name)
    }


def monster_called(label: str, by_name: Mapping[str, Monster]) -> Monster | None:
    stem, _ = monsters.split_number(label)
    return by_name.get(spell_name(label).whole) or by_name.get(spell_name(stem).whole)


def kind_called(label: str, monster: Monster | None) -> str:
    """Its monster's name, or else its own less its number."""
    return monster.name if monster else monsters.split_number(label)[0]


def fighting_kinds(
    combatants: Mapping[Id, Combatant], kept: Mapping[Id, Monster]
) -> NameIndex[Titled[list[Combatant]]]:
    """The labels of every battle, by kind."""
    by_name = monsters_by_name(kept)
    kinds: dict[str, Titled[list[Combatant]]] = {}
    for each in combatants.values():
        if keys.is_label(each.who.key):
            name = kind_called(each.who.name, monster_called(each.who.name, by_name))
            kinds.setdefault(spell_name(name).whole, Titled(name, [])).value.append(each)
    return NameIndex(kinds.values())


def attack_names(attacks: Mapping[Id, Attack]) -> NameIndex[Attack]:
    return NameIndex(sorted(attacks.values(), key=lambda each: spell_name(each.name).whole))


def fighting_labels(combatants: Mapping[Id, Combatant]) -> NameIndex[Party]:
    parties = {each.who.key: each.who for each in combatants.values()}
    return NameIndex(party for key, party in parties.items() if keys.is_label(key))


def rolling_labels(rolls: Mapping[Id, Roll]) -> NameIndex[Party]:
    return _labels_of(roll for roll in rolls.values() if roll.live)


def publicly_rolling_labels(rolls: Mapping[Id, Roll]) -> NameIndex[Party]:
    return _labels_of(roll for roll in rolls.values() if roll.live and not roll.secret)


def _labels_of(rolls: Iterable[Roll]) -> NameIndex[Party]:
    parties = {roll.owner.key: roll.owner for roll in rolls}
    return NameIndex(party for key, party in parties.items() if keys.is_label(key))


def fighters(combatants: Mapping[Id, Combatant]) -> dict[int, list[Combatant]]:
    """Each battle's, the players' side first."""
    by_battle: dict[int, list[Combatant]] = {}
    for each in sorted(combatants.values(), key=_side_and_id):
        by_battle.setdefault(each.battle, []).append(each)
    return by_battle


def companions(combatants: Mapping[Id, Combatant]) -> dict[str, Sequence[Combatant]]:
    """By their owner's key."""
    owned = [each for each in combatants.values() if keys.is_companion(each.who.key)]
    return grouped([keys.principal(each.who.key) for each in owned], owned)


def _side_and_id(combatant: Combatant) -> tuple[bool, bool, str]:
    key = combatant.who.key
    return not keys.on_players_side(key), keys.is_companion(key), combatant.id
