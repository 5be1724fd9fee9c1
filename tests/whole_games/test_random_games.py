"""Random games through the real cogs, compared after every move with an independent model.

To search further than CI does, give a seed and a number of games. A failure prints its game:

    RANDOM_GAMES=200 RANDOM_GAMES_SEED=7 pytest tests/whole_games/test_random_games.py
"""

import asyncio
import json
import logging
import os
import pickle
import re
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from simcord.results import ResponseMessage

from bot.store.admin.audit import audit
from bot.store.store import Store
from tests.harness import is_question, is_refusal, open_world, text
from tests.whole_games import model
from tests.whole_games.model import GM, OFF_THE_LEDGER, Game, Play, Refused, story_pool
from tests.whole_games.moves import CAST, SETTING_VALUES, WEIGHTS, Move, propose
from tests.whole_games.truth import check_message

GAMES = int(os.environ.get("RANDOM_GAMES", "5"))
SEED = os.environ.get("RANDOM_GAMES_SEED")
MOVES_PER_GAME = 100
PIN_NOTICE = 6
OTHER_WEIGHTS = Counter({"undo latest": 10, "undo chosen": 24, "restart": 1})
# Not integers: Hypothesis mixes in those from the source, so any edit would change the games.
SEEDS = st.tuples(*[st.booleans()] * 16).map(lambda bits: sum(b << n for n, b in enumerate(bits)))


class Forecast(NamedTuple):
    game: Game
    rolled: list
    on_the_ledger: bool
    answer: str | None


class Entry(NamedTuple):
    before: Game
    after: Game


class RandomGame(RuleBasedStateMachine):
    """One rule draws every move: Hypothesis would switch whole rules off, and stall the game."""

    def __init__(self, accepted):
        super().__init__()
        self.accepted = accepted
        self.game = Game()
        self.seen = {"undo latest", "undo chosen"}
        self.standing = {}
        self.undos = []
        # The messages that each entry led to, and those whose entry has been undone.
        self.announced, self.retracted = {}, set()
        self.guarded = set()
        self.claim_cards = {}
        # Players who have played and characters made in their seats. No undo takes that back.
        self.game_has = set()
        self.seeds = Counter()
        self.moves = self.last_roll = self.last_entry = 0
        # SimCord keeps its state in context variables, so every step shares one runner.
        self.runner = asyncio.Runner()
        self.exits = AsyncExitStack()
        folder = self.exits.enter_context(tempfile.TemporaryDirectory())
        self.world = self.run(self.exits.enter_async_context(open_world(Path(folder, "game.db"))))
        self.failed = True

    def run(self, coroutine):
        return self.runner.run(coroutine)

    @initialize(seed=SEEDS)
    def open_table(self, seed):
        world, random = self.world, Random(seed)
        self.first_seed = seed
        self.run(world.do(world.gm, "table new"))
        self.channels = (world.channel, self.run(world.thread("the-cellar")))
        self.last_entry = 1
        # Each game dwells on a few kinds of move, so that they get to interfere with each other.
        favourites = random.sample(sorted(WEIGHTS), 5)
        self.weights = WEIGHTS + OTHER_WEIGHTS + Counter({k: 2 * WEIGHTS[k] for k in favourites})
        rules = {name: random.choice(values) for name, values in SETTING_VALUES.items()}
        self.make(Move(GM, 0, "table settings", rules | {"story": True, "fate": True}), random)
        self.make(Move(GM, 0, "session start", {}), random)
        # More characters than players, so that there is one to swap to.
        for _ in range(len(CAST) + 2):
            self.make(self.legal("character create", random), random)

    @rule(seed=SEEDS)
    def play(self, seed):
        self.failed = True
        # Hypothesis likes to repeat a value, which must not repeat the move.
        self.seeds[seed] += 1
        random = Random(f"{self.first_seed} {seed} {self.seeds[seed]}")
        careless = random.random() < 0.25
        while True:
            # Whatever this game has not seen yet is tried more often, so that few games cover all.
            weights = [n if kind in self.seen else 8 * n for kind, n in self.weights.items()]
            (kind,) = random.choices(list(self.weights), weights)
            if kind == "restart":
                return self.restart()
            if kind in OTHER_WEIGHTS:
                return self.undo(kind, random)
            if move := propose(kind, self.game, random) if careless else self.legal(kind, random):
                return self.make(move, random)

    # Moves

    def legal(self, kind, random):
        for _ in range(30):
            if (move := propose(kind, self.game, random)) is None:
                continue
            try:
                self.forecast(move, random)
            except Refused:
                continue
            return move
        return None

    def forecast(self, move, random):
        def roller(sides):
            return random.choice((1, *(random.randint(1, sides) for _ in range(5))))

        game = pickle.loads(pickle.dumps(self.game))  # Several times faster than deepcopy.
        play = Play(
            game, move.by, move.at, self.moves + 1, self.last_roll + 1, roller, self.game_has
        )
        result = getattr(play, move.command.replace(" ", "_"))(**move.options)
        return Forecast(game, play.rolled, result != OFF_THE_LEDGER, play.answer)

    def refuse(self, move, why):
        note(f"   {describe(move)}: refused, {why}")
        world = self.world
        before, rolled = world.dump(), len(world.dice.rolled)
        result = self.run(self.send(move))
        # Which roll is meant is asked before it is known whether a die can go on it.
        assert is_refusal(result) or (move.command == "fate spend" and is_question(result))
        assert "went wrong" not in text(result)
        assert (world.dump(), len(world.dice.rolled)) == (before, rolled)

    def try_wrong_caller(self, move, random):
        """Once a game for each command, when nothing else is wrong with the move."""
        # What `on` may name depends on the caller's side.
        if move.command in self.guarded or (move.command == "gm fumble" and "on" in move.options):
            return
        other = move._replace(by=random.choice([name for name in CAST if name != move.by]))
        try:
            self.forecast(other, random)
        except Refused as why:
            self.guarded.add(move.command)
            self.refuse(other, why)

    def make(self, move, random):
        try:
            forecast = self.forecast(move, random)
        except Refused as why:
            self.refuse(move, why)
            return
        self.try_wrong_caller(move, random)
        note(f"{self.last_entry + 1 if forecast.on_the_ledger else '-'}. {describe(move)}")
        dice = self.world.dice
        dice.rolled.clear()
        earlier = {message.id for message in self.messages()}
        dice.script(*(face for _, face in forecast.rolled))
        result = self.run(self.send(move))
        assert not is_refusal(result), text(result)
        assert is_question(result) == bool(forecast.answer), text(result)
        if forecast.answer:
            self.run(self.world.reply(getattr(self.world, move.by), result, forecast.answer))
        assert dice.rolled == [sides for sides, _ in forecast.rolled]

        self.moves += 1
        self.last_roll = max([self.last_roll, *forecast.game.rolls])
        if move.command == "fate claim":
            self.claim_cards[self.moves] = result.response
        if forecast.on_the_ledger:
            self.last_entry += 1
            self.announced[self.last_entry] = {m.id for m in self.messages()} - earlier
            self.standing[self.last_entry] = Entry(self.undone_to(move), forecast.game)
            if move.command not in ("character edit", "character delete", "session leave"):
                self.game_has.add(move.by)
            if move.command == "character create":
                self.game_has.add(move.options["name"])
            self.seen.add(move.command)
            self.accepted.update(kinds_of(move, self.game, forecast.game))
        self.game = forecast.game

    def undone_to(self, move):
        """The game before a move, but with any character that it made, who outlasts an undo."""
        if move.command != "character create":
            return self.game
        game, given = pickle.loads(pickle.dumps(self.game)), move.options
        sheet = model.Character(given.get("player") or move.by, given["level"], given["alignment"])
        game.characters[given["name"]] = sheet
        return game

    async def send(self, move):
        world, options = self.world, dict(move.options)
        member = getattr(world, move.by)
        if "claim" in options:
            return await member.click(
                self.claim_cards[options["claim"]], label=move.command.title()
            )
        if "player" in options:
            options["player"] = getattr(world, options["player"])
        for name in options.keys() & {"roll", "entry"}:
            options[name] = str(options[name])
        return await member.slash(self.channels[move.at], move.command, **options)

    def undo(self, kind, random):
        ids = sorted(self.standing)
        chosen = kind == "undo chosen" and len(ids) > 1
        id = self.earlier_entry(ids, random) if chosen else max(ids, default=0)
        move = Move(
            random.choice((*[GM] * 9, "ana")), 0, "gm undo", {"entry": id} if chosen else {}
        )
        if move.by != GM or not id:
            self.refuse(move, "not a GM, or nothing to undo")
            return
        expected, obstacle = self.without(id)
        note(f"{self.last_entry + 1}? {describe(move)}, of {id}; in the way: {obstacle}")

        before, rolled = self.world.dump(), len(self.world.dice.rolled)
        result = self.run(self.send(move))
        assert len(self.world.dice.rolled) == rolled
        if is_refusal(result):
            note(f"   {text(result)}")
            assert self.world.dump() == before
            assert chosen or obstacle, text(result)
            named = {int(number) for number in re.findall(r"^• (\d+):", text(result), re.M)}
            later = {each for each in (*ids, *self.undos) if each > id}
            assert named and named <= later, text(result)
            self.accepted["undo blocked"] += 1
            return
        assert not obstacle, f"entry {id} was undone, although {obstacle}"
        self.game = expected
        self.last_entry += 1
        self.undos.append(self.last_entry)
        del self.standing[id]
        self.retracted |= self.announced[id]
        self.accepted["undo chosen" if chosen else "undo latest"] += 1

    def without(self, id):
        try:
            return model.undone(*self.standing[id], self.game), None
        except Refused as why:
            return None, str(why)

    def earlier_entry(self, ids, random):
        """Often one that the model says is blocked, since there a mistake does most harm."""
        recent = ids[-10:-1]
        blocked = [id for id in recent if self.without(id)[1]]
        return random.choice(random.choice((ids[:-1], recent, recent, blocked or recent)))

    def restart(self):
        note("   restart")
        self.run(self.world.restart())
        self.seen.add("restart")
        self.accepted["restart"] += 1

    # What must hold

    @invariant()
    def all_is_well(self):
        export = self.run(self.world.export())
        assert seen_in(export) == expected_of(self.game)
        assert len(export["ledger"]) == self.last_entry
        self.check_pools(export)
        self.check_mirror(export["ledger"])
        self.run(self.check_storage())
        for message in self.messages():
            check_message(message, self.game, export, undone=message.id in self.retracted)
        self.failed = False

    def messages(self):
        stored = (self.world.env.backend.messages.get(each.id, {}) for each in self.channels)
        written = (m for each in stored for m in each.values() if m.type != PIN_NOTICE)
        everything = (ResponseMessage(self.world.env, message) for message in written)
        return [message for message in everything if not message.ephemeral]

    def check_pools(self, export):
        """The ledger also shows the pools that an export hides, such as those switched off."""
        players = {str(getattr(self.world, name).id): name for name in CAST}
        names = {"gm": GM}
        for sheet in export["characters"] + export["former_characters"]:
            names[f"{'npc' if sheet['npc'] else 'pc'}:{sheet['id']}"] = sheet["name"]
            if not sheet["npc"]:
                names[f"story:{sheet['first_seat']}"] = story_pool(players[sheet["player"]])
        pools = Counter()
        for entry in export["ledger"]:
            for movement in entry["movements"]:
                pools[names.get(movement["pool"], movement["pool"])] += movement["change"]
            assert min(pools.values(), default=0) >= 0
        assert pools == self.game.pools

    def check_mirror(self, ledger):
        undone = {entry["undoes"] for entry in ledger}
        given = Counter()
        for entry in ledger:
            if entry["kind"] in ("award", "approve") and entry["id"] not in undone:
                for movement in entry["movements"]:
                    given[movement["pool"].partition(":")[0]] += movement["change"]
        assert given["gm"] == given["pc"] == self.game.awarded.total()

    async def check_storage(self):
        bot = self.world.env.bot
        assert await audit(bot.database.reader) == []
        cached, fresh = bot.desk.referee.store, Store(bot.database)
        ((table,),) = await fresh.read("SELECT DISTINCT table_id FROM ledger")
        for shelf, id in (("servers", self.world.guild.id), ("tables", table)):
            held, stored = [await getattr(store, shelf).get(id) for store in (cached, fresh)]
            assert (set(held), held.last_entry) == (set(stored), stored.last_entry)

    async def check_round_trip(self):
        world = self.world
        file = await world.download()
        elsewhere = world.guild.create_text_channel("elsewhere")
        await world.do(world.gm, "table import", at=elsewhere, file=("game.json", file))
        assert await world.export(at=elsewhere) == json.loads(file)
        self.accepted["round trip"] += 1

    def teardown(self):
        try:
            if not self.failed:
                self.run(self.check_round_trip())
        finally:
            with self.runner:
                self.run(self.exits.aclose())


def describe(move):
    options = "".join(f" {name}:{value}" for name, value in move.options.items())
    return f"{move.by}{' in the thread' * move.at}: /{move.command}{options}"


def kinds_of(move, before, after):
    yield move.command
    if arrived := set(after.party()) - set(before.party()):
        if len(after.party()) == len(before.party()):
            yield "swap"
        elif len(after.party(after.characters[arrived.pop()].player)) == 2:
            yield "second character"


def seen_in(export):
    sheets = export["characters"] + export["former_characters"]
    fields = ("fate_dice", "fate_die", "story_dice", "ac_bonus", "present")
    return {
        "settings": export["settings"],
        GM: (export["gm_pool"]["fate_dice"], export["gm_pool"]["fate_die"]),
        "sheets": {each["name"]: tuple(each[name] for name in fields) for each in sheets},
        "gone": {each["name"] for each in export["former_characters"]},
        "rolls": {r["id"]: (r["total"], r["open"], r["outcome"]) for r in export["rolls"]},
        "claims": [(each["who"]["name"], each["status"]) for each in export["claims"]],
        "rounds": [(each["round"], each["ended"]) for each in export["battles"]],
        "fighters": {each["who"]["name"]: each["ac_bonus"] for each in export["combatants"]},
    }


def expected_of(game):
    def fate(name):
        return game.pools[name] * game.settings["fate"], game.die(name)

    seated = {name: each for name, each in game.characters.items() if each.seat}
    sheets = {name: (*fate(name), 0, game.ac_bonus(name), False) for name in game.npcs}
    for name, each in seated.items():
        story = game.pools[story_pool(each.player)] if each.dealt and game.settings["story"] else 0
        sheets[name] = (*fate(name), story, game.ac_bonus(name), each.present)
    return {
        "settings": game.settings,
        GM: fate(GM),
        "sheets": sheets,
        "gone": {n for n, c in seated.items() if c.deleted} | {*game.npcs} - {*game.living_npcs()},
        "rolls": {id: (roll.total, roll.open, roll.outcome) for id, roll in game.rolls.items()},
        "claims": [(claim.who, claim.status) for _, claim in sorted(game.claims.items())],
        "rounds": [(battle.round, battle.ended) for _, battle in sorted(game.battles.items())],
        "fighters": {name: fighter.ac_bonus for name, fighter in game.fighters.items()},
    }


def test_random_games_follow_the_model(caplog):
    accepted = Counter()

    def machine():
        return RandomGame(accepted)

    run_state_machine_as_test(
        seed(SEED)(machine) if SEED else machine,
        settings=settings(
            max_examples=GAMES,
            stateful_step_count=MOVES_PER_GAME,
            derandomize=not SEED,
            database=None,
            deadline=None,
            # Shrinking replays hundreds of games, which takes minutes.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(accepted)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    wanted = {*WEIGHTS, *OTHER_WEIGHTS, "swap", "second character", "undo blocked", "round trip"}
    assert not wanted - set(accepted)
