"""The solver's help inside a channel: hints, reviews, and puzzles from elsewhere."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.service.coaching import solving
from bot.service.coaching.solver_pool import SolverPool
from bot.service.coaching.solving import Question, Solution
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Ask, Vote
from bot.service.matches.match import Board
from bot.service.matches.repository import Channel, Channels, saving
from bot.service.refusals import NoGame
from bot.service.request import Request
from bot.store import games as stored_games
from engine import Game, Outcome
from engine.refusals import NotAllowed
from engine.solver.budget import SECOND

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review

_EXACT_WORK = 4 * SECOND


@dataclass(frozen=True, slots=True)
class Hinted:
    board: Board
    hint: "Hint"
    step: int  # 1 is the nudge, 2 the guess, and more is the guess again


@dataclass(frozen=True, slots=True)
class Reviewed:
    board: Board
    review: "Review"

    @property
    def solves_the_daily(self) -> bool:
        """Whether the solver's line would win a daily that can still be tried again."""
        return self.board.day is not None and self.board.game.outcome is Outcome.GAVE_UP


@dataclass(frozen=True, slots=True)
class Solved:
    solution: Solution
    games_marked: int


class Coach:
    def __init__(self, channels: Channels, solver: SolverPool) -> None:
        self._channels, self._solver = channels, solver

    async def hint(self, request: Request) -> Hinted | Vote:
        async def decide(channel: Channel) -> Hinted | Vote:
            channel.require_allowed()
            _require_hints(channel)
            board = channel.open_board()
            stored = board.stored
            if vote := group_rules.vote_for_hint(request, board):
                await self._channels.commit(request, board, requests=stored.requests | {(vote.kind, request.player)})
                return vote
            hint = await self._solver.run(request.scope, lambda: _hint(board.game))
            step = stored.hint_step + 1 if stored.hinted_turn == board.newest_turn else 1
            board = await self._channels.commit(
                request, board, assisted=True, hinted_turn=board.newest_turn, hint_step=step
            )
            return Hinted(board, hint, step)

        return await self._channels.change(request, decide)

    async def review(self, request: Request) -> Reviewed:
        """Of a button's own game, or of the channel's last finished one."""
        channel = await self._channels.load(request, game=request.game, finished=True)
        channel.require_allowed()
        board = channel.board
        if board is None or not board.game.outcome:
            raise NoGame("There is no finished game here to review.")
        if not board.has_guesses:
            raise NotAllowed("Nobody guessed in that game, so there is nothing to review.")
        reviewed = Reviewed(board, await self._solver.run(request.scope, lambda: _review(board)))
        if reviewed.solves_the_daily:
            with saving("No review was given"):
                await self._channels.database.write(stored_games.note_assisted, board.id)
        return reviewed

    async def solve(self, request: Request, question: Question) -> Solved:
        _require_hints(await self._channels.load(request))
        lists = self._channels.lists
        puzzle = solving.read(lists, question)
        solution = await self._solver.run(request.scope, lambda: solving.solve(puzzle, _EXACT_WORK))
        with saving("No answer was given"):
            marked = await self._channels.database.write(
                stored_games.note_help, request.scope, request.player, Ask.SOLVER
            )
        return Solved(solution, marked)


def _require_hints(channel: Channel) -> None:
    if not channel.settings.hints:
        raise NotAllowed("This server has turned off hints and the solver.")


def _hint(game: Game) -> "Hint":
    from engine.solver.hints import hint

    return hint(game)


def _review(board: Board) -> "Review":
    from engine.solver.review import review

    return review(board.game, board.given)
