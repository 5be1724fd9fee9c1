"""Whether exports and cards agree with the model of a battle, and keep what B4 hides."""

import re
from collections import Counter

from tests.support.cards import text
from tests.whole_games.battle_model import MONSTERS, PLAYERS, kind_of

# No player has a foe's AC or maximum, and no DC is as high, so a leak is known by its number.
AC = {"Ana": 14, "Bo": 12, "Cy": 13, "Goblin": 15, "Grukk": 16}
PLAYERS_MAXIMA, FOES_MAXIMA = (12, 20, 30, 36), (11, 17, 23, 43)
FOES_HP = rf"\d/({'|'.join(map(str, FOES_MAXIMA))})\b|(Goblin \d+|Ooze \d+|Grukk) \S+ hp \(to"
FOES_AC = r"(AC|vs\.?|against|needs?) (15|16)\b"


def stated_hit_points(export):
    """Name, hit points and body. A character in a battle is listed twice."""
    for each in export["characters"]:
        yield each["name"], each["sheet"]["hp"], f"{'npc' if each['npc'] else 'pc'}:{each['id']}"
    for each in export["combatants"]:
        yield each["who"]["name"], each["hp"], each["body"] or each["who"]["key"]


def check_export(export, model):
    expected, ledger = model.hit_points(), Counter()
    for entry in export["ledger"]:
        for each in entry.get("hit_points", ()):
            ledger[each["body"]] += each["change"]
    for name, hp, body in stated_hit_points(export):
        assert hp == expected.get(name), f"{name} has {hp}, but in the model {expected.get(name)}"
        if hp is not None:
            # In 5e a maximum that is lowered below the wounds leaves 0, and the ledger as it was.
            assert hp == max(model.least, model.maximum(name) + ledger[body]), f"{name}'s ledger"
    for each in export["health"]:
        assert each["lost"] == -ledger[each["id"]], f"{each['who']['name']}'s ledger"

    places = {each["who"]["name"]: each["initiative"] for each in export["combatants"]}
    assert places == {name: model.initiative(name) for name in model.fighters}, places
    running = [
        (each["round"], each["turn"] and kind_of(each["turn"]["who"]["name"]))
        for each in export["battles"]
        if not each["ended"]
    ]
    round = model.facts.get("round")
    assert running == ([(round, model.whose_turn)] if round else []), (running, model.whose_turn)


def check_entry(entry, earlier, model):
    """The entry of a move holds just what that move did to hit points."""
    wounds, expected, stated = model.wounds(), Counter(), Counter()
    for body in {*earlier, *wounds}:
        expected[body.name] += earlier[body] - wounds[body]
    for each in entry.get("hit_points", ()):
        stated[each["who"]["name"]] += each["change"]
    assert stated == expected, f"the entry has {stated}, but the model {expected}"


def check_players_export(export, model):
    stats, expected = model.facts["foe_stats"], model.hit_points()

    def is_shown(name):
        return stats == "all" or name in PLAYERS

    for name, hp, _ in stated_hit_points(export):
        assert hp == (expected.get(name) if is_shown(name) else None), f"players see {name}'s {hp}"
    for each in (*export["characters"], *export["monsters"]):
        name, sheet = each["name"], each["sheet"]
        assert sheet["max_hp"] == (model.maximum(name) if is_shown(name) else None), name
        assert sheet["ac"] == (AC.get(name) if stats != "none" or name in PLAYERS else None), name
        assert name in PLAYERS or not sheet["rolls"], name
    assert all(is_shown(each["who"]["name"]) for each in export["health"])
    for entry in export["ledger"]:
        assert all(is_shown(each["who"]["name"]) for each in entry.get("hit_points", ())), entry
        about_foes = not all(is_shown(each["name"]) for each in entry["who"])
        assert not (about_foes and entry["kind"] in ("sheet", "monster_save")), entry
    if stats == "none":
        assert not [roll for roll in export["rolls"] if roll["target"] in (15, 16)]


def check_discreet(words, model):
    stats = model.facts["foe_stats"]
    assert stats == "all" or not re.search(FOES_HP, words), words
    assert stats != "none" or not re.search(FOES_AC, words), words


def check_card(card, model, *, for_gm=False):
    stats, hit_points = "all" if for_gm else model.facts["foe_stats"], model.hit_points()
    order, expected = model.order(), []
    has_places = any(model.initiative(name) is not None for name in model.fighters)
    for kind in order:
        able, shown = model.able(kind), "all" if kind in PLAYERS else stats
        for name in model.of_kind(kind):
            marker = "▶ " * (kind in model.acting() and (name in able or not able))
            marker = marker or "✓ " * (kind in model.block)
            place = f"{model.initiative(name)} ".replace("None", "–") * has_places
            health = _health(hit_points.get(name), model.maximum(name), shown)
            armor = f"AC {AC[kind]}" if kind in AC and shown != "none" and name in able else ""
            facts = " · ".join(filter(None, (health, armor)))
            expected.append(f"{place}{marker}{name if name in able else f'~~{name}~~'} {facts}")
            if (
                shown == "all"
                and kind not in MONSTERS
                and (failed := model.failed_death_saves(name))
            ):
                expected.append(f"↳ death saves: {failed} failed")
    words = re.sub(r"\A<@.*\n", "", text(card))  # At `pace:post` a new card may ping.
    title, *lines = re.sub(r"` ?(\S+)`", r"\1", words).replace("−", "-").splitlines()
    hints = ("Press Next turn", "Act in any order", "Nobody yet")
    lines = [line for line in lines if not line.startswith(hints)]
    assert lines == [line.strip() for line in expected], (lines, expected)
    _, round, *whose = title.split(" · ")
    assert round == f"Round {model.facts['round']}", title
    if not for_gm:
        assert re.findall(r"[A-Z]\w+", "".join(whose)) == model.acting(), title


def _health(hp, most, shown):
    if hp is None:
        return ""
    if shown == "all":
        return f"{hp}/{most}" + ", down" * (hp <= 0)
    if hp <= 0 or shown == "none":
        return "down" * (hp <= 0)
    return "unhurt" if hp == most else "hurt" if 2 * hp > most else "badly hurt"
