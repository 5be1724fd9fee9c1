"""The pinned requirements agree with pyproject.toml and with each other."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
GROUPS = PROJECT["dependency-groups"]
EXTRAS = {
    "requirements.txt": [],
    "requirements-demo.txt": PROJECT["project"]["optional-dependencies"]["demo"],
    "requirements-dev.txt": GROUPS["dev"],
    "requirements-tools.txt": GROUPS["dev"] + GROUPS["tools"],
}


def pins(file):
    lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
    return {tuple(line.split()[0].split("==")) for line in lines if not line.startswith("#")}


@pytest.mark.parametrize("file", EXTRAS)
def test_every_dependency_is_pinned_within_its_range(file):
    versions = dict(pins(file))
    for wanted in map(Requirement, PROJECT["project"]["dependencies"] + EXTRAS[file]):
        version = versions.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"Run scripts/pin for {wanted}"


def test_the_tests_run_on_the_versions_that_ship():
    assert pins("requirements.txt") <= pins("requirements-demo.txt") <= pins("requirements-dev.txt")


def test_simcord_stays_out_of_production():
    assert "simcord" not in dict(pins("requirements.txt"))
