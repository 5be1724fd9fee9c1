"""Random moves that are likely to make sense in a given game. The model says whether they do."""

from collections import Counter
from typing import NamedTuple

from tests.whole_games.model import GM
from tests.whole_games.notation import D20_WORDS

CAST = {
    "ana": ("Ana", "Ash", "Avery", "Aldous"),
    "bo": ("Bo", "Bex", "Bruno", "Basil"),
    "cy": ("Cy", "Cal", "Corin", "Cedric"),
}
NPCS = ("Vex", "Morgra", "Thule", "Quill", "Izzet", "Nym")
# One label for each of the table's two channels.
LABELS = ("Goblin 1", "Goblin 2")
STATEMENT = "Never forgets a face"
LEVELS = (1, 5, 6, 10, 11, 15, 16)
ALIGNMENTS = ("LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE")
TRIGGERS = ("lawful", "chaotic", "good", "evil")
WEAPONS = ("Longsword", "Bite")
CHECKS = ("Reflex", "Stealth", "Luck")
ARMOR_CLASSES = (5, 12, 15, 18, 24)
# The usual value comes up more often where the other one stops most play.
SETTING_VALUES = {
    "story": (True, True, False),
    "story_dice": (0, 2, 4, 6, 6),
    "story_refresh": ("session", "adventure"),
    "statement_bonus": (True, False),
    "fate": (True, True, False),
    "fate_dice": (0, 1, 2, 3),
    "roll_window": ("own", "anyone", "turn"),
    "neutral_aspect": (True, False),
    "ac_stacks": (True, False),
    "system": ("3.5", "5e", "other"),
    "counter": ("cancel", "opposed"),
    "fumble_limit": ("one", "any"),
    "fate_die": (*["level"] * 6, "d4", "d6", "d8", "d10", "d12", "d20"),
    "ac_lasts": ("battle", "round"),
    "gm_extra_dice": (0, 1, 3, 3, 6),
    "mirror": ("die", "award", "off"),
    "pace": ("live", "post"),
    "party": ("last", "last", "none", "voice"),
    "turns": ("strict", "blocks"),
}
# A move that needs others before it is tried more often, since it fits less often.
WEIGHTS = Counter(
    {
        "session start": 30,
        "session end": 2,
        "session refresh": 2,
        "session join": 14,
        "session leave": 4,
        "character create": 4,
        "character edit": 3,
        "character delete": 1,
        "table settings": 3,
        "story": 6,
        "roll": 8,
        "gm close": 2,
        "fate spend": 8,
        "fate help": 20,
        "gm fumble": 7,
        "fate counter": 12,
        "fate pass": 8,
        "gm attack": 3,
        "gm resolve": 6,
        "fate award": 5,
        "fate claim": 4,
        "approve": 6,
        "deny": 6,
        "gm adjust": 3,
        "npc add": 2,
        "npc edit": 3,
        "npc remove": 2,
        "battle start": 4,
        "battle add": 5,
        "battle remove": 3,
        "battle round": 4,
        "battle end": 3,
        "fate ac": 10,
        "fate heal": 5,
    }
)
# Sheets, actions and called checks. "press" is a button, on the card of an action or a check.
D20_WEIGHTS = Counter(
    {
        "sheet edit": 1,
        "sheet add": 2,
        "sheet remove": 1,
        "gm reopen": 2,
        "fate fumble": 3,
        "check": 2,
        "press roll": 5,
        "press story dice": 3,
        "press close": 2,
        "press add fate die": 3,
        "press fate die on damage": 2,
        "press fumble": 3,
    }
)
FOR_GMS = ("check", "press close", "gm attack", "gm resolve", "gm close", "table settings")


class Move(NamedTuple):
    by: str
    at: int
    command: str
    options: dict


def propose(command, game, random, *, focused=False):
    """None if the game has nothing for this command to name."""
    chooser = (_FocusedChooser if focused else _Chooser)(game, random)
    if focused and command in FOR_GMS:
        chooser.by = GM
    try:
        options = chooser.options(command)
    except _NoChoice:
        return None
    given = {name: value for name, value in options.items() if value is not None}
    return Move(chooser.by, chooser.at, command, given)


class _NoChoice(Exception):
    pass


class _Chooser:
    def __init__(self, game, random):
        self.game, self.random = game, random
        self.by = self.one(GM, GM, *CAST)
        self.at = self.one(0, 0, 1)

    def one(self, *choices):
        if not choices:
            raise _NoChoice
        return self.random.choice(choices)

    def maybe(self, value):
        return self.one(None, value)

    def character(self):
        return self.one(*self.game.characters, *self.game.party())

    def holder(self):
        return self.one(self.character(), self.character(), *self.game.living_npcs()[:1])

    def npc(self):
        return self.one(LABELS[self.at], *self.game.living_npcs())

    def anyone(self):
        character = self.character()
        # A deleted character's name is free, and would make a new foe.
        is_deleted = (sheet := self.game.sheet(character)) and sheet.deleted
        return self.npc() if is_deleted else self.one(character, self.npc())

    def actor(self):
        return self.one({}, {}, {"character": self.character()}, {"npc": self.npc()})

    def roll(self):
        rolls = self.game.rolls
        return self.one(*sorted(rolls)[-4:], *(id for id in rolls if rolls[id].open))

    def total(self):
        return self.one(None, None, self.random.randint(1, 20))

    def creature(self):
        """Someone at the table, so that a list of several is seldom refused."""
        return self.one(*self.game.party(), *self.game.living_npcs(), LABELS[self.at])

    def creatures(self):
        return ", ".join(self.creature() for _ in range(self.one(1, 1, 1, 2, 3)))

    def latest(self, actions):
        return sorted(actions)[-3:]

    def card(self, actions):
        """One of the latest, pressed in its own channel."""
        game = self.game
        card = self.one(*self.latest(actions))
        self.at = (game.checks.get(card) or game.rolls[card]).at
        return {"card": card}

    def named_roll(self):
        one = self.one
        weapon = {
            "name": one(*WEAPONS),
            "dice": one("+3", "+8", "+14", "+11/+6"),
            "damage": one("1d8+4", "2d6+1", "1d4-2"),
            "critical": one(None, "19-20/x2", "18-20/x3", "19-20/x3"),
        }
        test = {"name": one(*CHECKS), "dice": one("+0", "+7", "-1")}
        spell = {"name": "Fireball", "dice": "3d6+0", "kind": "damage"}
        return one(weapon, weapon, weapon, test, one(test, spell))

    def dice_to_roll(self):
        one, maybe = self.one, self.maybe
        d20, target = f"1d20+{one(0, 3, 12)}", maybe(one(5, 12, 20, 24, 30))
        sheets = filter(None, map(self.game.sheet, (*self.game.party(), *self.game.living_npcs())))
        name = one("Shenzi screech", *(name for sheet in sheets for name in sheet.rolls))
        several = one(d20, f"{d20} adv", f"2x {d20}", "1d20+11/+6/+1") + one("", "; 1d8+4")
        match one("plain", "test", "amount", "attack", "named", "named"):
            case "plain":
                return {"dice": one(d20, several), "target": target}
            case "test":
                said = {"label": one(*D20_WORDS, *CHECKS), "kind": one(None, None, "save", "check")}
                return {"dice": d20, "target": target, **said}
            case "amount":
                said = one(
                    {"label": one("damage", "damage", "healing")},
                    {"kind": one("damage", "healing")},
                    {"on": self.creature()},
                )
                return {"dice": one("1d6+1", "1d6+1", "1d4-2", "1d6+1; 2d4+0"), **said}
            case "attack":
                said = one({"on": self.creatures()}, {"kind": "attack"}, {"label": "to hit"})
                return {"dice": several, "target": target, **said}
        if name not in (*WEAPONS, "Shenzi screech"):
            return {"dice": name, "target": target}
        aim = {"on": one(None, *[self.creatures()] * 3), "target": maybe(target)}
        return {"dice": name + one("", "", " +2", " +2 adv"), **aim}

    def options(self, command):
        one, maybe, game = self.one, self.maybe, self.game
        dice = one(1, 1, 2, 3)
        match command:
            case "session start":
                party = one(None, None, "last", "none")
                return {"party": party, "new_adventure": one(False, True)}
            case "session refresh":
                return {"new_adventure": one(False, True)}
            case "session join" | "character delete":
                return {"character": self.character()}
            case "session leave":
                return {"character": maybe(self.character())}
            case "character create":
                player = one(*CAST)
                return {
                    "name": one(*(name for name in CAST[player] if name not in game.characters)),
                    "level": one(*LEVELS),
                    "alignment": one(*ALIGNMENTS),
                    "statements": STATEMENT,
                    "player": None if player == self.by else player,
                }
            case "character edit":
                changes = {"level": LEVELS, "ecl": (0, *LEVELS), "alignment": ALIGNMENTS}
                name = one(*changes)
                return {"character": self.character(), name: one(*changes[name])}
            case "table settings":
                off = [name for name in ("story", "fate") if not game.settings[name]]
                name = one(*off or SETTING_VALUES)
                return {name: one(*SETTING_VALUES[name])}
            case "story":
                character = maybe(self.character())
                told = {"statement": maybe(STATEMENT), "action": maybe(one(*CHECKS))}
                return {"dice": dice, "character": character, **told}
            case "sheet edit":
                return {"who": self.holder(), "ac": one(0, *ARMOR_CLASSES)}
            case "sheet add":
                return {"who": self.holder(), **self.named_roll()}
            case "sheet remove":
                who = self.holder()
                return {"who": who, "name": one(*game.sheet(who).rolls)}
            case "roll":
                return self.dice_to_roll() | self.actor()
            case "check":
                return {
                    "what": one(*CHECKS),
                    "dc": one(None, 5, 12, 15, 22),
                    "who": maybe(self.creatures()),
                    "secret": one(None, None, True),
                    "damage": maybe("2d6+1"),
                }
            case "press roll" | "press story dice" | "press close":
                return self.card(game.checks)
            case "press add fate die" | "press fate die on damage" | "press fumble":
                return self.card({r.action for r in game.rolls.values() if r.action != r.id})
            case "gm close" | "gm reopen":
                return {"roll": maybe(self.roll())}
            case "fate spend" if game.rolls and one(True, False):
                return {"dice": dice, "roll": self.roll()}
            case "fate spend":
                return {"dice": dice, "total": self.total(), **self.actor()}
            case "fate help":
                to = one(self.holder(), *(name for name in game.party() if not game.pools[name]))
                return {"to": to, "dice": dice, "total": self.total(), **self.actor()}
            case "gm fumble" | "fate fumble" if game.rolls and one(True, False):
                return {"roll": self.roll(), **self.actor()}
            case "gm fumble" | "fate fumble":
                actor = self.actor()
                gms_side = "npc" in actor or (self.by == GM and not actor)
                return {"on": self.character() if gms_side else None, "total": self.total()} | actor
            case "fate counter" | "fate pass" | "gm resolve":
                return {"roll": self.roll()}
            case "gm attack":
                attack = {"name": one("Shenzi screech", *WEAPONS), "ac": one(None, *ARMOR_CLASSES)}
                return attack | {"on": self.holder(), "npc": maybe(self.npc())}
            case "fate award":
                to = one("everyone", self.holder(), self.holder())
                return {"to": to, "dice": dice, "reason": one(None, *TRIGGERS)}
            case "fate claim":
                return {"trigger": one(*TRIGGERS), "character": maybe(self.character())}
            case "approve" | "deny":
                waiting = (id for id, claim in game.claims.items() if claim.status == "open")
                return {"claim": one(*waiting)}
            case "gm adjust":
                to, pool = one(GM, self.holder(), self.holder()), one("fate", "fate", "story")
                return {"to": to, "pool": pool, "change": one(-3, -2, -1, 1, 2)}
            case "npc add":
                name = one(*(name for name in NPCS if name not in game.npcs))
                return {"name": name, "level": one(*LEVELS), "alignment": one(*ALIGNMENTS)}
            case "npc edit":
                return {"npc": one(*game.living_npcs()), "level": one(*LEVELS)}
            case "npc remove":
                return {"npc": one(*game.living_npcs())}
            case "battle start":
                return {"combatants": maybe(self.anyone())}
            case "battle add" | "battle remove":
                return {"combatants": self.anyone()}
            case "fate ac":
                return self.actor()
            case "fate heal":
                heal = {"dice": dice, "full_round": one(True, True, False)}
                return heal | {"to": maybe(self.anyone())} | self.actor()
        return {}


class _FocusedChooser(_Chooser):
    """Follows on from the latest roll, and leaves less to chance that would only be refused."""

    def __init__(self, game, random):
        super().__init__(game, random)
        self.at = 0

    def roll(self):
        rolls = self.game.rolls
        latest = rolls[self.one(*sorted(rolls)[-1:])]
        return self.one(*(roll.id for roll in self.game.lines(latest.action)))

    def latest(self, actions):
        last_used = {id: id for id in actions} | {r.action: id for id, r in self.game.rolls.items()}
        return sorted(actions, key=last_used.get)[-1:]

    def actor(self):
        return self.one({}, super().actor()) if self.by == GM else {}

    def total(self):
        return None
