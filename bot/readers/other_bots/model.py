"""What goes into a reader and what comes out."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class PostEmbed:
    """The text of one embed. Each field is a name and a value."""

    title: str = ""
    description: str = ""
    fields: tuple[tuple[str, str], ...] = ()
    author: str = ""
    footer: str = ""


@dataclass(frozen=True, slots=True)
class Post:
    """The text of a message. It has no sender, because readers go by shape alone."""

    content: str = ""
    embeds: tuple[PostEmbed, ...] = ()


@dataclass(frozen=True, slots=True)
class Found:
    """One roll. `natural` is the kept d20; `name` is set when the roll names its own maker."""

    total: int
    label: str = ""
    target: int | None = None
    natural: int | None = None
    name: str | None = None
    # A spoiler covers some of it. It is the same roll either way.
    secret: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Reading:
    """Every roll in a message, in the order shown, and who the message says rolled."""

    found: tuple[Found, ...] = ()
    member_id: str | None = None
    name: str | None = None
