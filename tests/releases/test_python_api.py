"""Every public name of release 1 still imports, and takes its old calls."""

import importlib
import inspect
import json
from pathlib import Path

import pytest

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "api-1.json").read_bytes())


def binds(function, parameters):
    """Tries the fewest and the most arguments, by place and by name. A ? marks an optional one."""
    signature = inspect.signature(function)
    split = parameters.index("*") if "*" in parameters else len(parameters)
    by_place, by_name = parameters[:split], parameters[split + 1 :]
    only_by_place = by_place.index("/") if "/" in by_place else 0
    by_place = [name for name in by_place if name != "/"]
    for wanted in (lambda name: True, lambda name: not name.endswith("?")):
        placed, named = (
            [name.rstrip("?") for name in names if wanted(name)] for names in (by_place, by_name)
        )
        for count in (len(placed), only_by_place):
            signature.bind(*placed[:count], **dict.fromkeys(placed[count:] + named))
    in_order = [name.rstrip("?") for name in by_place[only_by_place:]]
    assert list(signature.parameters)[only_by_place : len(by_place)] == in_order


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names_and_parameters(module):
    for path, parameters in RELEASED[module].items():
        found = importlib.import_module(module)
        for name in path.split("."):
            found = getattr(found, name)
        if parameters is not None:
            binds(getattr(found, "callback", found), parameters.split())
