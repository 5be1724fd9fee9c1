"""What scripts/run and scripts/test do, on every system, with only the standard library.

Each purpose has its own virtual environment, so the live bot's holds nothing that it does not need.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = os.name == "nt"

REQUIREMENTS = {
    "run": "requirements.txt",
    "demo": "requirements-demo.txt",
    "test": "requirements-dev.txt",
}
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])

# Asked of the bot itself, which alone knows every way to write a .env file. A bad setting
# prints nothing here, and is explained by `storyfate run`.
STEPS_IF_NO_TOKEN = """
from bot.host import settings
if settings.load_settings().token is None:
    print(settings.setup_steps())
"""


def environment(purpose: str) -> Path:
    """Build the environment unless it is up to date, and return its folder of programs."""
    folder = ROOT / f".venv-{purpose}"
    programs = folder / ("Scripts" if WINDOWS else "bin")
    requirements = ROOT / REQUIREMENTS[purpose]
    stamp = folder / "built-from"
    inputs = f"{ROOT} {sys.base_prefix} {sys.version}".encode()
    wanted = hashlib.sha256(
        inputs + requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return programs

    say(f"Setting up {folder.name} from {requirements.name}. Later starts skip this.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(folder)]):
        sys.exit(f"Cannot create {folder}. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(programs / "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if subprocess.call([*pip, "install", "--requirement", str(requirements), "--editable", "."]):
        sys.exit("The install failed. Check the message above and the connection, then try again.")
    stamp.write_text(wanted)
    return programs


def run(arguments: list[str]) -> int:
    """Run the given storyfate command, or else the bot if it has a token and the demo if not."""
    if not arguments or arguments[0].startswith(("--no-browser", "--port")):
        python = str(environment("run") / "python")
        probe = [python, "-X", "utf8", "-I", "-c", STEPS_IF_NO_TOKEN]
        if steps := subprocess.run(probe, capture_output=True, encoding="utf-8").stdout:
            say(f"{steps}\nUntil then, here is the demo. Ctrl-C stops it.")
            arguments = ["demo", *arguments]
        else:
            arguments = ["run"]
    programs = environment("demo" if arguments[0] == "demo" else "run")
    return become([str(programs / "storyfate"), *arguments])


def test(arguments: list[str]) -> int:
    programs = environment("test")
    for tool, *options in CHECKS:
        say(" ".join(["==", tool, *options]))
        if status := subprocess.call([str(programs / tool), *options]):
            return status
    say("== pytest")
    return become([str(programs / "pytest"), "-n", "2", *arguments])


def become(command: list[str]) -> int:
    """Hand over to `command`, so that it gets the signals and sets the exit status."""
    if not WINDOWS:
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The console sent it to the child too, which is now closing.


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    os.chdir(ROOT)
    try:
        sys.exit({"run": run, "test": test}[sys.argv[1]](sys.argv[2:]))
    except KeyboardInterrupt:
        sys.exit(130)
