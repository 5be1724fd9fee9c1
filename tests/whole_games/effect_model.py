"""A battle with effects, from rules E1 to E5, B5 and B6. It shares no code with the bot.

As in the model of blows, every fact is an item of a list that an undo takes out again. Who has
which effect is never kept: it is worked out from the dice and the turn as they now stand.
"""

from collections import defaultdict

from tests.whole_games import blow_model
from tests.whole_games.blow_model import SAVE_BONUSES, Change, Fumble, Journal, last, many, record
from tests.whole_games.blow_sums import Saved, Share, Sum
from tests.whole_games.blow_vitals import Vitals
from tests.whole_games.effect_draws import (
    AC,
    DC,
    DEXTERITY,
    MAXIMA,
    ORDER,
    PLAYERS,
    TO_DAMAGE,
    TO_HIT,
    WORN,
)
from tests.whole_games.effect_terms import Influences

# A turn is a round and a place in the order. This is round 1 before anyone's.
OPENING = (1, -1)


@record
class Block:
    """B6: turns that all begin at once, and end one by one."""

    turns: list
    ended: list = many()

    unended = property(lambda self: [each for each in self.turns if each not in self.ended])


@record
class Roll(blow_model.Roll):
    # A condition makes it fail, as a natural 1 would.
    is_doomed: bool = False

    @property
    def decided_by(self):
        return 1 if self.is_doomed and not self.boosts else super().decided_by


@record
class Attempt:
    """An action's attack on one creature, or the save that it asks of one."""

    entry: int
    owner: str
    spell: object
    victim: str
    attack: Roll | None = None
    # The attack's modifiers, for its confirmation, and its bonuses to damage.
    modifiers: tuple = ()
    extras: list = many()
    confirmations: list = many()
    damage: list = many()
    defences: list = many()
    # The entries in which its save was called, and in which it was answered.
    called: list = many()
    answered: list = many()
    answers: list = many()

    @property
    def is_asking(self):
        return bool(self.called) and (not self.attack or self.attack.succeeds)

    @property
    def gives_its_effect(self):
        """E4."""
        if not self.spell.save:
            return self.attack.succeeds
        return self.is_asking and bool(self.answers) and not self.answers[0].succeeds


@record
class Effect:
    entry: int
    spell: object
    holder: str
    maker: str
    began: tuple
    follows: Attempt | None
    rounds: list = many()
    ends: list = many()
    # Its maker's saves to keep it, each with its blow, and what has incapacitated them.
    saves: list = many()
    stuns: list = many()

    name = property(lambda self: self.spell.name)
    gives = property(lambda self: self.spell.gives)
    needs_concentration = property(lambda self: "concentration" in self.gives.words)
    holds = property(lambda self: not self.follows or self.follows.gives_its_effect)

    def has_run_out(self, now):
        """E3: just before the turn in which it began, or with `end` just after it."""
        if not self.rounds:
            return False
        due = (self.began[0] + self.rounds[0], self.began[1])
        if not isinstance(now, Block):
            return now > due if self.spell.rounds.endswith("end") else now >= due
        is_going_on = self.spell.rounds.endswith("end") and due in now.unended
        return due <= max(now.turns) and not is_going_on


class Body(Vitals):
    """`dropped` has the effects that it was concentrating on when it went down."""

    def __init__(self, most, is_5e):
        super().__init__(most, is_5e)
        self.extra, self.kept_up, self.dropped = 0, [], set()

    def concentrate(self, effect):
        self.kept_up.append(effect)

    def resize(self, extra):
        """E1: `hp` raises the present and the maximum while it lasts."""
        more, self.extra = extra - self.extra, extra
        self.most, self.hp = self.most + more, self.hp + more
        if self.is_5e:
            self.hp = max(0, self.hp)


class Model(Journal):
    def __init__(self, system):
        super().__init__()
        self.system, self.is_5e, self.why = system, system == "5e", set()
        self.rolls, self.attempts, self.effects, self.timeline = [], [], [], []
        self.turns, self.luck, self.spells = [OPENING], defaultdict(list), defaultdict(list)
        # The table's setting, and for each of `turns` the block that began with it, if any did.
        self.settings, self.blocks = ["strict"], [None]

    def die(self, sides):
        found = next((each for each in self.faces if each[0] == sides), None)
        assert found, f"the bot rolled too few d{sides}s"
        self.faces.remove(found)
        return found[1]

    # Effects

    @property
    def now(self):
        return self.blocks[-1] or self.turns[-1]

    def in_force(self, now=None):
        bodies, now = self.bodies(), now or self.now
        return [x for x in self.effects if not self.why_not(x, bodies, now)]

    def why_not(self, effect, bodies, now):
        """Why it is not in force, if it is not."""
        if effect.ends or effect.has_run_out(now):
            return last(effect.ends, "ran out")
        if not effect.holds:
            return "its result turned"
        if any(self.taken(blow) and not save.succeeds for blow, save in effect.saves):
            return "a failed concentration save"
        if any(each.holds for each in effect.stuns):
            return "being incapacitated"
        return effect.needs_concentration and effect in bodies[effect.maker].dropped and "a drop"

    def on(self, name, now=None):
        held = [each for each in self.in_force(now) if each.holder == name]
        return Influences(held, self.system, self.why)

    def give(self, maker, spell, holders, *, typed_by=None):
        """At once. By hand it also replaces another's that the typist may end, unless kept up."""
        for each in self.in_force():
            if each.name != spell.name or each.holder not in holders:
                continue
            players = {"Ana" if x == "Wolf" else x for x in (each.holder, each.maker)}
            if each.maker == maker:
                self.add(each.ends, "replacing its own")
            elif typed_by in ("GM", *players) and not each.needs_concentration:
                self.add(each.ends, "replacing another's")
        self._time(self._make(maker, spell, dict.fromkeys(holders)))

    def end(self, name, holder):
        for each in self.in_force():
            if (each.name, each.holder) == (name, holder):
                self.add(each.ends, "hand")

    def end_battle(self):
        for each in self.effects:
            if each.began != OPENING:
                self.add(each.ends, "the battle's end")

    def _make(self, maker, spell, attempts):
        if not spell.gives:
            return []
        now = self.turns[-1]
        if block := self.blocks[-1]:
            now = [*(x for x in block.turns if maker in ORDER[x[1]]), *block.unended][0]
        made = [Effect(self.entry, spell, who, maker, now, x) for who, x in attempts.items()]
        if made[0].needs_concentration:
            for each in self.effects:
                if each.needs_concentration and each.maker == maker:
                    self.add(each.ends, "concentrating anew")
            for each in made:
                self.change(maker, "concentrate", each)
        return [self.add(self.effects, each) for each in made]

    def _time(self, effects):
        """Those that are given together share one roll for their rounds."""
        if effects and (words := effects[0].spell.rounds):
            rounds = self.die(2) if words == "1d2" else int(words[0])
            for each in effects:
                self.add(each.rounds, rounds)

    # Rolls

    def _amount(self, bonus):
        return bonus.amount * (self.die(bonus.sides) if bonus.sides else 1)

    def _d20(self, owner, bonus, target, bonuses, edges, **facts):
        has_advantage, has_disadvantage = edges
        faces = [self.die(20) for _ in range(1 + (has_advantage != has_disadvantage))]
        self.why.add(
            ("", "advantage", "disadvantage", "advantage cancels")[edges[0] + 2 * edges[1]]
        )
        natural = max(faces) if has_advantage else min(faces)
        bonus += sum(map(self._amount, bonuses))
        return self.add(self.rolls, Roll(owner, natural, bonus, target, **facts))

    def _save(self, name, kind, dc):
        own = self.on(name)
        edges = own.says("adv saves"), own.says(f"dis {kind}")
        facts = {"has_naturals": not self.is_5e, "is_doomed": own.says(f"fails {kind}")}
        self.why.add("a condition fails a save" * facts["is_doomed"])
        return self._d20(name, SAVE_BONUSES[kind], dc, own.bonuses("saves"), edges, **facts)

    def _armor_class(self, name, *, touch):
        theirs = self.on(name)
        is_off_guard = theirs.says("loses Dexterity")
        without = ["armor"] * touch + ["dodge"] * is_off_guard
        bonuses = theirs.bonuses("AC", luck=max(self.luck[name], default=0), without=without)
        return AC[name] - WORN * touch - DEXTERITY * is_off_guard + sum(x.amount for x in bonuses)

    def attack(self, owner, spell, victim, *, plain=False, touch=False):
        hit = self.add(self.attempts, Attempt(self.entry, owner, spell, victim))
        # A new concentration has not yet ended the old one when the attack is rolled.
        own, theirs = self.on(None if plain else owner), self.on(None if plain else victim)
        edges = [own.says(f"{x} attacks") or theirs.says(f"{x} against") for x in ("adv", "dis")]
        hit.modifiers, hit.extras = (own.bonuses("attacks"), edges), own.bonuses("damage")
        hit.attack = self._d20(
            owner, TO_HIT, self._armor_class(victim, touch=touch), *hit.modifiers
        )
        hit.defences.append(self.on(victim).defences)
        self._make(owner, spell, {victim: hit})

    def cast(self, owner, spell, victims):
        damage = []
        if spell.how == "blast":
            fire = Share(self.die(12) + self.die(12), "fire", frozenset({"magic"}))
            damage.append(self.add(self.rolls, Roll(owner, shares=[fire])))
        asked = {x: Attempt(self.entry, owner, spell, x, damage=damage) for x in victims}
        self._time(self._make(owner, spell, asked))
        for each in asked.values():
            self._call(self.add(self.attempts, each))

    def _call(self, attempt):
        self.add(attempt.called, self.entry)
        if attempt.victim not in PLAYERS:
            self.answer(attempt)

    def answer(self, attempt):
        if not attempt.attack:
            self.add(attempt.defences, self.on(attempt.victim).defences)
        self.add(attempt.answers, self._save(attempt.victim, attempt.spell.save, DC))
        self.add(attempt.answered, self.entry)

    def owed_for(self, blow):
        """E3: the effects for which this blow calls a concentration save."""
        struck = blow.entry if blow.attack else last(blow.answered, 0)
        return [
            each
            for each in (self.in_force() if self.taken(blow) else ())
            if each.needs_concentration and each.maker == blow.victim and each.entry < struck
            if not any(blow is known for known, _ in each.saves)
        ]

    def concentrate(self, blow):
        owed, save = self.owed_for(blow), self._save(blow.victim, "endure", None)
        for each in owed:
            self.add(each.saves, (blow, save))

    def fumble(self, roll):
        self.add(roll.fumbles, Fumble(self.die(8)))

    def change(self, name, kind, what):
        self.add(self.timeline, Change(name, kind, what))

    # What follows from the dice

    def settle(self):
        """Rolls whatever is due for the first time, and notes what has come to pass."""
        for each in self.attempts:
            if each.attack and each.attack.succeeds:
                self._follow_hit(each)
            if each not in self.timeline and self._lands(each):
                self.add(self.timeline, each)
        assert not self.faces, f"the bot also rolled {self.faces}"
        for effect in self.effects:
            for blow, save in effect.saves:
                save.target = max(10, self.taken(blow) // 2) if self.taken(blow) else None
        for name, body in self.bodies().items():
            if (extra := self.on(name).hp) != body.extra:
                self.change(name, "resize", extra)
        for stun in self.in_force():
            if Influences([stun], self.system, set()).says("incapacitated"):
                for each in self.effects:
                    is_theirs = each.needs_concentration and each.maker == stun.holder
                    if is_theirs and stun not in each.stuns:
                        self.add(each.stuns, stun)

    def _follow_hit(self, hit):
        attack = hit.attack
        if attack.natural == 20 and not (self.is_5e or hit.confirmations):
            self.add(hit.confirmations, self._d20(hit.owner, TO_HIT, attack.target, *hit.modifiers))
        if not hit.damage:
            shares = [Share(self.die(10) + TO_DAMAGE, "slashing", own=True)]
            shares += (Share(self._amount(x), x.element or "slashing") for x in hit.extras)
            self.add(hit.damage, self.add(self.rolls, Roll(hit.owner, shares=shares)))
            self._time([each for each in self.effects if each.follows is hit])
        if self.is_critical(hit) and not hit.damage[0].criticals:
            # H2: 3.5 multiplies every flat bonus, and 5e rolls every die again.
            again = [self.die(10) + TO_DAMAGE * (not self.is_5e)]
            again += (self._amount(x) if bool(x.sides) == self.is_5e else 0 for x in hit.extras)
            self.add(hit.damage[0].criticals, again)
            self.why.add("a critical with bonuses to damage" * bool(hit.extras))
        if hit.spell.save and not hit.called:
            self._call(hit)

    def is_critical(self, blow):
        is_threat = bool(blow.attack) and blow.attack.natural == 20 and blow.attack.succeeds
        return is_threat and (self.is_5e or any(each.succeeds for each in blow.confirmations))

    def _lands(self, blow):
        return bool(blow.damage and (blow.attack.succeeds if blow.attack else blow.answers))

    def taken(self, blow):
        if not self._lands(blow):
            return 0
        saved = None if blow.attack else Saved(blow.answers[0].succeeds)
        how = {"critical": self.is_critical(blow), "saved": saved}
        source = "save" if saved else "hit"
        found = Sum(self.system, [blow.damage[0].dealt()], blow.defences[0], source, **how)
        self.why |= found.why
        return found.taken

    def bodies(self):
        found = {name: Body(most, self.is_5e) for name, most in MAXIMA.items()}
        for each in self.timeline:
            body = found[each.victim]
            if isinstance(each, Change):
                getattr(body, each.kind)(each.what)
            else:
                body.hurt(self.taken(each))
            if body.hp <= 0:
                body.dropped.update(body.kept_up)
        return found

    def totals(self):
        """Each roll's owner and total, and its target if it has one."""
        counted = [x.damage[0] for x in self.attempts if x.damage and self.is_critical(x)]
        for roll in self.rolls:
            if roll.natural:
                yield roll.owner, roll.natural + roll.bonus + roll.fate, roll.target
            else:
                more = sum(last(roll.criticals, ())) * (roll in counted)
                yield (
                    roll.owner,
                    max(0, sum(x.amount for x in roll.shares) + more + roll.fate),
                    None,
                )

    # Turns

    def _can_take(self, turn):
        bodies = self.bodies()
        standing = [x for x in ORDER[turn[1]] if x in PLAYERS or bodies[x].hp >= self.is_5e]
        return any(not self.on(each, turn).says("skip") for each in standing)

    def _ahead(self, *, new_round=False):
        """The turns to the end of the next round."""
        round, place = max(self.blocks[-1].turns) if self.blocks[-1] else self.turns[-1]
        first = len(ORDER) if new_round else place + 1
        return [(round + at // len(ORDER), at % len(ORDER)) for at in range(first, 2 * len(ORDER))]

    def coming(self, *, new_round=False):
        """The next turn that anyone can take, if there is one by the end of the next round."""
        return next(filter(self._can_take, self._ahead(new_round=new_round)), None)

    def acting(self):
        """Everyone whose turn it is."""
        left = self.blocks[-1].unended if self.blocks[-1] else self.turns[-1:]
        return [x for turn in list(filter(self._can_take, left)) or left for x in ORDER[turn[1]]]

    def pass_turn(self, by=None, *, new_round=False):
        """In a block it ends only the turn of whoever it is `by`, or with nobody all of them."""
        if (block := self.blocks[-1]) and not new_round:
            others = [x for x in block.unended if by and by not in ORDER[x[1]]]
            left = others if any(map(self._can_take, others)) else []
            for turn in (x for x in block.unended if x not in left):
                self.add(block.ended, turn)
            if left:
                return
        if turn := self.coming(new_round=new_round):
            self._begin(turn, self._sharing(turn, may_wrap=turn[0] == self.turns[-1][0]))

    def _sharing(self, first, *, may_wrap):
        """B6: the players' turns from this one up to the next that a foe takes."""
        start, run = first[0] * len(ORDER) + first[1], []
        for turn in (divmod(at, len(ORDER)) for at in range(start, start + len(ORDER))):
            if ORDER[turn[1]][0] in PLAYERS:
                run.append(turn)
            elif self._can_take(turn):
                if may_wrap and self.turns[-1] != OPENING:
                    return run
                break
        return [each for each in run if each[0] == first[0]]

    def _begin(self, turn, sharing):
        able = list(filter(self._can_take, sharing))
        block = Block(sharing) if self.settings[-1] == "blocks" and able[1:] else None
        # One that wraps begins the new round.
        self.add(self.turns, next(x for x in able if x[0] == able[-1][0]) if block else turn)
        self.add(self.blocks, block)
        self.why.add("a block wraps" * bool(block and able[0][0] < able[-1][0]))
