"""What import-linter's contracts cannot say."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp


def test_no_modules_import_each_other_in_a_circle_even_for_types():
    graph = grimp.build_graph("bot", "cogs", "migrations", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # It raises, and names the circle.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_no_class_name_is_used_twice():
    root = Path(__file__).parent.parent
    files = (path for top in ("bot", "cogs") for path in (root / top).rglob("*.py"))
    found = (re.findall(r"^class (\w+)", path.read_text("utf-8"), re.MULTILINE) for path in files)
    counts = Counter(name for names in found for name in names)
    assert counts and [name for name, count in counts.items() if count > 1] == []
