"""The YAML in an Obsidian note, as mappings of text. It knows no game's layout."""

import re
from collections.abc import Callable, Collection, Iterator

import yaml

from bot.model.errors import Refusal
from bot.model.names import one_line, shorten
from bot.readers.sheets.statblocks.plain import without_links

# A scalar stays as it was typed: YAML's own types would make 8 of `010`, and False of `no`.
YamlValue = str | list["YamlValue"] | dict[str, "YamlValue"]
YamlFields = dict[str, YamlValue]
# Whether these keys are those of a stat block.
BlockTest = Callable[[Collection[str]], bool]

_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# A code fence, or the rule around front matter. Discord lets a fence share the text's line.
_EDGE = re.compile(r"(^[> ]*+(?:```|~~~)[`~]*+(?:[\w-]*+ *$)?|```\Z|^--- *$)", re.MULTILINE)
_KEY = re.compile(r"^[-> ]*+[\"']?(\w+)[\"']?:(?!\S)", re.MULTILINE)
_PROSE = re.compile(r"\n *\n(?=[^\W\d])")
# A paste can lose its indentation, which would part a description from its name.
_FLATTENED = re.compile(r"^- name:.*\n(?=desc:)", re.MULTILINE)
# A description's later paragraphs may have no indentation. Keys are lower case, or like `AC`.
_PARAGRAPHS = re.compile(
    r"^(?: ++desc|desc_short): (?![\"'|>]).*+"
    r"(?:\n++(?![a-z][\w-]*+:|[A-Z]{2,3}[:_]|Monster_|- ++\w++:|---|#| [- ]).++)++",
    re.MULTILINE,
)
_CALLOUT = re.compile(r"^(?:> ?)++", re.MULTILINE)
_STRAY = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\xa0\ufffe\uffff]")
# People leave out the quotes that `desc: Melee Attack Roll: +4` needs.
_UNQUOTED = re.compile(
    r"^(?P<margin>[- ]*+)(?P<key>\w+): ++"
    r"(?:(?![\"'\[{|>!&#])(?=[*`].*[*`]|[^#\n]*:(?!\S)|-(?!\S)|[%@])"
    r"|(?=(?:\"[^\"\\\n]*+\"|\[[^][\n]*+\]) *+\w))",
    re.MULTILINE,
)
# In place of an alias's value. Following aliases would let a few lines grow to gigabytes.
_ALIAS = "(alias)"
_DEEPEST = 20
_QUOTED_LENGTH = 40


def parts(
    note: str, is_block: BlockTest, other_key: str | None = None
) -> Iterator[str | YamlFields]:
    """The note in order: each stat block as a mapping, and the rest as text.

    A mapping with `other_key` that is listed among the blocks is another reader's, and stays YAML.
    """
    pieces = _EDGE.split(_LINE_END.sub("\n", note))
    for number, piece in enumerate(pieces, 1):
        first_key = _KEY.search(piece)
        if not (first_key and is_block(_KEY.findall(piece))):
            yield piece
            continue
        above, (source, below) = (
            piece[: first_key.start()],
            _before_prose(piece[first_key.start() :]),
        )
        *whole, last = _one_for_each(source)
        documents = [_load(_as_yaml(each), may_be_cut=False) for each in whole]
        documents.append(_load(_as_yaml(last), may_be_cut=number == len(pieces) and not below))
        blocks = list(_blocks(documents, is_block))
        others = _blocks(documents, lambda keys: is_block(keys) or other_key in keys)
        left = (_fenced(each) for each in others if not is_block(each))
        yield from (above, *blocks, *left, below) if blocks else [piece]


def _fenced(block: YamlFields) -> str:
    """Quoted, with a line for each value, so that nothing in it is mended a second time."""
    source = yaml.dump(block, Dumper=yaml.CSafeDumper, default_style='"', width=2**30)
    return f"\n```\n{source}```\n"


def _before_prose(text: str) -> tuple[str, str]:
    """A paste without its fences may go on with notes, after its last key and an empty line."""
    *_, last_key = _KEY.finditer(text)
    prose = _PROSE.search(text, last_key.end())
    return (text[: prose.start()], text[prose.start() :]) if prose else (text, "")


def _one_for_each(text: str) -> list[str]:
    """Such a paste may also hold several blocks, each beginning as the first does."""
    opening = re.match(r"\w+:", text)
    return re.split(rf"\n(?={opening[0]})", text) if opening else [text]


def _as_yaml(text: str) -> str:
    """The plugin too takes links out first, since their brackets would be read as lists."""
    text = without_links(_STRAY.sub(" ", _CALLOUT.sub("", text)))
    text = _FLATTENED.sub(r"\g<0>  ", text)
    text = _PARAGRAPHS.sub(lambda found: re.sub("\n+", " ", found[0]), text)
    return _UNQUOTED.sub(lambda key: f"{key[0]}>-\n {' ' * len(key['margin'])}", text).rstrip()


def _load(source: str, *, may_be_cut: bool) -> YamlValue:
    """From events, as `yaml.load` follows aliases and gives nothing of a paste that was cut."""
    # What each open list or mapping holds so far. A mapping's keys and values alternate.
    opened: list[tuple[yaml.Event | None, list[YamlValue]]] = [(None, [])]

    def close() -> None:
        start, items = opened.pop()
        is_mapping = isinstance(start, yaml.MappingStartEvent)
        opened[-1][1].append(_mapping(items) if is_mapping else items)

    try:
        for event in yaml.parse(source, yaml.CBaseLoader):
            if isinstance(event, yaml.ScalarEvent):
                is_null = not event.style and event.value in ("null", "~")
                opened[-1][1].append("" if is_null else event.value)
            elif isinstance(event, yaml.AliasEvent):
                opened[-1][1].append(_ALIAS)
            elif isinstance(event, yaml.CollectionEndEvent):
                close()
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(opened) > _DEEPEST:
                    raise Refusal("That Obsidian stat block is nested too deeply to read.")
                opened.append((event, []))
    except yaml.MarkedYAMLError as error:
        lines = source.split("\n")
        at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
        if not (may_be_cut and at == len(lines) - 1):
            raise _not_valid(lines[at]) from None
    while len(opened) > 1:
        close()
    return opened[0][1]


def _mapping(items: list[YamlValue]) -> YamlFields:
    """A key with two values is refused, since they may be two creatures'."""
    fields: YamlFields = {}
    for key, value in zip(items[::2], items[1::2], strict=False):
        if isinstance(key, str) and fields.setdefault(key, value) != value:
            raise _not_valid(f"{key}:")
    return fields


def _blocks(value: YamlValue, is_block: BlockTest) -> Iterator[YamlFields]:
    """A bestiary's file lists them."""
    if isinstance(value, dict) and is_block(value):
        yield value
    elif not isinstance(value, str):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _blocks(each, is_block)


def _not_valid(line: str) -> Refusal:
    near = shorten(one_line(line), _QUOTED_LENGTH)
    return Refusal(
        "That Obsidian stat block is not valid YAML, at or just above “{near}”. Correct it until "
        "Obsidian shows it, and import it again.",
        near=near,
    )
