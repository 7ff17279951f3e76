"""Choose a puzzle: draw openings from a seed until one has the shape that was asked for."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import count

import numpy as np

from engine.game import Game
from engine.lexicon import Lexicon
from engine.marks import score
from engine.position import Position
from engine.puzzle import BEST_FEW, Puzzle, Shape, first_draw
from engine.refusals import BadOptions
from engine.rules import Opponent, Rules, Turn
from engine.solver.budget import SECOND, Budget, OutOfBudget, allowing
from engine.solver.lines import codes_from, find_line
from engine.solver.par import LineSearch
from engine.solver.ranking import good_guess
from engine.solver.search import Search
from engine.solver.survey import survey_within
from engine.text import tr

WORK = 12 * SECOND  # far more than any day takes on the shipped lists
_DRAWS, _DRAW = 900, 200_000  # the most openings to draw, and the work charged for each
_WEEKS = 53
_FAIR = 0.8


@allowing(WORK)
def choose(lexicon: Lexicon, shape: Shape, seed: str, avoid: Collection[str] = (), week: int | None = None) -> Puzzle:
    """Return a puzzle that does not open with a word in `avoid`. The same words and seed always give the same one.

    Each `week` of a year draws first from a different share of the openers, so that openers seldom repeat.
    A list on which no opening has the shape still gets a puzzle, from the opening that leaves the nearest number.
    """
    budget, draws = Budget(0.8 * WORK), _draws(seed)
    usable = [word for word in lexicon.answers if word not in avoid]
    every = [word for word in _fitting(Position.start(lexicon), shape) if word not in avoid] or usable
    own = (week is not None and every[week % _WEEKS :: _WEEKS]) or every
    tried: dict[tuple[Turn, ...], Game] = {}
    with suppress(OutOfBudget):
        for draw in range(_DRAWS):
            if tried:
                budget.spend(_DRAW + 30 * len(lexicon.guesses))
            game = _opening(lexicon, shape, _pick(own if draw < _DRAWS // 3 else every, draws), draws)
            if game is None or game.turns in tried:
                continue
            tried[game.turns] = game
            # Withdrawn words are drawn and judged like any other, so that withdrawing one changes no other puzzle.
            puzzle = _judge(game, shape, budget, draws) if game.turns[-1].remaining in shape.words else None
            if puzzle and _may_show(game, *puzzle.line):
                return puzzle
    if not (games := list(filter(_may_show, tried.values()))):
        raise BadOptions(tr("This word list is too short for a puzzle."))
    return _any_puzzle(min(games, key=lambda game: abs(game.turns[-1].remaining - shape.words.start)), shape)


def _may_show(game: Game, *line: str) -> bool:
    return all(map(game.lexicon.may_volunteer, (*(turn.guess for turn in game.turns), *line)))


def _draws(seed: str) -> Iterator[int]:
    # This uses a hash because the sequences of `random` may change between Python versions.
    return (int.from_bytes(hashlib.sha256(f"absurdle puzzle {seed} {n}".encode()).digest()[:8]) for n in count())


def _pick(words: Sequence[str], draws: Iterator[int]) -> str:
    return words[next(draws) % len(words)]


def _fitting(position: Position, shape: Shape) -> list[str]:
    """Return the answers that, if guessed, leave as many words as the shape wants and are not marked all grey."""
    lexicon, facts = position.lexicon, survey_within(position)
    fits = (facts.worst >= shape.words.start) & (facts.worst < shape.words.stop) & (facts.kept != 0)
    return [lexicon.guesses[guess] for guess in np.intersect1d(facts.guesses[fits], lexicon.answer_as_guess).tolist()]


def _opening(lexicon: Lexicon, shape: Shape, first: str, draws: Iterator[int]) -> Game | None:
    """Play `first`, and a second guess if too many words are left. Return None if that ends the game."""
    game = Game(Rules(length=shape.length, hard=shape.hard), lexicon)
    if game.guess(first).remaining >= shape.words.stop:
        position = game.position().familiar()
        game.guess(_pick(_fitting(position, shape) or [good_guess(position).word], draws))
    return None if game.outcome else game


def _judge(game: Game, shape: Shape, budget: Budget, draws: Iterator[int]) -> Puzzle | None:
    position, depth = game.position().familiar(), shape.to_play
    target = _pick(position.words, draws) if shape.challenge else None
    if target and not _is_fair(position, target):
        return None
    rules = _rules(game, shape, target)
    if shape.opponent is Opponent.PERFECT:
        return _against_perfect(game, rules, shape, budget)
    search = LineSearch(budget, target)
    ways = [
        (guess, *rest)
        for guess in _best_few(position, target)
        if (rest := search.within(position.after_classic(guess), depth - 1))
    ]
    if len(ways) < shape.ways or search.within(position, depth - 1):
        return None
    return Puzzle(rules, game.turns, ways[0], proved=True, ways=len(ways))


def _rules(game: Game, shape: Shape, target: str | None) -> Rules:
    """Build the puzzle's rules through a `Game`, which reads the target in the lexicon's alphabet."""
    return Game(replace(game.rules, opponent=shape.opponent, target=target), game.lexicon).rules


def _is_fair(position: Position, target: str) -> bool:
    """Return whether most guesses that share no letter with the target keep the target among the candidates."""
    facts, lexicon = survey_within(position), position.lexicon
    apart = (codes_from(lexicon, target)[facts.guesses] == 0) & (facts.worst < len(position))
    return bool(apart.any() and (facts.kept[apart] == 0).mean() >= _FAIR)


def _against_perfect(game: Game, rules: Rules, shape: Shape, budget: Budget) -> Puzzle | None:
    """Build a puzzle whose par familiar words can guarantee, and no valid words can beat. Return None otherwise."""
    position, search = game.position().familiar(), Search(budget)
    ways = [guess for guess in _best_few(position, None) if search.holds(position, guess, shape.to_play)]
    if len(ways) < shape.ways or Search(budget).within(game.position(), shape.to_play - 1):
        return None
    replay = Game(rules, game.lexicon)
    if [replay.guess(turn.guess).marks for turn in game.turns] != [turn.marks for turn in game.turns]:
        return None
    opening, line = replay.turns, [replay.guess(ways[0]).guess]
    while not replay.outcome:
        line.append(replay.guess(str(search.within(replay.position().familiar(), shape.to_play - len(line)))).guess)
    return Puzzle(rules, opening, tuple(line), True, len(ways)) if len(line) == shape.to_play else None


def _best_few(position: Position, target: str | None) -> list[str]:
    """Return the guesses that leave the fewest candidates. If there is a target, they must keep it a candidate."""
    facts, words = survey_within(position), position.words
    best: list[str] = []
    for entry in np.argsort(facts.worst, kind="stable").tolist():
        guess = facts.word(entry)
        if facts.worst[entry] == len(position) or len(best) == BEST_FEW:
            break
        if target is None or score(guess, target) == score(guess, words[facts.keeper[entry]]):
            best.append(guess)
    return best


def _any_puzzle(game: Game, shape: Shape) -> Puzzle:
    """Make a puzzle of an opening that lacks the shape. Its par is the best line found, and is not proved."""
    replay = Game(_rules(game, shape, None), game.lexicon, game.turns)
    if shape.opponent is Opponent.PERFECT:
        while not replay.outcome:
            replay.guess(good_guess(replay.position(), familiar=True).word)
    else:
        for guess in find_line(game.position().familiar()) or ():
            replay.guess(guess)
    line = tuple(turn.guess for turn in replay.turns[len(game.turns) :])
    return Puzzle(_rules(game, shape, line[-1] if shape.challenge else None), game.turns, line, proved=False, ways=1)


def choose_daily(day: date, lexicon: Lexicon, shape: Shape) -> Puzzle:
    """Choose the daily, avoiding the shared game's openers for that day and the days beside it."""
    avoid = {first_draw(lexicon, day + timedelta(days)) for days in (-1, 0, 1)}
    return choose(
        lexicon, shape, day.isoformat(), avoid if len(lexicon.answers) > 2 * len(avoid) else (), day.toordinal() // 7
    )
