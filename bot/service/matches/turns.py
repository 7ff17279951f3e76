"""Play a game that has begun."""

from dataclasses import dataclass, replace

from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Ask, Vote
from bot.service.matches.match import Board
from bot.service.matches.repository import Channel, Channels
from bot.service.rankings import stats
from bot.service.request import Request
from bot.store import games as stored_games
from bot.store.records import StoredTurn
from engine import Opponent, Outcome, Turn

_NOT_PLAYED = "That guess was not played"


@dataclass(frozen=True, slots=True)
class Undone:
    board: Board
    turn: Turn


class Games:
    def __init__(self, channels: Channels, solver: SolverPool) -> None:
        self._channels, self._solver = channels, solver

    async def board(self, request: Request) -> Board:
        """A button's own game; for a command, the open game or else the last one."""
        channel = await self._channels.load(request, game=request.game)
        channel.require_allowed()
        return await self._scored(channel.newest_board())

    async def open_board(self, request: Request) -> Board:
        return _playable(await self._channels.load(request))

    async def guess(self, request: Request, text: str, seen: int | None = None) -> Board:
        """`seen` is the newest turn on the message whose button led to the guess."""

        async def decide(channel: Channel) -> Board:
            board = _playable(channel)
            word = board.game.check(text)
            group_rules.require_turn(request, board)
            group_rules.hold_if_blind(request, board, word, seen)
            return await self._play(request, board, word)

        return await self._channels.change(request, decide, _NOT_PLAYED, screen=lambda channel: _screen(channel, text))

    async def random(self, request: Request) -> Board:
        async def decide(channel: Channel) -> Board:
            board = _playable(channel)
            word = board.game.random_word()
            group_rules.require_turn(request, board)
            return await self._play(request, board, word)

        return await self._channels.change(request, decide, _NOT_PLAYED)

    async def undo(self, request: Request, seen: int | None = None) -> Undone:
        """`seen` is the newest turn on the board whose button was pressed."""

        async def decide(channel: Channel) -> Undone:
            channel.require_allowed()
            board = channel.newest_board()
            turn = board.game.undo()  # on this request's own copy, so the rules' refusals come first
            group_rules.require_undo(request, board, seen)
            turns = board.stored.turns[:-1]
            return Undone(
                await self._channels.commit(request, board, turns=turns, assisted=True, active_at=request.now), turn
            )

        return await self._channels.change(request, decide)

    async def give_up(self, request: Request) -> Board | Vote:
        async def decide(channel: Channel) -> Board | Vote:
            board = channel.open_board()  # even where play is no longer allowed, a game can be ended
            if vote := group_rules.vote_to_give_up(request, board):
                await self._channels.commit(
                    request, board, requests=board.stored.requests | {(vote.kind, request.player)}
                )
                return vote
            board.game.give_up()
            names_the_daily = board.day is not None and board.game.word is not None  # a hint for the next try
            assisted = board.stored.assisted or names_the_daily
            return await self._channels.commit(request, board, active_at=request.now, assisted=assisted)

        return await self._channels.change(request, decide)

    async def _play(self, request: Request, board: Board, word: str) -> Board:
        game, stored = board.game, board.stored
        if game.rules.opponent is Opponent.PERFECT:
            turn = await self._solver.run(request.scope, lambda: game.guess(word))
        else:
            turn = game.guess(word)
        now = request.now
        played = StoredTurn(
            stored.revision + 1, word, turn.marks, turn.remaining, turn.proved, turn.passed_over, request.player, now
        )
        assisted = stored.assisted or request.player in board.requested_by(Ask.SOLVER)
        if stored.day and not assisted:  # another try at it may have had help since this one began
            assisted = await self._channels.database.read(stored_games.daily_had_help, request.scope, stored.day)
        board = await self._channels.commit(
            request, board, turns=(*stored.turns, played), active_at=now, assisted=assisted
        )
        return await self._scored(board)

    async def _scored(self, board: Board) -> Board:
        if board.day and board.game.outcome is Outcome.WON:
            score = await stats.daily_score(self._channels.database, board.stored.scope_id, board.day)
            return replace(board, daily_score=score)
        return board


def _playable(channel: Channel) -> Board:
    channel.require_allowed()
    return channel.open_board()


def _screen(channel: Channel, text: str) -> None:
    """Refuse what is wrong with the game as it stands. If none is open, the request ahead may be about to open one."""
    if channel.has_open_game:
        _playable(channel).game.check(text)
