"""A game as plainly as it can be put, and what follows from it. It shares no code with the bot.

Everyone is known by name, and no name is used twice. The `play_` files hold the moves.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

GM = "gm"
OFF_THE_LEDGER = "off the ledger"
SETTINGS = {
    "story": True,
    "story_dice": 6,
    "story_refresh": "session",
    "statement_bonus": True,
    "fate": True,
    "fate_dice": 3,
    "roll_window": "own",
    "foe_stats": "ac",
    "neutral_aspect": False,
    "ac_stacks": False,
    "system": "3.5",
    "counter": "cancel",
    "fumble_limit": "one",
    "fate_die": "level",
    "ac_lasts": "battle",
    "gm_extra_dice": 3,
    "mirror": "die",
    "pace": "live",
    "party": "last",
    "roster": "open",
    "turns": "strict",
}
STORY_OUTCOMES = {4: "success", 3: "mostly_success", 2: "mostly_failure", 1: "failure"}


class Refused(Exception):
    pass


class Unmodelled(Exception):
    """The rules do not say what the move does, so it is not made."""


def need(condition, why):
    if not condition:
        raise Refused(why)


def story_pool(player):
    return f"{player}'s Story Dice"


class Named(NamedTuple):
    """A named roll, or the weapon that an attack was made with."""

    dice: str
    kind: str | None = "attack"
    damage: str = ""
    threat: int = 20
    multiplier: int = 2
    # The die in a hit's effect, and the damage of a miss by 4 or less.
    effect_die: int = 0
    near_damage: str = ""


SAVED_ATTACKS = {  # A1, A2
    "Shenzi screech": Named("1d20+2", damage="2d4+2", effect_die=6, near_damage="1d6+1")
}


@dataclass
class Character:
    player: str
    level: int
    alignment: str
    by_gm: bool = False
    ecl: int = 0
    deleted: bool = False
    # The order in which characters first sat down; 0 for one who never has.
    seat: int = 0
    present: bool = False
    # Whether they hold a deal of this session's fate dice, which passes on in a swap (T4).
    dealt: bool = False
    gave_gm_die: bool = False
    ac: int | None = None
    rolls: dict[str, Named] = field(default_factory=dict)


@dataclass
class Npc:
    level: int
    alignment: str
    removed: bool = False
    ac: int | None = None
    rolls: dict[str, Named] = field(default_factory=dict)


@dataclass
class Fumble:
    pool: str
    face: int
    answer: str | None = None
    # What the countering die showed, where it was rolled.
    against: int | None = None

    @property
    def left(self):
        if self.answer != "countered":
            return self.face
        return max(self.face - self.against, 0) if self.against else 0  # F11


@dataclass
class Roll:
    id: int
    # The id of the first roll on its card, or of the check that it is part of.
    action: int
    owner: str
    at: int
    session: int
    system: str
    base: int | None
    target: int | None = None
    natural: int | None = None
    kind: str | None = None
    story: bool = False
    on: tuple = ()
    weapon: Named | None = None
    # From /gm attack, so it does nothing until it is resolved (A3).
    waits: bool = False
    open: bool = True
    resolved: bool = False
    added: int = 0
    helper: str | None = None
    fumbles: list[Fumble] = field(default_factory=list)
    # The attack that this is the "confirmation" of, or the damage for a "hit" or "near_miss" of.
    follows: int | None = None
    role: str | None = None
    joined: bool = False
    # Its dice were real ones.
    typed: bool = False
    # A new round left it open (F6).
    held_over: bool = False
    dice: tuple | None = None
    # The first damage of its hit, as against further dice (H2, H3).
    is_weapons: bool = False
    # What a critical adds to this damage, once that has been rolled.
    extra: int | None = None
    # `Game.recount` works these two out.
    counts: bool = True
    extra_counts: bool = False

    @property
    def unanswered(self):
        fumbles = self.fumbles if self.open and self.counts else ()
        return [fumble for fumble in fumbles if not fumble.answer]

    @property
    def standing(self):
        return [fumble for fumble in self.fumbles if fumble.left]

    @property
    def is_amount(self):
        return self.kind in ("damage", "healing")

    def _at_least(self, rolled):
        return max(rolled, 1 if self.system == "3.5" else 0) if self.is_weapons else rolled  # H3

    @property
    def critical_gain(self):
        return self._at_least(self.base + self.extra) - self._at_least(self.base)

    @property
    def sum(self):
        rolled = self._at_least(self.base) + (self.critical_gain if self.extra_counts else 0)
        return rolled + self.added - sum(fumble.left for fumble in self.fumbles)

    @property
    def total(self):
        if self.base is None:
            return None
        return max(self.sum, 0) if self.is_amount else self.sum  # D2

    @property
    def lands(self):
        is_hit = self.weapon or self.role == "confirmation"
        return self.counts and (self.verdict != "failure" if is_hit else self.kind == "damage")

    @property
    def verdict(self):
        """The outcome, or with no target what a natural says. None if nothing does."""
        if self.story:
            return STORY_OUTCOMES[self.base]
        decisive = ("attack", "save") if self.system == "3.5" else ("attack",)  # D3
        natural = None if self.system == "other" else self.natural  # D1
        if natural == 1 and not self.added and self.kind in (None, *decisive):  # F7, D2
            return "failure"
        if natural == 20 and not self.standing and self.kind in decisive:
            return "success"
        if self.target is None:
            return None
        if self.total >= self.target:
            return "success"
        explodes = self.weapon and self.weapon.near_damage
        return "near_miss" if explodes and self.target - self.total <= 4 else "failure"

    @property
    def outcome(self):
        return self.verdict if self.story or self.target is not None else None

    @property
    def is_failing(self):
        return self.verdict in ("failure", "near_miss")

    @property
    def is_threat(self):
        """D4. An attack on an unknown AC is taken to hit."""
        if not self.weapon or self.is_failing or self.system == "other":
            return False
        return self.natural >= self.weapon.threat

    def leads_to(self, role):
        if role == "confirmation":  # D4
            return self.is_threat and self.system == "3.5"
        return self.verdict == "near_miss" if role == "near_miss" else not self.is_failing  # D6


@dataclass
class Check:
    what: str
    kind: str
    asked: tuple
    at: int
    dc: int | None
    secret: bool
    closed: bool = False

    @property
    def shown_dc(self):
        return self.dc if self.closed or not self.secret else None  # D7


@dataclass
class Battle:
    at: int
    everyone: bool
    round: int = 1
    ended: bool = False


@dataclass
class Fighter:
    battle: int
    ac_bonus: int = 0
    ac_round: int = 0
    heal_round: int = 0


@dataclass
class Claim:
    who: str
    status: str = "open"


@dataclass
class Game:
    settings: dict = field(default_factory=SETTINGS.copy)
    session: int | None = None
    # The settings as they were when the session began, which late arrivals are dealt by.
    deal: dict | None = None
    pools: Counter = field(default_factory=Counter)
    # What awards have brought each character, and the GM (G4).
    awarded: Counter = field(default_factory=Counter)
    story_dealt: dict = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    rolls: dict[int, Roll] = field(default_factory=dict)
    checks: dict[int, Check] = field(default_factory=dict)
    battles: dict[int, Battle] = field(default_factory=dict)
    fighters: dict[str, Fighter] = field(default_factory=dict)
    claims: dict[int, Claim] = field(default_factory=dict)
    # How often each character has done or received something this session (G1).
    deeds: Counter = field(default_factory=Counter)

    def party(self, player=None):
        seated = [n for n, c in self.characters.items() if c.present and player in (None, c.player)]
        return sorted(seated, key=lambda name: self.characters[name].seat)

    def living_npcs(self):
        return [name for name, npc in self.npcs.items() if not npc.removed]

    def sheet(self, name):
        return self.characters.get(name) or self.npcs.get(name)

    def pool(self, name):
        """An NPC that is only a label spends the GM's dice (G3), and a saved one never (G5)."""
        return name if self.sheet(name) else GM

    def level(self, name):
        if sheet := self.sheet(name):
            return getattr(sheet, "ecl", 0) or sheet.level
        levels = [self.level(each) for each in self.party()]
        return sum(levels) // len(levels) if levels else 1  # G2

    def die(self, name):
        if self.settings["fate_die"] != "level":
            return int(self.settings["fate_die"].removeprefix("d"))
        level = self.level(name)  # F2
        return 6 if level >= 16 else 8 if level >= 11 else 10 if level >= 6 else 20

    def running_battles(self):
        return sorted(id for id, battle in self.battles.items() if not battle.ended)

    def battle_at(self, at):
        return next((id for id in self.running_battles() if self.battles[id].at == at), None)

    def awaits_answer(self, roll):
        """F11: someone with no dice is not asked."""
        return bool(roll.unanswered and self.pools[self.pool(roll.owner)])

    def may_fumble(self, name, roll):
        """F10, dice and sides apart."""
        is_again = any(fumble.pool == self.pool(name) for fumble in roll.fumbles)
        is_spent = is_again and self.settings["fumble_limit"] == "one"
        return not (is_spent or (roll.is_amount and roll.total == 0))

    def could_still_fumble(self, name, roll):
        """A player, and an open hit of the GM's."""
        is_open_hit = roll.open and roll.lands and roll.owner not in self.characters
        has_die = self.settings["fate"] and name in self.party() and self.pools[name]
        return bool(is_open_hit and has_die and self.may_fumble(name, roll))

    def waits_on_rolls(self):
        """T3: whether anything would be forfeited if the session's rolls closed."""
        party, rules = self.party(), self.settings
        for roll in (each for each in self.rolls.values() if each.session == self.session):
            is_here = roll.owner in party or roll.owner not in self.characters
            yield rules["fate"] and is_here and self.awaits_answer(roll)
            yield roll.waits and not roll.resolved
            for name in roll.on if roll.weapon else ():
                is_new = all(fumble.pool != name for fumble in roll.fumbles)
                yield is_new and self.could_still_fumble(name, roll)

    def waits(self):
        """T3: whether anything waits on anyone at the table."""
        party, rules = self.party(), self.settings
        yield from self.waits_on_rolls()
        for roll in (each for each in self.rolls.values() if each.session == self.session):
            if roll.story and rules["story"] and rules["pace"] == "post":
                yield roll.base == 1 or (roll.base < 4 and roll.owner in party)
        for id, check in self.checks.items():
            yield not check.closed and (check.secret or set(self.silent(id)) & set(party))
        yield rules["fate"] and any(claim.status == "open" for claim in self.claims.values())

    def ac_bonus(self, name):
        fighter = self.fighters.get(name)
        return fighter.ac_bonus if fighter and self.settings["fate"] else 0

    def lines(self, action):
        return [roll for _, roll in sorted(self.rolls.items()) if roll.action == action]

    def follower(self, attack, role):
        """The roll that the bot made for this outcome, and not one that was typed."""
        following = (r for r in self.rolls.values() if r.follows == attack.id and not r.joined)
        return next((roll for roll in following if roll.role == role), None)

    def hit_damage(self, attack):
        return [r for r in self.lines(attack.action) if (r.follows, r.role) == (attack.id, "hit")]

    def is_critical(self, attack):
        """D4. None where a confirmation is against an AC that only the table knows."""
        if not attack.leads_to("confirmation"):
            return attack.is_threat
        verdict = self.follower(attack, "confirmation").verdict
        return verdict and verdict == "success"

    def answers(self, check):
        return {roll.owner: roll for roll in self.lines(check) if roll.kind != "damage"}

    def silent(self, check):
        return [name for name in self.checks[check].asked if name not in self.answers(check)]

    def may_close(self, id):
        check, is_open = self.checks[id], any(roll.open for roll in self.lines(id))
        is_waiting = set(self.silent(id)) & set(self.party())
        return not check.closed and bool(check.secret or is_open or is_waiting)

    def recount(self):
        """What depends on another roll or on a check is never remembered, so undo cannot lie."""
        for roll in self.rolls.values():
            if roll.action in self.checks and not (roll.story or roll.is_amount):
                roll.target = self.checks[roll.action].shown_dc
            if attack := self.rolls.get(roll.follows):
                roll.counts = attack.leads_to(roll.role)
                roll.extra_counts = roll.extra is not None and bool(self.is_critical(attack))
