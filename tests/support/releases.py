"""Opening the games that earlier releases kept."""

from unittest.mock import patch


async def return_to_the_server(world, known):
    """Brings back the server, channel and members that the database knows, a week later."""
    env = world.env

    def numbered(id, make, name):
        with patch.object(env.backend, "snowflake", return_value=id):
            return make(name)

    await env.advance_time(7 * 24 * 60 * 60)
    world.guild = env.create_guild("Old server", id=known["server"])
    world.channel = numbered(known["channel"], world.guild.create_text_channel, "the-table")
    for role, id in known["members"].items():
        setattr(world, role, world.guild.add_member(numbered(id, env.create_user, role)))
    await env.settle()


def holds(now, then):
    """A later release may add keys, but must keep every one of these."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
