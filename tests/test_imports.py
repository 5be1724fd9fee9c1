"""What import-linter's contracts cannot say."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from bot.moved import MOVED

ROOT = Path(__file__).parents[1]


def test_no_modules_import_each_other_in_a_circle_even_for_types():
    graph = grimp.build_graph("bot", "cogs", "migrations", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # It raises, and names the circle.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_nothing_uses_a_path_that_has_moved():
    patterns = []
    for old in MOVED:
        package, _, name = map(re.escape, old.rpartition("."))
        patterns.append(rf"\b{package}\.{name}\b")
        patterns.append(rf"from {package} import (\([^)]*|.*)\b{name}\b")
    old_path = re.compile("|".join(patterns))
    folders = ("benchmarks", "bot", "cogs", "docs", "migrations", "scripts", "tests")
    files = [ROOT / "README.md", ROOT / "pyproject.toml", ROOT / "Dockerfile"]
    files += [p for name in folders for p in (ROOT / name).rglob("*") if p.suffix in (".py", ".md")]
    files.remove(ROOT / "bot" / "moved.py")
    uses = {str(path): old_path.search(path.read_text("utf-8")) for path in files}
    assert {path: use[0] for path, use in uses.items() if use} == {}


def test_no_module_stands_where_an_old_path_would_hide_it():
    places = [ROOT.joinpath(*old.split(".")) for old in MOVED]
    files = [file for p in places for file in (p.with_suffix(".py"), p / "__init__.py")]
    assert [file for file in files if file.exists()] == []
