"""Judge each guess of a finished game. docs/solver.md gives the formulas."""

from dataclasses import dataclass, replace
from math import log

from engine.game import Game
from engine.marks import GREEN
from engine.position import Position
from engine.rules import Opponent, Turn
from engine.solver.budget import SECOND, allowing, report
from engine.solver.lines import Line
from engine.solver.mean import MeanSearch
from engine.solver.par import DAILY_WORK, line_to_teach, par
from engine.solver.ranking import Suggestion, good_guess

WORK = 8 * SECOND
POOR = 50  # a skill below this dragged the game out
_MEAN_WORK, _MEAN_WORDS = SECOND / 2, 300  # the exact mean is tried with this work, on up to so many candidates
_LUCK = 0.25  # of a guess


@dataclass(frozen=True, slots=True)
class Verdict:
    number: int
    guess: str
    before: int
    after: int
    skill: int
    better: str | None = None
    better_leaves: int | None = None  # its worst case
    lucky: bool = False  # the fixed opponent's word was kinder than the guess deserved
    worst_case: int = 1
    mean: float | None = None  # against a fixed word: the guesses that it takes on average, from this one on
    best_mean: float | None = None


@dataclass(frozen=True, slots=True)
class Review:
    start: int  # candidates before the first guess
    verdicts: tuple[Verdict, ...]
    decided: int | None  # the number of the turn that left one word, or that lost the target
    target_lost: bool
    dragged: int | None  # the number of the poorest turn, if it was poor
    solver_line: tuple[Turn, ...]  # the solver's own game against the same opponent


@allowing(WORK)
def review(game: Game, given: int = 0, par_line: Line = ()) -> Review:
    """The first `given` turns were the bot's: they are not judged, and the solver plays to par from there.

    That takes a search, unless `par_line` has it.
    """
    target = game.rules.target
    judge = _Judge(target, by_luck=game.rules.seed is not None)  # a word that a person chose is no matter of luck
    # From the end, where judging is cheap, so that only the largest positions can find the work used up.
    verdicts = tuple(
        judge.verdict(number, game.turns[number - 1], game.position(number - 1), game.position(number))
        for number in range(len(game.turns), given, -1)
    )[::-1]
    lost = next((v.number for v in verdicts if target and target not in game.position(v.number).words), None)
    cornered = next((v.number for v in verdicts if v.after == 1), None)
    poorest = min((v for v in verdicts if v.number != lost and not v.lucky), key=lambda v: v.skill, default=None)
    dragged = poorest.number if poorest and poorest.skill < POOR else None
    opening = (verdicts[0].better or verdicts[0].guess) if verdicts else None
    line = _solver_line(game, given, judge, par_line or ((opening,) if opening and not given and not target else ()))
    if verdicts and len(line) > given:
        verdicts = (_agreeing(verdicts[0], game.position(given), line[given].guess), *verdicts[1:])
    return Review(len(game.position(0)), verdicts, lost or cornered, bool(lost), dragged, line)


class _Judge:
    """Judge guesses. The best guess and line are cached by position, since a long game stays in one for many turns."""

    def __init__(self, target: str | None, *, by_luck: bool) -> None:
        self._target, self._by_luck = target, by_luck
        self._guesses: dict[bytes, Suggestion] = {}
        self._lines: dict[bytes, Line | None] = {}

    def best(self, position: Position) -> Suggestion:
        if position.digest not in self._guesses:
            self._guesses[position.digest] = good_guess(position, familiar=True)
        return self._guesses[position.digest]

    def line(self, position: Position) -> Line | None:
        if position.digest not in self._lines:
            alive = self._target is None or self._target in position.words
            self._lines[position.digest] = line_to_teach(position, self._target) if alive else None
        return self._lines[position.digest]

    def verdict(self, number: int, turn: Turn, before: Position, after: Position) -> Verdict:
        report(0)
        size = len(before)
        worst = len(before.classic_bucket(turn.guess))
        plain = Verdict(number, turn.guess, size, len(after), 100, worst_case=worst)
        if self._by_luck and 1 < size <= _MEAN_WORDS and (judged := self._by_mean(plain, turn, before, after)):
            return judged
        if size == 1:
            skill, better = (100, None) if turn.guess == before.words[0] else (0, before.words[0])
        elif self._target:
            skill, better = self._towards_target(before, after)
        else:
            skill, better = self._by_worst_case(before, worst)
        leaves = len(before.classic_bucket(better)) if better else None
        lucky = size > 1 and self._by_luck and leaves is not None and len(after) <= leaves
        return replace(plain, skill=skill, better=better, better_leaves=leaves, lucky=lucky)

    def _by_mean(self, plain: Verdict, turn: Turn, before: Position, after: Position) -> Verdict | None:
        """Judge skill by the guess's expected cost, and luck by its actual cost. Return None if those are unproved."""
        known, search = before.familiar(), MeanSearch(_MEAN_WORK)
        best, own, rest = search.best(known), search.after(known, turn.guess), search.best(after.familiar())
        if not (best.proved and own.proved and rest.proved):
            return None
        mean, best_mean = own.guesses / len(before), min(own.guesses, best.guesses) / len(before)
        outcome = 1 if not turn.marks.strip(GREEN) else 1 + rest.guesses / len(after)
        judged = replace(plain, lucky=outcome <= mean - _LUCK, mean=mean, best_mean=best_mean)
        if own.guesses <= best.guesses:
            return judged
        if not before.lexicon.may_volunteer(best.guess):
            return None
        skill, leaves = round(100 * (1 - mean + best_mean)), len(before.classic_bucket(best.guess))
        return replace(judged, skill=max(0, min(99, skill)), better=best.guess, better_leaves=leaves)

    def _by_worst_case(self, before: Position, worst: int) -> tuple[int, str | None]:
        size, best = len(before), self.best(before)
        if worst <= best.worst_case:
            return 100, None
        return min(99, round(100 * log(size / worst) / log(size / best.worst_case))), best.word

    def _towards_target(self, before: Position, after: Position) -> tuple[int, str | None]:
        line, rest = self.line(before), self.line(after)
        if rest and (line is None or 1 + len(rest) <= len(line)):
            return 100, None
        skill = round(100 * len(line) / (1 + len(rest))) if line and rest and len(after) < len(before) else 0
        return skill, line[0] if line else None


def _solver_line(game: Game, given: int, judge: _Judge, first: Line) -> tuple[Turn, ...]:
    """Play the solver's own game in familiar words, beginning with the guesses in `first`."""
    own = game.rewound(given)
    for guess in first:
        own.guess(guess)
    if game.rules.opponent is Opponent.CLASSIC and not own.outcome:
        line = par(own.position().familiar(), DAILY_WORK, polite=True).line if given else judge.line(own.position())
        for guess in line or ():
            own.guess(guess)
    while game.rules.opponent is not Opponent.CLASSIC and not own.outcome:
        own.guess(judge.best(own.position()).word)
    return own.turns


def _agreeing(verdict: Verdict, position: Position, opening: str) -> Verdict:
    """Change the first verdict so that it recommends no word but `opening`, with which the solver's line begins."""
    if verdict.better in (None, opening) or verdict.mean:
        return verdict
    leaves = len(position.classic_bucket(opening))
    if leaves >= verdict.worst_case:
        return replace(verdict, better=None, better_leaves=None)
    return replace(verdict, better=opening, better_leaves=leaves)
