"""Settings, as people type and save them."""

import logging
import re
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot.host.envfile import ConfigError
from bot.host.settings import NAMES, load_database_path, load_settings, setup_steps

ROOT = Path(__file__).parents[2]
TOKEN = "a-made-up.Token_for.tests"
FILE = f"# Réglages\nDISCORD_TOKEN={TOKEN}\nSTORYFATE_DATABASE=dés.db\n"
LINE = f"DISCORD_TOKEN={TOKEN}\r\n"


def load(content):
    Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings()


def test_defaults():
    settings = load_settings()
    assert settings.token is settings.api_base is settings.dev_guild is None
    assert settings.shard_count is settings.shard_ids is None
    assert settings.log_level == logging.INFO
    assert settings.database.parts[-2:] == ("storyfate", "storyfate.db")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_way_of_saving_reads_the_same(encoding, newline):
    settings = load(FILE.replace("\n", newline).encode(encoding))
    assert (settings.token, settings.database) == (TOKEN, Path.cwd() / "dés.db")


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(FILE.encode("cp1252"), id="a code page"),
        pytest.param(FILE.encode() + "# é".encode("cp1252"), id="one stray byte in a comment"),
        pytest.param(b"# Mine\n" + LINE.encode("utf-16-le"), id="PowerShell's >>"),
        pytest.param(b"# Mine" + LINE.encode("utf-16-le"), id="PowerShell's >> onto a comment"),
        pytest.param(b"# Mine\n" + LINE.encode("utf-16"), id="UTF-16 joined on with its mark"),
        pytest.param("# Mine\r\n".encode("utf-16") + LINE.encode(), id="cmd's >>"),
        pytest.param("# Mine\r\n".encode("utf-16") + f" {LINE}".encode(), id="one byte longer"),
    ],
)
def test_any_other_encoding_is_refused_and_never_guessed(content):
    with pytest.raises(ConfigError, match="Save it as UTF-8") as refusal:
        load(content)
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}' # mine",
        "DISCORD_TOKEN={} # mine",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN\t=\u00a0{}\u200b  ",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN=" bot {} "',
        "DISCORD_TOKEN=<{}>",
        "discord_token: {}",
        "export DISCORD_TOKEN={}",
        "set DISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=# paste it here",
        "MINE={}\nDISCORD_TOKEN=${{MINE}}",
        '$env:DISCORD_TOKEN = "{}"',
        '"DISCORD_TOKEN={}" ',
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=\nOTHER_PROGRAM=1",
    ],
)
def test_any_way_of_typing_reads_the_same(line):
    assert load(line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\tables\bot games.db", r"\\nas\a#1\b.db"])
def test_backslashes_stay_as_typed(path, quote):
    assert load(f"STORYFATE_DATABASE={quote}{path}{quote}").database == Path(path).absolute()


@pytest.mark.parametrize("folder", [r'"C:\new\tables"', r"'C:\new\tables'", r"C:\new\tables"])
def test_backslashes_stay_as_typed_in_a_variable(folder):
    settings = load(f'D={folder}\nSTORYFATE_DATABASE="${{D}}\\b.db"')
    assert settings.database == Path(r"C:\new\tables\b.db").absolute()


@pytest.mark.parametrize("quote", ['"', "'"])
def test_a_quoted_folder_may_end_in_a_backslash(quote):
    lines = f"D={quote}C:\\new\\{quote} # mine\nSTORYFATE_DATABASE={quote}${{D}}b.db{quote}"
    assert load(lines).database == Path(r"C:\new\b.db").absolute()


@pytest.mark.parametrize(
    "content",
    [
        "D=games\nSTORYFATE_DATABASE=${D}/a.db",
        "D=games\nE='${D}/old'\nSTORYFATE_DATABASE=\"${E}/a.db\" # mine",
        "STORYFATE_DATABASE=${NOT_SET:-games}/a.db",
        'KEY="-----BEGIN\nabc/+=\n\n# no comment\n-----END"\nSTORYFATE_DATABASE=a.db',
        "STORYFATE_DATABASE=a.db\nNOTE='first\nSTORYFATE_DATABASE=b.db\nSTORYFATE_DB: c'",
        'JSON="{\\"a\\": 1,\n\\"b\\": 2}"\nSTORYFATE_DATABASE=a.db',
        'OTHER="one" two\nSTORYFATE_DATABASE=a.db',
    ],
)
def test_variables_and_other_programs_values_read_as_in_python_dotenv(content):
    assert load(content).database == Path(dotenv_values(".env")["STORYFATE_DATABASE"]).absolute()


@pytest.mark.parametrize("variable", ["$D", "${D}"])
def test_a_variable_comes_from_the_environment_first(monkeypatch, variable):
    monkeypatch.setenv("D", "outer")
    assert load(f"D=inner\nSTORYFATE_DATABASE={variable}/a.db").database.parent.name == "outer"


def test_a_real_folder_may_have_a_dollar_in_its_name():
    Path("ca$h").mkdir()
    assert load("STORYFATE_DATABASE=ca$h/a.db").database == Path("ca$h/a.db").absolute()


def test_the_home_folder_is_expanded():
    assert load("STORYFATE_DATABASE=~/game.db").database == Path.home() / "game.db"


def test_the_environment_wins_and_is_tidied_too(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ' "Bot test-token"\r')
    assert load(FILE).token == "test-token"
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load(FILE).token is None


@pytest.mark.parametrize(
    ("value", "what"),
    [
        ("123456789012345678", "application id"),
        ("0123456789abcdef" * 4, "public key"),
        ("aB3_-xYz" * 4, "client secret"),
        ("https://discord.com/oauth2/authorize?client_id=1", "link"),
    ],
)
def test_another_value_from_the_portal_is_named_and_not_shown(value, what):
    with pytest.raises(ConfigError, match=f"{what}.*Reset Token") as refusal:
        load(f"DISCORD_TOKEN={value}\nSTORYFATE_DATABASE=game.db")
    assert value not in str(refusal.value)
    assert load_database_path().name == "game.db"


def test_the_token_is_in_no_repr():
    assert TOKEN not in repr(load(FILE))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"DISCORD_TOKEN=\n{TOKEN}", "Line 2 .* not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1 .* not closed"),
        (f'\n# Mine\n\n\nDISCORD_TOKEN="{TOKEN}', "Line 5 .* not closed"),
        (f"DISCORD_TOKEN=“{TOKEN}", "Line 1 .* not closed"),
        (f'DISCORD_TOKEN="{TOKEN}\nSTORYFATE_DATABASE=a.db"', "Line 1 .* not closed"),
        (f'OTHER="open\nDISCORD_TOKEN="{TOKEN}"', "Line 1 .* not closed"),
        (f'KEY="a\nb"\nDISCORD_TOKEN {TOKEN}', "Line 3 .* not NAME=value"),
        ("DISCORD_TOKEN=${NOT_SET}", "DISCORD_TOKEN uses a variable that is not set"),
        ("DISCORD_API_BASE=http://${NOT_SET}:80", "BASE uses a variable that is not set"),
        ("STORYFATE_DATABASE=${LATER}/a.db\nLATER=games", "not set.* earlier line"),
        ("D=${NOT_SET}/games\nSTORYFATE_DATABASE=${D}/a.db", "DATABASE uses a variable"),
        ("D=games\nSTORYFATE_DATABASE=$D/a.db", r"write it as \$\{NAME\}"),
        (f"DISCORD_TOKN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        ("STORYFATE_DB=game.db", "STORYFATE_DB, which is not a setting"),
        (r"{\rtf1 DISCORD_TOKEN=x}", "plain text"),
        (b"\xff\xfeD", "UTF-8"),
        ("STORYFATE_LOG_LEVEL=loud", "'loud'.*DEBUG, INFO"),
        ("STORYFATE_DEV_GUILD=My server", "Copy Server ID"),
        (f"STORYFATE_DEV_GUILD={TOKEN * 3}", "STORYFATE_DEV_GUILD has a value"),
        ("STORYFATE_DATABASE=sqlite:///game.db", "path of a file"),
        ("STORYFATE_DATABASE=data/", "a folder"),
        ("STORYFATE_SHARD_COUNT=0", "Use auto"),
        ("STORYFATE_SHARD_IDS=0", "needs STORYFATE_SHARD_COUNT"),
        ("STORYFATE_SHARD_COUNT=2\nSTORYFATE_SHARD_IDS=1,2", "from 0 to 1"),
        ("STORYFATE_SHARD_COUNT=2\nSTORYFATE_SHARD_IDS=first", "as in 0,1"),
        ("DISCORD_API_BASE=localhost:8080", "http or https"),
        ("DISCORD_API_BASE=http://localhost:port", "http or https"),
        (f"DISCORD_API_BASE=http://me:{TOKEN}@localhost", "no password"),
        ("DISCORD_API_BASE=http://localhost/api/v9", "Use /v10"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(content, message):
    with pytest.raises(ConfigError, match=message) as refusal:
        load(content)
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize("prefix", ["", "/discord"])
@pytest.mark.parametrize("ending", ["", "/", "/api", "/api/v10", "/api/v10/"])
def test_the_api_base_may_leave_out_its_ending(prefix, ending):
    base = f"http://127.0.0.1:8080{prefix}"
    assert load(f"DISCORD_API_BASE={base}{ending}").api_base == f"{base}/api/v10"


@pytest.mark.parametrize("ids", ["0,1,2,5", "5, 0-2", "[0, 1, 2, 5]", "0 – 2; 5 2"])
def test_shard_ids(ids):
    settings = load(f"STORYFATE_SHARD_COUNT=8\nSTORYFATE_SHARD_IDS={ids}")
    assert (settings.shard_count, settings.shard_ids) == (8, [0, 1, 2, 5])


def test_notepads_txt_ending_is_pointed_out():
    assert ".env.txt" not in setup_steps()
    Path(".env.txt").write_text(FILE, encoding="utf-8")
    assert "There is a .env.txt" in setup_steps()


def test_a_virtual_environment_named_env_is_ignored():
    Path(".env").mkdir()
    assert load_settings().token is None


def test_the_example_and_the_guide_cover_every_setting():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^#?([A-Z_]+)=", example, re.M)) == set(NAMES)
    assert all(f"| `{name}` |" in guide for name in NAMES)
    assert load(re.sub(r"(?m)^#(?=[A-Z])", "", example)).shard_ids == [0, 1]
