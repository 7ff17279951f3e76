"""Load and save matches. A change waits in its key's queue, reads the match, decides, and commits."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, suppress
from dataclasses import replace
from typing import TypeVar

from cachetools import FIFOCache

from bot.service.model.match import Ask, Match, MatchView
from bot.service.model.refusals import Busy
from bot.service.model.request import Request, Snapshot
from bot.service.model.settings import Look, Palette, Settings, Style
from bot.service.modes import MODES
from bot.service.queues import Queues
from bot.service.rankings import points
from bot.service.saving import UNCHANGED, not_saved
from bot.service.words.library import Library
from bot.store.errors import Conflict, Erased, Unavailable
from bot.store.store import Store
from bot.store.values import Cause, Change, Key, SavedMatch
from engine import Game
from engine.text import Text, tr

T = TypeVar("T")
_ATTEMPTS, _GAMES_KEPT = 5, 4096
FOCUS_SECONDS = 10 * 60  # a finished private match keeps the focus this long, so a late guess is not played in public


class Repository:
    def __init__(self, store: Store, library: Library) -> None:
        self._store, self._library, self._queues = store, library, Queues()
        self._games: FIFOCache[int, Game] = FIFOCache(_GAMES_KEPT)  # of open matches, with their positions worked out

    async def locate(self, request: Request) -> Request:
        """Fill in the key of the match that a request is about. A later change of focus cannot redirect it."""
        if request.match is None:
            async with self._queues.alone((request.channel, request.player)):
                pass
        ended_since = request.at - FOCUS_SECONDS
        return replace(
            request, key=await self._store.matches.locate(request.player, request.channel, request.match, ended_since)
        )

    def opening(self, request: Request) -> AbstractContextManager[asyncio.Event]:
        """Hold back a player's next command while their match is being opened, since it may be meant for that match."""
        return self._queues.join((request.channel, request.player))

    def in_order(self, request: Request) -> AbstractContextManager[asyncio.Event]:
        """Queue with the channel's other requests that open or end a match. The event is set once those are done."""
        return self._queues.join(request.channel)

    def alone(self, key: Key) -> AbstractAsyncContextManager[None]:
        """Wait in a match's queue for a timer, as `change` does for a request."""
        return self._queues.alone(key)

    async def load(
        self, request: Request, *, match: int | None = None, finished: bool = False, light: bool = False
    ) -> Snapshot:
        """Load `match` if given, or else the key's open match, or else its latest. `finished` skips the open one.

        A `light` read leaves out most of a crowd's players.

        It also records what the request reveals: whether its player is barred, and which board they pressed.
        """
        key = request.key or (await self.locate(request)).key
        assert key
        found = await self._store.matches.load(
            request, request.channel, request.scope, key, match, finished=finished, light=light
        )
        settings, look, saved, focus, is_hidden = found
        personal_look = Look(Style(look[0]), Palette(look[1])) if look else None
        resumed = await self.resume(saved) if saved else None
        snapshot = Snapshot(request, Settings.of(settings), personal_look, key, resumed, focus)
        if snapshot.is_barred != is_hidden:
            moderation, scope, player = self._store.moderation, request.scope, request.player
            with suppress(Unavailable):  # the next command tries again
                await (moderation.unhide(scope, player) if is_hidden else moderation.hide(scope, {player: False}))
        if request.focuses and resumed and resumed.id == request.match and not resumed.outcome:
            await self.focus_on(snapshot, resumed)
        return snapshot

    async def change(
        self,
        request: Request,
        decide: Callable[[Snapshot], Awaitable[T]],
        unsaved: Text = UNCHANGED,
        screen: Callable[[Snapshot], None] | None = None,
        *,
        light: bool = False,
    ) -> T:
        """Call `decide` when the request reaches the front of its key's queue, and again if its commit conflicts.

        A request that has to wait is first passed to `screen`, which may refuse it. An invalid word must not wait
        behind a search, because its private refusal would come after a public deferral.
        """
        try:
            request = request if request.key else await self.locate(request)
            with self._queues.join(request.key) as at_front:
                if screen and not at_front.is_set():
                    screen(await self.load(request, light=light))
                await at_front.wait()
                for _ in range(_ATTEMPTS):
                    with suppress(Conflict):
                        return await decide(await self.load(request, light=light))
        except (Erased, Unavailable) as error:
            raise not_saved(error, unsaved) from error
        raise Busy(tr("This game is changing too fast, so nothing was played. Try again."))

    async def create(self, request: Request, match: Match, *, is_last_step: bool) -> None:
        await self._library.keep(match.lexicon)
        await self._store.matches.create(match, request, request.channel, is_last_step=is_last_step)

    async def commit(self, cause: Cause | None, read: MatchView, changed: Match) -> MatchView:
        """Save a change to the match that was `read`, and record its cause. Pass None if a later commit will."""
        change = change_of(read, changed)
        payout = await self._store.matches.update(change, cause)
        new = replace(changed, revision=change.new.revision, payout=payout)
        if new.outcome:
            self._games.pop(new.id, None)
        elif not new.has_uploaded_words:  # a cached game would keep an uploaded list in memory
            self._games[new.id] = new.game
        return await self.summarised(replace(read, match=new), cause)

    async def summarised(self, view: MatchView, cause: Cause | None) -> MatchView:
        """Add the state of any rounds, and the figures of a daily or a race."""
        match = view.match
        with suppress(Unavailable):  # the match is saved, so it must be shown even without them
            if (match.entrants or match.closes_at) and cause:
                view = replace(view, standings=await self._store.entries.standings(match, cause.at))
            if match.due_at is not None and cause:
                scope = cause.scope if isinstance(cause, Request) else match.scope
                view = replace(view, summary=await MODES[match.mode_name].summarise(view, scope, cause.at, self._store))
        return view

    async def read(self, id_: int, cause: Cause | None, *, light: bool = False) -> MatchView | None:
        """Read a match for a timer, which has no player or channel. A finished match is never read `light`."""
        saved = await self._store.matches.read(id_, light=light)
        if saved and light and saved.outcome:
            saved = await self._store.matches.read(id_)
        if saved:
            settings = Settings.of(await self._store.scopes.settings(saved.scope))
            return await self.summarised(MatchView(await self.resume(saved), settings), cause)
        return None

    async def focus_on(self, snapshot: Snapshot, match: Match | None) -> None:
        """Send the player's commands in this channel to a private match, or else to the channel's."""
        request, wanted = snapshot.request, match if match and match.is_private else None
        if (wanted and (wanted.outcome or wanted.key.round)) or (wanted.id if wanted else None) != snapshot.focus:
            await self._store.matches.set_focus(request, request.channel, request.scope, wanted)

    async def note_prompt(self, match: Match, kind: Ask, message: int) -> int | None:
        """Record a prompt. Return the first message that was recorded for it, or None if the match is over."""
        with suppress(Unavailable):
            return await self._store.matches.note_prompt(match.id, kind, message)
        return message

    async def forget_prompt(self, match: Match, kind: Ask) -> None:
        with suppress(Unavailable):  # at worst the prompt is closed twice
            await self._store.matches.forget_prompt(match.id, kind)

    async def resume(self, saved: SavedMatch) -> Match:
        game = self._games.get(saved.id)
        lexicon = game.lexicon if game else await self._library.find(saved.lexicon_id, saved.length)
        return Match.of(saved, MODES[saved.mode_name], lexicon, game)


def change_of(read: MatchView, changed: Match) -> Change:
    """Describe a change for the store, with the match's result if it has ended."""
    new = changed.revised()
    return Change(read.match, new, points.result(new, read.settings.day(new.active_at)) if new.outcome else None)
