"""The private panel from which a creature is played with no typing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.game import order
from bot.game.effects import nearest_combatant
from bot.game.health import vitals_of
from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import Character
from bot.model.roll_kinds import System
from bot.play.engine.turn import Turn
from bot.play.panel import panel_actions, whose_panel
from bot.play.panel.panel_actions import PanelAction, token_of
from bot.play.panel.sheet_panel import Aiming, Manner
from bot.play.roster.sheets import Shown
from bot.rules.story_dice import MOST_PAID
from bot.words import creatures
from bot.words.sheets import summary
from cogs.cards.effects import concentration_buttons
from cogs.cards.lines import dotted, small
from cogs.cards.roster import sheets
from cogs.messaging import text
from cogs.messaging.reply import (
    MENU_OPTIONS,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Button,
    Pick,
    Reply,
    Row,
    control_id,
    menus,
)

NO_TARGET = "-"
_IN_A_ROW = 5
_IN_TWO_MENUS = 2 * MENU_OPTIONS
_MOST_ATTACKS = 4
_LABEL_LENGTH = 30
_MANNERS: dict[System, dict[Manner, str]] = {
    "5e": {"adv": "Advantage", "dis": "Disadvantage"},
    "3.5": {"flank": "+2 to hit", "ff": "Flat-footed"},
    "other": {},
}


class PanelView(NamedTuple):
    manner: Manner = ""
    page: int = 0


_AT_FIRST = PanelView()


def panel(turn: Turn, shown: Shown, view: PanelView = _AT_FIRST) -> Reply:
    """A turn's actions are buttons, and the menu has every roll."""
    whose, actions = _whose(turn, shown), panel_actions.offered(turn, shown)
    pages = -(-len(actions) // _IN_TWO_MENUS)
    start = view.page % (pages or 1) * _IN_TWO_MENUS
    picks = [
        Pick(x.title, x.token if x.kind else x.title, summary(x.named))
        for x in actions[start : start + _IN_TWO_MENUS]
    ]
    more = control_id("sheet_view", *whose, view.manner, view.page + 1)
    before = [
        *_manner_buttons(turn, actions, whose, view),
        *[Button("More rolls", more)] * (pages > 1),
    ]
    after = [*concentration_buttons(turn, partial(_is_with, shown)), *_end_turn(turn, shown)]
    has_room = len(before) + len(after) < _IN_A_ROW
    rows: list[Row] = [
        _action_buttons(actions, whose, view.manner) if turn.session else [],
        *menus("Roll…", control_id("sheet_roll", *whose, view.manner), picks),
        [*before, *_someone_else(turn) * has_room, *after],
        _dice_buttons(turn, shown, whose),
    ]
    return Reply(sheets.embed(turn, shown), rows, private=True)


def rest_of_turn(turn: Turn, shown: Shown) -> Reply | None:
    """Under an action's card, which on a phone has pushed the panel out of view."""
    if not (end := _end_turn(turn, shown)):
        return None
    actions = _action_buttons(panel_actions.offered(turn, shown), _whose(turn, shown), "")
    return Reply(rows=[actions, end], content=small("Anything more?"), private=True)


def aiming_panel(turn: Turn, aiming: Aiming) -> Reply:
    """One press for one target, and a menu for several or for anyone else."""
    picked, action, targets, likely, would_join = aiming
    whose = turn.state.id, int(picked.is_foe), picked.id
    chosen = (*whose, picked.manner, picked.times, action.token, turn.caller.interaction_id)
    buttons = [
        Button(_label(x.name), control_id("sheet_aim", *chosen, token_of(x.key)), PRIMARY)
        for x in targets[: min(likely, 2 * _IN_A_ROW)]
    ]
    picks = [Pick(x.name, token_of(x.key), _state(turn, x)) for x in targets[:_IN_TWO_MENUS]]
    times = picked.times % _MOST_ATTACKS + 1
    again = control_id("sheet_roll", *whose, picked.manner, times, action.token)
    unaimed = "Add it to the hit" if would_join else "No target"
    last = [
        *[Button(f"Make it ×{times}", again)] * (action.sort == "attack"),
        *[
            Button(
                unaimed,
                control_id("sheet_aim", *chosen, NO_TARGET),
                SUCCESS if would_join else SECONDARY,
            )
        ]
        * (bool(action.named.dice) and (action.is_attack or not action.named.save)),
        Button("Back", control_id("sheet_view", *whose, picked.manner, 0)),
    ]
    rows: list[Row] = [
        buttons[:_IN_A_ROW],
        buttons[_IN_A_ROW:],
        *menus("Several, or someone else…", control_id("sheet_aim", *chosen), picks, several=True),
        last,
    ]
    manner = _MANNERS[turn.rules.system].get(picked.manner, "")
    what = text.bold(action.title) + f" ×{picked.times}" * (picked.times > 1)
    lines = [dotted(what, manner), small(text.escape(summary(action.named)))]
    return Reply(text.embed("On whom?", lines), rows, private=True, replaces=True)


def _whose(turn: Turn, shown: Shown) -> tuple[int, ...]:
    return turn.state.id, int(not isinstance(shown.holder, Character)), shown.holder.id


def _action_buttons(
    actions: Sequence[PanelAction], whose: tuple[int, ...], manner: Manner
) -> list[Button]:
    likely = sorted((each for each in actions if each.is_aimed), key=_how_likely)
    return [
        Button(_label(each.title), control_id("sheet_roll", *whose, manner, 1, each.token), PRIMARY)
        for each in likely[:_IN_A_ROW]
    ]


def _how_likely(action: PanelAction) -> tuple[bool, bool]:
    """Extra damage has its own button on a hit's card."""
    is_extra = action.named.kind == "damage" and not action.named.save
    return is_extra, not action.named.routine


def _label(name: str) -> str:
    return text.unformatted(name, _LABEL_LENGTH)


def _state(turn: Turn, actor: Creature) -> str:
    combatant = nearest_combatant(turn, actor.key, turn.caller.channel)
    state = vitals_of(turn, actor, combatant)
    health = creatures.health(actor.key, state, turn.rules, for_gm=turn.by_gm) if state else ""
    return dotted("Hidden" * actor.hidden, health)


def _manner_buttons(
    turn: Turn, actions: Sequence[PanelAction], whose: tuple[int, ...], view: PanelView
) -> list[Button]:
    is_5e = turn.rules.system == "5e"
    if not any(each.is_attack or (is_5e and each.has_d20) for each in actions):
        return []
    return [
        Button(f"✓ {label}", control_id("sheet_view", *whose, "", view.page), SUCCESS)
        if manner == view.manner
        else Button(label, control_id("sheet_view", *whose, manner, view.page))
        for manner, label in _MANNERS[turn.rules.system].items()
    ]


def _someone_else(turn: Turn) -> list[Button]:
    battle = turn.battle_in(turn.caller.channel)
    if not (battle and whose_panel.plays_several(turn, battle)):
        return []
    return [Button("Someone else", control_id("act_for", turn.state.id, battle.id))]


def _end_turn(turn: Turn, shown: Shown) -> list[Button]:
    battle = turn.battle_in(turn.caller.channel)
    now = order.present(turn, battle) if battle else None
    acting = [each.actor for each in now.fighters] if now else []
    # A monster's panel is its whole kind's, so in a block it cannot say whose companion is meant.
    acting = [each for each in acting if each.character or not (battle and battle.block)]
    if not (battle and battle.turn and any(_is_of(shown, each) for each in acting)):
        return []
    id = control_id("sheet_end", *_whose(turn, shown), battle.id, battle.turn.entry)
    return [Button("End turn", id, SUCCESS)]


def _is_of(shown: Shown, actor: Creature) -> bool:
    return actor == shown.actor or actor.monster == shown.holder


def _is_with(shown: Shown, actor: Creature) -> bool:
    """Its own creature, or a companion of theirs."""
    return _is_of(shown, actor) or bool(
        shown.actor and keys.principal(actor.key) == shown.actor.key
    )


def _dice_buttons(turn: Turn, shown: Shown, whose: tuple[int, ...]) -> list[Button]:
    actor = shown.actor
    if actor is None or turn.session is None:
        return []
    buttons = []
    if turn.rules.story and actor.character:
        most = min(turn.dice(actor.story_pool), MOST_PAID)
        buttons += [
            Button(f"Story {dice}d4", control_id("sheet_story", *whose, dice))
            for dice in range(1, most + 1)
        ]
        if most and turn.rules.statement_bonus and actor.character.statements:
            buttons.append(Button("With a statement", control_id("sheet_story", *whose, 0)))
    if turn.rules.fate and turn.dice(actor.pool):
        buttons.append(Button("Add fate die", control_id("sheet_spend", *whose)))
    return buttons
