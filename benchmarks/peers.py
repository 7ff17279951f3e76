"""Other solvers, to measure beside ours. Each is optional."""

import importlib.util
import re
import subprocess
from collections.abc import Callable

import numpy as np

from benchmarks.measuring import Setup, timed
from engine import Lexicon

_NO_CAP = "-g20"  # on the number of guesses, which is six by default


def selby(setup: Setup, guess: str, marks: str) -> float:
    """The time, by its own account, that it takes to show that three more guesses cannot finish."""
    return float(
        re.search(r"Time taken = ([\d.]+)s", _run_selby(setup, setup.lexicon, *_after(guess, marks), "-d", "-g4"))[1]
    )


def selby_mean(setup: Setup, guess: str, marks: str) -> float:
    """The time that its process takes to find the exact mean after a guess, or after a guess and its marks."""
    return timed(lambda: _run_selby(setup, setup.lexicon, *_after(guess, marks)))


def selby_total_after(setup: Setup, lexicon: Lexicon, guess: str, marks: str) -> int:
    output = _run_selby(setup, lexicon, *_after(guess, marks), _NO_CAP)
    return int(re.search(r"Best first guess score = (\d+)", output)[1])


def selby_totals(setup: Setup, openers: list[str], cut_off: int) -> dict[str, int]:
    """Each opener's total, or a bound of at least `cut_off`."""
    (file := setup.folder / "openers.txt").write_text("\n".join(openers) + "\n")
    output = _run_selby(setup, setup.lexicon, "-t", str(file), "-b", str(cut_off), _NO_CAP)
    return {word: int(total) for word, total in re.findall(r"First guess (\w+) +>?= +(\d+)", output)}


def _after(guess: str, marks: str) -> tuple[str, str]:
    return "-w", f"{guess}.{marks.translate(str.maketrans('012', 'BYG'))}".rstrip(".")


def _run_selby(setup: Setup, lexicon: Lexicon, *options: str) -> str:
    files = {"-a": setup.folder / "all.txt", "-h": setup.folder / "hidden.txt"}
    files["-a"].write_text("\n".join(lexicon.guesses) + "\n")
    files["-h"].write_text("\n".join(lexicon.answers) + "\n")
    command = [setup.selby.resolve(), *(part for pair in files.items() for part in pair), *options]
    return subprocess.run(command, capture_output=True, text=True, check=True, cwd=setup.folder).stdout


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
