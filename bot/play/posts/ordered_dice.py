"""A post's standing orders: which rolls take them, and the fate dice that they add (P2)."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import health
from bot.game.secrecy import is_hiding
from bot.model import keys
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Health, Party, Roll, StandingOrder, Step
from bot.model.roll_kinds import AMOUNTS
from bot.play.engine.turn import Turn, check_dice
from bot.play.fate import waste
from bot.play.fate.standing_counters import payer_for
from bot.play.posts.post_parts import Ordered, Run
from bot.play.rolls import called_saves
from bot.play.rolls.planning import PlannedLine
from bot.readers.inline_rolls import quoting
from bot.rules import hit_points, impacts, rolls, standing_orders, turns
from bot.words import refusals


class OrderedDice:
    """First every order is `accepted`, which may refuse. Nothing after that does."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        # By pool: the dice of plain [[fate]]s, which no other order may use up first.
        self._promised = Counter[str]()
        # By order: how many more it may add.
        self._left: dict[int, int] = {}
        # The first order that may draw on each pool, if its roll falls short.
        self._hopeful: dict[str, tuple[Ordered, Creature]] = {}
        self._for_amounts: list[tuple[int, Ordered]] = []

    def accepted(self, run: Run, lines: Sequence[PlannedLine]) -> list[tuple[Ordered, ...]]:
        """The orders for each line."""
        found: list[tuple[Ordered, ...]] = [() for _ in lines]
        for each in run.orders:
            with quoting(each.text):
                self._check(each, run)
                takers = _takers(self._turn, each, lines)
                self._set_aside(each, _payer(self._turn, lines[takers[0]].owner))
            for at in takers:
                found[at] += (each,)
        return found

    def require_dice(self) -> None:
        """Once all are accepted. An order that could never spend a die cannot be done."""
        for pool, (ordered, payer) in self._hopeful.items():
            with quoting(ordered.text):
                self._require(payer, self._promised[pool] + 1)

    def on(self, roll: Roll, orders: Sequence[Ordered], earlier: Sequence[Roll] = ()) -> Roll:
        """For a roll that has just been made, before anything follows from it.

        `earlier` are those of its action so far. A plain [[fate]] goes first, as it may be enough.
        """
        for each in sorted(orders, key=lambda each: each.order.does != "fate"):
            if each.order.does == "counter":
                roll = _noting(roll, StandingOrder(each.number, "counter"))
            elif each.order.does == "fate_if_short" and _misses_the_fallen(
                self._turn, roll, earlier
            ):
                roll = _noting(roll, StandingOrder(each.number, "fate_if_short", 0, "foe_down"))
            elif each.order.does == "fate_if_short":
                roll = self._while_short(roll, each)
            elif each.order.on_damage or rolls.is_amount(roll):
                self._for_amounts.append((roll.id, each))
            else:
                roll = self._with_promised(roll, each)
                roll = _noting(roll, StandingOrder(each.number, "fate", each.order.dice))
        return roll

    def add_to_amounts(self) -> None:
        """Once the action is stored, when it is known what its damage meets."""
        turn = self._turn
        for id, ordered in self._for_amounts:
            lead = turn.state.by_id(Roll)[id]
            lines = turn.lines_of(lead.action) if lead.action else []
            own = (x for x in lines if x.follows == id and x.role == "hit")
            amount = lead if rolls.is_amount(lead) else next(own, None)
            payer, dice = _payer(turn, lead.owner), ordered.order.dice
            done = StandingOrder(ordered.number, "fate", stopped="no_use")
            if amount and amount.counts and not waste.is_plainly_wasted(turn, amount, payer, dice):
                turn.put(self._with_promised(amount, ordered))
                called_saves.follow_hit(turn, amount.follows or amount.id)
                done = StandingOrder(ordered.number, "fate", dice)
            turn.put(_noting(turn.state.by_id(Roll)[id], done))

    def _check(self, ordered: Ordered, run: Run) -> None:
        self._turn.require_fate()
        if ordered.secret and not run.secret:
            raise Refusal("Its roll's card would show it. Put both under the spoiler, or neither.")
        check_dice(ordered.order.dice)
        check_dice(sum(each.order.dice for each in run.orders))
        counters = [each for each in run.orders if each.order.does == "counter"]
        if ordered in counters[1:]:
            raise Refusal("A roll takes one standing counter. Take the second out.")

    def _set_aside(self, ordered: Ordered, payer: Creature) -> None:
        """A counter needs no die yet, since one may be awarded before the fumble comes."""
        if ordered.order.does == "fate":
            self._promised[payer.pool] += ordered.order.dice
            self._require(payer, self._promised[payer.pool])
        elif ordered.order.does == "fate_if_short":
            self._left[ordered.number] = ordered.order.dice
            self._hopeful.setdefault(payer.pool, (ordered, payer))

    def _require(self, payer: Creature, dice: int) -> None:
        if (held := self._turn.dice(payer.pool)) < dice:
            raise Refusal.saying(refusals.too_few(payer, held, dice, self._turn.rules.mirror))
        self._turn.require_die(payer)

    def _with_promised(self, roll: Roll, ordered: Ordered) -> Roll:
        payer = _payer(self._turn, roll.owner)
        self._promised[payer.pool] -= ordered.order.dice
        return _boosted(self._turn, roll, payer, ordered.order.dice)

    def _while_short(self, roll: Roll, ordered: Ordered) -> Roll:
        turn, number, added = self._turn, ordered.number, 0
        payer = _payer(turn, roll.owner)
        while True:
            dice = min(self._left[number], turn.dice(payer.pool) - self._promised[payer.pool])
            why = standing_orders.why_no_die(roll, dice, payer.die)
            if why or not dice:
                stopped = why if dice or why == "not_needed" else "no_dice"
                return _noting(roll, StandingOrder(number, "fate_if_short", added, stopped))
            roll, added = _boosted(turn, roll, payer, 1), added + 1
            self._left[number] -= 1


def _takers(turn: Turn, ordered: Ordered, lines: Sequence[PlannedLine]) -> list[int]:
    """Which of the lines before an order it is for."""
    rolled = [at for at, line in enumerate(lines) if line.has_dice]
    if not rolled:
        raise Refusal("What comes before it rolls no dice of yours.")
    if ordered.order.does == "fate":
        if rolled[1:]:
            raise Refusal("Several rolls come before it. Give the one that you mean its own [[ ]].")
        if ordered.order.on_damage and not _deals_damage(lines[rolled[0]]):
            raise Refusal("The roll before it has no damage.")
        line = lines[rolled[0]]
        if ordered.order.if_it_hits and line.kind == "attack" and line.target is None:
            raise Refusal(
                "With no AC to go by, the bot cannot tell whether the attack hits. Take the order "
                "out, and use the card's buttons."
            )
        return rolled
    attacks = [at for at in rolled if lines[at].kind == "attack"]
    tests = attacks or [at for at in rolled if lines[at].kind not in AMOUNTS]
    if not tests:
        raise Refusal("Damage and healing cannot miss or fail. [[fate]] adds a die to them.")
    if not all(_has_open_target(turn, lines[at]) for at in tests):
        # The same words for both, so that they do not tell whether a foe has an AC at all.
        raise Refusal(
            "The number that its roll must meet is hidden or unknown, so the order cannot go by "
            "it. Take the order out, and use the card's buttons."
        )
    return tests


def _misses_the_fallen(turn: Turn, roll: Roll, earlier: Sequence[Roll]) -> bool:
    """Whether it is a miss on a foe whom its action has already put out of the fight."""
    if not (roll.is_attack and roll.hurts and rolls.is_failing(roll)):
        return False
    foe, body = roll.on[0], roll.hurts[0]
    blows = [x for (_, struck), x in impacts.dealt(earlier, {}).items() if struck == body]
    if not blows or keys.on_players_side(foe.key):
        return False
    after = turn.state.find(Health, body) or Health(body, foe)
    for blow in blows:
        after = hit_points.struck(after, blow)
    left = health.vitals_at(turn, after, after.lost)
    return left is not None and not turns.can_act(left.hp, turn.rules.system)


def _deals_damage(line: PlannedLine) -> bool:
    has_own = line.weapon and (line.weapon.damage or (line.swing and line.swing.extra))
    return line.kind == "damage" or bool(has_own)


def _has_open_target(turn: Turn, line: PlannedLine) -> bool:
    """A pool is public even when the roll is not, so what it pays would tell of the target."""
    foes = [each.key for each in line.on] if line.kind == "attack" else []
    return line.target is not None and all(
        hit_points.shows_ac(key, turn.rules) and not is_hiding(turn, key) for key in foes
    )


def _payer(turn: Turn, roller: Party | None) -> Creature:
    return (roller and payer_for(turn, roller)) or turn.gm()


def _noting(roll: Roll, order: StandingOrder) -> Roll:
    return replace(roll, orders=(*roll.orders, order))


def _boosted(turn: Turn, roll: Roll, payer: Creature, dice: int) -> Roll:
    """A new roll has no steps but this one."""
    faces = (*(roll.steps[0].faces if roll.steps else ()), *turn.spend(payer, dice))
    step = Step(turn.next_entry, "boost", payer.party, turn.caller.member, payer.die, faces)
    return replace(roll, steps=(step,))
