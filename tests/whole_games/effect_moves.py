"""The moves of a battle with effects. Each acts through the cogs, and tells the model.

A move may be given an effect's name, "kept" (it needs concentration), "lasting", "rounds=1",
"end", "hits", "misses" or "critical". Whatever it is not given, it draws.
"""

from tests.whole_games import blow_moves
from tests.whole_games import effect_draws as draws
from tests.whole_games.battle_game import need
from tests.whole_games.blow_draws import SAVES
from tests.whole_games.blow_game import sheet_of
from tests.whole_games.blow_moves import open_rolls, recent
from tests.whole_games.effect_draws import COMPANION, FOES, MAXIMA, ORDER, PARTY, PLAYERS
from tests.whole_games.effect_model import OPENING

MOVES, WEIGHTS = {}, {}
FACES = {"hits": [19], "misses": [7], "critical": [20, 19], "fails": [5], "passes": [17]}


def move(weight):
    def register(function):
        MOVES[function.__name__], WEIGHTS[function.__name__] = function, weight
        return function

    return register


def opponents(name):
    return FOES if name in PARTY else PARTY


def _spell(game, how, wishes):
    name = next((each for each in wishes if each[0].isupper()), None)
    rounds = next((x[7:].replace("_", " ") for x in wishes if x.startswith("rounds=")), None)
    choices = {
        "concentration": "kept" in wishes if wishes else None,
        "rounds": "" if "lasting" in wishes else rounds,
    }
    name = name and name.replace("_", " ")
    return draws.spell(game.random, game.model.system, how, name, **choices)


def _script(game, wishes):
    """The next d20s, in order."""
    game.d20s = [face for each in wishes for face in FACES.get(each, ())]


def _need_settled(model, maker, spell, holders):
    """The rules do not say what it is to begin concentrating while down or incapacitated."""
    if spell.gives and "concentration" in spell.gives.words:
        need(model.bodies()[maker].hp > 0 and not model.on(maker).says("incapacitated"))
        need(maker not in holders or "stunned" not in spell.gives.words)


def _holders(game, wishes):
    if "self" in wishes:
        return [game.actor]
    outside = game.model.turns[-1] == OPENING
    others = [x for x in ((*PLAYERS, "Grukk") if outside else MAXIMA) if x != game.victim]
    return [game.victim, *game.random.sample(others, game.random.choice((0, 0, 1, 2)))]


# Who is in the thick of it


@move(6)
async def shift(game, model, random, *wishes):
    """Sends nothing. Most moves are by `actor` and on `victim`, so that effects meet."""
    named = [each.replace("_", " ") for each in wishes]
    game.actor = named[0] if named else random.choice((*model.acting(), *MAXIMA))
    game.victim = named[1] if named[1:] else random.choice(opponents(game.actor))
    need(False)


@move(8)
async def swap(game, model, random):
    game.actor, game.victim = game.victim, game.actor
    need(False)


@move(0)
async def to_turn(game, model, random):
    """Sets whoever has the turn against whoever is next, who is always of the other side."""
    game.actor, game.victim = model.acting()[0], ORDER[(model.turns[-1][1] + 1) % len(ORDER)][0]
    need(False)


# By hand


@move(9)
async def add(game, model, random, *wishes):
    wishes = wishes or random.choice(((), ("self",)))
    spell, holders, maker = _spell(game, "at once", wishes), _holders(game, wishes), game.actor
    # The rules give no end to a turn that comes before the battle.
    need(model.turns[-1] != OPENING or not spell.rounds.endswith("end"))
    _need_settled(model, maker, spell, holders)
    options = {"name": spell.name, "on": ", ".join(holders), "gives": str(spell.gives)}
    options |= {"rounds": spell.rounds} if spell.rounds else {}
    by = maker if maker in PLAYERS else "GM"
    await game.send(by, "effect add", prefer=f"^{maker}", **options)
    is_named = maker in PLAYERS or "concentration" in spell.gives.words
    model.give(maker if is_named else "GM", spell, holders, typed_by=by)


@move(3)
async def end(game, model, random, name=None):
    effect = recent(random, [x for x in model.in_force() if name in (None, x.name)])
    by = random.choice(("GM", effect.holder))
    await game.send(by, "effect end", name=effect.name, on=effect.holder)
    model.end(effect.name, effect.holder)


@move(2)
async def hurt(game, model, random, leaving=None):
    left = int(leaving) if leaving else random.choice((0, 3))
    amount = model.bodies()[game.victim].hp - left
    need(amount > 0)
    await game.send("GM", "hp", who=game.victim, change=f"-{amount}")
    model.change(game.victim, "hurt", amount)


@move(5)
async def heal(game, model, random):
    bodies = model.bodies()
    name = min(bodies, key=lambda each: bodies[each].hp)
    need(bodies[name].hp < 12)
    await game.send("GM", "hp", who=name, change="60 healing")
    model.change(name, "heal", 60)


# Named rolls


async def _learn(game, spell):
    """Puts it on the actor's sheet, in place of any of its name."""
    known = game.model.spells[sheet_of(game.actor), spell.name]
    if known[-1:] == [spell]:
        return
    where = {"who": sheet_of(game.actor), "name": spell.name}
    if known:
        await game.send("GM", "sheet remove", **where)
        game.model.add(known, None)
    options = {"gives": spell.gives and str(spell.gives), "rounds": spell.rounds}
    if spell.how in ("hit", "rider"):
        options |= {"dice": f"+{draws.TO_HIT}", "damage": f"1d10+{draws.TO_DAMAGE} slashing"}
    if spell.how == "blast":
        options["dice"] = "2d12 fire"
    if spell.save:
        save = SAVES[game.model.system][spell.save].split()[0]
        options["save"] = f"{save} {draws.DC} {'half' if spell.how == 'blast' else 'negates'}"
    await game.send("GM", "sheet add", **where, **{key: x for key, x in options.items() if x})
    game.model.add(known, spell)


async def _use(game, spell, victims, wishes, *words):
    """Returns whether it also ends the turn."""
    name, model = game.actor, game.model
    _need_settled(model, name, spell, victims)
    await _learn(game, spell)
    ends = name in model.acting() and ("end" in wishes if wishes else game.random.random() < 0.5)
    options = {"npc": name} if name in FOES else {"character": name} if name == COMPANION else {}
    waiting = [x for x in open_rolls(game) if any(not each.counters for each in x.fumbles)]
    _script(game, wishes)
    dice = " ".join(filter(None, (spell.name, *words, "end" * ends)))
    await game.send(name, "roll", dice=dice, on=", ".join(victims), **options)
    if ends:
        spared = [*game.new, *(game.rolls[each.id] for each in waiting)]
        assert all(each["open"] for each in spared), "`end` closed a roll"
        model.why |= {"end", "end spares a counter" * bool(waiting)}
    return ends


def _finish(game, ends):
    if ends:
        game.model.settle()
        game.model.pass_turn(game.actor)


@move(5)
async def bestow(game, model, random, *wishes):
    wishes = wishes or random.choice(((), ("self",)))
    spell, holders = _spell(game, "at once", wishes), _holders(game, wishes)
    ends = await _use(game, spell, holders, wishes)
    model.give(game.actor, spell, holders)
    _finish(game, ends)


async def _attack(game, spell, wishes):
    model, random = game.model, game.random
    plain = "plain" in wishes if wishes else random.random() < 0.15
    touch = not model.is_5e and ("touch" in wishes if wishes else random.random() < 0.15)
    ends = await _use(game, spell, [game.victim], wishes, "plain" * plain, "touch" * touch)
    model.why.add(
        "plain" * (plain and bool(model.on(game.actor).all and model.on(game.victim).all))
    )
    model.attack(game.actor, spell, game.victim, plain=plain, touch=touch)
    _finish(game, ends)


@move(12)
async def attack(game, model, random, *wishes):
    await _attack(game, draws.SWORD, wishes)


@move(4)
async def smite(game, model, random, *wishes):
    await _attack(game, _spell(game, "hit", wishes), wishes)


@move(3)
async def sting(game, model, random, *wishes):
    await _attack(game, _spell(game, "rider", wishes), wishes)


async def _cast(game, spell, wishes):
    others = [each for each in opponents(game.actor) if each != game.victim]
    victims = [game.victim, *game.random.sample(others, game.random.randint(0, 1))]
    ends = await _use(game, spell, victims, wishes)
    game.model.cast(game.actor, spell, victims)
    _finish(game, ends)


@move(5)
async def curse(game, model, random, *wishes):
    await _cast(game, _spell(game, random.choice(("save", "save", "blast")), wishes), wishes)


@move(3)
async def fireball(game, model, random, *wishes):
    await _cast(game, draws.FIREBALL, wishes)


@move(9)
async def answer(game, model, random, *wishes):
    asking = [each for each in model.attempts if each.is_asking and not each.answers]
    attempt = recent(
        random, [x for x in asking if game.offers_on(x, "Roll")][-1 if wishes else 0 :]
    )
    _script(game, wishes)
    await game.accept(await game.press(attempt.victim, game.replies[attempt.entry], "Roll"))
    model.answer(attempt)


@move(12)
async def concentrate(game, model, random, *wishes):
    blow = recent(random, [each for each in model.attempts[-6:] if model.owed_for(each)])
    _script(game, wishes)
    card = game.replies[blow.entry]
    await game.accept(await game.press(blow.victim, card, "Concentration", f"^{blow.victim}"))
    model.concentrate(blow)


# Turns


@move(12)
async def next_turn(game, model, random):
    need(model.coming())
    await game.send("GM", "battle next")
    model.pass_turn()


@move(3)
async def own_turn(game, model, random, name=None):
    name = name or random.choice(model.acting())
    need(name in PLAYERS and name in model.acting() and model.coming())
    await game.send(name, "battle next", may_refuse=True)
    model.pass_turn(name)


@move(1)
async def turns(game, model, random, how=None):
    how = how or random.choice(("strict", "blocks"))
    need(how != model.settings[-1])
    await game.send("GM", "table settings", turns=how)
    model.add(model.settings, how)


@move(1)
async def lull(game, model, random, side=None):
    """A foe's turn parts the players, so there is a block only while it is being lost."""
    holders = ORDER[1 if (side or random.choice(("Grukk", "Ogres"))) == "Grukk" else 3]
    spell = _spell(game, "at once", ("Slumber", "rounds=3"))
    options = {"on": ", ".join(holders), "gives": str(spell.gives), "rounds": spell.rounds}
    await game.send("GM", "effect add", name=spell.name, **options)
    model.give("GM", spell, holders, typed_by="GM")


@move(1)
async def refresh(game, model, random):
    """Nothing that this model knows of changes."""
    await game.send("GM", "session refresh")
    model.why.add("effects outlast a refresh" * bool(model.in_force()))


@move(2)
async def next_round(game, model, random):
    need(model.coming(new_round=True))
    await game.send("GM", "battle round")
    model.pass_turn(new_round=True)


@move(0)
async def end_battle(game, model, random):
    await game.send("GM", "battle end")
    model.end_battle()


# Fate dice. Who may spend what is the other random games' business, so these may be refused.


def _open_roll(game, wishes):
    """With "d20" or "damage" the latest such, and with "first" the latest attack."""
    found = open_rolls(game)
    if "first" in wishes:
        found = [x for x in found if any(x is each.attack for each in game.model.attempts)]
    elif wishes:
        found = [each for each in found if bool(each.natural) == ("d20" in wishes)]
    game.world.dice.script(*[8] * bool(wishes and found))
    return need(found)[-1] if wishes else recent(game.random, found)


@move(8)
async def boost(game, model, random, *wishes):
    found = _open_roll(game, wishes)
    await game.send(found.owner, "fate spend", roll=str(found.id), may_refuse=True)
    model.add(found.boosts, model.die(8))


@move(8)
async def fumble(game, model, random, *wishes):
    found = _open_roll(game, wishes)
    by = "GM" if found.owner in PARTY else random.choice(PLAYERS)
    await game.send(by, "fate fumble", roll=str(found.id), may_refuse=True)
    model.fumble(found)


@move(2)
async def luck(game, model, random):
    name = game.victim
    options = {} if name in PARTY else {"npc": name}
    need(name != COMPANION)
    await game.send(name, "fate ac", may_refuse=True, **options)
    model.add(model.luck[name], model.die(8))


move(5)(blow_moves.counter)
move(5)(blow_moves.undo_latest)
move(6)(blow_moves.undo_chosen)
