"""Installs the last commit from a wheel and from a git URL, and plays a fight with each.

Run it from the checkout, in the environment of the tests:

    python -m scripts.install_test
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted
from tests.wire.traffic import ATTACKERS, audit_attacks

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 3


def install(source: str, folder: Path) -> str:
    """Returns the installed command."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return str(folder / "bin" / "storyfate")


async def fight(storyfate: str, folder: Path) -> None:
    async with (
        DiscordServer() as discord,
        BotProcess(discord, folder, command=(storyfate, "run")) as bot,
    ):
        table = await Table.gather(discord, players=3).start()
        await table.arm()
        for _ in range(ROUNDS):
            await accepted(table.ana.slash("roll", dice="d20+5"))
            await accepted(table.ana.slash("fate spend"))
            await accepted(table.attack())
            await accepted(table.gm.slash("battle round"))
        await accepted(table.gm.slash("battle end"))
        audit_attacks(await table.export(), ROUNDS * ATTACKERS)
        assert (await table.pools())["Ana"] == 0
        assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log
    subprocess.run([storyfate, "check"], cwd=folder, env=bot.env, check=True)


def main() -> None:
    url = f"git+{ROOT.as_uri()}"
    with tempfile.TemporaryDirectory(prefix="storyfate-installs-") as temporary:
        folder = Path(temporary)
        build = ["wheel", "--quiet", "--no-deps", "--wheel-dir", temporary, url]
        subprocess.run([sys.executable, "-m", "pip", *build], check=True)
        (wheel,) = folder.glob("*.whl")
        for name, source in (("wheel", str(wheel)), ("git", url)):
            asyncio.run(fight(install(source, folder / name), folder / f"{name}-game"))
            print(f"The {name} install played a fight", flush=True)


if __name__ == "__main__":
    main()
