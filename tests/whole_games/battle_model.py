"""Hit points and turns as rules B1 to B6 and the manual give them. It shares no code with the bot.

From an export it takes only how each roll stands, its parts and what it follows, which the other
random games check. It never reads whom the bot says a roll is `on` or `hurts`, nor their defences.
"""

from collections import Counter
from itertools import cycle, takewhile
from math import inf
from typing import NamedTuple

from tests.whole_games.blow_sums import Dealt, Saved, Share, Sum

PLAYERS = ("Ana", "Bo", "Cy")
MONSTERS = ("Goblin", "Ooze")
# Each player shares a modifier with a foe. Those who have not rolled keep to this order.
MODIFIERS = {"Ana": 2, "Bo": 0, "Cy": 1, "Goblin": 2, "Ooze": 1, "Grukk": 0}
FULL = -inf


class Fighter(NamedTuple):
    """One stay in one battle, so that a monster who comes back is another creature."""

    name: str
    since: int


class Blow(NamedTuple):
    """A fixed `amount`, or else whatever `roll` now comes to, which a made `save` halves."""

    body: Fighter
    most: float
    amount: float = 0
    roll: int | None = None
    save: int | None = None
    # An attack on someone with no AC, which is a known hit only as a natural 20 (D3).
    unjudged: int | None = None
    defences: tuple = ()


def kind_of(name):
    return name.split()[0]


def _moves_by(step):
    """F11: a counter that was rolled leaves whatever it fell short by."""
    amount = sum(step["faces"])
    if step["kind"] != "fumble":
        return amount
    if step["answer"] != "countered":
        return -amount
    return min(0, step["opposed"]["face"] - amount) if step["opposed"] else 0


def _dealt(roll):
    shares = [
        Share(
            part["amount"],
            next(iter(part.get("types", ())), None),
            frozenset((*part.get("qualities", ()), *["magic"] * roll["called"])),
            part.get("critical") or 0,
        )
        for part in roll["parts"] or [{"amount": roll["base"]}]
    ]
    return Dealt(shares, sum(map(_moves_by, roll["steps"])))


class Model:
    """Each ledger entry notes facts and blows. An undo only forgets them, and all is replayed."""

    def __init__(self, system, maxima, export):
        self.system = system
        self.least, self.rolls = 0 if system == "5e" else -inf, {}
        self.notes, self.blows, self.facts = {}, {}, {}
        self.begin(export)
        for setting in ("foe_stats", "turns"):
            self.note(setting, export["settings"][setting])
        for kind, most in maxima.items():
            self.note(("max", kind), most)

    def begin(self, export):
        """Opens the page of the export's latest entry."""
        self.entry = export["ledger"][-1]["id"]
        self.notes[self.entry], self.blows[self.entry] = {}, []
        self.new = [roll for roll in export["rolls"] if roll["id"] not in self.rolls]
        self.rolls = {roll["id"]: roll for roll in export["rolls"]}

    def note(self, key, value):
        self.notes[self.entry][key] = self.facts[key] = value

    def undo(self, entry):
        del self.notes[entry], self.blows[entry]
        self.facts = {key: value for page in self.notes.values() for key, value in page.items()}

    def all(self, topic):
        return {key[1]: value for key, value in self.facts.items() if key[0] == topic and value}

    # Hit points (B3)

    def maximum(self, name):
        return self.facts.get(("max", kind_of(name)))

    def body(self, name):
        if not self.maximum(name):
            return None
        return self.fighters.get(name) if kind_of(name) in MONSTERS else Fighter(name, 0)

    def strike(self, body, **what):
        if body:
            most = (self.maximum(body.name) or inf) - self.least
            what = {"defences": self.defences(body)} | what
            self.blows[self.entry].append(Blow(body, most, **what))

    def amount(self, blow):
        if not (roll := self.rolls.get(blow.roll)):
            return blow.amount
        if roll["kind"] == "healing":
            return -roll["total"]
        return self.sum(blow).taken if self.lands(blow) else 0

    def lands(self, blow):
        roll = self.rolls.get(blow.roll)
        if not (roll and roll["counts"] and roll["kind"] == "damage"):
            return False
        if attack := self.rolls.get(blow.unjudged):
            return attack["natural"] == 20 and min(map(_moves_by, attack["steps"]), default=0) >= 0
        return not blow.save or bool(blow.save in self.rolls and self.rolls[blow.save]["outcome"])

    def anchor(self, blow):
        """The roll that an adjustment is kept on: the save, the attack, or else the damage."""
        roll = self.rolls[blow.roll]
        return blow.save or (roll["follows"] if roll["role"] == "hit" else blow.roll)

    def sum(self, blow):
        roll, saved = self.rolls[blow.roll], None
        rolls, source = [roll], "aimed"
        if blow.save:
            source = "save"
            saved = Saved(self.rolls[blow.save]["outcome"].endswith("success"), dodged=True)
        elif roll["role"] == "hit":
            source, rolls = "hit", self._damage_of(roll["follows"])
        how = {"critical": self._has_critical(rolls), "saved": saved}
        how["adjust"] = self.facts.get(("adjust", (self.anchor(blow), blow.body)))
        return Sum(self.system, list(map(_dealt, rolls)), blow.defences, source, **how)

    def _damage_of(self, attack):
        return [r for r in self.rolls.values() if (r["follows"], r["role"]) == (attack, "hit")]

    def _has_critical(self, rolls):
        return any(roll["critical"] and roll["critical"]["counts"] for roll in rolls)

    def defences(self, body):
        return self.facts.get(("defences", body and kind_of(body.name)), ())

    def amounts(self):
        return [(blow, self.amount(blow)) for page in self.blows.values() for blow in page]

    def _replayed(self):
        """The hit points that each has lost, and H9's failures for damage at 0."""
        lost, failed = Counter(), Counter()
        for blow, amount in self.amounts():
            if amount < 0:
                failed[blow.body] = 0
            elif amount and lost[blow.body] >= blow.most:
                failed[blow.body] += 1 + bool(blow.roll and self.sum(blow).is_critical)
            if amount:
                lost[blow.body] = max(0, min(min(lost[blow.body], blow.most) + amount, blow.most))
        return lost, failed

    def wounds(self):
        return self._replayed()[0]

    def failed_death_saves(self, name):
        is_dying = self.least == 0 and self.hit_points().get(name) == 0
        return min(3, self._replayed()[1][self.body(name)]) * is_dying

    def hit_points(self):
        lost, names = self.wounds(), (*PLAYERS, "Grukk", *self.fighters)
        kept = filter(self.body, names)
        return {name: max(self.least, self.maximum(name) - lost[self.body(name)]) for name in kept}

    def standing(self, names):
        hit_points = self.hit_points()
        return [name for name in names if hit_points.get(name, 1) > 0]

    # Who is hit (B1, D6, D7, A2)

    def attack(self, rollers, targets):
        attacks = [r for r in self.new if r["kind"] == "attack" and not r["follows"]]
        assert list(dict.fromkeys(r["owner"]["name"] for r in attacks)) == rollers
        for roll, name in zip(attacks, cycle(targets), strict=False):
            self._aim(roll, name)

    def _aim(self, roll, name):
        """H5: the defences that count are those of the moment."""
        self.note(("victim", roll["id"]), self.body(name))
        self.note(("guard", roll["id"]), self.defences(self.body(name)))

    def deal(self, bodies):
        (roll,) = self.new
        for body in bodies:
            self.strike(body, roll=roll["id"])

    def catch(self, id, names):
        for name in names:
            self.note(("caught", (id, self.body(name))), True)
        self._land_blasts()

    def _land_blasts(self):
        """One that has been fumbled to nothing has yet to land, and so to take its place."""
        for id, body in self.all("caught"):
            if self.rolls[id]["total"] and self.rolls[id]["counts"]:
                self.strike(body, roll=id)
                self.note(("caught", (id, body)), False)

    def call(self, id, secret):
        (damage,) = (roll["id"] for roll in self.new if roll["kind"] == "damage")
        self.note(("damage", id), damage)
        self.note(("open", id), "secret" if secret else "public")

    def close(self, id):
        if self.facts["open", id] == "secret":
            for roll in self.rolls.values():
                if roll["action"] == id and roll["kind"] != "damage":
                    self._save(roll)
        self.note(("open", id), None)

    def follow_rolls(self):
        """Any move may bring damage with it, as a boost that turns a miss into a hit does."""
        for roll in self.new:
            if roll["called"] and roll["kind"] != "damage":
                self._aim(roll, roll["owner"]["name"])
                if self.facts["open", roll["action"]] == "public":
                    self._save(roll)
            elif roll["role"] == "near_miss":
                self.note(("blast", roll["id"]), True)
        # D6: a hit's damage takes its place when it first counts, even if it was typed earlier.
        for id, roll in self.rolls.items():
            attack = roll["follows"]
            if roll["role"] == "hit" and roll["counts"] and ("dealt", attack) not in self.facts:
                victim, defences = self.facts["victim", attack], self.facts["guard", attack]
                in_doubt = victim and kind_of(victim.name) == "Ooze" and not roll["joined"]
                self.strike(
                    victim, roll=id, unjudged=attack if in_doubt else None, defences=defences
                )
                self.note(("dealt", attack), True)
        self._land_blasts()

    def _save(self, roll):
        damage = self.facts["damage", roll["action"]]
        victim, defences = self.facts["victim", roll["id"]], self.facts["guard", roll["id"]]
        self.strike(victim, roll=damage, save=roll["id"], defences=defences)

    # Who fights, and in what order (B1, B2)

    @property
    def fighters(self):
        return self.all("fighter")

    def of_kind(self, kind):
        return sorted((n for n in self.fighters if kind_of(n) == kind), key=lambda n: (len(n), n))

    def start(self):
        self.note("round", 1)
        self.note("turn", None)
        self.note("block", {})

    def end(self):
        self.note("round", None)
        self.remove(self.fighters)

    def enlist(self, kind, count):
        kin, names = self.of_kind(kind), [kind]
        if kind in MONSTERS:
            last = int(kin[-1].split()[1]) if kin else 0
            names = [f"{kind} {last + 1 + n}" for n in range(count)]
        for name in names:
            self.note(("fighter", name), Fighter(name, self.entry))
            if kin:
                self.note(("place", self.fighters[name]), self._place(kin[0]))
                self.note(("due", self.fighters[name]), self._place(kin[0]) and self._due(kind))

    def remove(self, names):
        for name in names:
            self.note(("fighter", name), None)

    def place(self, kind, **place):
        """At a `number`, or wherever a `roll` now puts them."""
        for name in self.of_kind(kind):
            self.note(("place", self.fighters[name]), place)

    def _place(self, name):
        return self.facts.get(("place", self.fighters[name])) or {}

    def initiative(self, name):
        place = self._place(name)
        return self.rolls[place["roll"]]["total"] if "roll" in place else place.get("number")

    def rank(self, kind):
        number = self.initiative(self.of_kind(kind)[0])
        if number is None:
            return inf, list(MODIFIERS).index(kind)
        return -number, -MODIFIERS[kind], kind not in PLAYERS

    def order(self):
        return sorted({kind_of(name) for name in self.fighters}, key=self.rank)

    def able(self, kind):
        """Who take their turn, as in 3.5 a foe at exactly 0 does."""
        hit_points, least = self.hit_points(), 1 if self.least == 0 else 0
        names = self.of_kind(kind)
        return [name for name in names if kind in PLAYERS or hit_points.get(name, 1) >= least]

    def up(self, kind):
        return self.standing(self.of_kind(kind))

    def unrolled(self):
        return [kind for kind in self.order() if self.rank(kind)[0] == inf and self.able(kind)]

    @property
    def whose_turn(self):
        return self.facts["turn"][0] if self.facts.get("turn") else None

    def has_order(self):
        return bool(self.whose_turn) or any(self.rank(kind)[0] != inf for kind in self.order())

    def _due(self, kind):
        return self.facts.get(("due", self.fighters[self.of_kind(kind)[0]])) or 0

    def _set_due(self, kind, rounds_on):
        for name in self.of_kind(kind):
            self.note(("due", self.fighters[name]), self.facts["round"] + rounds_on)

    def has_gone(self, kind):
        """Each has one turn a round, but a newcomer whose place has gone by waits for the next."""
        due, round = self._due(kind), self.facts["round"]
        if not self.whose_turn or due == round:
            return False
        return due > round or self.rank(kind) < self.facts["turn"][1]

    @property
    def block(self):
        """B6: for each of its players, which round's turn it is, and their rank as it began."""
        return self.facts["block"] if self.facts.get("round") else {}

    def acting(self):
        if not self.block:
            return [kind for kind in self.order() if kind == self.whose_turn]
        return [x for x in self.order() if x in self.block and self._due(x) <= self.block[x][0]]

    def move(self, kind, number):
        round, acting = self.facts["round"], self.acting() if self.block else []
        its_round = self.block[kind][0] if kind in acting else round
        self._set_due(kind, max(self._due(kind), its_round) - round)
        self.place(kind, number=number)
        if kind in acting and its_round == round:
            others = (x for x in self.order() if self.able(x) and not self.has_gone(x))
            ranks = (self.rank(x) for x in others if x not in acting)
            if any(self.block[kind][1] < rank < self.rank(kind) for rank in ranks):
                self.note("block", {x: turn for x, turn in self.block.items() if x != kind})

    def next_turn(self, by="GM"):
        """Whoever has the turn has only delayed it, if they were moved down past someone."""
        for kind in self.acting() if self.block else ():
            if by in ("GM", kind):
                self._set_due(kind, self.block[kind][0] + 1 - self.facts["round"])
        if self.block and self.acting():
            return
        to_come = [kind for kind in self.order() if not self.has_gone(kind)]
        waiting, now = list(to_come), None if self.block else self.whose_turn
        if now in to_come:
            ranks = (self.rank(kind) for kind in to_come if self.able(kind))
            if not any(self.facts["turn"][1] < rank < self.rank(now) for rank in ranks):
                waiting.remove(now)
        rest = list(filter(self.able, waiting))
        if self._joins_next_round(rest):
            self._new_round(late=rest)
        elif first := next(iter(rest), None):
            self._begin(
                first, {*to_come, now} & {*self.order()} - set(waiting[waiting.index(first) :])
            )
        else:
            self._new_round()

    def _players_from(self, kinds):
        """B6: up to the next foe who takes a turn."""
        in_blocks = self.facts["turns"] == "blocks"
        return list(takewhile(PLAYERS.__contains__, filter(self.able, kinds))) if in_blocks else []

    def _joins_next_round(self, rest):
        early = self._players_from(self.order())
        is_a_foe_left = any(self.able(kind) for kind in self.order() if kind not in PLAYERS)
        is_all_players = self.whose_turn and rest and self._players_from(rest) == rest
        return is_all_players and is_a_foe_left and early and not {*early} & {*rest}

    def next_round(self):
        is_first = self.facts["round"] == 1 and not self.whose_turn and self.has_order()
        if is_first and any(map(self.able, self.order())):
            self.next_turn()
        else:
            self._new_round()

    def _new_round(self, late=()):
        order = self.order()
        first = next(filter(self.able, order), None) if self.has_order() else None
        self.note("round", self.facts["round"] + 1)
        self._begin(first, order[: order.index(first)] if first else (), late)

    def _begin(self, kind, passed, late=()):
        for each in passed:
            self._set_due(each, 1)
        self.note("turn", kind and (kind, self.rank(kind)))
        to_come = (x for x in self.order() if kind and not self.has_gone(x))
        rounds_on = dict.fromkeys(late, -1) | dict.fromkeys(self._players_from(to_come), 0)
        rounds_on = rounds_on if len(rounds_on) > 1 else {}
        for each, on in rounds_on.items():
            self._set_due(each, on)
        for each in self.order() if rounds_on else ():
            is_within = self.rank(kind) < self.rank(each) < self.rank([*rounds_on][-1])
            if is_within and not self.able(each):
                self._set_due(each, 1)
        round = self.facts["round"]
        self.note("block", {x: (round + on, self.rank(x)) for x, on in rounds_on.items()})
