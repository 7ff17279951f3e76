"""Other solvers, to measure beside ours. Each is optional."""

import importlib.util
import re
import subprocess
from collections.abc import Callable

import numpy as np

from benchmarks.measuring import Setup, timed


def selby(setup: Setup, guess: str, marks: str) -> float:
    """The time, by its own account, that it takes to show that three more guesses cannot finish."""
    files = {"-a": setup.folder / "all.txt", "-h": setup.folder / "hidden.txt"}
    files["-a"].write_text("\n".join(setup.lexicon.guesses) + "\n")
    files["-h"].write_text("\n".join(setup.lexicon.answers) + "\n")
    position = f"{guess}.{marks.translate(str.maketrans('012', 'BYG'))}"
    command = [setup.selby.resolve(), *(part for pair in files.items() for part in pair), "-d", "-g4", "-w", position]
    output = subprocess.run(command, capture_output=True, text=True, check=True, cwd=setup.folder).stdout
    return float(re.search(r"Time taken = ([\d.]+)s", output)[1])


def doddle(goal: str) -> tuple[float, Callable[[], str], int] | None:
    """Its set-up time, a function that gives its best opener, and the number of guesses in its built-in list."""
    if importlib.util.find_spec("doddle") is None:
        return None
    np.bool8 = np.bool_  # it predates NumPy 2
    from doddle.enums import SolverType
    from doddle.factory import create_models

    models = []
    set_up = timed(lambda: models.extend(create_models(5, solver_type=SolverType[goal.upper()], lazy_eval=False)))
    dictionary, _, _, solver, _ = models
    return set_up, lambda: str(solver.get_best_guess(*dictionary.words).word).lower(), len(dictionary.all_words)
