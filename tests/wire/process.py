"""Runs the installed `storyfate`, or another bot, against the loopback Discord and nothing else."""

import asyncio
import os
import signal
import subprocess
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from tests.wire.discord_server import TOKEN, DiscordServer, until
from tests.wire.interactions import PATIENCE

STORYFATE = str(Path(sysconfig.get_path("scripts")) / "storyfate")
GUARD = Path(__file__).parent / "guard"


class BotProcess:
    """A bot whose database and log are in `folder`. It can be stopped and started again.

    Leaving the `async with` kills it, and fails if it ever reached beyond loopback.
    """

    default_command: Sequence[str] = (STORYFATE, "run")

    def __init__(
        self,
        discord: DiscordServer,
        folder: Path,
        *,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] | None = None,
        shards: int = 1,
    ) -> None:
        """`shards` is how many connections to wait for; `env` adds to the bot's settings."""
        folder.mkdir(parents=True, exist_ok=True)
        self.discord = discord
        self.folder = folder
        self.database = folder / "storyfate.db"
        self._command = command or self.default_command
        self._shards = shards
        self._log = folder / "bot.log"
        self._record = folder / "guard.log"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DISCORD_", "STORYFATE_"))
            and not name.lower().endswith("_proxy")
        }
        self.env = {
            **inherited,
            "DISCORD_TOKEN": TOKEN,
            "STORYFATE_DATABASE": str(self.database),
            "PYTHONUNBUFFERED": "1",
            **(env or {}),
            "DISCORD_API_BASE": discord.api_base,
            "PYTHONPATH": str(GUARD),
            "WIRE_GUARD_RECORD": str(self._record),
        }

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        assert not self.outside_traffic, f"The bot reached beyond loopback: {self.outside_traffic}"

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    @property
    def outside_traffic(self) -> list[str]:
        """What the guard stopped. Its record is missing, and this fails, if it never loaded."""
        return self._record.read_text().splitlines()

    async def spawn(self) -> None:
        """Starts the process without waiting for it to connect."""
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        """Starts the process and waits until it can be sent commands."""
        gateway = self.discord.gateway
        identifies = len(gateway.identifies) + self._shards

        def connected() -> bool:
            if self._process.returncode is not None:
                raise RuntimeError(f"The bot exited with {self._process.returncode}:\n{self.log}")
            return len(gateway.identifies) >= identifies and bool(self.discord.rest.commands)

        await self.spawn()
        try:
            await until(connected, PATIENCE)
        except BaseException:
            await self.kill()
            raise

    async def wait(self) -> int:
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    def send_signal(self, number: int = signal.SIGTERM) -> None:
        if self._process.returncode is None:
            self._process.send_signal(number)

    async def stop(self, number: int = signal.SIGTERM) -> int:
        self.send_signal(number)
        return await self.wait()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    async def cli(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Runs another `storyfate` command with the same settings. `stdout` holds both streams."""
        return await asyncio.to_thread(
            subprocess.run,
            [STORYFATE, *arguments],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=10 * PATIENCE,
            check=False,
        )
