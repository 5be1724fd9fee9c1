"""Two GMs play at random, with each other's things and the same few names. One is then erased."""

import json
import random
import re
from contextlib import suppress
from string import ascii_lowercase

import pytest

from bot.model.errors import Refusal
from bot.model.records import Attack, Combatant, Effect, KnownEffect, Member, Monster
from bot.play.amend import undo
from bot.play.amend.erasure import forgetting
from bot.play.checks import called_checks
from bot.play.combat import attacks, battles, hit_points, screech, turns
from bot.play.effects import by_hand
from bot.play.fate import awards, boosts
from bot.play.rolls import rolling
from bot.play.roster import characters, monsters, npcs, saved_rolls, sheets
from bot.play.table import gms, tables
from bot.play.transfer.document import write_json
from bot.play.transfer.reading import read_export
from bot.play.waiting import ending
from bot.store.archive import read_archive
from bot.store.database import Database
from tests.support.club import GM, Club
from tests.support.erasure import same_numbers

SECOND = Member("3", "Harper")
# Every word that only one of them types begins with their mark.
MARKS = {GM: "qa", SECOND: "qb"}


def words_of(member, export):
    return set(re.findall(rf"\b{MARKS[member]}[a-z]+", export.decode().lower()))


def less_undone(export):
    """An undone roll has left too little to say whose each word of its label is."""
    found = json.loads(export)
    rolls = {None, *(each["id"] for each in found["rolls"])}
    found["ledger"] = [each for each in found["ledger"] if each["roll"] in rolls]
    return json.dumps(found).encode()


def move(chance, member, game, since, with_effects):
    def word():
        return MARKS[member] + "".join(chance.choices(ascii_lowercase, k=7))

    def new(*shared):
        return chance.choice((*shared, word().title(), word().title()))

    def old(things):
        return chance.choice([each.name for each in things] or ["Goblin"])

    kept = [*game.state.all(Monster), *game.npcs()]
    fighting = [
        game.named_now(each.who) for each in game.state.all(Combatant) if each.who.key[:2] != "pc"
    ]
    foe = old([*fighting, *game.npcs()])
    holder = next((x for x in kept if foe.startswith(x.name) and x.sheet), None)
    roll = old([*(holder.sheet.rolls if holder else ()), *game.state.all(Attack)])
    damage = f"1d6+2 [{word()}] {word()} plus 1d4 {word()}"
    often = (
        saved_rolls.add(new("Bite"), "+4", damage, critical="15-20", who=old(kept)),
        rolling.roll(roll, chance.choice((None, word())), npc=foe, on="Ana 1"),
        boosts.spend(npc=foe),
        undo.undo(max(game.state.last_entry - chance.randrange(3), since)),
    )
    seldom = (
        monsters.add(new("Goblin", "Wolf"), 12, 30),
        monsters.remove(old(game.state.all(Monster))),
        npcs.add(new("Goblin", "Goblin 2"), 3, "N"),
        npcs.edit(old(game.npcs()), name=new("Wolf")),
        saved_rolls.add(new("Sneak"), f"1d20+3 {word()}", who=old(kept)),
        saved_rolls.add("Bite", "+7", who=old(kept)),
        saved_rolls.remove(roll, foe),
        attacks.save(new("Bite"), "+3", damage, f"{word()} 1d4", f"4; 1d4 {word()}; {word()}"),
        attacks.delete(old(game.state.all(Attack))),
        attacks.strike(roll, "Ana 1", npc=foe),
        attacks.resolve(),
        rolling.roll(roll, npc=foe),
        rolling.roll(f"{roll} damage", npc=foe),
        rolling.roll(f"1d20 {word()}; 1d6 {word()}", npc="Orc", on=foe),
        battles.start(f"2 {old(game.state.all(Monster))}, {new('Orc')}"),
        battles.add(f"1 {old(game.state.all(Monster))}"),
        battles.end(),
        hit_points.change(f"-2 {word()}", foe),
        called_checks.call(new("Omens"), 10, f"Ana 1, {foe}", damage=f"1d6 {word()}"),
        awards.award("Ana 1", 3, word()),
        ending.refresh_session(word()),
        tables.settings(turns=chance.choice(("strict", "blocks"))),
    )
    if not with_effects or chance.random() < 0.5:
        return chance.choice((*often, *often, *often[:3], *seldom))

    def again(name):
        """To type the other's name for a thing would be to give it too, and then it stays."""
        return name if name.lower().startswith(MARKS[member]) else "Bite"

    effect = old([*game.state.all(Effect), *game.state.all(KnownEffect)])
    terms = ("+1d4 attacks, +1d6 fire damage", "-1 AC, adv against", "dis attacks", "prone")
    gives, rounds = (
        chance.choice((*terms, f'+1 "{again(roll)}"')),
        chance.choice((None, "1", "1d4")),
    )
    spell, holder = (
        {"who": old(kept), "gives": gives, "rounds": rounds},
        chance.choice((foe, "Ana 1")),
    )
    return chance.choice(
        (
            by_hand.add(new("Hex"), holder, gives, rounds),
            by_hand.add(again(effect), holder),
            by_hand.end(effect),
            saved_rolls.add(new("Hex"), **spell),
            saved_rolls.add(new("Hex"), save="Will 12 negates", **spell),
            saved_rolls.add(again(roll), **spell),
            rolling.roll(roll, npc=foe, on=holder),
            rolling.roll(f"{roll} secret", npc=foe, on=holder),
            rolling.roll("1d20 attack; 1d6", character="Ana 1", on=foe),
            battles.add(chance.choice((f"1 {old(game.state.all(Monster))}", new())), "Ana 1"),
            battles.remove(foe),
            turns.roll_initiative(),
            turns.next_turn(),
            rolling.roll(f"{roll} end", npc=foe, on=holder),
            rolling.roll("1d20 attack end", character="Ana 1", on=foe),
            rolling.roll("screech", npc=foe, on=holder),
            screech.call(game.table.last_roll, chance.choice(("save", "check")), 12),
        )
    )


@pytest.mark.parametrize("with_effects", [False, True])
@pytest.mark.parametrize("seed", range(6))
async def test_only_the_erased_gms_words_go_and_no_number(tmp_path, seed, with_effects):
    chance = random.Random(seed)
    gone, other = chance.sample(list(MARKS), 2)
    database = await Database.open(tmp_path / "storyfate.db")
    try:
        club = Club(database)
        await club.open()
        await club.run(GM, gms.add(SECOND))
        await club.run(Member("4", "Blair"), characters.create("Bo"))
        game = await club.run(GM, sheets.edit("Ana 1", ac=14, max_hp=9000))
        since = game.state.last_entry + 1
        for _ in range(300):
            member, club.dice.default = chance.choice((gone, other)), chance.randint(1, 20)
            with suppress(Refusal):
                game = await club.run(member, move(chance, member, game, since, with_effects))

        async def export():
            return write_json(await read_archive(club.store, 7, game.state.id), complete=True)

        before = await export()
        await club.run(gone, forgetting.forget())
        after = await export()
    finally:
        await database.close()
    assert len(words_of(gone, before)) > 10
    assert (b"Unnamed effect" in after) == with_effects
    assert words_of(gone, after) == set()
    assert words_of(other, after) >= words_of(other, less_undone(before))
    same_numbers(json.loads(before), json.loads(after))
    read_export(after)
