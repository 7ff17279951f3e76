"""The solver's help inside a channel: hints, reviews, and puzzles from elsewhere."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.service.coaching import solving
from bot.service.coaching.solver_pool import SolverPool
from bot.service.coaching.solving import Question, Solution
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Vote
from bot.service.matches.match import Ask, Match, MatchView
from bot.service.matches.repository import Repository
from bot.service.matches.snapshot import Snapshot
from bot.service.refusals import NoGame
from bot.service.request import Request
from bot.service.saving import saving
from engine.refusals import NotAllowed
from engine.solver.budget import SECOND

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review

_EXACT_WORK = 4 * SECOND


@dataclass(frozen=True, slots=True)
class Hinted:
    match: Match
    hint: "Hint"

    @property
    def step(self) -> int:
        """1 is the nudge, 2 the guess, and more is the guess again."""
        return self.match.hint_step


@dataclass(frozen=True, slots=True)
class Reviewed:
    view: MatchView
    review: "Review"


@dataclass(frozen=True, slots=True)
class Solved:
    solution: Solution
    games_marked: int


class Coach:
    def __init__(self, matches: Repository, solver: SolverPool) -> None:
        self._matches, self._solver = matches, solver

    async def hint(self, request: Request) -> Hinted | Vote:
        async def decide(snapshot: Snapshot) -> Hinted | Vote:
            snapshot.require_allowed()
            _require_hints(snapshot)
            match = snapshot.open_match()
            if vote := group_rules.vote_for_hint(request, match):
                await self._matches.commit(snapshot, match.with_ask(vote.kind, request.player))
                return vote
            hint = await self._solver.run(request.scope, lambda: _hint(match))
            return Hinted((await self._matches.commit(snapshot, match.with_hint())).match, hint)

        return await self._matches.change(request, decide)

    async def review(self, request: Request) -> Reviewed:
        """Of a button's own match, or of the last finished one."""
        snapshot = await self._matches.load(request, match=request.game, finished=True)
        snapshot.require_allowed()
        match = snapshot.match
        if match is None or not match.outcome:
            raise NoGame("There is no finished game here to review.")
        if not match.has_guesses:
            raise NotAllowed("Nobody guessed in that game, so there is nothing to review.")
        review = await self._solver.run(request.scope, lambda: _review(match))
        if match.mode.will_be_retried(match):
            with saving("No review was given"):
                await self._matches.store.matches.note_assisted(match.id)
        return Reviewed(snapshot.view(match), review)

    async def solve(self, request: Request, question: Question) -> Solved:
        _require_hints(await self._matches.load(request))
        puzzle = solving.read(self._matches.lists, question)
        solution = await self._solver.run(request.scope, lambda: solving.solve(puzzle, _EXACT_WORK))
        with saving("No answer was given"):
            marked = await self._matches.store.matches.note_help(request.scope, request.player, Ask.SOLVER)
        return Solved(solution, marked)


def _require_hints(snapshot: Snapshot) -> None:
    if not snapshot.settings.hints:
        raise NotAllowed("This server has turned off hints and the solver.")


def _hint(match: Match) -> "Hint":
    from engine.solver.hints import hint

    return hint(match.game)


def _review(match: Match) -> "Review":
    from engine.solver.review import review

    return review(match.game, match.mode.given_turns)
