"""The solver. The kernels are compiled before anything is timed."""

import random
import subprocess
import sys
import time
from collections import Counter
from statistics import median

from benchmarks import peers
from benchmarks.measuring import Setup, ms, side_by_side, spread, timed
from engine import Game, Lexicon, Opponent, Outcome, Rules, Turn
from engine.position import Position
from engine.rules import LENGTHS, Goal
from engine.solver import survey, table
from engine.solver.budget import SECOND, Budget
from engine.solver.par import line_to_teach
from engine.solver.par import par as find_par
from engine.solver.precompile import precompile
from engine.solver.ranking import good_guess, rank
from engine.solver.search import Search

_EVERY_NTH_TARGET = 80
_EVERY_LENGTH = """
from bot.core.questions import Question, read_question, solve_problem
from bot.core.wordlists import WordLists
from engine import Game, Rules
from engine.rules import Goal
from engine.solver.hints import hint
from engine.solver.review import review
import bot.chat.client
lists = WordLists(None)
for length in list(lists.lengths())[{lengths}]:
    for hard in (False, True):
        game = Game(Rules(length=length, opponent="perfect", hard=hard))
        while not game.outcome:
            game.guess(hint(game).guess)
        review(game)
    hint(Game(Rules(length=length, target=game.word)))
    for goal in (Goal.MINIMAX, Goal.LIKELY):
        solve_problem(read_question(lists, Question(length=length, goal=goal, all_words=True)), 0)
"""
# On Linux a child's peak starts at its parent's, and ours may hold a peer's tables. So a small process starts the work.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", sys.argv[1]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def proofs(setup: Setup) -> None:
    precompile()
    for opener in ("crane", "terns", "adieu", "hello"):
        game = Game(lexicon=setup.lexicon)
        turn = game.guess(opener)

        def refute(game: Game = game) -> None:
            assert Search(Budget(100 * SECOND)).within(game.position(), setup.size(3, 1)) is None

        def refute_from_nothing() -> None:
            table._whole_table.cache_clear()
            refute()

        cold, warm = side_by_side(refute_from_nothing, refute, rounds=setup.size(9, 1))
        text = f"{opener.upper()} ({turn.remaining} words): {ms(cold)}, of which the search is {ms(warm)}"
        if setup.selby:
            theirs = peers.selby(setup, opener, turn.marks)
            setup.report(f"{text}; Selby {ms(theirs)}: {theirs / cold:,.0f} times", "20 times", theirs / cold >= 20)
        else:
            setup.report(f"{text}; no --selby to compare with")


def perfect(setup: Setup) -> None:
    replies = _perfect_games(setup.lexicon, games=setup.size(200, 2), hard=False)
    times = [seconds for seconds, _ in replies]
    met = median(times) < 0.02 and max(times) < 0.1
    setup.report(f"{len(times):,} replies in 200 games: {spread(times)}", "20 ms; slowest 100 ms", met)
    proved, passed = sum(turn.proved for _, turn in replies), sum(bool(turn.passed_over) for _, turn in replies)
    setup.report(f"{proved:,} proved; {passed} passed over a larger bucket", "all proved", proved == len(replies))


def lengths(setup: Setup) -> None:
    """The perfect opponent on the shipped lists, where it has a budget."""
    for length in setup.size(LENGTHS, [11]):
        for hard in (False, True):
            replies = _perfect_games(Lexicon.load(length), games=setup.size(30, 1), hard=hard)
            proved, times = sum(turn.proved for _, turn in replies), [seconds for seconds, _ in replies]
            quick = sum(seconds <= 0.5 for seconds in times)
            text = f"{length} letters, {'hard' if hard else 'normal'}: of {len(replies)}, {proved} proved"
            text += f" and {quick} within 0.5 s; slowest {ms(max(times))}"
            setup.report(text, "99% of each", min(proved, quick) >= 0.99 * len(replies))


def ranking(setup: Setup) -> None:
    folder = repr(str(setup.words)) if setup.words else None
    for goal in (Goal.MINIMAX, Goal.ENTROPY)[: setup.size(2, 1)]:
        script = (
            "from engine import Game, Lexicon; from engine.rules import Goal; from engine.solver.ranking import rank;"
            f"rank(Game(lexicon=Lexicon.load(5, {folder})).position(), Goal.{goal.name}, 5)"
        )
        set_up = timed(lambda script=script: subprocess.run([sys.executable, "-c", script], check=True))

        def ours(goal: Goal = goal) -> str:
            survey._opening_facts.cache_clear()
            return rank(Position.start(setup.lexicon), goal, 5).suggestions[0].word

        ours()
        if not (peer := peers.doddle(goal)):
            setup.report(
                f"{goal}: {ms(side_by_side(ours, rounds=15)[0])}, set-up {ms(set_up)}; doddle is not installed"
            )
            continue
        their_set_up, theirs, their_guesses = peer
        note = "" if their_guesses == len(setup.lexicon.guesses) else " (on other lists)"
        fast, slow = side_by_side(ours, theirs, rounds=15)
        text = f"{goal}: {ms(fast)} ({ours()}); doddle{note} {ms(slow)} ({theirs()}): {slow / fast:.1f} times"
        setup.report(text, "8 times", slow / fast >= 8)
        text = f"  a new process to its first ranking: {ms(set_up)}; doddle's set-up {ms(their_set_up)}"
        setup.report(text, "a tenth", set_up <= their_set_up / 10)


def par(setup: Setup) -> None:
    precompile()
    table._whole_table.cache_clear()
    survey._opening_facts.cache_clear()
    found = []
    seconds = timed(lambda: found.append(find_par(Position.start(setup.lexicon), 120 * SECOND)))
    text = f"from the start: {' '.join(found[0].line)}, {'proved' if found[0].proved else 'NOT proved'}, {ms(seconds)}"
    setup.report(text, "3 minutes", found[0].proved and seconds < 180)


def memory(setup: Setup) -> None:
    script = _EVERY_LENGTH.format(lengths=setup.size(":", "-1:"))
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, script]))
    setup.report(
        f"peak, after games, hints, reviews and rankings at all lengths: {peak / 1e6:.0f} MB", "600 MB", peak < 600e6
    )


def challenge(setup: Setup) -> None:
    precompile()
    lexicon, times, sizes = setup.lexicon, [], Counter()
    for target in lexicon.answers[::_EVERY_NTH_TARGET]:
        began = time.perf_counter()
        line = line_to_teach(Position.start(lexicon), target) or ()
        times.append(time.perf_counter() - began)
        game = Game(Rules(target=target), lexicon)
        for guess in line:
            game.guess(guess)
        sizes[len(line) if game.outcome is Outcome.WON else 0] += 1
    setup.report(f"{len(times):,} targets: {spread(times)}", "typically 2 s", median(times) < 2)
    found = ", ".join(
        f"{number:,} in {size}" if size else f"{number} with no line" for size, number in sorted(sizes.items())
    )
    setup.report(f"lines: {found}", "all within six", min(sizes) > 0 and max(sizes) <= 6)


def _perfect_games(lexicon: Lexicon, games: int, hard: bool) -> list[tuple[float, Turn]]:
    """Each guess is, at random, the solver's choice, a candidate or any legal word."""
    precompile()
    table.whole_table(lexicon)
    replies = []
    for seed in range(games):
        chance, game = (
            random.Random(seed),
            Game(Rules(length=lexicon.length, opponent=Opponent.PERFECT, hard=hard), lexicon),
        )
        while len(position := game.position()) > 1:
            anything = lexicon.guesses[chance.choice(position.legal)]
            word = chance.choice([good_guess(position).word, chance.choice(position.words), anything])
            if all(turn.guess != word for turn in game.turns):
                replies.append((timed(lambda game=game, word=word: game.guess(word)), game.turns[-1]))
    return replies
