from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_an_import_circle_even_for_types():
    graph = grimp.build_graph("bot", "engine", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises `CycleError`, which names its modules.
    assert order.index("bot.service.model.mode") < order.index("bot.service.model.match") < order.index("bot.cli")
