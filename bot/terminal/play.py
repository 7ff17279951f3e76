"""`absurdle play`: read lines, and hand them to the rules of play."""

import asyncio
import itertools
import time
from contextlib import AsyncExitStack
from typing import Any

from bot.core.app import App
from bot.core.match import Match, MatchView
from bot.core.request import Request
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.features.play import rules, starting
from bot.features.play.modes import Options
from bot.terminal.screens import COMMANDS, JsonScreen, Screen
from bot.terminal.streams import Keyboard
from engine import Refusal
from engine.spelling import normalise
from engine.text import as_is


class UnknownCommand(Refusal):
    code = "unknown_command"


def play(lists: WordLists, *, as_json: bool, **options: Any) -> None:  # noqa: ANN401 - they are those of `Options`
    screen, keyboard = JsonScreen() if as_json else Screen(), Keyboard(prompts=not as_json)
    # The loop runs only between lines, so that reading one can simply block, and Ctrl-C simply works.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            player = _Player(runner.run(stack.enter_async_context(App.open(None, lists, SolverPool()))), screen)
            match = runner.run(player.start(Options(**options)))
            while (
                not _is_settled(match)
                and (line := keyboard.read(_prompt(match), skip_blank=not match.outcome)) is not None
            ):
                if match.outcome and normalise(line) != "/undo":
                    break
                match = runner.run(player.obey(line)) or match
            if isinstance(screen, Screen) and _wants_review(match, keyboard):
                from engine.solver.review import review

                screen.review(match, review(match.game, match.given, ()))
        finally:
            runner.run(stack.aclose())


class _Player:
    def __init__(self, app: App, screen: Screen | JsonScreen) -> None:
        self._app, self._screen, self._ids = app, screen, itertools.count(1)

    def request(self) -> Request:
        return Request(id=next(self._ids), player=1, channel=1, at=time.time(), confirmed=True)

    async def start(self, options: Options) -> Match:
        request, app = self.request(), self._app
        match = (
            await starting.begin(app, request, await starting.plan(await starting.set_up(app, request, options)))
        ).match
        self._screen.start(match)
        return match

    async def obey(self, line: str) -> Match | None:
        """Carry out a line, and return the match if that changed it."""
        try:
            return await self._obey(line)
        except Refusal as refusal:
            self._screen.refusal(refusal)
            return None

    async def _obey(self, line: str) -> Match | None:
        app, screen, request = self._app, self._screen, self.request()
        match normalise(line):
            case "/undo":
                undone = await rules.undo(app, request)
                screen.undone(undone)
                return undone.view.match
            case "/giveup":
                ended = await rules.give_up(app, request)
                assert isinstance(ended, MatchView)  # a lone player needs no vote
                screen.gave_up(ended.match)
                return ended.match
            case "/hint":
                from engine.solver.hints import hint

                view = await rules.show_open(app, request)
                screen.hint(
                    (await app.matches.commit(request, view, view.match.with_hint())).match, hint(view.match.game)
                )
                return None
            case "/board":
                screen.board((await rules.show(app, request)).match)
                return None
            case "/random":
                played = await rules.random(app, request)
            case typed if typed.startswith("/"):
                raise UnknownCommand(as_is("The commands are {}. Ctrl-C leaves.", COMMANDS))
            case _:
                played = await rules.guess(app, request, line)
        assert isinstance(played, MatchView)  # a lone player's guess never waits
        screen.turn(played.match)
        return played.match


def _is_settled(match: Match) -> bool:
    """A lost challenge waits for one more line, in case it is /undo."""
    return match.outcome is not None and not match.can_be_reopened


def _prompt(match: Match) -> str:
    return "/undo takes that back, and Enter stops: " if match.outcome else f"{len(match.players) + 1}> "


def _wants_review(match: Match, keyboard: Keyboard) -> bool:
    if not match.outcome or not match.has_guesses or not keyboard.is_person:
        return False
    print()
    return normalise(keyboard.read("Review this game? [y/N] ", skip_blank=False) or "") in ("y", "yes")
