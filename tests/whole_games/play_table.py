"""The model's moves for sessions, seats, sheets, pools and battles.

Each move is a method that takes the command's options. It raises `Refused`, or changes the game.
"""

from tests.whole_games.model import (
    GM,
    OFF_THE_LEDGER,
    Battle,
    Character,
    Claim,
    Fighter,
    Named,
    Npc,
    Unmodelled,
    need,
    story_pool,
)
from tests.whole_games.notation import kind_in_words


class TablePlay:
    """One move on `game`. `number` names what it makes, and `rolled` lists (sides, face)."""

    def __init__(self, game, by, at, number, next_roll, random):
        self.game, self.by, self.at = game, by, at
        self.number, self.next_roll, self.random = number, next_roll, random
        self.rules = game.settings
        self.rolled = []
        # For each question that the bot has to ask first, a pattern for the right answer's label.
        self.answers = []
        # What to type, if it has to show a form.
        self.form = None

    # Sessions and seats

    def session_start(self, party=None, new_adventure=False):
        game = self.game
        self._need_gm()
        need(not game.session, "T3: a session is running")
        party = party or self.rules["party"]
        need(party != "voice", "the GM is in no voice channel")
        game.session, game.deal = self.number, dict(self.rules)
        if new_adventure or self.rules["story_refresh"] == "session":
            self._clear_story_dice()
        game.pools[GM] += self.rules["gm_extra_dice"]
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
        if game.running_battles() or any(game.waits()):  # T3
            self.answers.append("End the session")
        self._close_session()
        for check in game.checks.values():
            check.closed = True
        for claim in game.claims.values():
            claim.status = "lapsed" if claim.status == "open" else claim.status
        for battle in game.battles.values():
            battle.ended = True
        game.fighters.clear()

    def session_refresh(self, new_adventure=False):
        game = self.game
        self._need_gm()
        self._need_session()
        if any(game.waits_on_rolls()):  # T3
            self.answers.append("Refresh anyway")
        self._close_session()
        self.session_start("last", new_adventure)
        for roll in game.rolls.values():
            if roll.action in game.checks and not game.checks[roll.action].closed:
                roll.session = game.session

    def _close_session(self):
        game = self.game
        game.session = game.deal = None
        for name in (GM, *game.characters, *game.npcs):
            game.pools[name] = 0
        if self.rules["story_refresh"] == "session":
            self._clear_story_dice()
        for character in game.characters.values():
            character.dealt = character.gave_gm_die = False
        for roll in game.rolls.values():
            roll.open = False
        game.deeds.clear()

    def character_create(self, name, level, alignment, statements, player=None):
        need(player in (None, self.by) or self.by == GM, "only a GM makes another's character")
        player = player or self.by
        self.game.characters[name] = Character(player, level, alignment, by_gm=self.by == GM)
        if not self.game.session or len(self.game.party(player)) >= (2 if self.by == GM else 1):
            return OFF_THE_LEDGER
        return self.session_join(name)

    def character_edit(self, character, **changes):
        sheet = self._editable(character)
        need(any(getattr(sheet, key) != value for key, value in changes.items()), "no change")
        if "level" in changes and sheet.ecl:
            sheet.ecl = max(1, sheet.ecl + changes["level"] - sheet.level)
        vars(sheet).update(changes)
        return None if sheet.seat else OFF_THE_LEDGER

    def character_delete(self, character):
        sheet = self._editable(character)
        self.answers.append("Delete")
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
        if self.by == GM and not (new.seat or new.by_gm):
            raise Unmodelled  # Their sheet would be closed to the GM.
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

    # Sheets

    def sheet_edit(self, who, ac):
        sheet = self._sheet_of(who)
        need(sheet.ac != (ac or None), "no change")
        sheet.ac = ac or None
        return self._entry_for(who)

    def sheet_add(self, who, name, dice, damage="", critical=None, kind=None):
        old = self._sheet_of(who).rolls.get(name)
        critical = critical or (f"{old.threat}/x{old.multiplier}" if old else "20/x2")
        is_d20 = self.rules["system"] != "other" or (
            old and old.dice.startswith("1d20") and "/" not in dice
        )
        need(is_d20 or dice[0] not in "+-", "D1: no plain d20 in another game")
        if old and "/" in old.dice and not damage and dice[0] in "+-" and dice[1:].isdigit():
            self.answers.append("Just")
        dice = f"1d20{dice}" if dice[0] in "+-" else dice
        kind = kind or (old and old.kind)
        kind = "attack" if damage else kind or kind_in_words(name, "d20" in dice)
        threat, multiplier = int(critical[:2]), int(critical[-1])
        self._sheet_of(who).rolls[name] = Named(dice, kind, damage, threat, multiplier)
        return self._entry_for(who)

    def sheet_remove(self, who, name):
        need(self._sheet_of(who).rolls.pop(name, None), "no such roll")
        return self._entry_for(who)

    def _sheet_of(self, who):
        if who in self.game.characters:
            return self._editable(who)
        self._need_gm()
        return self.game.npcs[who]

    def _entry_for(self, who):
        return None if who in self.game.npcs or self.game.characters[who].seat else OFF_THE_LEDGER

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
        self._give(receivers, dice)

    def fate_claim(self, trigger, character=None):
        self._need_fate()
        name = self._character(character)
        self._need_trigger(name, trigger)
        self.game.claims[self.number] = Claim(name)
        self._deed(name)

    def approve(self, claim):
        name = self._decide(claim, "approved")
        self._need_present(name)
        self._give([name], 1)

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
        battle = self._gms_battle()
        self.game.battles[battle].round += 1
        for fighter in self.game.fighters.values():
            if fighter.battle == battle and self.rules["ac_lasts"] == "round":
                fighter.ac_bonus = 0
        game = self.game
        here = [game.rolls[id] for id in self._open_here()]
        hits = {  # F6
            roll.follows or roll.id
            for roll in here
            if set(roll.on) & set(game.party())
            if any(game.could_still_fumble(name, roll) for name in game.party())
        }
        for roll in here:
            stays = (roll.follows or roll.id) in hits and not roll.held_over
            if game.awaits_answer(roll) and not stays:
                self.answers = ["Next round anyway"]
            roll.open = roll.held_over = stays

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
        need(self.rules["ac_stacks"] or fighter.ac_bonus < self.game.die(name), "it cannot rise")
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
        need(
            self.by == sheet.player or (self.by == GM and (sheet.seat or sheet.by_gm)), "not theirs"
        )
        return sheet

    def _gms_battle(self):
        self._need_gm()
        self._need_fate()
        need(battle := self.game.battle_at(self.at), "no battle here")
        return battle

    # Dice

    def _roll(self, sides, count=1):
        """Loaded, so that the naturals and threats come up often."""
        loaded = (1, 1, 19, 20, 20) if sides == 20 else (1,)
        fair = [None] * (7 if sides == 20 else 5)
        choice, randint = self.random.choice, self.random.randint
        faces = [choice((*loaded, *fair)) or randint(1, sides) for _ in range(count)]
        self.rolled += [(sides, face) for face in faces]
        return faces

    def _take(self, pool, dice):
        need(self.game.pools[pool] >= dice, "T6: too few dice")
        self.game.pools[pool] -= dice

    def _spend(self, name, dice=1):
        self._take(self.game.pool(name), dice)
        self._deed(name)
        return self._roll(self.game.die(name), dice)

    def _give(self, receivers, dice):
        game = self.game
        for name in receivers:
            game.pools[name] += dice
            self._deed(name)
        characters = [name for name in receivers if name in game.characters]
        game.awarded.update(dict.fromkeys(characters, dice))
        if characters and self.rules["mirror"] != "off":  # G4
            gain = 1 if self.rules["mirror"] == "award" else dice * len(characters)
            game.pools[GM] += gain
            game.awarded[GM] += gain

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

    def _open_here(self):
        return sorted(id for id, r in self.game.rolls.items() if r.open and r.at == self.at)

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
