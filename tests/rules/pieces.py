"""Records to hand to a rule, with only what a test cares about spelt out."""

from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import Character, Member, Roll, Seat, Session, Step

MEMBER = Member("1", "Alex")
SESSION = Session(1, "", started_at=0, first_entry=1, fate_dice=3, story_dice=6)


def pc(number, alignment="N"):
    character = Character(number, f"PC {number}", str(number), alignment=alignment)
    key = keys.pc(number)
    return Creature(key, character.name, key, 20, alignment, character=character)


def foe(label):
    return Creature(keys.mob(label), label, keys.GM, 20)


ANA, BO, CY = pc(1, "CG"), pc(2, "LG"), pc(3, "CE")
GM = Creature(keys.GM, "The GM", keys.GM, 20)
GOBLIN, ORC = foe("Goblin"), foe("Orc")
WARLORD = Creature(keys.npc(9), "Warlord", keys.npc(9), 6, "LE")


def seat(number=1, **fields):
    return Seat(number, number, first_seat=1, **fields)


def step(kind, who, *faces, **fields):
    return Step(1, kind, who.party, MEMBER, 20, faces, **fields)


def roll(owner=ANA, base=10, *steps, id=1, **fields):
    return Roll(id, 1, id, owner.party, MEMBER, base, steps=steps, **{"channel": 1} | fields)
