"""A message keeps its values apart, and no template in the source is made of anything typed."""

import ast
from pathlib import Path
from string import Formatter

import pytest

from bot.model.errors import Refusal
from bot.model.messages import joined, say

ROOT = Path(__file__).parents[2]
# What takes a template, and as which argument.
TEMPLATE_AT = {"say": 0, "Refusal": 0, "refusal": 1}


def marked(message):
    return message.written(str.upper, "<{}>".format)


def test_only_values_are_foreign_however_deep_they_lie():
    inner = say("{name} has {count:,}.", name="Bo", count=1200)
    assert marked(say("no: {why}", why=inner)) == "NO: <Bo> HAS <1,200>."


def test_braces_in_a_value_are_text():
    assert str(Refusal("No “{name}”.", name="{name} {0} {")) == "No “{name} {0} {”."


def test_joined_messages_skip_what_is_missing():
    parts = [say("a"), None, say("{b}", b="b")]
    assert (marked(joined(parts)), marked(joined(parts, as_lines=True))) == ("A <b>", "A\n<b>")


def faults(source):
    """Each call whose template is not a literal with just the fields that it is given."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        at = TEMPLATE_AT.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
        if at is None:
            continue
        template, given = call.args[at], {each.arg for each in call.keywords}
        if isinstance(template, ast.Constant):
            fields = {field for _, field, _, _ in Formatter().parse(template.value)} - {None}
            if fields == given:
                continue
        yield f"{call.lineno}: {ast.unparse(template)[:70]}"


def test_every_template_is_a_literal_with_its_fields():
    files = (path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py"))
    found = [f"{path.relative_to(ROOT)}:{x}" for path in files for x in faults(path.read_bytes())]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "call", ['say(f"{name}")', "Refusal(typed)", 'say("{a}")', 'source.refusal(0, "a", b=1)']
)
def test_that_check_notices_a_bad_template(call):
    assert list(faults(call))
