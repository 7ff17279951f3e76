"""Who may have a hint, a review or a solution, and what that costs."""

import asyncio
from dataclasses import replace
from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from bot.core.app import App
from bot.core.match import Match, MatchView
from bot.core.questions import Question, Solution, read_question, solve_problem
from bot.core.refusals import NeedsConfirming, NoGame, saving
from bot.core.repository import Snapshot
from bot.core.request import Request
from bot.core.settings import Settings
from bot.core.solver import Effort, Order
from bot.features.coach import store
from bot.features.coach.store import HINT
from bot.features.play.modes import mode_named
from bot.features.play.rules import IDLE_SECONDS, Petition, petition
from bot.features.rankings import fairness
from bot.features.rankings.fairness import UNRANKS_A_TRY
from bot.features.settings.rules import CHANGED
from engine import Refusal
from engine.clues.reading import Clue
from engine.marks import GREEN
from engine.refusals import NotAllowed
from engine.rules import Goal
from engine.solver.budget import SECOND
from engine.text import tr

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review

_WORK = {Goal.EXACT: 6 * SECOND, Goal.MEAN: 6 * SECOND}  # and for the goals that search nothing, a second


class Hinted(NamedTuple):
    match: Match
    hint: "Hint"


class Reviewed(NamedTuple):
    view: MatchView
    review: "Review"


class Solved(NamedTuple):
    solution: Solution
    games_marked: int

    @property
    def is_won(self) -> bool:
        return any(set(clue.marks) == {GREEN} for clue in self.solution.puzzle.clues)


class HintsOff(NotAllowed):
    pass


class AboutAGame(Refusal):
    """Clues for the solver that fit games which are open."""

    code = "about_a_game"

    def __init__(self, clues: list[Clue], matches: list[Match]) -> None:
        super().__init__()
        self.clues, self.matches = clues, matches


async def hint(app: App, request: Request) -> Hinted | Petition:
    async def decide(snapshot: Snapshot) -> Hinted | Petition:
        snapshot.require_allowed()
        _require_hints(snapshot)
        match = snapshot.match_to_guess_in()
        if not match.mode.offers_hints:
            raise NotAllowed(tr("This kind of game has no hints."))
        if _needs_agreement(request, match):
            return await petition(app, snapshot, HINT)
        # A public request for a hint has already stated the cost.
        if fairness.may_be_ranked(match) and not (request.confirmed or match.asked_by(HINT)):
            cost = UNRANKS_A_TRY if match.due_at else tr("That takes this game out of the rankings.")
            raise NeedsConfirming(cost, match, "hint")
        effort = Effort.TURN if match.rules.target else Effort.HINT
        order = Order(request.scope, request.player, effort, ("hint", match.position_key), match=match.id)
        hint, hinted = await app.solver.run(order, lambda: _hint(match)), match.with_hint()
        if hinted.hint_step > 1 and hint.guess:
            await fairness.note_hint(app, request.scope, match, hint.guess)
        return Hinted((await app.matches.commit(request, snapshot.view(), hinted)).match, hint)

    return await app.matches.change(request, decide)


async def review(app: App, request: Request) -> Reviewed:
    """Review a button's match, or else the last match to finish."""
    snapshot = await app.matches.load(request, match=request.match, finished=True)
    snapshot.require_may_play()
    match = snapshot.match
    if match is None or not match.outcome:
        raise NoGame(tr("There is no finished game here to review."))
    if not match.has_guesses:
        raise NotAllowed(tr("Nobody guessed in that game, so there is nothing to review."))
    with saving(tr("No review was given.")):
        line = await mode_named(match.mode.name).solution(app, match)
        key, size = ("review", match.position_key, match.rules, match.given, line), 1 + len(match.turns) // 10
        order = Order(request.scope, request.player, Effort.STUDY, key, size)
        review = await app.solver.run(order, lambda: _review(match, line))
        await fairness.note_review(app, request.scope, match, review)
    return Reviewed(snapshot.view(match), review)


async def solve(app: App, request: Request, question: Question) -> Solved:
    snapshot = await require_solver(app, request)
    question, player = replace(question, language=question.language or snapshot.settings.language), request.player
    problem = await asyncio.to_thread(read_question, app.lists, question)
    with saving(tr("No answer was given.")):
        helped = await fairness.games_about(app, request, problem)
        if not request.confirmed and (
            costly := [m for m in helped if fairness.may_be_ranked(m) and player not in m.asked_by(fairness.SOLVER)]
        ):
            raise AboutAGame(problem.clues, costly)
        key = None if problem.clues else (problem.lexicon.id, replace(question, clues=""))
        order = Order(request.scope, player, Effort.STUDY, key, size=len(problem.lexicon.guesses) // 200)
        solution = await app.solver.run(order, lambda: solve_problem(problem, _WORK.get(question.goal, SECOND)))
        return Solved(solution, await fairness.note_solved(app, request, helped))


async def require_solver(app: App, request: Request) -> Snapshot:
    _require_hints(snapshot := await app.matches.load(request, light=True))
    return snapshot


def _require_hints(snapshot: Snapshot) -> None:
    if not snapshot.settings.hints:
        raise HintsOff(tr("This server has turned off hints and the solver."))


def _hint(match: Match) -> "Hint":
    from engine.solver.hints import hint

    return hint(match.game)


def _review(match: Match, par_line: tuple[str, ...]) -> "Review":
    from engine.solver.review import review

    return review(match.game, match.given, par_line)


def _needs_agreement(request: Request, match: Match) -> bool:
    """Whether a second player must agree to a first hint, because others have played within the hour."""
    if match.hint_step:
        return False
    if not (
        request.player in match.guessers
        if match.guessers
        else request.player == match.starter or match.mode.starter_is_opponent
    ):
        raise NotAllowed(tr("A hint costs this game's players their points, so only they can ask for one."))
    others = {player for player, at in match.guessers.items() if request.at - at < IDLE_SECONDS} - {request.player}
    has_agreed = match.asked_by(HINT) & match.guessers.keys() - {request.player}
    return bool(others and not has_agreed)


@CHANGED
def _close_requests(db: Connection, scope: int, old: Settings, new: Settings) -> None:
    if old.hints and not new.hints:
        store.redraw_requests(db, scope)
