"""Reading a message: its words, its buttons and its menus."""

import re
from contextlib import contextmanager


def raw_text(message):
    """Everything written on a message, as sent. It also takes an interaction's result."""
    message = getattr(message, "response", message)
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title or "", embed.description or ""]
        parts += [field.value for field in embed.fields]
        parts.append(embed.footer.text or "")
    return "\n".join(filter(None, parts))


def text(message):
    """As a reader sees it: without bold marks or escapes, and a command by its name."""
    markup = r"\\(.)|\*\*|<(/[a-z -]+):[0-9]+>"
    return re.sub(markup, lambda match: match[1] or match[2] or "", raw_text(message))


def title(card):
    return getattr(card, "response", card).embeds[0].title


def came_to(card):
    """A lone roll's title, less who rolled and what for: "15: success", "7 damage" or "+7"."""
    shown = title(card)
    said = re.fullmatch(r"(?:.+ rolls|Rolled|.+ roll gets) (\S*\d)( damage)?[^:]*(: .+)?", shown)
    assert said, shown
    return "".join(filter(None, said.groups()))


def controls(message):
    message = getattr(message, "response", message)
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def picks(message):
    """A menu's options, as label: value."""
    options = (option for control in controls(message) for option in control.get("options", ()))
    return {option["label"]: option["value"] for option in options}


@contextmanager
def edits(table):
    """Gives a list that ends up holding the route of each edit."""
    routes, before = [], len(table.env.http_requests)
    yield routes
    made = table.env.http_requests[before:]
    routes += [each.path.split("/")[1] for each in made if each.method == "PATCH"]
