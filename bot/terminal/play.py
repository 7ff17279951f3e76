"""`absurdle play`: read lines, and hand them to the service."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack

from bot.service.app import Service
from bot.service.coaching.coach import Hinted
from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches.match import Board
from bot.service.matches.starting import Options
from bot.service.request import Request
from bot.service.word_lists import WordLists
from bot.terminal.screens import COMMANDS, JsonScreen, Screen
from bot.terminal.streams import Keyboard
from engine import Refusal
from engine.spelling import normalise


class UnknownCommand(Refusal):
    code = "unknown_command"


def play(lists: WordLists, options: Options, *, as_json: bool) -> None:
    screen, keyboard = JsonScreen() if as_json else Screen(), Keyboard(prompts=not as_json)
    # The loop runs only between lines, so that reading one can simply block, and Ctrl-C simply works.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            player = _Player(runner.run(stack.enter_async_context(Service.open(None, lists, SolverPool()))), screen)
            board = runner.run(player.start(options))
            while (
                not _is_settled(board)
                and (line := keyboard.read(_prompt(board), skip_blank=not board.game.outcome)) is not None
            ):
                if board.game.outcome and normalise(line) != "/undo":
                    break
                board = runner.run(player.obey(line)) or board
            if isinstance(screen, Screen) and _wants_review(board, keyboard):
                screen.review(runner.run(player.service.coach.review(player.request())))
        finally:
            runner.run(stack.aclose())


class _Player:
    def __init__(self, service: Service, screen: Screen | JsonScreen) -> None:
        self.service, self._screen, self._ids = service, screen, itertools.count(1)

    def request(self) -> Request:
        return Request(id=next(self._ids), player=1, channel=1, at=time.time())

    async def start(self, options: Options) -> Board:
        request, starting = self.request(), self.service.starting
        board = await starting.begin(request, await starting.plan(request, options))
        self._screen.start(board)
        return board

    async def obey(self, line: str) -> Board | None:
        """The board, if the line changed it."""
        try:
            return await self._obey(line)
        except Refusal as refusal:
            self._screen.refusal(refusal)
            return None

    async def _obey(self, line: str) -> Board | None:
        games, screen, request = self.service.games, self._screen, self.request()
        match normalise(line):
            case "/undo":
                undone = await games.undo(request)
                screen.undone(undone)
                return undone.board
            case "/giveup":
                ended = await games.give_up(request)
                assert isinstance(ended, Board)  # a lone player needs no vote
                screen.gave_up(ended)
                return ended
            case "/hint":
                hinted = await self.service.coach.hint(request)
                assert isinstance(hinted, Hinted)
                screen.hint(hinted)
                return None
            case "/board":
                screen.board(await games.board(request))
                return None
            case "/random":
                board = await games.random(request)
            case typed if typed.startswith("/"):
                raise UnknownCommand(f"The commands are {COMMANDS}. Ctrl-C leaves.")
            case _:
                board = await games.guess(request, line)
        screen.turn(board)
        return board


def _is_settled(board: Board) -> bool:
    """A lost challenge waits for one more line, in case it is /undo."""
    return board.game.outcome is not None and not board.lost_target


def _prompt(board: Board) -> str:
    return "/undo takes that back, and Enter stops: " if board.game.outcome else f"{len(board.players) + 1}> "


def _wants_review(board: Board, keyboard: Keyboard) -> bool:
    if not board.game.outcome or not board.has_guesses or not keyboard.is_person:
        return False
    print()
    return normalise(keyboard.read("Review this game? [y/N] ", skip_blank=False) or "") in ("y", "yes")
