"""Installs the last commit from a wheel and from a git URL, and plays a round with each.

Run it from the checkout, in the environment of the tests:

    python -m scripts.install_test
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.real_round import play_a_round

ROOT = Path(__file__).resolve().parent.parent


def install(source: str, folder: Path) -> str:
    """Returns the installed command."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return str(folder / "bin" / "storyfate")


async def play(storyfate: str, folder: Path) -> str:
    async with (
        DiscordServer() as discord,
        BotProcess(discord, folder, command=(storyfate, "run")) as bot,
    ):
        told = await play_a_round(bot)
        assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log
    subprocess.run([storyfate, "check"], cwd=folder, env=bot.env, check=True)
    return told


def check_version(storyfate: str) -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    version = subprocess.check_output([storyfate, "--version"], text=True).strip()
    assert version == f"storyfate {project['version']}", version
    return version


def main() -> None:
    # With the checkout on the path, pip could take it for an install, and the bot could import it.
    os.environ.pop("PYTHONPATH", None)
    url = f"git+{ROOT.as_uri()}"
    with tempfile.TemporaryDirectory(prefix="storyfate-installs-") as temporary:
        folder = Path(temporary)
        build = ["wheel", "--quiet", "--no-deps", "--wheel-dir", temporary, url]
        subprocess.run([sys.executable, "-m", "pip", *build], check=True)
        (wheel,) = folder.glob("*.whl")
        for name, source in (("wheel", str(wheel)), ("git", url)):
            storyfate = install(source, folder / name)
            version = check_version(storyfate)
            told = asyncio.run(play(storyfate, folder / f"{name}-game"))
            print(f"The {name} install of {version} played a round. {told}", flush=True)


if __name__ == "__main__":
    main()
