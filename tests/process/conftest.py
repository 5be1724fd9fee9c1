import os

import pytest

from bot.config import NAMES


@pytest.fixture(autouse=True)
def no_real_settings(tmp_path, monkeypatch):
    """Keeps the developer's own token and .env away from every test here."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ.keys() & NAMES:
        monkeypatch.delenv(name)
