"""Loading and saving matches. Every change takes its place in its key's queue, loads, decides and commits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from cachetools import FIFOCache

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Ask, Match, MatchView
from bot.service.model.refusals import AlreadyDone, Busy
from bot.service.model.request import Request
from bot.service.model.settings import Look, Palette, Settings, Style
from bot.service.modes import MODES
from bot.service.queues import Queues
from bot.service.rankings import points
from bot.service.saving import UNCHANGED, saving
from bot.service.words.library import Library
from bot.store.errors import Conflict, Unavailable
from bot.store.matches import Asker
from bot.store.store import Store
from bot.store.values import Key, SavedMatch
from engine import Game
from engine.text import Text, tr

log = logging.getLogger(__name__)
T = TypeVar("T")
_ATTEMPTS, _GAMES_KEPT = 5, 4096
FOCUS_SECONDS = 10 * 60  # that a private match keeps it after its end: a guess on its way must not land in public


class Repository:
    def __init__(self, store: Store, library: Library) -> None:
        self.store, self.library, self.lists = store, library, library.lists
        self._queues = Queues()
        self._games: FIFOCache[int, Game] = FIFOCache(_GAMES_KEPT)  # of open matches, with their positions worked out

    async def load(
        self, request: Request, *, match: int | None = None, finished: bool = False, tell: bool = True
    ) -> Snapshot:
        """With `tell`, the answer will be as private as the match that is found."""
        with saving():
            found = await self.store.matches.load(asker(request), request.key, match, finished=finished)
            if found.already_done:
                raise AlreadyDone
            if tell:
                request.tell_audience(found.key.player is not None)
            look = Look(Style(found.view[0]), Palette(found.view[1])) if found.view else None
            resumed = await self.resume(found.match) if found.match else None
            snapshot = Snapshot(request, Settings.of(found.settings), look, found.key, resumed, found.focus)
            if request.focuses and resumed and resumed.id == request.game and not resumed.outcome:
                await self.focus_on(snapshot, resumed)
        return snapshot

    @contextmanager
    def opening(self, request: Request) -> Iterator[None]:
        """While a player's match is being opened, their next command waits, since it may be meant for that one."""
        with self._queues.join(_seat(request)):
            yield

    def in_order(self, request: Request) -> AbstractContextManager[asyncio.Event]:
        """For what opens or ends a match. The event is set once those that came before in the channel are done."""
        return self._queues.join(request.channel)

    async def change(
        self,
        request: Request,
        decide: Callable[[Snapshot], Awaitable[T]],
        unsaved: Text = UNCHANGED,
        screen: Callable[[Snapshot], None] | None = None,
    ) -> T:
        """The queue puts one key's requests in order. The database catches whatever else got in between.

        Whose match it is must be read first, so a request stands in the channel's queue until it knows better.
        One that has to wait is shown to `screen`, which may refuse it. A bad word must not sit behind a search,
        because by then its reply would have been deferred in public.
        """
        if request.key is None and request.game is None:
            with self._queues.join(_seat(request)) as opened:
                await opened.wait()
        key = request.key or Key(request.channel)
        with self._queues.join(key) as at_front:
            waits, snapshot = not at_front.is_set(), await self.load(request)
            request = replace(request, key=snapshot.key)  # from here on, a change of focus cannot redirect it
            if snapshot.key == key:
                if waits and screen:
                    screen(snapshot)
                await at_front.wait()
                return await self._decide(request, None if waits else snapshot, decide, unsaved)
        return await self.change(request, decide, unsaved, screen)

    async def _decide(
        self, request: Request, fresh: Snapshot | None, decide: Callable[[Snapshot], Awaitable[T]], unsaved: Text
    ) -> T:
        for _ in range(_ATTEMPTS):
            try:
                with saving(unsaved):
                    return await decide(fresh or await self.load(request))
            except Conflict:
                fresh = None
        raise Busy(tr("This game is changing too fast, so nothing was played. Try again."))

    async def create(self, snapshot: Snapshot, match: Match) -> None:
        await self.library.keep(match.lexicon)
        await self.store.matches.create(match, asker(snapshot.request))

    async def commit(self, snapshot: Snapshot, changed: Match, *, is_last_step: bool = True) -> MatchView:
        """Save what has become of the snapshot's match. After its last step, an interaction can never act again."""
        request, new = snapshot.request, changed.revised()
        result = points.result(new, snapshot.settings.day(request.at)) if new.outcome else None
        payout = await self.store.matches.update(
            snapshot.newest_match(), new, asker(request), result, is_last_step=is_last_step
        )
        if not (new.outcome or new.has_uploaded_words):  # such a game would keep its words in memory
            self._games[new.id] = new.game
        return await self.view(snapshot, changed.revised(payout) if result else new)

    async def focus_on(self, snapshot: Snapshot, match: Match | None) -> None:
        """Send the player's commands in this channel to a private match, or else to the channel's."""
        wanted = match.id if match and match.is_private else None
        if wanted and match and match.outcome:
            await self.store.matches.look_back(asker(snapshot.request), wanted)
        elif wanted != snapshot.focus:
            await self.store.matches.set_focus(asker(snapshot.request), wanted)

    async def view(self, snapshot: Snapshot, match: Match) -> MatchView:
        try:
            postscript = await match.mode.postscript(match, snapshot, self.store) if match.outcome else None
        except Unavailable:
            postscript = None  # the match is saved, and must be shown all the same
        return snapshot.view(match, postscript)

    async def note_board(self, match: Match, message: int) -> None:
        """Remember which message holds the newest board. If that fails, it merely will not shrink after a restart."""
        try:
            await self.store.matches.note_board(match.id, message, match.newest_turn)
        except Unavailable as error:
            log.warning("Could not note the newest board: game=%d: %s", match.id, error)

    async def note_prompt(self, match: Match, kind: Ask, message: int) -> int | None:
        """Gives the message that is now the prompt, which may be an earlier one. None if the match has ended."""
        with suppress(Unavailable):
            return await self.store.matches.note_prompt(match.id, kind, message)
        return message

    async def forget_prompt(self, match: Match, kind: Ask) -> None:
        with suppress(Unavailable):  # at worst it is closed twice
            await self.store.matches.forget_prompt(match.id, kind)

    async def resume(self, saved: SavedMatch) -> Match:
        lexicon = await self.library.find(saved.lexicon_id, saved.length)
        match = Match.of(saved, MODES[saved.mode_name], lexicon)
        return match.carrying_on(game) if (game := self._games.pop(saved.id, None)) else match


def asker(request: Request) -> Asker:
    return Asker(request.id, request.player, request.channel, request.scope, request.game, request.at, FOCUS_SECONDS)


def _seat(request: Request) -> tuple[int, int]:
    return request.channel, request.player
