from graphlib import TopologicalSorter

import grimp


def test_no_module_of_the_engine_is_in_an_import_circle():
    """Imports inside functions and imports for types count too."""
    graph = grimp.build_graph("engine", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises `CycleError`, which names its modules.
    assert order.index("engine.solver.puzzles") < order.index("engine.puzzle")
