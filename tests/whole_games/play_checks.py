"""The model's moves for called checks (D7). `Play` has every move of the model."""

from tests.whole_games import notation
from tests.whole_games.model import GM, Check, Named, Unmodelled, need, story_pool
from tests.whole_games.play_rolls import Line
from tests.whole_games.play_spends import SpendPlay


class Play(SpendPlay):
    def check(self, what, dc=None, who=None, secret=False, damage=None):
        game = self.game
        self._need_gm()
        self._need_session()
        need(dc is not None or not (secret or damage), "a secret or damage needs a DC")
        asked = tuple(dict.fromkeys(who.split(", ") if who else game.party()))
        need(asked, "nobody is seated")
        for name in asked:
            self._need_present(name)
        saved = [self._usable(name).get(what) for name in asked]
        is_known = all(x or name in game.characters for name, x in zip(asked, saved, strict=True))
        need(is_known or self.rules["system"] != "other", "D1: no plain d20 in another game")
        kinds = (notation.kind_in_words(what, True), *(each.kind for each in saved if each))
        kind = next(filter(None, kinds), "save" if damage else "check")

        id, self.next_roll = self.next_roll, self.next_roll + 1
        game.checks[id] = Check(what, kind, asked, self.at, dc, secret)
        if damage:
            self._close_before(self._throw(GM, Line(*notation.read(damage), "damage"), id))
        for name, named in zip(asked, saved, strict=True):
            if name not in game.characters:
                self._answer_check(id, name, *notation.read(named.dice if named else "1d20+0"))

    def press_roll(self, card):
        """Someone with no such named roll is asked once for the modifier, and it is kept."""
        name, check = self._answerer(card), self.game.checks[card]
        rolls = self.game.characters[name].rolls
        if check.what not in rolls:
            if self.rules["system"] == "other":
                raise Unmodelled  # The form asks for dice, and not for a modifier.
            self.form = {"modifier": self.random.choice(("+0", "+4", "-2", "+12"))}
            rolls[check.what] = Named(f"1d20{self.form['modifier']}", check.kind)
        self._answer_check(card, name, *notation.read(rolls[check.what].dice))
        self._deed(name)

    def press_story_dice(self, card):
        need(self.rules["story"], "Story Dice are off")
        name = self._answerer(card)
        held = self.game.pools[story_pool(self.game.characters[name].player)]
        need(held, "T6: no Story Dice")
        dice = self.random.randint(1, min(held, 3))  # S2
        self.answers.append(f"{dice} Story")
        statement = self.rules["statement_bonus"] and self.random.choice((True, False))  # S3
        if self.rules["statement_bonus"]:
            self.answers.append("(?!No statement)" if statement else "No statement")
        self._tell(name, dice, statement, card)

    def press_close(self, card):
        self._need_gm()
        need(self.game.may_close(card), "closed already, or over")
        game, check = self.game, self.game.checks[card]
        lines = game.lines(card)
        silent = [name for name in game.silent(card) if name in game.party()]
        spared = silent if any(roll.kind == "damage" for roll in lines) else []
        if spared and self.rules["system"] != "other" and self.random.choice((True, False)):  # D7
            self.answers.append("Roll for them")
            for name in spared:
                named = game.characters[name].rolls.get(check.what)
                self._answer_check(card, name, *notation.read(named.dice if named else "1d20+0"))
        elif spared or (self.rules["fate"] and any(map(game.awaits_answer, lines))):
            self.answers.append("Close anyway")
        check.closed = True
        for roll in self.game.lines(card):
            roll.open = False

    def _answerer(self, card):
        game = self.game
        need(not game.checks[card].closed, "closed")
        theirs = game.party(None if self.by == GM else self.by)
        able = [name for name in game.silent(card) if name in theirs]
        need(able, "D7: not asked, or answered already")
        name = self.random.choice(able)
        if len(able) > 1 or self.by == GM:
            self.answers.append(f"{name}$")
        return name
