"""What a panel offers: a sheet's named rolls and its companions', and whom each could be on."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from bot.game import order
from bot.game.health import is_down
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import NamedRoll, Sheet
from bot.model.roll_kinds import AMOUNTS, RollKind
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.rolls import named_rolls, planning
from bot.play.roster import sheets
from bot.readers.typed_rolls import with_extras


class PanelAction(NamedTuple):
    named: NamedRoll
    # Those of one kind, if it is theirs and not their owner's.
    companions: Sequence[Creature] = ()
    kind: str = ""
    # As it would be rolled, for one that was saved with no kind, such as "+5 touch".
    sort: RollKind | None = None
    has_d20: bool = False

    @property
    def title(self) -> str:
        return f"{self.kind}: {self.named.name}" if self.kind else self.named.name

    @property
    def token(self) -> str:
        return token_of(f"{self.kind}/{self.named.name}")

    @property
    def is_attack(self) -> bool:
        return self.sort == "attack" or self.named.routine

    @property
    def is_aimed(self) -> bool:
        """Whether it can be on someone. Most are a turn's action, as a skill is not."""
        named = self.named
        is_amount = self.sort in AMOUNTS or not (self.sort or self.has_d20)
        return self.is_attack or is_amount or bool(named.save or named.has_effect)

    @property
    def is_friendly(self) -> bool:
        named = self.named
        return self.sort == "healing" or not (named.dice or named.save)


def token_of(text: str) -> str:
    """A name may be too long for a control's id."""
    return f"{crc32(text.encode()):x}"


def offered(turn: Turn, shown: sheets.Shown) -> list[PanelAction]:
    actions = [_action(turn, x) for x in named_rolls.in_play(turn, shown.holder.sheet or Sheet())]
    by_kind: dict[str, list[Creature]] = {}
    for each in turn.companions_of(shown.actor.key) if shown.actor else ():
        if not is_down(turn, each, turn.combatant(each.key)):
            by_kind.setdefault(turn.kind_of(each.party), []).append(each)
    for kind, some in by_kind.items():
        actions += (_action(turn, named, some, kind) for named in some[0].sheet.rolls)
    return actions


def _action(
    turn: Turn, named: NamedRoll, companions: Sequence[Creature] = (), kind: str = ""
) -> PanelAction:
    sort, has_d20 = named.kind, named.kind not in (None, *AMOUNTS)
    if named.dice and not (named.kind or named.routine):
        with suppress(Refusal):
            typed = with_extras(named)[0]
            sort = planning.kind_of(typed, planning.Given(turn.rules.system))
            has_d20 = typed.expression.has_d20
            if has_d20 and not sort and "touch" in typed.saved_words.lower().split():
                sort = "attack"
    return PanelAction(named, companions, kind, sort, has_d20)


def targets(turn: Turn, action: PanelAction, roller: Creature) -> tuple[list[Creature], int]:
    """Everyone whom it could be on, and how many of the first are likely."""
    if battle := turn.battle_in(turn.caller.channel):
        slots = order.slots(turn, battle, with_hidden=turn.by_gm)
        known = [(each.actor, each.is_down) for slot in slots for each in slot.fighters]
    else:
        known = [(each, is_down(turn, each)) for each in actors.known_actors(turn)]

    def is_likely(actor: Creature, down: bool) -> bool:
        is_friend = actor.on_players_side == roller.on_players_side
        return is_friend if action.is_friendly else not (is_friend or down)

    likely = [actor for actor, down in known if is_likely(actor, down)]
    likely.sort(key=lambda each: each.key != roller.key)
    rest = [x for x, down in known if not is_likely(x, down) and (x.character or not down)]
    return [*likely, *rest], len(likely)
