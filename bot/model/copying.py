"""Making one kind of value from others that have the same fields."""

from typing import TypeVar

from msgspec import UNSET

from bot.model.records import Value

V = TypeVar("V", bound=Value)


def copied(kind: type[V], /, *sources: Value, **others: object) -> V:
    """A `kind` with each field that a source has under the same name. Later sources win."""
    found = {
        name: getattr(source, name)
        for source in sources
        for name in source.__struct_fields__
        if name in kind.__struct_fields__ and getattr(source, name) is not UNSET
    }
    return kind(**found | others)
