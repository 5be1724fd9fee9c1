import random
import textwrap
import time
from contextlib import suppress

import pytest

from bot.model.errors import Refusal
from bot.readers.sheets.statblocks import fifth_edition
from bot.readers.sheets.statblocks.fifth_edition import obsidian
from bot.readers.sheets.statblocks.plain import plain_lines
from tests.support.sheet_readings import gaps

TABLE = "STR DEX CON INT WIS CHA\n16 (+3) 13 (+1) 14 (+2) 6 (−2) 10 (+0) 9 (−1)"
HOOK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage."
OLD = f"""Bog Reaver
Medium monstrosity (amphibian), chaotic evil
Armor Class 14 (natural armor)
Hit Points 39 (6d8 + 12)
Speed 30 ft., swim 30 ft.
{TABLE}
Saving Throws Con +4, Wis +2
Skills Acrobatics +3, Sleight of Hand +5
Senses passive Perception 10
Challenge 2 (450 XP)
Sodden. The reaver takes 3 (1d6) fire damage when it dries out.
Actions
Multiattack. The reaver attacks twice.
Rusty Hook. {HOOK}
"""
COLUMNS = """MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 13 +1 +1 Con 14 +2 +4
Int 6 −2 −2 Wis 10 +0 +2 Cha 9 −1 −1"""
NEW = f"""Bog Reaver
Medium or Small Monstrosity (Amphibian), Chaotic Evil
AC 14 Initiative +1 (11)
HP 39 (6d8 + 12)
Speed 30 ft., Swim 30 ft.
{COLUMNS}
Skills Acrobatics +3, Sleight of Hand +5
Senses Passive Perception 10
CR 2 (XP 450; PB +2)
Actions
Rusty Hook. Melee or Ranged Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage.
"""
NAMES = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
CELLS = list(zip(NAMES, [16, 13, 14, 6, 10, 9], [3, 1, 2, -2, 0, -1], strict=True))
SAVES = dict(zip(NAMES, [3, 1, 4, -2, 2, -1], strict=True))


def read(text):
    return fifth_edition.read(plain_lines(obsidian.as_printed(text)))


def one(text):
    (creature,) = read(text)
    return creature


def changed(old, new, text=OLD):
    assert old in text
    return one(text.replace(old, new))


def bonuses(creature, kind):
    rolls = (each for each in creature.sheet.rolls if each.kind == kind)
    return {each.name.removesuffix(" save"): int(each.dice[4:]) for each in rolls}


def attacks(creature):
    rolls = (each for each in creature.sheet.rolls if each.kind in ("attack", "damage"))
    return [(each.name, each.dice, each.damage) for each in rolls]


def assert_is_the_reaver(creature):
    sheet = creature.sheet
    assert (creature.name, creature.level, creature.alignment) == ("Bog Reaver", 6, "CE")
    assert (creature.system, sheet.ac, sheet.max_hp, sheet.initiative) == ("5e", 14, 39, 1)
    assert bonuses(creature, "save") == SAVES
    assert bonuses(creature, "check") == {name: bonus for name, _, bonus in CELLS} | {
        "Acrobatics": 3,
        "Sleight of Hand": 5,
    }
    assert attacks(creature) == [("Rusty Hook", "1d20+5", "1d8+3 slashing")]
    assert gaps(creature) == ()


@pytest.mark.parametrize("text", [OLD, NEW], ids=["2014", "2024"])
def test_a_block_reads_the_same_at_any_width(text):
    assert_is_the_reaver(one(text))
    for width in (*range(20, 90), 9_999):
        assert_is_the_reaver(one(textwrap.fill(text, width)))
        assert_is_the_reaver(one("\n".join(textwrap.fill(x, width) for x in text.splitlines())))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TABLE, "\n".join(f"{n[:3].upper()}\n{s} ({m:+})" for n, s, m in CELLS)),
        (TABLE, "\n".join(f"{n[:3].upper()}\n{s}\n({m:+})" for n, s, m in CELLS)),
        (TABLE, ", ".join(f"{n}: {s}" for n, s, _ in CELLS)),
        (TABLE, "\n".join(TABLE.split())),
        (TABLE, "STR DEX CON INT WIS CHA\n16 13 14 6 10 9\n+3 +1 +2 -2 +0 -1"),
        (TABLE, "STR DEX CON\n16 (+3) 13 (+1) 14 (+2)\nINT WIS CHA\n6 (-2) 10 (0) 9 (-1)"),
        (TABLE, f"{TABLE}\nSystem Reference Document 5.1 301"),
        ("(1d8 + 3)", "(1d8 +\n301\nSystem Reference Document 5.2.1\n3)"),
        ("slashing damage", "slash-\ning d amage"),
        ("Sleight of Hand", "sleight of ha nd"),
        ("Armor Class 14", "**Armour Class:**\n14"),
        ("Bog Reaver\n", "Bog Reaver\nXMM\np12\n"),
        ("Bog Reaver\n", "Bog Reaver CR 2 Brute\n"),
        ("Bog Reaver\n", "# Bog Reaver\nIt lurks in fens.\n## Stat block\n"),
        ("Bog Reaver\n", "Bog Reaver\na wet thing with a hook\n"),
        ("Bog Reaver\n", "Bog Reaver\n- Alias: Ravageur\n"),
        ("Bog Reaver\n", "## Bog Reaver {{bonus **cr 2**}}\n*It drips, and it waits.*\n"),
        ("Bog Reaver\n", "[size=150][B]Bog Reaver[/B][/size]\n"),
        ("Hit Points 39", "[b]Hit Points[/b] 39"),
        ("chaotic evil", "typically Chaotic Evil"),
        ("Medium monstrosity (amphibian),", "Female fenfolk,"),
        ("Medium monstrosity (amphibian),", "Size: Medium\nType: monstrosity\nAlignment:"),
        ("Rusty Hook.", "Rusty Hook:"),
        ("Rusty Hook. ", "Rusty Hook\n"),
        ("Rusty Hook. Melee Weapon Attack:", "rusty Hook."),
        ("+5 to hit", "`dice: d20+5` (+5 to hit)"),
        ("7 (1d8 + 3)", "`dice: 1d8 + 3|avg` (`1d8 + 3`)"),
        ("Hit: 7 (1d8 + 3)", "7 ($1d8 + 3$)"),
        ("Bog Reaver\n", "### 3.2 Bog Reaver\n"),
        ("Rusty Hook.", "Melee Attacks\nRusty Hook."),
        ("Hit: 7 (1d8 + 3)", "\nHit: (1d8 + 3)"),
        ("Hit: 7 (1d8 + 3) slashing damage", "Hit: 1d8+3 slashing"),
        ("Sodden. The", "Sodden. It has advantage on\nsaving throws against cold. The"),
    ],
)
def test_ways_of_copying_a_2014_block(old, new):
    assert_is_the_reaver(changed(old, new))


@pytest.mark.parametrize(
    "table",
    [
        "\n".join(COLUMNS.split()),
        "\t\tMod\tSave\n".join(f"{n[:3].upper()}\t{s}\t{m:+}\t{SAVES[n]:+}\n" for n, s, m in CELLS),
        "".join(f"{n[:3]}{s}{m:+}{SAVES[n]:+}" for n, s, m in CELLS),
        COLUMNS.replace("−", "--"),
        COLUMNS.replace("Dex", "D ex").replace("Str", "S tr"),
        COLUMNS.replace("−2 −2", "−2 2").replace("9 −1", "9 1"),
        "||STR|DEX|CON|INT|WIS|CHA|\n|Score|16|13|14|6|10|9|\n|Mod|+3|+1|+2|-2|+0|-1|\n"
        "|Save|+3|+1|+4|-2|+2|-1|",
    ],
)
def test_ways_of_copying_a_2024_table(table):
    creature = changed(COLUMNS, table, NEW.replace("PB +2", "PB +3"))
    assert_is_the_reaver(creature)


def test_homebrewery_markdown():
    text = f"""___
> ## Bog Reaver
>*Medium monstrosity, chaotic evil*
> ___
> - **Armor Class** :: 14
> - **Hit Points** :: 39 (6d8 + 12)
> - **Speed** :: 30 ft.
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|16 (+3)|13 (+1)|14 (+2)|6 (-2)|10 (+0)|9 (-1)|
> - **Saving Throws** :: CON +4, WIS +2
> - **Skills** :: [Acrobatics](skills.md#a) +3, Sleight of Hand +5
> ### Actions
> ***Rusty Hook.*** {HOOK}"""
    assert_is_the_reaver(one(text))


YAML = f"""```statblock
layout: Basic 5e Layout
name: Bog Reaver
size: Medium
type: monstrosity
alignment: chaotic evil
ac: 14
hp: 39
hit_dice: 6d8 + 12
speed: 30 ft.
stats: [16, 13, 14, 6, 10, 9]
saves:
  - constitution: 4
  - wisdom: 2
skillsaves:
  - acrobatics: 3
  - sleight of hand: 5
actions:
  - name: Rusty Hook
    desc: "{HOOK}"
    attack_bonus: 5
```
It lurks in fens."""
QUOTED_YAML = f"""```statblock
"name": "Bog Reaver"
"size": "Medium"
"type": "monstrosity"
"alignment": "Chaotic Evil"
"ac": !!int "14"
"hp": !!int "39"
"hit_dice": "6d8 + 12"
"modifier": !!int "1"
"stats":
{"".join(f"  - !!int {chr(34)}{score}{chr(34)}{chr(10)}" for _, score, _ in CELLS)}
"saves":
  "Constitution": !!int "4"
  "Wisdom": !!int "2"
"skillsaves":
  - "name": "[Acrobatics](skills.md#a)"
    "desc": "+3"
  - "name": "Sleight of Hand"
    "desc": "+5"
"actions":
  - "desc": "The reaver attacks twice."
    "name": "Multiattack"
  - "desc": "{HOOK[:51]}\\
      \\ {HOOK[52:]}"
    "name": "Rusty Hook"
"source":
  - "Fens"
```"""


@pytest.mark.parametrize(
    "text", [YAML, QUOTED_YAML, f"{YAML}\n{OLD}"], ids=["plain", "quoted", "twice"]
)
def test_obsidian_yaml(text):
    assert_is_the_reaver(one(text))


FIELDS = YAML.partition("\n")[2].partition("```")[0]
SAVES_IN_YAML = "saves:\n  - constitution: 4\n  - wisdom: 2"


@pytest.mark.parametrize(
    "note",
    [
        FIELDS,
        f"Found in the fens\n{FIELDS}It lurks there.",
        f"---\nstatblock: true\n{FIELDS}---\nIt lurks in fens.",
        f"```{FIELDS.rstrip()}```",
        YAML.replace("```", "~~~").replace("\n", "\r\n"),
        "> [!note]\n" + textwrap.indent(YAML, "> "),
        textwrap.indent(YAML, "    "),
        "monsters:\n  -\n" + textwrap.indent(FIELDS, "    "),
    ],
    ids=["bare", "in prose", "front matter", "Discord", "Windows", "callout", "indented", "listed"],
)
def test_where_a_note_holds_its_yaml(note):
    assert_is_the_reaver(one(note))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"', ""),
        (f'"{HOOK}"', HOOK.replace("Melee Weapon Attack:", "*Melee Weapon Attack:*")),
        ("Hit: ", "\n      Hit: "),
        ("monstrosity", "[[Monstrosity]] (amphibian)\nimage: ![[reaver.png]]"),
        ("ac: 14", "ac: 14 # It was 16."),
        ("ac: 14", "ac: 14\nmodifier: +1\ncr: 1/2\nsource: Fens: A Guide"),
        ("ac: 14", "ac: 14\nmodifier: null\nreactions: ~"),
        ("ac: 14", "ac: 14\nx: !!python/object/apply:no.such.thing []"),
        (SAVES_IN_YAML, "saves: [{con: +4}, {wis: 2}]"),
        (SAVES_IN_YAML, "saves: Con +4, Wis +2"),
        ("[16, 13, 14, 6, 10, 9]", "16, 13, 14, 6, 10, 9"),
        ("[16, 13, 14, 6, 10, 9]", "{cha: 9, con: 14, dex: 13, int: 6, str: 16, wis: 10}"),
    ],
)
def test_ways_of_writing_the_yaml(old, new):
    assert_is_the_reaver(changed(old, new, YAML))


def test_a_paste_without_fences_may_have_notes_or_another_block_after_it():
    assert_is_the_reaver(one(f"{FIELDS}\nIt lurks in fens.\nIt fears fire.\nIt is old."))
    first, second = read(FIELDS + FIELDS.replace("Bog", "Fen"))
    assert_is_the_reaver(first)
    assert (second.name, attacks(second)) == ("Fen Reaver", attacks(first))


def test_a_paste_that_lost_its_indentation_keeps_its_attack():
    flat = "\n".join(line.strip() for line in YAML.split("\n"))
    assert attacks(one(flat)) == [("Rusty Hook", "1d20+5", "1d8+3 slashing")]


def test_yaml_values_stay_as_typed():
    assert changed("Bog Reaver", "No", YAML).name == "No"
    assert changed("hp: 39", "hp: 039", YAML).sheet.max_hp == 39
    assert changed("hp: 39", "hp: 010", YAML).sheet.max_hp == 10


def test_an_alias_is_a_named_gap_and_does_not_multiply():
    laughs = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
    creature = changed(SAVES_IN_YAML, f"a0: &a0 [x]\n{laughs}saves: *a40", YAML)
    assert bonuses(creature, "save") == {}
    assert gaps(creature) == ("Some saves were left out, as their line is not a plain list",)


def test_yaml_that_is_cut_short_gives_what_came_before():
    cut = YAML.partition("```\n")[0] + '  - name: Bite\n    desc: "Melee Weapon Attack: +1'
    assert attacks(one(cut)) == [("Rusty Hook", "1d20+5", "1d8+3 slashing")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (YAML.replace("  - wisdom", "\t- wisdom"), "not valid YAML.*wisdom: 2"),
        (f"{FIELDS}name: Fen Reaver\nac: 9\n", "not valid YAML.*name:"),
        (YAML.replace("30 ft.", "[" * 100), "nested too deeply"),
        (YAML.replace("30 ft.", "\n" + "- " * 100_000), "nested too deeply"),
    ],
    ids=["a tab", "two in one", "brackets", "dashes"],
)
def test_broken_yaml_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


@pytest.mark.parametrize(
    ("hit", "damage", "left_out"),
    [
        ("1 piercing damage.", "1 piercing", ""),
        ("1 (1d4\n− 1) piercing damage.", "1d4-1 piercing", ""),
        ("1 piercing damage plus 3 (1d6) poison damage.", "1 piercing plus 1d6 poison", ""),
        ("4 (1d8) cold damage and 1 fire damage, and it slips.", "1d8 cold plus 1 fire", ""),
        (
            "4 (1d8) cold damage plus 3 (1d6) acid or fire damage (its choice).",
            "1d8 cold plus 1d6",
            "",
        ),
        ("9 (1d6 + 1 plus 1d8) cold damage.", "1d6+1+1d8 cold", ""),
        ("4 (1d8) cold damage, or 5 (1d10) cold damage with both hands.", "1d8 cold", "1d10"),
        ("7 (2d6) cold damage, or 3 (1d6) cold damage if the swarm is halved.", "2d6 cold", "1d6"),
        ("4 (1d8) cold damage, plus 2 (1d4) cold damage if it had Advantage.", "1d8 cold", "1d4"),
        ("4 (1d8) cold damage plus 2 (1d4) fire damage against plants.", "1d8 cold", "1d4"),
        (
            "4 (1d8) cold damage, and the target saves or takes 7 (2d6) acid damage.",
            "1d8 cold",
            "2d6",
        ),
        (
            "4 (1d8) cold damage, or 5 (1d10) cold damage with both hands, "
            "plus 3 (1d6) fire damage.",
            "1d8 cold plus 1d6 fire",
            "1d10",
        ),
        (
            "4 (1d8) Cold damage—or 2 (1d4) Cold damage if Bloodied—plus 3 (1d6) Fire damage.",
            "1d8 cold plus 1d6 fire",
            "1d4",
        ),
        ("7 (1d8 + 3) magical slashing damage.", "1d8+3 magic slashing", ""),
        ("7 (1d8 + 3) nonmagical slashing damage.", "1d8+3 slashing", ""),
        ("4 (1d8) bludgeoning and piercing damage.", "1d8 bludgeoning and piercing", ""),
        ("4 (1d8) acid, cold, or fire damage.", "1d8", ""),
        ("4 (1d8) fire damage or cold damage.", "1d8", ""),
        ("4 (1d8) cold damage plus 2 acid or fire damage.", "1d8+2 cold", ""),
        ("The target is stuck fast (escape DC 12).", "", ""),
    ],
)
def test_only_damage_that_a_hit_always_deals(hit, damage, left_out):
    creature = changed("7 (1d8 + 3) slashing damage.", hit)
    assert attacks(creature) == [("Rusty Hook", "1d20+5", damage)]
    said = f"Rusty Hook: its conditional damage ({left_out}) was left out"
    assert gaps(creature) == (said,) * bool(left_out)


@pytest.mark.parametrize(
    "hit", ["1d8 + 3 + the spell's level cold damage.", "1d8 + PB cold damage.", "7 (1d8 +", "1"]
)
def test_damage_in_doubt_is_a_named_gap(hit):
    creature = changed("7 (1d8 + 3) slashing damage.", hit)
    assert attacks(creature) == [("Rusty Hook", "1d20+5", "")]
    assert gaps(creature) == ("Rusty Hook: its damage is not one plain roll",)


@pytest.mark.parametrize("bonus", ["your spell attack modifier", "+3 + PB", "+3 plus PB", "+1 2"])
def test_a_bonus_in_doubt_is_a_named_gap(bonus):
    creature = changed("+5 to hit", f"{bonus} to hit")
    assert attacks(creature) == []
    assert gaps(creature) == (
        "Rusty Hook: its bonus to hit is not a plain number",
        "Multiattack: not all of its attacks could be read",
    )


@pytest.mark.parametrize(
    ("trait", "damage"),
    [
        ("The reaver's weapon attacks are magical.", "1d8+3 magic slashing"),
        ("While it is wet, the reaver's weapon attacks are magical.", "1d8+3 slashing"),
    ],
)
def test_a_trait_can_make_every_attack_magic(trait, damage):
    creature = changed("Sodden.", f"Magic Weapons. {trait}\nSodden.")
    assert attacks(creature) == [("Rusty Hook", "1d20+5", damage)]


def test_damage_alone_keeps_its_parts():
    failure = "Failure: 14 (4d6) Fire damage plus 14 (4d6) Radiant damage."
    creature = one(f"{OLD}Flare. Dexterity Saving Throw: DC 12. {failure}")
    assert attacks(creature)[1:] == [("Flare", "4d6 fire plus 4d6 radiant", "")]


def test_the_first_of_several_numbers_is_kept_and_the_rest_named():
    text = OLD.replace("+5 to hit", "+5 to hit (+7 with a charm)")
    creature = changed("14 (natural armor)", "12 in dry form, 15 (AC 17 with mud) in wet", text)
    assert (creature.sheet.ac, attacks(creature)) == (
        12,
        [("Rusty Hook", "1d20+5", "1d8+3 slashing")],
    )
    assert gaps(creature) == (
        "AC: the block gives several, and the first (12) was read",
        "Rusty Hook: its conditional bonus to hit was left out",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Each creature near makes a DC 12 Dexterity saving throw, taking 14 (4d6) acid damage "
        "on a failed save, or half on a success.",
        "Dexterity Saving Throw: DC 12, all in a Cone. Failure: 14 (4d6) Acid damage. "
        "Success: Half damage.",
    ],
)
def test_a_breath_is_a_roll_of_damage(text):
    creature = one(f"{OLD}Bile (Recharge 5–6). {text}")
    assert attacks(creature)[1:] == [("Bile (Recharge 5-6)", "4d6 acid", "")]


def test_names_on_lines_of_their_own():
    breath = "Dexterity Saving Throw: DC 12. Failure: 14 (4d6) Acid damage."
    text = f"{NEW}### Bile (Recharge 6)\n{breath}\n### Kick\n{HOOK}"
    creature = changed("Rusty Hook. ", "### Multiattack\nIt attacks twice.\n### Rusty Hook\n", text)
    assert [name for name, _, _ in attacks(creature)] == ["Rusty Hook", "Kick", "Bile (Recharge 6)"]
    assert gaps(creature) == ()


def test_a_2024_block_takes_no_saves_or_initiative_from_its_modifiers():
    creature = changed(COLUMNS, TABLE, NEW.replace(" Initiative +1 (11)", ""))
    assert (creature.sheet.initiative, bonuses(creature, "save")) == (None, {})
    assert gaps(creature) == ("Saves: the table has no column for them",)


def test_a_summoned_creatures_formulas_are_not_guessed():
    text = NEW.replace("14 Initiative +1 (11)", "11 + the spell's level")
    creature = changed("39 (6d8 + 12)", "30 + 10 for each level above 3", text)
    sheet = creature.sheet
    assert (creature.level, sheet.ac, sheet.max_hp, sheet.initiative) == (None,) * 4
    assert gaps(creature) == ("AC: it is not one number", "Hit points: they are not one number")


@pytest.mark.parametrize(
    "words",
    ["unaligned", "any alignment", "any non-good alignment", "neutral good\n(50%) or neutral evil"],
)
def test_an_alignment_is_never_guessed(words):
    creature = changed("chaotic evil", words)
    assert creature.alignment is None
    assert gaps(creature) == (f"Alignment: the block says “{' '.join(words.split())}”",)


def test_a_lost_sign_that_could_be_either_is_a_gap():
    creature = changed("−1 −1", "−1 1", NEW)
    assert "Charisma" not in bonuses(creature, "save")
    assert gaps(creature) == ("Charisma save: the table does not give it plainly",)


def test_a_score_at_odds_with_its_modifier_is_a_gap():
    creature = changed("13 (+1)", "13 (+3)")
    assert creature.sheet.initiative is None
    assert "Dexterity" not in bonuses(creature, "check") | bonuses(creature, "save")
    assert gaps(creature) == ("Dexterity: the block says “13 (+3)”",)


def test_an_absent_score_has_no_check():
    creature = changed("6 (−2)", "—")
    assert list(bonuses(creature, "save")) == [each for each in NAMES if each != "Intelligence"]
    assert bonuses(creature, "check")["Charisma"] == -1


def test_saves_that_are_not_plain_do_not_fall_back_on_modifiers():
    creature = changed("Con +4, Wis +2", "Con +4, and Wisdom too")
    assert bonuses(creature, "save") == {"Constitution": 4}
    assert "Constitution" not in bonuses(changed("Con +4", "Con +2 plus PB"), "save")


@pytest.mark.parametrize("heading", ["Variant: Elder Reavers", "Fen Traps", "Actions"])
def test_a_bestiary_gives_each_creature_only_its_own(heading):
    prose = f"{heading}\nSome fens are worse (AC 10; HP 5).\nDart. {HOOK}\nReed Folk\nThey hum.\n"
    other = NEW.replace("Bog Reaver", "Reed Piper").replace("Rusty Hook", "Pipe")
    first, second = read(f"Monsters of the Fens\n{OLD}{prose}{other.replace('AC 14', 'AC 11')}")
    assert (first.name, first.sheet.ac) == ("Bog Reaver", 14)
    assert (second.name, second.sheet.ac) == ("Reed Piper", 11)
    assert attacks(first) == [("Rusty Hook", "1d20+5", "1d8+3 slashing")]
    assert attacks(second) == [("Pipe", "1d20+5", "1d8+3 slashing")]
    assert gaps(first) == ("Dart: it comes after the block ends",)


@pytest.mark.parametrize("apart", ["\n", "\t", " | "])
def test_a_page_of_roll20s_compendium(apart):
    listed = (
        "AC=14 (Natural Armor)/Alignment=Chaotic Evil/CHA=9/CON=14/Challenge Rating=2/DEX=13/"
        "HP=39 (6d8+12)/INT=6/Roll 0=1d20 + 5 1d8+3/STR=16/Saving Throws=Con +4, Wis +2/"
        "Passive Perception=10/"
        "Size=Medium/Skills=Acrobatics +3, Sleight of Hand +5/Speed=30 ft./Type=monstrosity/WIS=10"
    )
    page = (
        f"Compendium\nBog Reaver\nEdit Page Content\nActions\nRusty Hook: {HOOK}\nAttributes\n"
        + listed.replace("=", apart).replace("/", "\n")
    )
    first, second = read(f"{page}\n{page.replace('Bog Reaver', 'Fen Reaver')}")
    assert_is_the_reaver(first)
    assert (second.name, attacks(second)) == ("Fen Reaver", attacks(first))
    piper = NEW.replace("Bog Reaver", "Reed Piper").replace("Rusty Hook", "Pipe")
    for copied in (page, page.replace("Edit Page Content\n", "")):
        first, second = read(piper + copied)
        assert attacks(first) == [("Pipe", "1d20+5", "1d8+3 slashing")]
        assert_is_the_reaver(second)
    assert read(page.replace("Passive Perception", "Touch")) == []


@pytest.mark.parametrize(
    "above",
    [
        "---\nArmorClass: 14\nHitPoints: 39 (6d8 + 12)\nStrength: 16 (+3)\n"
        "Dexterity: 13 (+1)\n---\n# Bog Reaver\n",
        "# Bog Reaver\n| Stat | Value |\n| Armor Class | 14 |\n| Hit Points | 39 (6d8 + 12) |\n"
        f"{TABLE}\nSaving Throws Con +4, Wis +2\nSenses none\nAs it is printed, in full.\n",
    ],
)
def test_a_summary_above_a_block_is_not_another_creature(above):
    assert_is_the_reaver(changed("Bog Reaver\n", above))


def test_a_name_keeps_its_nickname():
    assert changed("Bog Reaver\n", 'Gil, the "Reaver"\n').name == 'Gil, the "Reaver"'


def test_prose_is_never_a_name():
    assert changed("Bog Reaver\n", "Ask Sam about this one on Friday.\n").name == ""


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Cart\nArmor Class: 20\nHit Points: 200\nSpeed: 30 ft.",
        "Reaver\nLarge Giant\nHit Dice: 4d8+11 (29 hp)\nInitiative: -1\nSpeed: 30 ft.\n"
        "Armor Class: 16 (+7 natural), touch 8, flat-footed 16\nSaves: Fort +6, Ref +0, Will +1\n"
        "Abilities: Str 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7",
        "Reaver CR 3\nCE Large humanoid (giant)\nInit -1\nAC 17, touch 8, flat-footed 17\n"
        "HP 30 (4d8+12)\nFort +6, Ref +0, Will +3\nSpeed 30 ft.\nStr 21, Dex 8, Con 15",
        "Reaver; Medium humanoid (human)\nInit: +3\nAC: 16; HP: 41; For: +4, Ref: +1, Will: +8\n"
        "Speed: 30 ft.; Str: 12; Dex: 8; Con: 14",
        "Reaver Creature 3\nCE Large Giant\nStr +5, Dex -1, Con +4\nAC 17; Fort +11, Ref +6\n"
        "HP 50\nSpeed 25 feet\nMelee hook +12, Damage 1d10+7 piercing",
    ],
)
def test_other_games_and_things_are_passed_over(text):
    assert read(text) == []
    assert_is_the_reaver(one(f"{OLD}{text}"))


def test_damaged_blocks_raise_nothing():
    chance = random.Random(5)
    pieces = ["\n", " ", "-", "+", "(", ")", ".", ":", "9" * 5_000, "²", "٣", "Actions", "STR"]
    for _ in range(400):
        text = list(chance.choice([OLD, NEW, YAML, QUOTED_YAML]))
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 6)] = [chance.choice(pieces)]
        with suppress(Refusal):
            read("".join(text))


@pytest.mark.parametrize(
    "piece", ["(", "[", "<a ", "Aa ", "Aa. ", "1 ", "AC 1 HP 1 STR 1 ", " ", "Attributes\nAC\n"]
)
def test_long_runs_take_little_time(piece):
    start = time.process_time()
    read(OLD + piece * (100_000 // len(piece)) + NEW)
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "note",
    [
        YAML.replace("```\nIt", "lair_actions:\n  - desc: Mud deals 2d6 acid damage.\n```\nIt"),
        f"{YAML}\n## Lair Actions\nOn initiative count 20, mud deals 2d6 acid damage.",
    ],
)
def test_lair_actions_are_named(note):
    plain, at_home = one(YAML), one(note)
    assert (plain.by_hand, at_home.by_hand) == ((), ("lair actions",))
    assert (at_home.sheet, at_home.unread) == (plain.sheet, plain.unread)
