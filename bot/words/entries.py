"""A ledger entry as one plain sentence, for cards, the history and exports alike."""

from collections.abc import Iterable, Sequence

from bot.game.game import Game
from bot.model import keys, limits, names
from bot.model.entry_kinds import ALL_KINDS
from bot.model.house_rules import HouseRules
from bot.model.ledger import Entry, Facts, Line, Movement
from bot.model.records import Check, Roll
from bot.model.roll_kinds import System
from bot.model.spoilers import sealed
from bot.rules.checks import known_dc
from bot.rules.rolls import left_of_fumble
from bot.rules.story_dice import READINGS
from bot.words import amounts
from bot.words.changes import tell_changes
from bot.words.creatures import kind_name, together
from bot.words.damage import ADJUSTED
from bot.words.details import detail_of
from bot.words.effects import lasting
from bot.words.outcomes import number, told_line
from bot.words.sentences import sentence_for
from bot.words.settings import is_known, phrase
from bot.words.undone import thing_undone
from bot.words.vocabulary import reworded, with_own_fields

_MID_SENTENCE = {keys.THE_GM: "the GM", keys.ANY_PLAYER: "a player"}
_NAMED_AT_MOST = 8
_ATTACK_WORDS = {"success": "hit", "failure": "miss"}


def describe(entry: Entry, system: System | None = None) -> str:
    return _sentence(_Words(entry, system))


def describe_fully(entry: Entry, game: Game) -> str:
    """Also names the member, if they acted for a character who is not theirs (T5)."""
    return describe(entry, game.rules.system) + _by_proxy(entry, game)


def recount(entry: Entry, game: Game) -> str:
    """For the history and exports, which pass only what their reader may see.

    It adds what was rolled in secret, and the words of any `story_rolls_in` it that `game` has.
    """
    return _sentence(_Words(entry, game.rules.system, game)) + _by_proxy(entry, game)


def story_rolls_in(entry: Entry) -> list[int]:
    """Their words are kept once, on the rolls."""
    lines = (*entry.facts.lines, *entry.facts.secret_lines) if entry.facts else ()
    own = [entry.roll] if entry.kind == "story" and entry.roll else []
    return own + [line.roll for line in lines if line.story]


def _sentence(words: "_Words") -> str:
    sentence = reworded(sentence_for(words.kind), words.system).format_map(words)
    return sentence if sentence.endswith((".", ".”", "!”", "?”")) else f"{sentence}."


def _by_proxy(entry: Entry, game: Game) -> str:
    is_proxy = entry.traits.has_subject and entry.who and game.is_proxy(entry.who[0], entry.by)
    return f" (By {sealed(entry.by.name)}.)" if is_proxy else ""


def in_use(entry: Entry, rules: HouseRules) -> bool:
    """False for an entry of a system that the table has turned off."""
    if entry.kind == "adjust":
        return bool(net_movements(entry, rules))
    system = entry.traits.system
    return system is None or (rules.story if system == "story" else rules.fate)


def net_movements(entry: Entry, rules: HouseRules | None = None) -> list[Movement]:
    """One movement for each pool, leaving out those of a system that is off."""
    net: dict[str, Movement] = {}
    for move in entry.movements:
        earlier = net[move.pool].change if move.pool in net else 0
        net[move.pool] = Movement(move.pool, move.name, earlier + move.change)
    return [
        move
        for move in net.values()
        if move.change and (rules is None or (rules.story if is_story(move) else rules.fate))
    ]


def is_story(movement: Movement) -> bool:
    return keys.kind(movement.pool) == "story"


def show_movements(movements: Iterable[Movement]) -> str:
    return ", ".join(
        f"{move.name} {amounts.signed(move.change)} {'story' if is_story(move) else 'fate'}"
        for move in movements
    )


def show_dice(die: int | None, faces: tuple[int, ...]) -> str:
    """Such as "7 (d20)" or "11 (2d20: 7, 4)"."""
    if len(faces) == 1:
        return f"{faces[0]} (d{die})"
    listed = ", ".join(map(str, faces[:12])) + (", …" if len(faces) > 12 else "")
    return f"{sum(faces)} ({len(faces)}d{die}: {listed})"


def list_names(all_names: list[str]) -> str:
    if len(all_names) > _NAMED_AT_MOST:
        all_names = [*all_names[:_NAMED_AT_MOST], f"{len(all_names) - _NAMED_AT_MOST} more"]
    return " and ".join(filter(None, (", ".join(all_names[:-1]), *all_names[-1:])))


def who_is(names: list[str]) -> str:
    """The start of a sentence: "Ana is", or "Ana and Bo are"."""
    return f"{list_names(names)} {'are' if names[1:] else 'is'}"


def _statement(roll: Roll | None) -> str:
    statement = roll and roll.story and roll.story.statement
    return f", with “{sealed(statement)}”" if statement else ""


class _Words:
    """Works out only the words that a sentence asks for. An imported entry may lack any fact."""

    def __init__(self, entry: Entry, system: System | None, game: Game | None = None) -> None:
        self.kind = entry.kind
        self.system = system
        self._entry = entry
        self._game = game
        self._names = [sealed(party.name) for party in entry.who]

    def __getitem__(self, word: str) -> object:
        method = getattr(self, f"_{word}", None)
        return method() if method else getattr(self._entry, word)

    def _detail(self) -> str:
        return sealed(detail_of(self._entry))

    def _text(self) -> str:
        return sealed(self._entry.text)

    def _by(self) -> str:
        return sealed(self._entry.by.name)

    def _member(self) -> str:
        return sealed(self._entry.member.name) if self._entry.member else "someone"

    def _who(self) -> str:
        return self._names[0] if self._names else "Someone"

    def _whom(self) -> str:
        if not self._names:
            return "someone"
        return _MID_SENTENCE.get(self._entry.who[-1], self._names[-1])

    def _all(self) -> str:
        return list_names(self._names)

    def _among(self) -> str:
        return f", with {self._all()}" if self._names else ""

    def _counts(self) -> str:
        return f". How many: {dice}" if (dice := self._detail()) else ""

    def _together(self) -> str:
        return together(self._entry.who) if self._names else "Someone"

    def _refreshing(self) -> str:
        is_refresh = self._entry.facts and self._entry.facts.refreshed
        return f"ended session {self._entry.session - 1} and " if is_refresh else ""

    def _opening(self) -> str:
        return f", with {self._together()} first" if self._names else ""

    def _others(self) -> str:
        more = self._entry.facts.other_rollers if self._entry.facts else 0
        return f" and {more} more" if more else ""

    def _order(self) -> str:
        lines = self._entry.facts.lines if self._entry.facts else ()
        pairs = sorted(zip(self._entry.who, lines, strict=False), key=lambda p: -(p[1].total or 0))
        return list_names([f"{kind_name(who)} {number(line.total)}" for who, line in pairs])

    def _mended(self) -> str:
        total, dice = self._entry.total, self._detail()
        if total is None:
            return f"restored {self._all()} to full hit points"
        is_temporary = self._entry.facts is not None and self._entry.facts.temporary
        if is_temporary and not total:
            return f"took all temporary hit points from {self._all()}"
        amount = amounts.plural(abs(total), "temporary " * is_temporary + "hit point")
        amount += f" ({dice})" if dice else ""
        return f"took {amount} from {self._all()}" if total < 0 else f"gave {self._all()} {amount}"

    def _adjusted(self) -> str:
        facts = self._entry.facts or Facts()
        how = ADJUSTED[facts.adjust].format(less=facts.less) if facts.adjust else "as it was rolled"
        return f"adjusted a blow on {self._all()}: {how}{self._lines()}"

    def _lasting(self) -> str:
        return "" if self._entry.total is None else f" for {lasting(self._entry.total)}"

    def _replacing(self) -> str:
        return f" in place of {self._whom()}" if len(self._names) > 1 else ""

    def _playing(self) -> str:
        return f", as {self._who()}" if self._names else ""

    def _levels(self) -> str:
        changes = self._entry.facts.changes if self._entry.facts else ()
        reached = [f"{name} to {c.after}" for name, c in zip(self._names, changes, strict=False)]
        is_lowered = any(type(c.after) is int and c.before == c.after + 1 for c in changes)
        verb = "took back a level, returning" if is_lowered else "levelled up"
        return f"{verb} {list_names(reached or self._names)}"

    def _rules(self) -> str:
        changes = self._entry.facts.changes if self._entry.facts else ()
        if changes and all(is_known(each.field, each.after) for each in changes):
            said = "; ".join(phrase(each.field, each.after) for each in changes)
            return f"changed the house rules: {reworded(said, self.system)}"
        return f"set {self._detail()}"

    def _narrator(self) -> str:
        return sealed((self._entry.member or self._entry.by).name)

    def _opposed(self) -> str:
        opposed = self._entry.facts.opposed if self._entry.facts else None
        if opposed is None:
            return ""
        left = left_of_fumble(self._sum(), opposed)
        return f" with {show_dice(opposed.die, (opposed.face,))}, leaving {left or 'none'} of it"

    def _by_order(self) -> str:
        answer = self._entry.facts.answer if self._entry.facts else None
        if answer == "countered":
            return f", which a standing order countered{self._opposed()}"
        return ", which a standing order let stand" if answer else ""

    def _unseated(self) -> str:
        if not self._names:
            return ""
        die = ", and the GM's die for that seat goes back" if self._entry.movements else ""
        return f". A GM plays no character at their own table, so {self._all()} left it{die}"

    def _overwrote(self) -> str:
        return ", which replaced the one of that name" if self._entry.turned else ""

    def _patient(self) -> str:
        return f"{self._whom()} for " if len(self._names) > 1 else ""

    def _quoted(self) -> str:
        return f": “{self._text()}”" if self._entry.text else ""

    def _label(self) -> str:
        return f" ({self._text()})" if self._entry.text else ""

    def _aside(self) -> str:
        return f"; {detail}" if (detail := self._detail()) else ""

    def _effect(self) -> str:
        return f". {detail}" if (detail := self._detail()) else ""

    def _consequence(self) -> str:
        return f" Consequence: “{detail}”" if (detail := self._detail()) else ""

    def _working(self) -> str:
        fate = f" + {self._dice()} fate" if self._entry.faces else ""
        return f"{detail}{fate} = " if (detail := self._detail()) else ""

    def _faces(self) -> str:
        return ", ".join(map(str, self._entry.faces))

    def _sum(self) -> int:
        return sum(self._entry.faces)

    def _dice(self) -> str:
        return show_dice(self._entry.die, self._entry.faces)

    def _hit_points(self) -> str:
        return amounts.plural(self._sum(), "hit point")

    def _story(self) -> str:
        reading = READINGS.get(self._entry.total or 0)
        return (reading.headline.lower() if reading else "") + _statement(
            self._roll_of(self._entry.roll)
        )

    def _roll_of(self, id: int | None) -> Roll | None:
        return self._game.state.find(Roll, id) if self._game and id else None

    def _result(self) -> str:
        entry = self._entry
        verdict: str = entry.outcome or ""
        lines = entry.facts.lines if entry.facts else ()
        if entry.kind in ("attack", "resolve") or any(x.role or x.kind == "attack" for x in lines):
            verdict = _ATTACK_WORDS.get(verdict, verdict)
        return f"{entry.total}, {verdict.replace('_', ' ')}" if verdict else f"{entry.total}"

    def _against(self) -> str:
        return f" on {list_names(self._names[1:])}" if len(self._names) > 1 else ""

    def _lines(self) -> str:
        facts = self._entry.facts
        lead = ": " if self._entry.roll is None else "; "
        told = lead + self._told(facts.lines) if facts and facts.lines else ""
        if facts and facts.secret_lines and self._game:
            told += f"; in secret: {self._told(facts.secret_lines)}"
        return told + "".join(f"; also called {self._call(id)}" for id in (facts or Facts()).calls)

    def _call(self, id: int) -> str:
        check = self._game.state.find(Check, id) if self._game else None
        if check is None:
            return "a check"
        return f"for {sealed(check.what)}{self._target(known_dc(check))}"

    def _told(self, lines: Sequence[Line]) -> str:
        """Story Dice were paid for, so none of their rolls is left out."""
        told = [self._line(x) for at, x in enumerate(lines) if at < _NAMED_AT_MOST or x.story]
        told += [f"and {len(lines) - len(told)} more"] if len(lines) > len(told) else []
        return "; ".join(told)

    def _line(self, line: Line) -> str:
        roll = self._roll_of(line.roll) if line.story else None
        if roll is None:
            return told_line(line)
        is_theirs = self._entry.who and self._entry.who[0].key == roll.owner.key
        whose = "" if is_theirs else f"{sealed(roll.owner.name)}'s "
        purpose = f" ({sealed(roll.label)})" if roll.label else ""
        return f"{whose}{told_line(line)}{purpose}{_statement(roll)}"

    def _tally(self) -> str:
        lines = self._entry.facts.lines if self._entry.facts else ()
        made = [x.outcome in ("success", "mostly_success") for x in lines if x.outcome]
        return f": {sum(made)} of {len(made)} made it" if made else ""

    def _dc(self) -> str:
        return self._target(self._entry.facts.dc if self._entry.facts else None)

    def _target(self, dc: int | None) -> str:
        return "" if dc is None else reworded(f" (DC {dc})", self.system)

    def _edits(self) -> str:
        changes = self._entry.facts.changes if self._entry.facts else ()
        told = tell_changes(with_own_fields(changes, self.system))
        return names.shorten(told, limits.NARRATION_LENGTH) or self._detail()

    def _changes(self) -> str:
        return f": {edits}" if (edits := self._edits()) else ""

    def _now(self) -> str:
        return "" if self._entry.total is None else f": total {self._result()}"

    def _change(self) -> str:
        return amounts.signed(sum(move.change for move in self._entry.movements))

    def _pool(self) -> str:
        return "Story Dice" if any(map(is_story, self._entry.movements)) else "fate dice"

    def _each(self) -> str:
        dice = self._entry.movements[0].change if self._entry.movements else 0
        return amounts.fate_dice(dice) + (" each" if len(self._names) > 1 else "")

    def _undone(self) -> str:
        kind = next((each for each in ALL_KINDS if each == self._entry.detail), None)
        thing = thing_undone(kind) if kind else "something"
        # It may have been undone for only some.
        return f"{thing} for {self._all()}" if kind == "level_up" and self._names else thing
