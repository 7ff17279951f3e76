"""The solver on lists at the limits, and on five-letter lists with every valid word as an answer."""

import random
from functools import partial

from benchmarks.measuring import Setup, ms, timed
from engine import Game, Lexicon, Opponent, Rules
from engine.lists.folder import MAX_ANSWERS, MAX_GUESSES
from engine.puzzle import fresh_shape
from engine.rules import Goal
from engine.solver import hints, perfect, puzzles, review
from engine.solver.budget import SECOND
from engine.solver.par import par
from engine.solver.precompile import precompile
from engine.suggestions import advise

_SLACK = 2  # seconds, for setting up a list and for finishing an answer once the work has run out


def huge(setup: Setup) -> None:
    precompile()
    _measure(setup, "every valid word of 5 letters", Lexicon(Lexicon.load().guesses[:: setup.size(1, 200)]))
    answers, guesses = setup.size((MAX_ANSWERS, MAX_GUESSES), (40, 40))
    for length in setup.size((5, 11), (5,)):
        _measure(setup, f"at the limits, {length} letters", _made_up(length, answers, guesses))


def _made_up(length: int, answers: int, guesses: int) -> Lexicon:
    """Made-up words, with the letters of English in their places."""
    chance, places, words = random.Random(0), list(zip(*Lexicon.load(length).guesses, strict=True)), {}
    while len(words) < answers + guesses:
        words["".join(map(chance.choice, places))] = None
    return Lexicon(list(words)[:answers], words).prepared()


def _measure(setup: Setup, name: str, lexicon: Lexicon) -> None:
    game, word = Game(Rules(length=lexicon.length, opponent=Opponent.PERFECT), lexicon), lexicon.answers[0]
    challenge = Game(Rules(length=lexicon.length, target=lexicon.answers[-1]), lexicon)
    solve = partial(advise, lexicon, [], top=5, hard=False, polite=False, all_words=True)
    works = {
        "hint": (partial(hints.hint, game), SECOND),
        "challenge's hint": (partial(hints.hint, challenge), hints.WORK),
        "perfect reply": (partial(game.guess, word), perfect.PROOF_BUDGET),
        "review": (partial(review.review, game), review.WORK),
        "par --effort 1": (partial(par, challenge.position(), SECOND), SECOND),
        "race": (partial(puzzles.choose, lexicon, fresh_shape(lexicon.length, hard=False), "seed"), puzzles.WORK),
        **{f"solve {goal}": (partial(solve, goal=goal, work=SECOND), SECOND) for goal in (Goal.LIKELY, Goal.MINIMAX)},
        **{f"solve {goal}": (partial(solve, goal=goal, work=6e9), 6e9) for goal in (Goal.EXACT, Goal.MEAN)},
    }
    for task, (work, budget) in works.items():
        seconds = timed(work)
        setup.report(
            f"{name}: {task}: {ms(seconds)}", f"about {budget / SECOND:g} s", seconds < budget / SECOND + _SLACK
        )
