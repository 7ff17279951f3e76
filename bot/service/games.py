"""Play a game that has begun."""

from dataclasses import dataclass, replace

from bot.service import crowd, stats
from bot.service.board import Board
from bot.service.channels import Channel, Channels
from bot.service.crowd import Request, Vote
from bot.service.move import Move
from bot.service.thinking import Thinking
from bot.store import games as stored_games
from bot.store.records import StoredTurn
from engine import Opponent, Outcome, Turn

_NOT_PLAYED = "That guess was not played"


@dataclass(frozen=True, slots=True)
class Undone:
    board: Board
    turn: Turn


class Games:
    def __init__(self, channels: Channels, thinking: Thinking) -> None:
        self._channels, self._thinking = channels, thinking

    async def board(self, move: Move) -> Board:
        """A button's own game; for a command, the open game or else the last one."""
        channel = await self._channels.load(move, game=move.game)
        channel.require_allowed()
        return await self._scored(channel.newest_board())

    async def open_board(self, move: Move) -> Board:
        return _playable(await self._channels.load(move))

    async def guess(self, move: Move, text: str, seen: int | None = None) -> Board:
        """`seen` is the newest turn on the message whose button led to the guess."""

        async def decide(channel: Channel) -> Board:
            board = _playable(channel)
            word = board.game.check(text)
            crowd.require_turn(move, board)
            crowd.hold_if_blind(move, board, word, seen)
            return await self._play(move, board, word)

        return await self._channels.change(move, decide, _NOT_PLAYED, screen=lambda channel: _screen(channel, text))

    async def random(self, move: Move) -> Board:
        async def decide(channel: Channel) -> Board:
            board = _playable(channel)
            word = board.game.random_word()
            crowd.require_turn(move, board)
            return await self._play(move, board, word)

        return await self._channels.change(move, decide, _NOT_PLAYED)

    async def undo(self, move: Move, seen: int | None = None) -> Undone:
        """`seen` is the newest turn on the board whose button was pressed."""

        async def decide(channel: Channel) -> Undone:
            channel.require_allowed()
            board = channel.newest_board()
            turn = board.game.undo()  # on this move's own copy, so the rules' refusals come first
            crowd.require_undo(move, board, seen)
            turns = board.stored.turns[:-1]
            return Undone(
                await self._channels.commit(move, board, turns=turns, assisted=True, active_at=move.now), turn
            )

        return await self._channels.change(move, decide)

    async def give_up(self, move: Move) -> Board | Vote:
        async def decide(channel: Channel) -> Board | Vote:
            board = channel.open_board()  # even where play is no longer allowed, a game can be ended
            if vote := crowd.vote_to_give_up(move, board):
                await self._channels.commit(move, board, requests=board.stored.requests | {(vote.kind, move.player)})
                return vote
            board.game.give_up()
            names_the_daily = board.day is not None and board.game.word is not None  # a hint for the next try
            assisted = board.stored.assisted or names_the_daily
            return await self._channels.commit(move, board, active_at=move.now, assisted=assisted)

        return await self._channels.change(move, decide)

    async def _play(self, move: Move, board: Board, word: str) -> Board:
        game, stored = board.game, board.stored
        if game.rules.opponent is Opponent.PERFECT:
            turn = await self._thinking.run(move.scope, lambda: game.guess(word))
        else:
            turn = game.guess(word)
        now = move.now
        played = StoredTurn(
            stored.revision + 1, word, turn.marks, turn.remaining, turn.proved, turn.passed_over, move.player, now
        )
        assisted = stored.assisted or move.player in board.requested_by(Request.SOLVER)
        if stored.day and not assisted:  # another try at it may have had help since this one began
            assisted = await self._channels.database.read(stored_games.daily_had_help, move.scope, stored.day)
        board = await self._channels.commit(
            move, board, turns=(*stored.turns, played), active_at=now, assisted=assisted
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
    """Refuse what is wrong with the game as it stands. If none is open, the move ahead may be about to open one."""
    if channel.has_open_game:
        _playable(channel).game.check(text)
