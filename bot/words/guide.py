"""The pages of `/help`, each short enough for a phone. A table sees only what it plays."""

from typing import NamedTuple

from bot.model.house_rules import HouseRules
from bot.model.roll_kinds import is_d20
from bot.words.rulebook import Rule, features_at, is_off, rules_at
from bot.words.settings import house_rules
from bot.words.vocabulary import reworded


class HelpPage(NamedTuple):
    title: str
    lines: list[str]
    rules: list[Rule]


class _Source(NamedTuple):
    title: str
    # A line that begins "fate|" is for tables that play that way.
    text: str
    # How the numbers of its rules begin, and the titles of its features.
    rules: tuple[str, ...] = ()


_SOURCES = {
    "players": _Source(
        "Storyfate for players",
        """
        **Join**, on the board that your GM posts, gives you a seat and dice to spend.
        story|**Story Dice** are d4s that replace a roll. Press a Story button: {story}.
        fate|**Fate dice** are luck. {fate}.
        `/roll` takes any dice, such as 1d20+5. Real dice work too.
        d20|`/sheet add` saves a weapon, which **Act** rolls in a battle.
        post|Write `[[1d20+5]]` in a post, then right-click it, Apps, **Roll this post**.
        `/pending` lists what waits on you.
        """,
    ),
    "gms": _Source(
        "Storyfate for GMs",
        """
        `/session start` deals the dice and posts the board, where players press **Join**.
        story|Players spend **Story Dice** in place of a roll, and narrate. On a 1, you do.
        fate|**Fate dice** are luck. Add one to your roll, or **Fumble** a player's to lower it.
        fate|**Award** on the board gives a player a fate die{mirrored}.
        `/roll` takes any dice, and any NPC's name.
        any game|`/check` asks everyone for a roll.
        post|`/pending` shows whom you are waiting for, and **Nudge** pings them.
        `/gm undo` takes back a mistake.
        `/session end` posts a recap.
        """,
    ),
    "story": _Source(
        "Story Dice",
        """
        Spend one to three d4s in place of a roll, from the board or with `/story`. {highest}
        statements|If one of your statements fits, you roll one more for free.
        """,
        ("S",),
    ),
    "fate": _Source(
        "Fate dice",
        """
        **Add fate die** raises your own roll.
        **Fumble** lowers a GM's roll.
        **Counter** {counters} a fumble on yours.
        **Help** aids an ally who has run out, if your alignments have something in common.
        **Heal** on the board rolls one for hit points, and `/fate ac` for AC in a battle.
        With real dice, use the board's buttons, and add or subtract what the bot rolls.
        `/fate claim` asks for a die when your alignment has cost you.
        """,
        ("F",),
    ),
    "rolls": _Source(
        "Rolls",
        """
        `/roll` takes dice, or the name of a roll on your sheet.
        fate|A roll stays open to fate dice until {whose} next.
        fate|Rolled with another bot? Right-click its message, Apps, **Use fate dice**.
        d20|`/sheet add` saves a weapon, and `/sheet import` reads your whole sheet.
        `/odds` shows your chances, and `/history` what has happened.
        """,
        ("D", "P2", "Sheets and named rolls", "Secret rolls", "Play-by-post"),
    ),
    "damage": _Source(
        "Damage",
        """
        Give damage a type, as in 1d8+4 slashing plus 1d6 fire.
        `/sheet edit` takes defences, such as resist fire or DR 5/magic.
        `/sheet add` takes a save, such as Dex 15 half.
        **Adjust** on a card halves or lessens a blow that you took.
        `/hp` takes 8 temp.
        """,
        ("H", "N"),
    ),
    "effects": _Source(
        "Effects",
        """
        `/effect add` gives a spell, a condition or a reminder, which then counts by itself.
        Say once what it gives, such as +1d4 attacks saves, and for how many rounds.
        `/sheet add` takes the same, so that **Act** can cast it.
        `/effect end` ends it early.
        """,
        ("E",),
    ),
    "npcs": _Source(
        "NPCs",
        """
        `/roll` takes any NPC's name, and can be secret.
        fate|Your own fate dice aid them. When a player fumbles one, press **Counter** or **Pass**.
        fate|`/npc add` gives an important NPC dice of its own.
        d20|`/gm attack` rolls a saved attack, and `/attack save` keeps one.
        """,
        ("G", "A", "Secret rolls"),
    ),
    "battles": _Source(
        "Battles",
        """
        `/battle start` counts rounds. Press **Initiative** on its card if you want turns.
        d20|`/check` asks everyone for a check or a save.
        d20|`/monster add` and `/sheet import` bring in hit points, if you want them.
        **Act** plays whoever's turn it is, and `/hp` corrects anyone's hit points.
        """,
        ("B", "F13", "D7"),
    ),
    "table": _Source(
        "The table",
        """
        `/table settings` has the house rules.
        `/table gm` adds a co-GM.
        `/table link` adds a channel.
        `/table export` saves the whole game.
        `/gm adjust` corrects anyone's dice, and `/history` shows it all.
        For an absent player, press their roll's buttons, or name their character in the command.
        """,
        ("T", "Undo", "Shared worlds", "Play-by-post"),
    ),
    "house": _Source("House rules", ""),
}
_SUBJECTS = {
    "players": ("story", "fate", "rolls", "damage", "effects", "house"),
    "gms": ("npcs", "battles", "table", "house"),
}
_HIGHEST = """The highest decides:
**4** You succeed, and narrate.
**3** You succeed, with a catch.
**2** You fail, with an upside.
**1** You fail, and the GM narrates."""

# A subject's name holds its side, which is where Back leads.
SCREENS = {*_SUBJECTS, *(f"{side}.{id}" for side, ids in _SUBJECTS.items() for id in ids)}


def subjects(side: str, house: HouseRules) -> list[tuple[str, str]]:
    """The id and title of each page that the side's first screen leads to."""
    plays = _ways_played(house)
    return [(id, _SOURCES[id].title) for id in _SUBJECTS[side] if plays.get(id, True)]


def page(id: str, house: HouseRules) -> HelpPage:
    source, plays = _SOURCES[id], _ways_played(house)
    if id == "house":
        listed = [f"• {each}" for each in house_rules(house)]
        return HelpPage(source.title, listed or ["This table plays the usual game."], [])
    words = {
        "whose": "anyone's" if house.roll_window == "anyone" else "your",
        "counters": "cancels" if house.counter == "cancel" else "rolls against",
        "mirrored": "" if house.mirror == "off" else ", and you get one",
        "highest": _HIGHEST,
        "story": "the highest die decides how it goes, and unless it is a 1, you tell it",
        "fate": "Add one to your roll, even after seeing it, **Fumble** the GM's, or **Heal**",
    }
    marked = (line.strip().rpartition("|") for line in source.text.strip().splitlines())
    shown = (line.format_map(words) for way, _, line in marked if not way or plays[way])
    lines = [f"• {reworded(line, house.system)}" for line in shown]
    rules = [
        r for r in rules_at(house) if r.id.startswith(source.rules) and not is_off(r.id, house)
    ]
    features = [each for each in features_at(house) if each.title in source.rules]
    return HelpPage(source.title, lines, rules + features)


def _ways_played(house: HouseRules) -> dict[str, bool]:
    d20 = is_d20(house.system)
    return {
        "d20": d20,
        "any game": not d20,
        "battles": d20 or house.fate,
        "damage": d20,
        "effects": d20,
        "story": house.story,
        "statements": house.statement_bonus,
        "fate": house.fate,
        "post": house.pace == "post",
        "house": bool(house_rules(house)),
    }
