"""Loaded by every bot process under test: stops and records any traffic that is not loopback."""

import ipaddress
import os
import sys
from pathlib import Path
from typing import Any

RECORD = Path(os.environ["WIRE_GUARD_RECORD"])
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
WATCHED = LOOKUPS | SENDS | {"socket.getnameinfo"}


def is_loopback(host: object) -> bool:
    try:
        return ipaddress.ip_address(str(host)).is_loopback
    except ValueError:
        return False


def guard(event: str, args: tuple[Any, ...]) -> None:
    if event not in WATCHED:
        return
    target = args[1] if event in SENDS else args[0]
    host = target[0] if isinstance(target, tuple) else target
    # No host means a socket that is connected already, or a local bind.
    if host is not None and not is_loopback(host):
        with RECORD.open("a") as record:
            record.write(f"{event} {host}\n")
        raise OSError(f"{host} is not loopback")


sys.addaudithook(guard)
RECORD.touch()
