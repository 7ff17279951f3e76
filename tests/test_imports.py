import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp


def test_no_module_is_in_an_import_circle_even_for_types():
    graph = grimp.build_graph("bot", "engine", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises `CycleError`, which names its modules.
    assert order.index("bot.core.request") < order.index("bot.core.match") < order.index("bot.cli")


def test_no_two_classes_share_a_name():
    root = Path(__file__).parents[1]
    sources = [file.read_text("utf-8") for package in ("bot", "engine") for file in (root / package).rglob("*.py")]
    names = Counter(name for source in sources for name in re.findall(r"(?m)^class ([A-Z]\w+)", source))
    assert names["Match"] == 1
    assert [name for name, count in names.items() if count > 1] == []
