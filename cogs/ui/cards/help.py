"""One screen for players, one for GMs, and each rule in a few lines."""

from bot.play.engine.turn import Turn
from bot.words.rulebook import Rule
from bot.words.settings import house_rules
from cogs.ui import text
from cogs.ui.reply import Button, Reply, control_id

# Each line with the system that it needs, so that a table sees only what it plays.
_PLAYERS = (
    ("", "Press **Join** on the board to sit down. `/fate pool` shows your dice."),
    ("story", "**Story Dice** replace a roll: `/story` spends 1–3 d4s and the highest decides."),
    ("story", "4 success · 3 success with a catch · 2 failure with an upside · 1 the GM narrates"),
    ("", "`/roll 1d20+5` makes a roll that stays open until {whose} next."),
    ("fate", "**Fate dice** are luck. Press **Add fate die** on your roll, even after seeing it."),
    ("fate", "**Fumble** lowers a GM's roll. **Counter** {counters} a fumble on yours."),
    ("fate", "**Help** aids an ally who has run out and shares an alignment aspect."),
    ("fate", "`/fate ac` and `/fate heal` keep you alive. `/fate claim` earns a die by alignment."),
    ("fate", "Rolled with another bot? Right-click its message, Apps, **Use fate dice**."),
    ("post", "Write `[[1d20+5]]` in a post, then right-click it, Apps, **Roll this post**."),
    ("", "`/pending` lists what waits on you, and `/odds` shows the chances."),
)
_GMS = (
    ("", "`/session start` deals the dice and posts the board. `/session end` posts a recap."),
    (
        "fate",
        "**Award** on the board, `/fate award` or a right-click gives a die{mirrored}.",
    ),
    ("", "`/roll` with `npc:` rolls for anyone by name; `secret:` hides it."),
    (
        "fate",
        "Press **Fumble** on a player's roll, and **Counter** or **Pass** when they fumble yours.",
    ),
    ("fate", "`/battle start` counts rounds and AC. `/npc add` gives an NPC its own dice."),
    ("", "`/monster add` and `/sheet import` bring in hit points and turns, if you want them."),
    ("", "`/gm attack` rolls a saved attack, and `/attack save` keeps one."),
    ("", "To roll or spend for an absent player, add `character:` or press their roll's buttons."),
    ("", "`/gm undo` reverses a mistake, `/gm adjust` corrects a pool, `/history` shows it all."),
    ("post", "`/pending` shows whom you are waiting for, and **Nudge** pings them."),
    ("", "`/table` has settings, co-GMs, linked channels, export and import."),
)


def help_reply(turn: Turn, topic: Rule | str) -> Reply:
    if isinstance(topic, Rule):
        title = " · ".join(filter(None, (topic.id, topic.title)))
        return Reply(text.embed(title, [topic.text]), private=True)
    for_gms = topic == "gms"
    rules = turn.rules
    words = {
        "whose": "anyone's" if rules.roll_window == "anyone" else "your",
        "counters": "cancels" if rules.counter == "cancel" else "rolls against",
        "mirrored": "" if rules.mirror == "off" else ", and you get one",
    }
    plays = {"": True, "story": rules.story, "fate": rules.fate, "post": rules.pace == "post"}
    lines = [
        f"• {line.format_map(words)}"
        for system, line in (_GMS if for_gms else _PLAYERS)
        if plays[system]
    ]
    if differences := house_rules(rules):
        lines += ["", "**House rules here**", *(f"• {each}" for each in differences)]
    other, label = ("players", "For players") if for_gms else ("gms", "For GMs")
    embed = text.embed(
        f"Storyfate for {'GMs' if for_gms else 'players'}",
        lines,
        footer="/help topic: explains any rule",
    )
    button = Button(label, control_id("guide", 0, other))
    return Reply(embed, [[button]], private=True, replaces=True)
