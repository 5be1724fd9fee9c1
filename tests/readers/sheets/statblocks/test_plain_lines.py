import pytest

from bot.readers.sheets.statblocks.plain import plain_lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one\r\n\r\ntwo\rthree\u2028four\f", ["one", "two", "three", "four"]),
        ("\ufeff  a\xa0 b\u200bc  ", ["a bc"]),
        ("8 (−1), 5–6, a—b", ["8 (-1), 5-6, a-b"]),
        ("> ## Mire Imp\n>___\n> - **AC** 12\n>>> *Hit:* `3`", ["Mire Imp", "AC 12", "Hit: 3"]),
        ("##Mire Imp\n#1 fan", ["Mire Imp", "#1 fan"]),
        ("```md\nMire Imp\n```", ["Mire Imp"]),
        ("```Mire Imp\nAC 12```", ["Mire Imp", "AC 12"]),
        ("{{monster,frame\n**AC** :: 12\n:\n\\column\n}}\n\\page", ["AC 12"]),
        ("[Stealth](a/b_(c).md) +4 ![token](t.png)", ["Stealth +4"]),
        ("[[Prone]], [[rules/x|Stealth]] +4![[t.png]]", ["Prone, Stealth +4"]),
        ("> [!info]- Mire Imp", ["Mire Imp"]),
        ("`dice:1d20+4|noform|text(+4)` to hit, `dice: 1d6 + 2|avg`", ["+4 to hit, 1d6 + 2"]),
        ("<p><b>AC</b>&nbsp;12<!-- x --></p>HP 3<br/>Dex &minus;1", ["AC 12", "HP 3", "Dex -1"]),
        ("a < b > c & d &unknown;", ["a < b > c & d &unknown;"]),
        ("Armor\t\r \xa0Class\t\r  12\nhalf-\xad‐orc", ["Armor Class 12", "half-orc"]),
        ("slash\xading, pierc\xad\ning", ["slashing, pierc-", "ing"]),
    ],
)
def test_markup_is_removed(text, lines):
    assert plain_lines(text) == lines


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("| a | b |\n|:--|--:|\n|  | +1<br>x |", ["a\tb", "\t+1 x"]),
        ("\tOgre\tTroll\t\nInit:\t—\t+2", ["\tOgre\tTroll", "Init:\t-\t+2"]),
        ("<tr><td>a</td><td align='x'>b</td></tr>", ["a\tb"]),
        ("+---+---+\n| a | b |\n+===+===+", ["a\tb"]),
        ("CON\n—\n---", ["CON", "-"]),
    ],
)
def test_tabs_part_cells(text, lines):
    assert plain_lines(text) == lines


@pytest.mark.parametrize("line", ["-1", "+2", "- 1) cold", "+ 3) cold", "- 2", "+1 longsword"])
def test_a_sign_is_no_bullet(line):
    assert plain_lines(line) == [line]
    assert plain_lines(f"> {line.replace('-', '−')}") == [line]


def test_an_escaped_sign_is_kept():
    assert plain_lines(r"\-1, \+2") == ["-1, +2"]
