"""The panel of house rules, for a table or for a server's new tables."""

from typing import NamedTuple

from bot.model.house_rules import SETTINGS, HouseRules
from bot.play.engine.turn import Turn
from bot.words.settings import PHRASES, SUBJECTS, Subject, is_changed, is_in_play, phrase, phrase_at
from bot.words.vocabulary import reworded
from cogs.cards.table.unfinished import with_finishing
from cogs.messaging import text
from cogs.messaging.reply import Button, Menu, Pick, Reply, Row, control_id

_DEFAULTS = HouseRules()
_COUNTS_OFFERED = 13
_BLOCKS = "By post, battles go faster in blocks: players between two foes' turns act in any order."
OVERVIEW = "all"


class Panel(NamedTuple):
    rules: HouseRules
    may_change: bool
    # 0 for the server's.
    table_id: int

    @classmethod
    def of_table(cls, turn: Turn) -> "Panel":
        return cls(turn.rules, turn.by_gm, turn.state.id)

    @classmethod
    def of_server(cls, turn: Turn) -> "Panel":
        return cls(turn.server_rules, turn.caller.manages_server, 0)


def table_reply(turn: Turn, changed: list[str]) -> Reply:
    """A change is for the whole table to see; just looking is private."""
    if not turn.has_table:
        return panel(Panel.of_server(turn))
    if not changed:
        return panel(Panel.of_table(turn))
    lines = [_change(name, turn.rules) for name in changed]
    rows = []
    if "pace" in changed and turn.rules.pace == "post" and turn.rules.turns == "strict":
        lines += ["", _BLOCKS]
        rows.append([Button("Take turns in blocks", control_id("blocks", turn.state.id))])
    reply = Reply(text.embed("House rules changed", lines), rows)
    return with_finishing(turn, reply) if {"fate", "fate_die"} & set(changed) else reply


def blocks_reply(turn: Turn, changed: list[str]) -> Reply:
    if changed:
        return table_reply(turn, changed)
    return Reply(content="This table takes turns in blocks already.", private=True)


def server_reply(turn: Turn, changed: list[str]) -> Reply:
    reply = panel(Panel.of_server(turn))
    if changed:
        reply.content = "Saved, for tables that are opened from now on."
    return reply


def picked_reply(turn: Turn, changed: list[str], subject: str, *, of_table: bool) -> Reply:
    """The panel stays open at its subject, and the table is told of the change."""
    reply = panel(Panel.of_table(turn) if of_table else Panel.of_server(turn), subject)
    reply.replaces = True
    reply.then = table_reply(turn, changed) if changed and of_table else None
    return reply


def panel(of: Panel, subject: str = OVERVIEW) -> Reply:
    shown = SUBJECTS.get(subject)
    if shown:
        lines, listed = _in_detail(of, shown), _offered(of.rules, shown)
    else:
        lines = _in_brief(of.rules)
        listed = [name for each in SUBJECTS.values() for name in _worth_saying(of.rules, each)]
    has_changes = any(is_changed(name, of.rules) for name in listed)
    title = "House rules" if of.table_id else "House rules for new tables"
    who = "A GM" if of.table_id else "Someone with Manage Server"
    footer = (
        "" if of.table_id else "Tables that are open keep their own",
        "✎ differs from the usual game" if has_changes else "",
        "" if of.may_change else f"{who} can change these",
    )
    embed = text.embed(title, lines, footer=" · ".join(filter(None, footer)))
    if not of.may_change:
        return Reply(embed, private=True)
    rows: list[Row] = [_values(of, name) for name in listed] if shown else []
    return Reply(embed, [*rows, _subjects(of, subject)], private=True)


def _offered(rules: HouseRules, subject: Subject) -> list[str]:
    return [name for name in subject.settings if is_in_play(name, rules)]


def _worth_saying(rules: HouseRules, subject: Subject) -> list[str]:
    """That dice are on is plain from the rest."""
    return [n for n in _offered(rules, subject) if n not in SUBJECTS or not getattr(rules, n)]


def _marked(name: str, rules: HouseRules) -> str:
    return phrase_at(name, rules) + " ✎" * is_changed(name, rules)


def _in_brief(rules: HouseRules) -> list[str]:
    lines = []
    for subject in SUBJECTS.values():
        if names := _worth_saying(rules, subject):
            lines += [f"**{subject.title}**", *(_marked(name, rules) for name in names)]
    return lines


def _in_detail(of: Panel, subject: Subject) -> list[str]:
    lines = [f"**{subject.title}**"]
    for name in _offered(of.rules, subject):
        effect = f" A change takes effect {SETTINGS[name].takes_effect}." if of.table_id else ""
        meaning = reworded(f"{SETTINGS[name].meaning}.{effect}", of.rules.system)
        lines += ["", f"**{_marked(name, of.rules)}**", meaning]
    return lines


def _subjects(of: Panel, current: str) -> Menu:
    picks = [
        Pick(subject.title, id)
        for id, subject in SUBJECTS.items()
        if id != current and _offered(of.rules, subject)
    ]
    picks += [Pick("Back to all the rules", OVERVIEW)] if current in SUBJECTS else []
    prompt = "Another subject…" if current in SUBJECTS else "Change…"
    return Menu(prompt, control_id("rules_subject", of.table_id), picks)


def _values(of: Panel, name: str) -> Menu:
    now, usual = getattr(of.rules, name), getattr(_DEFAULTS, name)
    values = PHRASES.get(name) or dict.fromkeys([*range(_COUNTS_OFFERED), now])
    picks = [
        Pick(reworded(phrase(name, x), of.rules.system), str(x), "The usual rule" * (x == usual))
        for x in values
    ]
    return Menu(phrase_at(name, of.rules), control_id("rules_value", of.table_id, name), picks)


def _change(name: str, rules: HouseRules) -> str:
    when = SETTINGS[name].takes_effect if is_in_play(name, rules) else "once those dice are on"
    usual = "" if is_changed(name, rules) else "That is the usual rule. "
    return f"**{phrase_at(name, rules)}**\n{usual}Takes effect {reworded(when, rules.system)}."
