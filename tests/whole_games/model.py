"""The rules again, as plainly as they can be put. It shares no code with the bot.

Each move is a method that takes the caller, the channel and the command's options. It raises
`Refused`, or changes the game. Everyone is known by name, and no name is used twice.
"""

from collections import Counter
from dataclasses import dataclass, field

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
    "neutral_aspect": False,
    "ac_stacks": False,
}
STORY_OUTCOMES = {4: "success", 3: "mostly_success", 2: "mostly_failure", 1: "failure"}


class Refused(Exception):
    pass


def need(condition, why):
    if not condition:
        raise Refused(why)


def story_pool(player):
    return f"{player}'s Story Dice"


@dataclass
class Character:
    player: str
    level: int
    alignment: str
    ecl: int = 0
    deleted: bool = False
    # The order in which characters first sat down; 0 for one who never has.
    seat: int = 0
    present: bool = False
    # Whether they hold a deal of this session's fate dice, which passes on in a swap (T4).
    dealt: bool = False
    gave_gm_die: bool = False


@dataclass
class Npc:
    level: int
    alignment: str
    removed: bool = False


@dataclass
class Fumble:
    pool: str
    face: int
    answer: str | None = None


@dataclass
class Roll:
    owner: str
    at: int
    session: int
    base: int | None
    target: int | None = None
    natural: int | None = None
    kind: str = "plain"
    open: bool = True
    resolved: bool = False
    added: int = 0
    helper: str | None = None
    fumbles: list[Fumble] = field(default_factory=list)

    @property
    def unanswered(self):
        return [fumble for fumble in self.fumbles if self.open and not fumble.answer]

    @property
    def is_failing(self):
        return self.outcome in ("failure", "near_miss") or (self.natural == 1 and not self.added)

    @property
    def total(self):
        if self.base is None:
            return None
        lost = sum(fumble.face for fumble in self.fumbles if fumble.answer != "countered")
        total = self.base + self.added - lost
        return max(total, 0) if self.kind == "damage" else total

    @property
    def outcome(self):
        if self.kind == "story":
            return STORY_OUTCOMES[self.base]
        if self.target is None:
            return None
        if self.natural == 1 and not self.added:  # F7
            return "failure"
        if self.total >= self.target:
            return "success"
        return "near_miss" if self.kind == "attack" and self.target - self.total <= 4 else "failure"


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
    awarded: Counter = field(default_factory=Counter)
    story_dealt: dict = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    npcs: dict[str, Npc] = field(default_factory=dict)
    rolls: dict[int, Roll] = field(default_factory=dict)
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
        level = self.level(name)  # F2
        return 6 if level >= 16 else 8 if level >= 11 else 10 if level >= 6 else 20

    def running_battles(self):
        return sorted(id for id, battle in self.battles.items() if not battle.ended)

    def battle_at(self, at):
        return next((id for id in self.running_battles() if self.battles[id].at == at), None)

    def awaits_answer(self, roll):
        """F11: someone with no dice is not asked."""
        return bool(roll.unanswered and self.pools[self.pool(roll.owner)])

    def ac_bonus(self, name):
        fighter = self.fighters.get(name)
        return fighter.ac_bonus if fighter and self.settings["fate"] else 0


class Play:
    """One move on `game`. `number` names what it makes, and `rolled` lists (sides, face)."""

    def __init__(self, game, by, at, number, next_roll, roller, game_has):
        self.game, self.by, self.at = game, by, at
        self.number, self.next_roll, self.roller = number, next_roll, roller
        self.rules, self.game_has = game.settings, game_has
        self.rolled = []
        # How the label of the right answer begins, if the bot has to ask a question first.
        self.answer = None

    # Sessions and seats

    def session_start(self, party="last", new_adventure=False):
        game = self.game
        self._need_gm()
        need(not game.session, "T3: a session is running")
        game.session, game.deal = self.number, dict(self.rules)
        if new_adventure or self.rules["story_refresh"] == "session":
            self._clear_story_dice()
        game.pools[GM] += 3
        for name in game.party():
            if party == "none":
                game.characters[name].present = False
            else:
                self._deal(name)
        for name in game.living_npcs():
            game.pools[name] += game.deal["fate_dice"]

    def session_end(self):
        game = self.game
        self._need_gm()
        self._need_session()
        game.session = game.deal = None
        for name in (GM, *game.characters, *game.npcs):
            game.pools[name] = 0
        if self.rules["story_refresh"] == "session":
            self._clear_story_dice()
        for character in game.characters.values():
            character.dealt = character.gave_gm_die = False
        for roll in game.rolls.values():
            roll.open = False
        for claim in game.claims.values():
            claim.status = "lapsed" if claim.status == "open" else claim.status
        game.deeds.clear()
        for battle in game.battles.values():
            battle.ended = True
        game.fighters.clear()

    def character_create(self, name, level, alignment, statements, player=None):
        need(player in (None, self.by) or self.by == GM, "only a GM makes another's character")
        player = player or self.by
        self.game.characters[name] = Character(player, level, alignment)
        if not self.game.session or len(self.game.party(player)) >= (2 if self.by == GM else 1):
            return OFF_THE_LEDGER
        return self.session_join(name)

    def character_edit(self, character, **changes):
        sheet = self._editable(character)
        need(any(getattr(sheet, key) != value for key, value in changes.items()), "no change")
        vars(sheet).update(changes)
        return None if sheet.seat else OFF_THE_LEDGER

    def character_delete(self, character):
        sheet = self._editable(character)
        need(self.by != GM or {sheet.player, character} & self.game_has, "the table's in name only")
        if sheet.present:
            self.session_leave(character)
        sheet.deleted = True
        return None if sheet.seat else OFF_THE_LEDGER

    def session_join(self, character):
        game = self.game
        self._need_session()
        new = game.characters[character]
        need(not new.deleted and not new.present, "deleted, or seated already")
        need(self.by in (GM, new.player), "someone else's character")
        playing = game.party(new.player)
        need(self.by != GM or len(playing) < 2, "T4: two characters at most")
        leaving = playing[0] if playing and self.by != GM else None
        away = [
            name
            for name, each in sorted(game.characters.items(), key=lambda item: item[1].seat)
            if each.player == new.player and each.dealt and not each.present
        ]
        giver = None if new.dealt else leaving or next(iter(away), None)
        if leaving:
            game.characters[leaving].present = False
        if giver:  # T4: a swap keeps the counts
            old = game.characters[giver]
            game.pools[character], game.pools[giver] = game.pools[giver], 0
            new.dealt, new.gave_gm_die = True, old.gave_gm_die
            old.dealt = old.gave_gm_die = False
        new.present, new.seat = True, new.seat or self.number
        self._deal(character)
        self._join_battle(character, giver or leaving)

    def session_leave(self, character=None):
        game = self.game
        sheet = game.characters[self._character(character)]
        sheet.present = False
        # What was done under a character since swapped out counts too.
        played = any(
            game.deeds[name]
            for name, each in game.characters.items()
            if each is sheet or (each.player == sheet.player and not each.dealt)
        )
        if sheet.gave_gm_die and game.pools[GM] and not played:  # G1
            game.pools[GM] -= 1
            sheet.gave_gm_die = False

    def table_settings(self, **changes):
        self._need_gm()
        if changes.items() <= self.rules.items():
            return OFF_THE_LEDGER
        return self.rules.update(changes)

    # Rolls

    def story(self, dice, statement=None, character=None):
        need(self.rules["story"], "Story Dice are off")
        self._need_session()
        name = self._character(character)
        need(not statement or self.rules["statement_bonus"], "S3: the bonus is off")
        self._take(story_pool(self.game.characters[name].player), dice)
        highest = max(self._roll(4, dice + bool(statement)))
        self._open(name, highest, kind="story", open=False)
        self._deed(name)

    def roll(self, dice, label=None, target=None, character=None, npc=None):
        """`dice` is one die and a bonus, such as 1d20+3."""
        sides, bonus = map(int, dice.removeprefix("1d").split("+"))
        (face,) = self._roll(sides)
        game = self.game
        if not (game.session and (self.by == GM or character or npc or game.party(self.by))):
            need(not (character and game.characters[character].deleted), "no such character")
            return OFF_THE_LEDGER
        name = self._actor(character, npc)
        kind = "damage" if label == "damage" else "plain"
        self._open(name, face + bonus, target=target, natural=sides == 20 and face, kind=kind)
        return self._deed(name)

    def gm_close(self, roll=None):
        self._need_gm()
        self._open_roll(roll or max(self._open_here(), default=0)).open = False

    def fate_spend(self, dice, roll=None, total=None, character=None, npc=None):
        self._need_fate()
        if roll:
            found = self._open_roll(roll)
        elif total is not None:
            found = None
        else:
            if character or npc:
                is_own = self._actor(character, npc).__eq__
            elif self.by == GM:
                is_own = lambda owner: owner not in self.game.characters  # noqa: E731
            else:
                is_own = self.game.party(self.by).__contains__
            found = self._latest(is_own) or self._take_over_roll(npc)
            self._doubt(found, is_own)
        found = found or self._open(self._actor(character, npc), total)
        self._need_control(found.owner)
        found.added += sum(self._spend(found.owner, dice))  # F5

    def fate_help(self, to, dice, total=None, character=None, npc=None):
        game = self.game
        self._need_fate()
        self._need_present(to)
        actor = self._actor(character, npc)
        found = self._latest(to.__eq__) if total is None else self._typed(to, total)
        need(found, "no open roll")
        need(not game.pools[to], "F8: they still have dice")
        # A player who names nobody helps with whichever of their characters can.
        able = [
            name
            for name in ([actor] if character or npc else game.party(self.by))
            if name != to and self._share_aspect(name, to) and game.pools[name] >= dice
            if found.helper in (None, name)
        ]
        need(able, "F8: no shared aspect, too few dice, or another helper")
        found.helper = able[0]
        found.added += sum(self._spend(found.helper, dice))
        self._deed(to)

    def gm_fumble(self, on=None, roll=None, total=None, character=None, npc=None):
        """The GM's side always says whose roll, with `on` or `roll`."""
        game = self.game
        self._need_fate()
        name = self._actor(character, npc)
        if on:
            self._need_present(on)
        found = None
        if roll:
            found = self._open_roll(roll)
        elif total is None:
            found = self._latest(on.__eq__ if on else lambda owner: owner not in game.characters)
        found = found or self._typed(on or GM, total)
        need((found.owner in game.characters) != (name in game.characters), "F10: the same side")
        done = {fumble.pool for fumble in found.fumbles}
        if not (character or npc):
            name = next((each for each in game.party(self.by) if each not in done), name)
        need(game.pool(name) not in done, "F10: one die each")
        found.fumbles.append(Fumble(game.pool(name), *self._spend(name)))
        self._deed(found.owner)

    def fate_counter(self, roll):
        owner = self._answer(roll, "countered")
        self._need_control(owner)
        self._take(self.game.pool(owner), 1)  # F11: it rolls nothing
        self._deed(owner)

    def fate_pass(self, roll):
        owner = self._answer(roll, "passed")
        if self.by != GM:
            self._need_control(owner)

    def gm_attack(self, name, on, ac, npc=None):
        self._need_gm()
        self._need_session()
        self._need_present(on)
        (face,) = self._roll(20)  # A1, A3
        target = ac + self.game.ac_bonus(on)
        self._open(npc or GM, face + 2, target=target, natural=face, kind="attack")

    def gm_resolve(self, roll):
        self._need_gm()
        found = self.game.rolls.get(roll)
        need(found and found.session == self.game.session, "not a roll of this session")
        need(found.kind == "attack" and not found.resolved, "nothing to resolve")
        found.open, found.resolved = False, True
        self.at = found.at  # The damage is rolled where the attack was.
        damage = {"kind": "damage", "spares": lambda each: each.kind == "attack"}
        if found.outcome == "success":  # A1
            self._open(found.owner, sum(self._roll(4, 2)) + 2, **damage)
            self._roll(6)
        elif found.outcome == "near_miss":  # A2
            self._open(found.owner, sum(self._roll(6)) + 1, **damage)

    # Gaining dice

    def fate_award(self, to, dice, reason=None):
        game = self.game
        self._need_gm()
        self._need_fate()
        receivers = game.party() if to == "everyone" else [to]
        need(receivers, "nobody is seated")
        for name in receivers:
            self._need_present(name)
            if name in game.npcs:
                self._need_trigger(name, reason)  # G6
            self._give(name, dice)

    def fate_claim(self, trigger, character=None):
        self._need_fate()
        name = self._character(character)
        self._need_trigger(name, trigger)
        self.game.claims[self.number] = Claim(name)
        self._deed(name)

    def approve(self, claim):
        name = self._decide(claim, "approved")
        self._need_present(name)
        self._give(name, 1)

    def deny(self, claim):
        self._decide(claim, "denied")

    def gm_adjust(self, to, pool, change):
        self._need_gm()
        self._need_session()
        self._need_present(to)
        need(self.rules[pool], "that system is off")
        need(pool == "fate" or to in self.game.characters, "S1: only players have Story Dice")
        self._take(to if pool == "fate" else story_pool(self.game.sheet(to).player), -change)
        self._deed(to)

    # NPCs

    def npc_add(self, name, level, alignment):
        self._need_gm()
        need(self.rules["fate"], "fate dice are off")
        self.game.npcs[name] = Npc(level, alignment)
        self.game.pools[name] += self.game.deal["fate_dice"] if self.game.session else 0

    def npc_edit(self, npc, level):
        self._need_gm()
        need(self.rules["fate"] and self.game.npcs[npc].level != level, "off, or no change")
        self.game.npcs[npc].level = level

    def npc_remove(self, npc):
        self._need_gm()
        need(self.rules["fate"], "fate dice are off")
        self.game.npcs[npc].removed = True
        self.game.pools[npc] = 0
        self.game.fighters.pop(npc, None)

    # Battles

    def battle_start(self, combatants=None):
        """`combatants` is one name. Naming only a foe still means that the party fights it."""
        game = self.game
        self._need_gm()
        self._need_fate()
        need(not game.battle_at(self.at), "F13: one battle to a channel")
        everyone = combatants not in game.characters
        free = [name for name in game.party() if name not in game.fighters]
        need(combatants or free or not game.party(), "F13: everyone is in another battle")
        game.battles[self.number] = Battle(self.at, everyone)
        for name in (free if everyone else []) + ([combatants] if combatants else []):
            self.battle_add(name)

    def battle_add(self, combatants):
        battle = self._gms_battle()
        self._need_present(combatants)
        need(combatants not in self.game.fighters, "F13: in a battle already")
        self.game.fighters[combatants] = Fighter(battle)

    def battle_remove(self, combatants):
        battle = self._gms_battle()
        self._need_present(combatants)
        fighter = self.game.fighters.pop(combatants, None)
        need(fighter and fighter.battle == battle, "not in this battle")

    def battle_round(self):
        self.game.battles[self._gms_battle()].round += 1
        for id in self._open_here():
            if self.game.awaits_answer(self.game.rolls[id]):
                self.answer = "Next round anyway"
            self.game.rolls[id].open = False  # F6

    def battle_end(self):
        game, battle = self.game, self._gms_battle()
        game.battles[battle].ended = True
        game.fighters = {n: each for n, each in game.fighters.items() if each.battle != battle}

    def fate_ac(self, character=None, npc=None):
        self._need_fate()
        name = self._actor(character, npc)
        need(name != GM, "G3: AC is per NPC")
        fighter = self._fighter(name)
        need(fighter, "F9: only in a battle")
        now = self.game.battles[fighter.battle].round
        need(fighter.ac_round != now, "F9: once per round")
        (face,) = self._spend(name)
        combine = sum if self.rules["ac_stacks"] else max
        fighter.ac_bonus, fighter.ac_round = combine((fighter.ac_bonus, face)), now

    def fate_heal(self, dice, full_round, to=None, character=None, npc=None):
        game = self.game
        self._need_fate()
        healer = self._actor(character, npc)
        patient = to or healer
        self._need_present(patient)
        need(game.sheet(patient) or self.by == GM, "only a GM names an NPC by a label")
        if healer == GM:
            need(patient != GM and patient not in game.characters, "G3: the GM heals NPCs")
            healer = patient
        need(game.pool(healer) != GM or patient not in game.npcs, "G5: never the GM's dice")
        if patient != healer:
            need(not self._fighter(healer) and not self._fighter(patient), "F12: only oneself")
        elif fighter := self._fighter(healer):
            now = game.battles[fighter.battle].round
            need(full_round and fighter.heal_round != now, "F12: a full round, once")
            fighter.heal_round = now
        self._spend(healer, dice)
        self._deed(patient)

    # Who may, and when

    def _need_gm(self):
        need(self.by == GM, "only a GM")

    def _need_session(self):
        need(self.game.session, "no session")

    def _need_fate(self):
        self._need_session()
        need(self.rules["fate"], "fate dice are off")

    def _need_present(self, name):
        game = self.game
        need(not game.sheet(name) or name in game.party() + game.living_npcs(), "not at the table")

    def _need_control(self, name):
        self._need_present(name)
        need(self.by == GM or name in self.game.party(self.by), "T5: not theirs")

    def _need_trigger(self, name, trigger):
        need(trigger and trigger[0].upper() in self.game.sheet(name).alignment, "F4: not theirs")

    def _share_aspect(self, first, second):
        sheets = [self.game.sheet(first), self.game.sheet(second)]
        if None in sheets:
            return False
        ours, theirs = (set(sheet.alignment) - {"N"} for sheet in sheets)
        both_neutral = any(not set(axis) & (ours | theirs) for axis in ("LC", "GE"))
        return ours & theirs or (both_neutral and self.rules["neutral_aspect"])

    def _character(self, named):
        name = named or next(iter(self.game.party(self.by)), None)
        need(name, "no character seated")
        self._need_control(name)
        return name

    def _actor(self, character, npc):
        if npc or (self.by == GM and not character):
            self._need_gm()
            return npc or GM
        return self._character(character)

    def _editable(self, name):
        sheet = self.game.characters[name]
        need(not sheet.deleted, "no such character")
        need(self.by == sheet.player or (self.by == GM and sheet.seat), "not theirs")
        return sheet

    def _gms_battle(self):
        self._need_gm()
        self._need_fate()
        need(battle := self.game.battle_at(self.at), "no battle here")
        return battle

    # Dice

    def _roll(self, sides, count=1):
        faces = [self.roller(sides) for _ in range(count)]
        self.rolled += [(sides, face) for face in faces]
        return faces

    def _take(self, pool, dice):
        need(self.game.pools[pool] >= dice, "T6: too few dice")
        self.game.pools[pool] -= dice

    def _spend(self, name, dice=1):
        self._take(self.game.pool(name), dice)
        self._deed(name)
        return self._roll(self.game.die(name), dice)

    def _give(self, name, dice):
        self.game.pools[name] += dice
        self._deed(name)
        if name in self.game.characters:  # G4
            self.game.pools[GM] += dice
            self.game.awarded[name] += dice

    def _deed(self, name):
        self.game.deeds[name] += 1

    def _deal(self, name):
        game, sheet = self.game, self.game.characters[name]
        if not sheet.dealt:
            sheet.dealt = True
            game.pools[name] += game.deal["fate_dice"]
        if not sheet.gave_gm_die:
            sheet.gave_gm_die = True
            game.pools[GM] += 1
        if sheet.player not in game.story_dealt:
            game.story_dealt[sheet.player] = True
            game.pools[story_pool(sheet.player)] += game.deal["story_dice"]

    def _clear_story_dice(self):
        for player in self.game.story_dealt:
            self.game.pools[story_pool(player)] = 0
        self.game.story_dealt.clear()

    # Open rolls, claims and combatants

    def _typed(self, owner, total):
        """A total typed for someone else closes none of their rolls."""
        sheet = self.game.characters.get(owner)
        if total is None or self.by in (GM, sheet and sheet.player):
            return self._open(owner, total)
        return self._open(owner, total, spares=lambda each: each.owner == owner)

    def _open(self, owner, base, spares=lambda each: False, **facts):
        """F6. A roll with no known total is no action, and closes only another like it."""
        for earlier in map(self.game.rolls.get, self._open_here()):
            if base is None:
                closes = earlier.owner == owner and earlier.base is None
            else:
                closes = earlier.owner == owner or self.rules["roll_window"] == "anyone"
            earlier.open = self.game.awaits_answer(earlier) or not closes or spares(earlier)
        if base is not None and owner != GM and self.rules["fate"]:
            self._fighter(owner)
        made = Roll(owner, self.at, self.game.session, base, **facts)
        self.game.rolls[self.next_roll] = made
        return made

    def _open_here(self):
        return sorted(id for id, r in self.game.rolls.items() if r.open and r.at == self.at)

    def _open_roll(self, id):
        found = self.game.rolls.get(id)
        need(found and found.open, "F6: not an open roll")
        return found

    def _latest(self, wanted):
        rolls = map(self.game.rolls.get, reversed(self._open_here()))
        return next((each for each in rolls if each.base is not None and wanted(each.owner)), None)

    def _doubt(self, found, is_own):
        """With nothing here that needs the die, it may be for a roll that is failing elsewhere."""
        rolls = self.game.rolls
        elsewhere = (r for r in rolls.values() if r.open and r.at != self.at and is_own(r.owner))
        if any(r.is_failing for r in elsewhere) and (not found or found.outcome == "success"):
            number = next((id for id in rolls if rolls[id] is found), None)
            self.answer = f"#{number} " if found else "A roll of real dice"

    def _take_over_roll(self, npc):
        """The GM may say late whose roll it was, unless that lets the GM's dice aid an NPC (G5)."""
        found = npc and self._latest(GM.__eq__)
        if not found:
            return None
        aided = found.added or any(fumble.answer == "countered" for fumble in found.fumbles)
        if aided and npc in self.game.npcs:
            return None
        found.owner = npc
        return found

    def _answer(self, roll, how):
        self._need_fate()
        found = self._open_roll(roll)
        need(found.unanswered, "F11: no fumble waits")
        found.unanswered[-1].answer = how
        return found.owner

    def _decide(self, id, status):
        self._need_gm()
        self._need_fate()
        self.game.claims[id].status = status
        return self.game.claims[id].who

    def _fighter(self, name):
        """An NPC that acts where a battle runs is in it."""
        game = self.game
        if name not in game.characters and (battle := game.battle_at(self.at)):
            game.fighters.setdefault(name, Fighter(battle))
        return game.fighters.get(name)

    def _join_battle(self, name, replaced):
        """A newcomer takes the place of whom they replace, or joins the whole party's battle."""
        game = self.game
        if name in game.fighters:
            return
        if place := game.fighters.get(replaced):
            game.fighters[name] = Fighter(place.battle, 0, place.ac_round, place.heal_round)
            return
        running = game.running_battles()
        battle = running[0] if len(running) == 1 else game.battle_at(self.at)
        if battle and game.battles[battle].everyone:
            game.fighters[name] = Fighter(battle)


def undone(before, after, now):
    """`now` without the move that led from `before` to `after`: `before` itself, if it was last.

    Refuses when a later move is in the way. The bot may see more such moves, but never fewer.
    """
    game = _revert(before, after, now)
    need(min(game.pools.values(), default=0) >= 0, "the dice have been spent")
    holders = [name for name, each in game.characters.items() if each.dealt] + game.living_npcs()
    for name in (*game.characters, *game.npcs):
        need(name in holders or not game.pools[name], "the dice would go to someone who is gone")
    if before.session and not after.session:
        need(set(now.living_npcs()) <= set(after.living_npcs()), "a new NPC has no dice")
    return game


def _revert(before, after, now):
    if isinstance(now, Counter):
        return Counter({key: now[key] - after[key] + before[key] for key in {*now, *before}})
    if before == after:
        return now
    if isinstance(before, dict) and isinstance(after, dict) and isinstance(now, dict):
        keys = {**before, **after, **now}
        parts = {key: _revert(before.get(key), after.get(key), now.get(key)) for key in keys}
        return {key: part for key, part in parts.items() if part is not None}
    if type(before) is type(after) is type(now) and hasattr(now, "__dict__"):
        fields = vars(now).items()
        return type(now)(**{k: _revert(vars(before)[k], vars(after)[k], v) for k, v in fields})
    need(now == after, "a later move changed the same thing")
    return before
