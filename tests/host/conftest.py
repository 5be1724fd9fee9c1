import pytest


@pytest.fixture(autouse=True)
def _isolated(no_real_settings):
    """Every test here starts the program, or a part of it that reads settings."""
