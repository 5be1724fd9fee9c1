"""The moves of a random battle. Each sends one command or press, and tells the model of it."""

import json

from tests.support.cards import controls, labels, picks, text
from tests.support.harness import is_question
from tests.support.pending import recall
from tests.support.servers import another_server
from tests.support.transfers import restore
from tests.whole_games import battle_truth, blow_draws
from tests.whole_games.battle_game import need
from tests.whole_games.battle_model import FULL, MODIFIERS, MONSTERS, PLAYERS, kind_of

MOVES, WEIGHTS = {}, {}


def move(weight, *, between_sessions=False):
    def register(function):
        function.between_sessions = between_sessions
        MOVES[function.__name__], WEIGHTS[function.__name__] = function, weight
        return function

    return register


def foes(model):
    """An NPC who rolled where a battle runs would join it, so only those in it are used."""
    names = model.fighters if model.facts.get("round") else ["Grukk"]
    return [name for name in names if name not in PLAYERS]


def some(random, names, most=2):
    return random.sample(need(list(names)), random.randint(1, min(most, len(names))))


def patients(model, random):
    """Often whoever was last struck, since the order of blows matters only with two on one body."""
    everyone = [*PLAYERS, *foes(model)]
    last = [blow.body.name for blow, _ in model.amounts()[-1:] if blow.body.name in everyone]
    return last if last and random.random() < 0.6 else some(random, everyone)


def roller(name):
    return {} if name in PLAYERS else {"npc": name}


# Attacks and damage


@move(10)
async def attack(game, model, random):
    name = random.choice([*PLAYERS, *foes(model)[:1], *{"Grukk"} & {*foes(model)}])
    targets = some(random, foes(model) if name in PLAYERS else PLAYERS)
    dice = random.choice(("Weapon", "Weapon", "Weapon", "1d20+6"))
    options = {"on": ", ".join(targets), "secret": random.random() < 0.2, **roller(name)}
    await game.send(name, "roll", dice=dice, **options)
    model.attack([name], targets)


@move(5)
async def post(game, model, random):
    """P2: a whole turn, with standing orders."""
    name = random.choice([x for x in model.acting() if x in PLAYERS] or PLAYERS)
    target, ends = random.choice(need(foes(model))), name in model.acting()
    words = f"[[Weapon on {target}]] [[2 fate if miss]] [[counter]]" + " [[end]]" * ends
    print(f"{name} posts:", words)
    member, channel = game.member(name), game.world.channel
    result = await member.context_menu(channel, "Roll this post", await member.send(channel, words))
    await game.see_through(name, result, may_refuse=True)
    model.attack([name], [target])
    boosted = [roll for roll in model.new if roll["steps"]]
    for roll in boosted:
        *earlier, _ = (face for step in roll["steps"] for face in step["faces"])
        fell_short = roll["base"] + sum(earlier) < roll["target"]
        assert len(earlier) < 2 and (fell_short or (roll["natural"], earlier) == (1, [])), roll
    if ends:
        model.follow_rolls()
        model.new = []
        model.next_turn(name)
    return ["an order spends"] * bool(boosted) + ["a post ends a turn"] * ends


@move(4)
async def group_attack(game, model, random):
    kind, targets = random.choice(("Goblin", *MONSTERS)), some(random, PLAYERS, 3)
    rollers = need(model.up(kind))
    await game.send("GM", "roll", dice="Weapon", npc=kind, on=", ".join(targets))
    model.attack(rollers, targets)
    return ["fallen goblin sits out"] * (rollers != model.of_kind(kind))


@move(3)
async def type_damage(game, model, random):
    attacks = [r for r in model.rolls.values() if r["open"] and r["attack"]]
    name = need(attacks)[-1]["owner"]["name"]
    need(name in (*PLAYERS, *foes(model)))
    if model.up(kind_of(name)) and random.random() < 0.5:
        name = kind_of(name)
    dice = f"1d6+1 {random.choice(('slashing', 'fire', 'cold'))} damage"
    await game.send(name, "roll", dice=dice, **roller(name))


@move(5)
async def aim_dice(game, model, random):
    name, targets = random.choice(PLAYERS), patients(model, random)
    dice = random.choice(("2d8+3 healing", "1d8 healing", "3d4 fire", "2d6 piercing"))
    await game.send(name, "roll", dice=dice, on=", ".join(targets))
    # Damage that joins an attack on them is dealt as that attack's.
    if not model.new[0]["follows"]:
        model.deal(map(model.body, targets))


@move(4)
async def screech(game, model, random):
    name, target = random.choice(need(foes(model))), random.choice(PLAYERS)
    # At +2, about half of these are near misses and half hits.
    options = {
        "npc": name,
        "on": target,
        "faces": [battle_truth.AC[target] + random.randint(-7, 2)],
    }
    if random.random() < 0.4:
        await game.send("GM", "roll", dice="Shenzi screech", **options)
    else:
        await game.send("GM", "gm attack", name="Shenzi screech", **options)
    model.attack([name], [target])


@move(4)
async def resolve(game, model, random):
    waiting = [r for r in this_sessions(game) if r["strike"] and not r["strike"]["resolved"]]
    id = random.choice(need(waiting))["id"]
    await game.send("GM", "gm resolve", roll=str(id))


@move(6)
async def blast(game, model, random):
    label, gm = "Who was in the blast?", game.world.gm
    offering = [each for each in game.messages() if label in str(each.components)]
    card = game.wrap(need(offering)[-1])
    (id,) = [int(c["custom_id"].split(":")[-1]) for c in controls(card) if c.get("label") == label]
    assert model.facts.get(("blast", id)) and model.rolls[id]["counts"]
    menu = await gm.click(card, label=label)
    names = some(random, sorted(picks(menu)), 3)
    print(f"GM: [{label}] of {id}:", names)
    await game.see_through("GM", await gm.select(menu.response, names))
    model.catch(id, names)


def this_sessions(game):
    session = game.export["sessions"][-1]["id"]
    return [roll for roll in game.export["rolls"] if roll["session"] == session]


# Fate dice. Who may spend what is the other random games' business, so these may be refused.


def open_roll(model, random):
    """Often an older one that has hurt someone, and not always the latest."""
    rolls = need([roll for roll in model.rolls.values() if roll["open"]])
    struck = {model.rolls[b.roll]["action"] for b, amount in model.amounts() if b.roll and amount}
    hurtful = [roll for roll in rolls if roll["action"] in struck]
    roll = random.choice(
        random.choice((rolls, rolls[-2:], hurtful[-2:] or rolls, hurtful or rolls))
    )
    owner = roll["owner"]["name"]
    # Spending would bring a foe who has left back into the battle.
    need(owner in (*PLAYERS, *foes(model), "The GM"))
    return owner, {"roll": str(roll["id"]), "may_refuse": True}


@move(7)
async def boost(game, model, random):
    owner, options = open_roll(model, random)
    await game.send(owner, "fate spend", **options)


@move(9)
async def fumble(game, model, random):
    owner, options = open_roll(model, random)
    await game.send("GM" if owner in PLAYERS else random.choice(PLAYERS), "fate fumble", **options)


@move(3)
async def fumble_hit(game, model, random):
    """The narrowest open hit, which is the likeliest to become a miss."""
    hits = [r for r in model.rolls.values() if r["open"] and r["attack"] and r["target"]]
    margins = {r["total"] - r["target"]: r for r in hits if r["outcome"] == "success"}
    roll = margins[min(need(margins))]
    by = "GM" if roll["owner"]["name"] in PLAYERS else random.choice(PLAYERS)
    await game.send(by, "fate fumble", roll=str(roll["id"]), may_refuse=True)


async def _answer_fumble(game, model, random, command):
    def waits(roll):
        return any(step["kind"] == "fumble" and not step["answer"] for step in roll["steps"])

    roll = random.choice(need([r for r in model.rolls.values() if r["open"] and waits(r)]))
    await game.send(roll["owner"]["name"], command, roll=str(roll["id"]), may_refuse=True)


@move(7)
async def counter(game, model, random):
    await _answer_fumble(game, model, random, "fate counter")


@move(3)
async def let_stand(game, model, random):
    await _answer_fumble(game, model, random, "fate pass")


@move(1)
async def award(game, model, random):
    await game.send("GM", "fate award", to="everyone", dice=3)


@move(2)
async def fate_heal(game, model, random):
    name = patients(model, random)[0]
    options = {"full_round": True, **roller(name)}
    healer = name if name in model.fighters or name not in PLAYERS else random.choice(PLAYERS)
    await game.send(healer, "fate heal", to=name, may_refuse=True, **options)
    model.strike(model.body(name), amount=-sum(game.export["ledger"][-1]["faces"]))


# Called checks


@move(3)
async def call_check(game, model, random):
    need(len(unfinished(game, model)) < 2)
    kinds = [kind for kind in (*MONSTERS, "Grukk") if model.up(kind)]
    who, secret = some(random, [*PLAYERS, *kinds], 5), random.random() < 0.5
    rollers = [name for kind in who if kind not in PLAYERS for name in model.up(kind)]
    options = {"dc": random.randint(9, 14), "who": ", ".join(who), "secret": secret}
    damage = random.choice(("2d6", "2d6 fire", "1d6 fire plus 1d6 cold"))
    result = await game.send("GM", "check", what="Reflex", damage=damage, **options)
    assert [r["owner"]["name"] for r in model.new if r["kind"] == "save"] == rollers
    id = game.export["checks"][-1]["id"]
    game.check_cards[id] = result.followups[0] if secret else result.response
    model.call(id, secret)


def silent(game, model):
    answered = {(roll["action"], roll["owner"]["name"]) for roll in model.rolls.values()}
    checks = (each for each in game.export["checks"] if each["id"] in model.all("open"))
    asked = [(check["id"], each["name"]) for check in checks for each in check["asked"]]
    return [each for each in asked if each not in answered and each[1] in PLAYERS]


def unfinished(game, model):
    secret = {id for id, how in model.all("open").items() if how == "secret"}
    return secret | {id for id, _ in silent(game, model)}


@move(5)
async def answer(game, model, random):
    id, name = random.choice(need(silent(game, model)))
    if id in game.check_cards:
        await game.press(name, game.check_cards[id], "Roll")
    else:
        await game.send(name, "roll", dice="Reflex")
    return ["answered after a refresh"] * (id <= model.facts.get("refreshed", 0))


@move(4)
async def answer_with_story(game, model, random):
    _, name = random.choice(need(silent(game, model)))
    await game.send(name, "story", dice=1, action="Reflex", may_refuse=True)


@move(2)
async def close_check(game, model, random):
    id = min(need(unfinished(game, model)))
    # An import brings no cards, so /pending has to find it.
    need(id in game.check_cards or len(model.all("open")) == 1)
    card = game.check_cards.get(id) or await recall(game.world, game.world.gm, "Reflex")
    await game.press("GM", card, "Close")
    # Asked, the GM has the bot roll for whoever is silent.
    assert not [each for each in silent(game, model) if each[0] == id]
    model.follow_rolls()
    model.new = []
    model.close(id)


# By hand


@move(5, between_sessions=True)
async def by_hand(game, model, random):
    names = need(list(filter(model.body, patients(model, random))))
    change = random.choice(("full", "full", "4", "9", "-3", "-12", "-2d6"))
    by = names[0] if len(names) == 1 else "GM"
    # A plain number that is given would ask whether it is healing (H6).
    await game.send(by, "hp", change=change + " healing" * change.isdigit(), who=", ".join(names))
    total = game.export["ledger"][-1]["total"] if "d" in change else change
    for name in names:
        model.strike(model.body(name), amount=FULL if change == "full" else -int(total))


@move(4, between_sessions=True)
async def defend(game, model, random):
    who, defences = kind_of(patients(model, random)[0]), blow_draws.defences(random)
    need(defences != model.facts.get(("defences", who), ()))
    await game.send("GM", "sheet edit", who=who, defences=blow_draws.listed(defences))
    model.note(("defences", who), defences)


@move(5)
async def adjust(game, model, random):
    gm, offering = game.world.gm, [x for x in game.messages() if ":adjust:" in str(x.components)]
    menu = await gm.click(game.wrap(random.choice(need(offering[-2:]))), label="Adjust")
    if is_question(menu):
        if blows := list(picks(menu).values()):
            menu = await gm.select(menu.response, [random.choice(blows)])
        else:
            blow = random.choice(controls(menu)[:-1])
            menu = await gm.click(menu.response, custom_id=blow["custom_id"])
    menu = (menu.followups or [menu.response])[0]
    # The press is refused if the card has nothing left to adjust.
    label = random.choice(need([each for each in labels(menu) if each != "Less…"]))
    print(f"GM: [Adjust] [{label}]", text(menu))
    await game.see_through("GM", await gm.click(menu, label=label), may_refuse=True)
    entry = game.export["ledger"][-1]
    (blow,) = (
        blow
        for blow, _ in model.amounts()
        if model.lands(blow) and model.anchor(blow) == entry["roll"]
        if blow.body.name == entry["who"][0]["name"]
    )
    model.note(("adjust", (entry["roll"], blow.body)), label)


@move(1)
async def fell(game, model, random):
    name = random.choice(need(model.standing(foes(model))))
    names = random.choice(([name], model.up(kind_of(name)) or [name]))
    await game.send("GM", "hp", change="-45", who=", ".join(names))
    for name in names:
        model.strike(model.body(name), amount=45)


@move(1, between_sessions=True)
async def new_maximum(game, model, random):
    who = random.choice((*PLAYERS, *MONSTERS, "Grukk")) if model.maximum("Cy") else "Cy"
    most = random.choice(
        battle_truth.PLAYERS_MAXIMA if who in PLAYERS else battle_truth.FOES_MAXIMA
    )
    need(most != model.maximum(who))
    await game.send(who, "sheet edit", who=who, max_hp=most)
    model.note(("max", who), most)


# Battles and turns


@move(40)
async def start_battle(game, model, random):
    need(not model.facts.get("round"))
    cast = {"Goblin": random.randint(2, 4)} | dict.fromkeys(some(random, ("Ooze", "Grukk")), 1)
    await game.send("GM", "battle start", combatants=", ".join(map(_listed, cast.items())))
    model.start()
    game.expects_card = True
    for kind, count in (dict.fromkeys(PLAYERS, 1) | cast).items():
        model.enlist(kind, count)


def _listed(counted):
    kind, count = counted
    return f"{count} {kind}" if kind in MONSTERS else kind


@move(1)
async def end_battle(game, model, random):
    need(model.facts.get("round"))
    await game.send("GM", "battle end")
    model.end()


@move(2)
async def add(game, model, random):
    # A longer card lists monsters by kind.
    need(model.facts.get("round") and len(model.fighters) < 11)
    kind = random.choice([*MONSTERS, *(n for n in (*PLAYERS, "Grukk") if n not in model.fighters)])
    # The rules do not say whether someone who leaves in their own turn has it back on returning.
    need(kind not in (model.whose_turn, *model.block) or model.of_kind(kind))
    count = random.randint(1, 2)
    await game.send("GM", "battle add", combatants=_listed((kind, count)))
    model.enlist(kind, count)


@move(2)
async def remove(game, model, random):
    need(len(model.fighters) > 3)
    names = some(random, sorted(model.fighters))
    await game.send("GM", "battle remove", combatants=", ".join(names))
    model.remove(names)


@move(6)
async def initiative(game, model, random):
    kinds = need(model.unrolled())
    # A player's own roll stands while it is open, as after they were taken out and brought back.
    own = (r for r in model.rolls.values() if r["typed"] == "initiative" and r["open"])
    kept = {roll["owner"]["name"]: roll["id"] for roll in own if roll["owner"]["name"] in kinds}
    if kinds[0] in PLAYERS and random.random() < 0.3:
        kinds, kept = kinds[:1], {}
        await game.send(kinds[0], "roll", dice="initiative")
    else:
        await game.send("GM", "battle initiative")
    rolls = {kind_of(roll["owner"]["name"]): roll["id"] for roll in model.new}
    assert len(model.new) == len(kinds) - len(kept)
    for kind in kinds:
        model.place(kind, roll=(kept | rolls)[kind])


@move(10)
async def next_turn(game, model, random):
    need(model.facts.get("round") and model.has_order() and any(map(model.able, model.order())))
    by = random.choice(model.acting() or ["GM"])
    # Only a GM can move on past a fumble that waits.
    by = by if by in PLAYERS and random.random() < 0.7 else "GM"
    if (cards := game.battle_cards()) and by == "GM":
        await game.press(by, cards[0], "Next turn")
    else:
        await game.send(by, "battle next", may_refuse=by != "GM")
    model.next_turn(by)
    return ["turn ended by player"] * (by != "GM")


@move(1)
async def next_round(game, model, random):
    need(model.facts.get("round"))
    await game.send("GM", "battle round")
    model.next_round()


@move(0)
async def delay(game, model, random):
    kind = random.choice(need(model.acting()))
    await game.send("GM", "battle move", who=kind, initiative=0)
    model.move(kind, 0)


@move(2)
async def move_someone(game, model, random):
    kind = random.choice(need(model.order()))
    # Mostly level with someone, and often with whoever has the same modifier.
    twins = [name for name in model.fighters if MODIFIERS[kind_of(name)] == MODIFIERS[kind]]
    others = [n for n in random.choice((twins, model.fighters)) if kind_of(n) != kind]
    taken = [model.initiative(name) for name in others if model.initiative(name) is not None]
    number = random.choice([*taken, *taken, random.randint(1, 25)])
    await game.send("GM", "battle move", who=kind, initiative=number)
    model.move(kind, number)


# The table


@move(2, between_sessions=True)
async def foe_stats(game, model, random):
    stats = random.choice([x for x in ("ac", "all", "none") if x != model.facts["foe_stats"]])
    await game.send("GM", "table settings", foe_stats=stats)
    model.note("foe_stats", stats)


@move(1, between_sessions=True)
async def blocks(game, model, random):
    await _take_turns(game, model, "blocks")


@move(1, between_sessions=True)
async def strict(game, model, random):
    await _take_turns(game, model, "strict")


async def _take_turns(game, model, how):
    need(model.facts["turns"] != how)
    await game.send("GM", "table settings", turns=how)
    model.note("turns", how)


@move(2, between_sessions=True)
async def look(game, model, random):
    world = game.world
    for card in game.battle_cards():
        battle_truth.check_card(await world.press(world.gm, card, "GM's view"), model, for_gm=True)
    game.replies.append(text(await world.do(world.bo, "history")))
    format = random.choice(("csv", "markdown"))
    game.replies.append((await world.download(world.bo, format=format)).decode())


@move(0.5)
async def end_session(game, model, random):
    await game.send("GM", "session end")
    for id in model.all("open"):
        model.close(id)
    model.end()
    model.note("between sessions", True)


@move(1.5)
async def refresh(game, model, random):
    """Nothing that this model knows of changes."""
    await game.send("GM", "session refresh")
    model.note("refreshed", max(model.rolls, default=0))


@move(30, between_sessions=True)
async def start_session(game, model, random):
    need(model.facts.get("between sessions"))
    await game.send("GM", "session start")
    model.note("between sessions", False)
    return ["wounds outlast session"] * any(model.wounds()[model.body(n)] for n in PLAYERS)


@move(5, between_sessions=True)
async def undo_latest(game, model, random):
    id = max(need(game.undoable))
    await game.send("GM", "gm undo", may_refuse=True)
    _forget(game, model, id)


@move(8, between_sessions=True)
async def undo_chosen(game, model, random):
    ids = need(game.undoable[-12:-1])
    id = random.choice(random.choice((ids, [each for each in ids if model.blows[each]] or ids)))
    await game.send("GM", "gm undo", entry=str(id), may_refuse=True)
    _forget(game, model, id)


def _forget(game, model, id):
    assert game.export["ledger"][-1]["undoes"] == id
    game.undoable.remove(id)
    model.undo(id)


@move(1, between_sessions=True)
async def restart(game, model, random):
    print("restart")
    await game.world.restart()
    assert await game.world.export() == game.export
    assert await game.world.export(game.world.ana) == game.players_export
    return ["wounded restart"] * any(model.wounds().values())


@move(0.7, between_sessions=True)
async def move_house(game, model, random):
    """The game goes on from its export, on another server."""
    print("export and import")
    file = await game.world.download()
    game.world = await another_server(game.world)
    await restore(game.world, file)
    await game.read_exports()
    assert game.export == json.loads(file)
    game.undoable, game.check_cards, game.expects_card = [], {}, False
    model.note("imported", max(model.rolls, default=0))
