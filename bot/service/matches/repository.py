"""The trip that every change makes: take the channel's lock, load, decide, commit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.service.matches.match import Board
from bot.service.rankings import points
from bot.service.refusals import AlreadyDone, Busy, NoGame, NotSaved, Stale
from bot.service.request import Request
from bot.service.settings.preferences import Look, Palette, Settings, Style
from bot.service.word_lists import WordLists
from bot.store import games as stored_games
from bot.store.database import Database
from bot.store.errors import Conflict, Unavailable
from bot.store.records import StoredGame
from engine import Game, Opponent, Outcome, Rules, Turn
from engine.refusals import NotAllowed

log = logging.getLogger(__name__)
T = TypeVar("T")
_ATTEMPTS = 5
_UNCHANGED = "Nothing was changed"


@dataclass(frozen=True, slots=True)
class Channel:
    request: Request
    settings: Settings
    own_look: Look | None
    board: Board | None  # the open game, or else the last one

    @property
    def allowed(self) -> bool:
        return self.settings.allows(self.request.channel, self.request.parent)

    @property
    def has_open_game(self) -> bool:
        return self.board is not None and not self.board.game.outcome

    def require_allowed(self) -> None:
        if not self.allowed:
            places = ", ".join(f"<#{channel}>" for channel in self.settings.channels)
            raise NotAllowed(f"This server plays Absurdle in {places}.")

    def newest_board(self) -> Board:
        if self.request.game is not None and (self.board is None or self.board.id != self.request.game):
            raise Stale("That was for an earlier game. `/absurdle board` shows where this channel is now.")
        if self.board is None:
            raise self._no_game("There is no game here. `/absurdle start` opens one.")
        return self.board

    def open_board(self) -> Board:
        board = self.newest_board()
        if board.lost_target:
            raise NoGame(
                "That challenge is lost. `/absurdle undo` takes the guess back, and `/absurdle start` opens a new game."
            )
        if board.game.outcome:
            raise self._no_game("There is no game here: the last one is over. `/absurdle start` opens a new one.")
        return board

    @property
    def opens_threads(self) -> bool:
        return self.settings.threads and self.request.server is not None and self.request.parent is None

    def _no_game(self, message: str) -> NoGame:
        return NoGame(
            message + " Games here are played in threads: to join one, guess in its thread." * self.opens_threads
        )


@contextmanager
def saving(consequence: str = _UNCHANGED) -> Iterator[None]:
    """Turn a full disk or a held lock into something to tell the player."""
    try:
        yield
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        raise NotSaved(f"{consequence}: I cannot save anything just now. Try again in a moment.") from error


class Channels:
    def __init__(self, database: Database, lists: WordLists) -> None:
        self.database, self.lists = database, lists
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, request: Request, *, game: int | None = None, finished: bool = False) -> Channel:
        with saving():
            found = await self.database.read(
                stored_games.read_channel,
                scope=request.scope,
                channel=request.channel,
                player=request.player,
                interaction=request.id,
                game=game,
                finished=finished,
            )
            if found.already_done:
                raise AlreadyDone
            settings = Settings.of(found.settings)
            look = Look(Style(found.view[0]), Palette(found.view[1])) if found.view else None
            board = Board(await self._resume(found.game), found.game, settings, look) if found.game else None
        return Channel(request, settings, look, board)

    async def change(
        self,
        request: Request,
        decide: Callable[[Channel], Awaitable[T]],
        unsaved: str = _UNCHANGED,
        screen: Callable[[Channel], None] | None = None,
    ) -> T:
        """The lock puts one channel's moves in order. The database catches whatever else got in between.

        A request that has to wait is first shown to `screen`, which may refuse it. A bad word must not sit behind a
        search, because by then its reply would have been deferred in public.
        """
        waits = request.channel in self._locks
        lock = self._locks.setdefault(request.channel, asyncio.Lock())
        async with AsyncExitStack() as stack:
            if waits and screen:
                turn = asyncio.create_task(stack.enter_async_context(lock))  # keeps the request's place in the queue
                try:
                    screen(await self.load(request))
                    await turn
                finally:
                    turn.cancel()
            else:
                await asyncio.sleep(0)  # as long as that task takes to queue, so that nobody overtakes it
                await stack.enter_async_context(lock)
            for _ in range(_ATTEMPTS):
                try:
                    with saving(unsaved):
                        return await decide(await self.load(request))
                except Conflict:
                    continue
        raise Busy("This game is changing too fast, so nothing was played. Try again.")

    async def commit(self, request: Request, board: Board, **changes: Any) -> Board:  # noqa: ANN401
        """Save `changes` to the stored game, along with the outcome that `board.game` now has."""
        old, outcome = board.stored, board.game.outcome
        new = old._replace(revision=old.revision + 1, outcome=outcome and outcome.value, **changes)
        result = None
        if outcome:
            new = new._replace(requests=frozenset())
            result = points.result(replace(board, stored=new))
        return replace(
            board, stored=await self.database.write(stored_games.update, old, new, request.id, request.at, result)
        )

    async def note_board(self, board: Board, message: int) -> None:
        """Remember which message holds the newest board. If that fails, it merely will not shrink after a restart."""
        try:
            await self.database.write(stored_games.note_board, board.id, message, board.newest_turn)
        except Unavailable as error:
            log.warning("Could not note the newest board: game=%d: %s", board.id, error)

    async def _resume(self, stored: StoredGame) -> Game:
        opponent = Opponent(stored.opponent)
        rules = Rules(
            length=stored.length, opponent=opponent, hard=bool(stored.hard), seed=stored.seed, target=stored.target
        )
        turns = [
            Turn(t.guess, t.marks, t.remaining, None if t.proved is None else bool(t.proved), t.passed_over)
            for t in stored.turns
        ]
        game = Game(rules, await self.lists.find(self.database, stored.lexicon_id, stored.length), turns)
        if stored.outcome == Outcome.GAVE_UP:
            game.give_up()
        return game
