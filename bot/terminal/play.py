"""`absurdle play`: read lines, and hand them to the service."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack

from bot.service.app import Service
from bot.service.board import Board
from bot.service.coach import Hinted
from bot.service.lists import WordLists
from bot.service.move import Move
from bot.service.starting import Options
from bot.service.thinking import Thinking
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
            player = _Player(runner.run(stack.enter_async_context(Service.open(None, lists, Thinking()))), screen)
            board = runner.run(player.start(options))
            while (
                not _is_settled(board)
                and (line := keyboard.read(_prompt(board), skip_blank=not board.game.outcome)) is not None
            ):
                if board.game.outcome and normalise(line) != "/undo":
                    break
                board = runner.run(player.obey(line)) or board
            if isinstance(screen, Screen) and _wants_review(board, keyboard):
                screen.review(runner.run(player.service.coach.review(player.move())))
        finally:
            runner.run(stack.aclose())


class _Player:
    def __init__(self, service: Service, screen: Screen | JsonScreen) -> None:
        self.service, self._screen, self._ids = service, screen, itertools.count(1)

    def move(self) -> Move:
        return Move(id=next(self._ids), player=1, channel=1, at=time.time())

    async def start(self, options: Options) -> Board:
        move, starting = self.move(), self.service.starting
        board = await starting.begin(move, await starting.plan(move, options))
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
        games, screen, move = self.service.games, self._screen, self.move()
        match normalise(line):
            case "/undo":
                undone = await games.undo(move)
                screen.undone(undone)
                return undone.board
            case "/giveup":
                ended = await games.give_up(move)
                assert isinstance(ended, Board)  # a lone player needs no vote
                screen.gave_up(ended)
                return ended
            case "/hint":
                hinted = await self.service.coach.hint(move)
                assert isinstance(hinted, Hinted)
                screen.hint(hinted)
                return None
            case "/board":
                screen.board(await games.board(move))
                return None
            case "/random":
                board = await games.random(move)
            case typed if typed.startswith("/"):
                raise UnknownCommand(f"The commands are {COMMANDS}. Ctrl-C leaves.")
            case _:
                board = await games.guess(move, line)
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
