"""Export files: reading them from a reply, changing them and uploading them."""

import json

from simcord import interactions

from tests.support.cards import text


def upload(world, data, member=None, name="export.json", **parts):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return world.run(member or world.gm, "table import", file=(name, data), **parts)


async def restore(world, data, member=None, **options):
    result = await upload(world, data, member, **options)
    assert "Table imported" in text(result), text(result)
    return result


def limit_uploads(monkeypatch, size):
    real = interactions.base_payload

    def limited(*args, **options):
        record, payload = real(*args, **options)
        return record, payload | {"attachment_size_limit": size}

    monkeypatch.setattr(interactions, "base_payload", limited)


async def files_of(result):
    """Every attachment of a reply and its follow-ups, as (name, bytes). All must be private."""
    messages = [result.response, *result.followups]
    assert all(message.ephemeral for message in messages)
    return [(file.filename, await file.read()) for m in messages for file in m.attachments]


def put(document, path, value):
    """Replaces the value at a path such as "rolls.0.total"."""
    *steps, last = (int(step) if step[-1].isdigit() else step for step in path.split("."))
    for step in steps:
        document = document[step]
    document[last] = value
