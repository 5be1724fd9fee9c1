"""A short screen for players and one for GMs, with each subject and each rule a press away."""

from bot.play.engine.turn import Turn
from bot.words import guide
from bot.words.rulebook import Rule
from cogs.messaging import text
from cogs.messaging.reply import Button, Menu, Pick, Reply, Row, control_id

_BUTTONS_IN_A_ROW = 3


def help_reply(turn: Turn, topic: Rule | str) -> Reply:
    if isinstance(topic, Rule):
        number = topic.id and f"Rule {topic.id} in the manual"
        return Reply(text.embed(topic.title, [topic.text], footer=number), private=True)
    side, _, subject = topic.partition(".")
    page = guide.page(subject or side, turn.rules)
    rows: list[Row]
    if subject:
        picks = [Pick(rule.title, rule.id or rule.title) for rule in page.rules]
        rows = [Menu("Look up a rule…", control_id("rule", 0), picks)] if picks else []
        rows.append([_opening("Back", side)])
    else:
        buttons = [
            _opening(title, f"{side}.{id}") for id, title in guide.subjects(side, turn.rules)
        ]
        buttons.append(
            _opening("For players", "players") if side == "gms" else _opening("For GMs", "gms")
        )
        starts = range(0, len(buttons), _BUTTONS_IN_A_ROW)
        rows = [buttons[at : at + _BUTTONS_IN_A_ROW] for at in starts]
    return Reply(text.embed(page.title, page.lines), rows, private=True, replaces=True)


def _opening(label: str, screen: str) -> Button:
    return Button(label, control_id("guide", 0, screen))
