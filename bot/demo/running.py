"""Run the demo: keep its time, and have the companions play along."""

import asyncio
import random
import signal
import threading
import webbrowser
from dataclasses import dataclass

import discord
import simcord

from bot.chat.layout import presses_of, text_of
from bot.config import SetupError
from bot.core.request import Request
from bot.demo import companions
from bot.demo.server import TICK_SECONDS, Server
from bot.views.message import Press

_RETRY_SECONDS = 60


@dataclass
class Companion:
    member: simcord.MemberActor
    due_at: float | None = None  # when the next move has been thought of
    turn: object = None  # the turn of the shared game in which it last moved
    race: object = None  # the step of a race for which it last pressed Join or Play
    own_board: simcord.ResponseMessage | None = None  # in that race


class Company:
    """Companions join in once a person has moved, and stay within two rows of that move, except against a person."""

    def __init__(self, server: Server, players: int) -> None:
        self._server, self._chance = server, random.Random()
        self._people = {server.visitor.id, server.friend.id}
        self._persons_race = 0
        self._is_alone = False  # whether the companions are the only guessers
        users = (server.env.create_user(f"Companion {number}") for number in range(1, players + 1))
        self._companions = [Companion(server.guild.add_member(user)) for user in users]

    async def play(self) -> None:
        """Make at most one move, so that a click never waits for many."""
        server, now = self._server, self._server.env.now().timestamp()
        request = Request(id=0, player=0, channel=server.channel.id, server=server.guild.id, at=now)
        race, turn = self._race(), await self._turn(request)
        for each in self._companions:
            is_racing = race and (race != each.race or (each.own_board and _button(each.own_board, "guess")))
            if not is_racing and turn in (None, each.turn):
                each.due_at = None
            elif each.due_at is None:
                each.due_at = now + companions.thinking_time(self._chance)
            elif each.due_at <= now:
                await (self._move_in_race(each, race) if is_racing else self._move_in_channel(each, turn))
                each.due_at = None
                return

    def _race(self) -> tuple[int, bool] | None:
        """Return the race's message and whether a round is running, once that race has named a person."""
        message = self._newest("race_stop")
        if not (message and (press := Press.read(_button(message, "race_stop") or ""))):
            return None
        if any(each.name in _text(message) for each in (self._server.visitor, self._server.friend)):
            self._persons_race = press.subject
        return (message.id, bool(_button(message, "race"))) if self._persons_race == press.subject else None

    async def _turn(self, request: Request) -> object:
        """Return the shared game and its newest turn, if a person has moved lately. Challenges are left alone."""
        match = (await self._server.app.matches.load(request)).match
        self._is_alone = bool(match and match.mode.starter_is_opponent and not self._people & match.guessers.keys())
        if match and match.mode.starter_is_opponent and not match.outcome:
            tries = request.at // _RETRY_SECONDS  # a round may play no word, and then nobody else would move
            return None if match.pending else (match.id, match.newest_turn, tries)
        if not match or match.outcome or match.rules.target or not (people := self._people & match.guessers.keys()):
            return None
        moved_at = max(match.guessers[each] for each in people)
        return (match.id, match.newest_turn) if sum(turn.at > moved_at for turn in match.turns) < 2 else None

    async def _move_in_channel(self, companion: Companion, turn: object) -> None:
        """The last word is left to any people who are guessing."""
        if (board := self._newest("guess")) and (self._is_alone or companions.words_left(_text(board)) > 1):
            await self._guess(companion, board)
        companion.turn = turn

    async def _move_in_race(self, companion: Companion, step: object) -> None:
        if companion.own_board and companion.race == step:
            await self._guess(companion, companion.own_board)
            return
        companion.own_board, companion.race = None, step
        for action in ("race", "race_join"):
            if message := self._newest(action):
                answer = (await companion.member.click(message, custom_id=_button(message, action))).response
                companion.own_board = answer if answer and _button(answer, "guess") else None
                return

    async def _guess(self, companion: Companion, board: discord.Message | simcord.ResponseMessage) -> None:
        if word := companions.idea(_text(board), self._chance):
            form = await companion.member.click(board, custom_id=_button(board, "guess"))
            if form.modal:
                await companion.member.submit_modal(form, {"word": word})

    def _newest(self, action: str) -> discord.Message | None:
        public = (each for each in reversed(self._server.channel.history()) if not each.flags.ephemeral)
        return next((each for each in public if _button(each, action)), None)


def _text(message: discord.Message | simcord.ResponseMessage) -> str:
    return text_of(message if isinstance(message, discord.Message) else message.message)


def _button(message: discord.Message | simcord.ResponseMessage, action: str) -> str | None:
    """Return the id of a message's button, whatever language its label is in."""
    presses = presses_of(message if isinstance(message, discord.Message) else message.message)
    return next((str(press) for press in presses if press.action == action), None)


async def keep_playing(server: Server, players: int) -> None:
    async with server.busy:
        company = Company(server, players)
    while True:
        async with server.busy:
            await company.play()
            await server.tick()
        await asyncio.sleep(TICK_SECONDS / 2)


async def serve(port: int, players: int, *, opens_browser: bool) -> None:
    """Serve the demo until Ctrl-C, or until the page ends it."""
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        async with Server.open(port) as server:
            print(f"The demo is at {server.preview.url}", flush=True)
            print("It is the real bot in a simulated Discord, and saves nothing. Ctrl-C ends it.", flush=True)
            if opens_browser:
                threading.Thread(target=webbrowser.open, args=[server.preview.url], daemon=True).start()
            tasks = [
                asyncio.create_task(each) for each in (keep_playing(server, players), server.preview.wait_closed())
            ]
            try:
                await next(asyncio.as_completed(tasks))
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
    except simcord.SetupError as error:
        raise SetupError(
            f"The demo cannot start: {error}. If the port is in use, choose another with --port."
        ) from None
