"""Load and save matches. A change waits in its key's queue, reads the match, decides, and commits."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from cachetools import FIFOCache

from bot.core import rows
from bot.core.database import Database
from bot.core.errors import Conflict, Erased, Unavailable
from bot.core.hooks import Hooks
from bot.core.library import Library, made_ready
from bot.core.limits import Queues
from bot.core.match import Match, MatchView
from bot.core.refusals import UNCHANGED, Busy, Finished, NoOpenGame, Stale, WrongChannel, not_saved
from bot.core.request import Cause, Key, Request
from bot.core.settings import Look, Settings, settings_in
from engine import Game, Outcome
from engine.refusals import NotAllowed
from engine.text import Text, tr

T = TypeVar("T")

# These read what a board shows beside its match. They are given the scope that it is shown in, and the time.
DETAILS: Hooks[Callable[[Database, MatchView, int, float], Awaitable[object]]] = Hooks()

_ATTEMPTS, _GAMES_KEPT = 5, 4096

_JUST_ENDED_SECONDS = 10 * 60


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What one read of the database found for a request. Its methods refuse a request that cannot go ahead."""

    request: Request
    settings: Settings
    personal_look: Look | None
    key: Key
    match: Match | None  # the key's open match, or else its last
    focus: int | None  # the private match that the player's commands go to in this channel

    @property
    def allowed(self) -> bool:
        return self.settings.allows(self.request.channel, self.request.parent)

    @property
    def is_barred(self) -> bool:
        return self.settings.barred_role in self.request.roles

    @property
    def has_open_match(self) -> bool:
        return self.match is not None and not self.match.outcome

    @property
    def opens_threads(self) -> bool:
        in_a_channel = self.request.server is not None and self.request.parent is None
        return self.settings.threads and in_a_channel and not self.key.player

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look

    def view(self, match: Match | None = None) -> MatchView:
        return MatchView(match or self.newest_match(), self.settings, self.personal_look)

    def require_allowed(self) -> None:
        """Refuse a channel that the server has not listed. Private play is also allowed beside the morning post."""
        if not (self.allowed or (self.key.player and self.request.channel == self.settings.morning_channel)):
            raise WrongChannel(self.request.scope, self.settings.channels)

    @property
    def keeps_clean(self) -> bool:
        """Whether crude words are refused, because other people would see them."""
        return self.settings.clean_words and not (self.key.player or self.request.is_alone)

    def require_may_play(self) -> None:
        self.require_allowed()
        self.require_not_barred()

    def require_not_barred(self) -> None:
        if self.is_barred:
            raise NotAllowed(tr("A role that you have is barred from playing in this server."))

    def newest_match(self) -> Match:
        if self.request.match is not None and (self.match is None or self.match.id != self.request.match):
            raise Stale(tr("That was for an earlier game. `/absurdle board` shows where this channel is now."))
        if self.match is None:
            raise self._no_game()
        return self.match

    def open_match(self) -> Match:
        self.require_not_barred()
        match = self.newest_match()
        if match.can_be_reopened:
            raise Finished(_way_back(match), match)
        if match.outcome and match.is_private:
            raise Finished(tr("Your own game is over, and your commands still go to it."), match)
        if match.outcome:
            raise self._no_game()
        return match

    def playable_match(self) -> Match:
        self.require_allowed()
        match = self.open_match()
        if match.mode.is_too_late(match, self.request.at):
            raise Stale(tr("Time is up, so that was not played."))
        return match

    def match_to_guess_in(self) -> Match:
        match = self.playable_match()
        self.require_not_opponent()
        if match.pending:
            word = match.upper(match.pending.guess)
            raise Busy(tr("The reply to {word} is still being chosen. Try again once it is on the board.", word=word))
        return match

    def require_not_opponent(self) -> None:
        if self.newest_match().is_opponent(self.request.player):
            raise NotAllowed(tr("You are the opponent in this game, so the guessing is left to the others."))

    def _no_game(self) -> NoOpenGame:
        has_just_ended = bool(self.match and self.request.at - self.match.active_at < _JUST_ENDED_SECONDS)
        return NoOpenGame(self.match, has_just_ended=has_just_ended, is_in_threads=self.opens_threads)


def _way_back(match: Match) -> Text:
    if match.due_at:
        return tr(
            "That challenge is lost. `/absurdle undo` takes the guess back, which keeps a streak but pays no points."
        )
    return tr("That challenge is lost. `/absurdle undo` takes the guess back, and `/absurdle start` opens a new game.")


class Repository:
    def __init__(self, database: Database, library: Library) -> None:
        self._database, self._library, self._queues = database, library, Queues()
        self._games: FIFOCache[int, Game] = FIFOCache(_GAMES_KEPT)  # of open matches, with their positions worked out

    async def locate(self, request: Request) -> Request:
        """Fill in the key of the match that a request is about. A later change of focus cannot redirect it."""
        if request.match is None:
            async with self._queues.alone((request.channel, request.player)):
                pass
        return replace(request, key=await self._database.read(rows.locate, request))

    def opening(self, request: Request) -> AbstractContextManager[asyncio.Event]:
        """Hold back a player's next command while their match is being opened, since it may be meant for that match."""
        return self._queues.join((request.channel, request.player))

    def in_order(self, request: Request) -> AbstractContextManager[asyncio.Event]:
        """Queue with the channel's other requests that open or end a match. The event is set once those are done."""
        return self._queues.join(request.channel)

    def alone(self, key: Key) -> AbstractAsyncContextManager[None]:
        """Wait in a match's queue for a timer, as `change` does for a request."""
        return self._queues.alone(key)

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

    async def load(
        self, request: Request, *, match: int | None = None, finished: bool = False, light: bool = False
    ) -> Snapshot:
        """Load `match` if given, or else the key's open match, or else its latest. `finished` skips the open one.

        A `light` read leaves out most of a crowd's players.
        """
        key = request.key or (await self.locate(request)).key
        assert key
        settings, look, row, focus = await self._database.read(
            rows.load, request, key, match, finished=finished, light=light
        )
        return Snapshot(request, settings, look, key, await self.resume(row) if row else None, focus)

    async def commit(self, cause: Cause | None, read: MatchView, changed: Match) -> MatchView:
        """Save a change to the match that was `read`, and use up its cause. Pass None if a later commit will."""
        new = changed.revised()
        await self._database.write(rows.save, cause, read.match, new)
        if new.outcome:
            self._games.pop(new.id, None)
        elif not new.has_uploaded_words:  # a cached game would keep an uploaded list in memory
            self._games[new.id] = new.game
        return await self.detailed(replace(read, match=new), cause) if cause else replace(read, match=new)

    async def detailed(self, view: MatchView, cause: Cause) -> MatchView:
        """Add what the features show beside a match."""
        scope = cause.scope if isinstance(cause, Request) else view.match.scope
        found = []
        for hook in (*DETAILS, view.match.mode.details):
            with suppress(Unavailable):  # the match is saved, so it must be shown even without them
                found.append(await hook(self._database, view, scope, cause.at))
        return replace(view, details=tuple(found))

    async def read(self, id_: int, *, light: bool = False) -> MatchView | None:
        """Read a match for a timer, which has no player or channel. A finished match is never read `light`."""
        for row in await self._database.read(rows.matches_where, "WHERE id = :id", {"id": id_}, light=light):
            if light and row["outcome"]:
                return await self.read(id_)
            return MatchView(await self.resume(row), await self._database.read(settings_in, row["scope_id"]))
        return None

    async def focus_on(self, snapshot: Snapshot, match: Match | None) -> None:
        """Send the player's commands in this channel to a private match, or else to the channel's."""
        request, wanted = snapshot.request, match if match and match.is_private else None
        if (wanted and (wanted.outcome or wanted.key.puzzle)) or (wanted.id if wanted else None) != snapshot.focus:
            await self._database.write(rows.set_focus, request, wanted)

    async def resume(self, row: rows.Row) -> Match:
        """Rebuild a match from its stored marks. A game that is in memory is reused, for its positions."""
        game, turns = self._games.get(row["id"]), tuple(each.turn for each in row["turns"])
        if not (game and game.turns == turns and game.outcome == row["outcome"]):
            lexicon = game.lexicon if game else await self._library.find(row["lexicon_id"], row["length"])
            if row["secret"]:
                await made_ready(lambda: lexicon.widened)
            game = Game(rows.rules_of(row), lexicon, turns)
            if row["outcome"] == Outcome.GAVE_UP:
                game.give_up()
        return rows.match_of(row, game)
