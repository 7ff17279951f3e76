"""Loading and saving matches. Every change takes its place in its key's queue, loads, decides and commits."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from bot.service.matches.match import Ask, Match, MatchView
from bot.service.matches.queues import Queues
from bot.service.matches.snapshot import Snapshot
from bot.service.modes import MODES
from bot.service.rankings import points
from bot.service.refusals import AlreadyDone, Busy
from bot.service.request import Request
from bot.service.saving import UNCHANGED, saving
from bot.service.settings.preferences import Look, Palette, Settings, Style
from bot.service.word_lists import WordLists
from bot.store.errors import Conflict, Unavailable
from bot.store.store import Store
from bot.store.values import SavedMatch
from engine import Opponent, Outcome

log = logging.getLogger(__name__)
T = TypeVar("T")
_ATTEMPTS = 5


class Repository:
    def __init__(self, store: Store, lists: WordLists) -> None:
        self.store, self.lists = store, lists
        self._queues = Queues()

    async def load(self, request: Request, *, match: int | None = None, finished: bool = False) -> Snapshot:
        with saving():
            found = await self.store.matches.load(
                request.key,
                scope=request.scope,
                player=request.player,
                interaction=request.id,
                match=match,
                finished=finished,
            )
            if found.already_done:
                raise AlreadyDone
            look = Look(Style(found.view[0]), Palette(found.view[1])) if found.view else None
            resumed = await self._resume(found.match) if found.match else None
            return Snapshot(request, Settings.of(found.settings), look, resumed)

    async def change(
        self,
        request: Request,
        decide: Callable[[Snapshot], Awaitable[T]],
        unsaved: str = UNCHANGED,
        screen: Callable[[Snapshot], None] | None = None,
    ) -> T:
        """The queue puts one key's requests in order. The database catches whatever else got in between.

        A request that has to wait is first shown to `screen`, which may refuse it. A bad word must not sit behind a
        search, because by then its reply would have been deferred in public.
        """
        with self._queues.join(request.key) as at_front:
            if screen and not at_front.is_set():
                screen(await self.load(request))
            await at_front.wait()
            for _ in range(_ATTEMPTS):
                try:
                    with saving(unsaved):
                        return await decide(await self.load(request))
                except Conflict:
                    continue
        raise Busy("This game is changing too fast, so nothing was played. Try again.")

    async def create(self, match: Match) -> None:
        await self.lists.keep(self.store, match.lexicon)
        await self.store.matches.create(match)

    async def commit(self, snapshot: Snapshot, changed: Match) -> MatchView:
        """Save what has become of the snapshot's match."""
        request, new = snapshot.request, changed.revised()
        result = points.result(new) if new.outcome else None
        ranked = await self.store.matches.update(snapshot.newest_match(), new, request.id, request.at, result)
        return await self.view(snapshot, changed.revised(ranked) if result else new)

    async def view(self, snapshot: Snapshot, match: Match) -> MatchView:
        try:
            return snapshot.view(match, await match.mode.postscript(match, self.store) if match.outcome else None)
        except Unavailable:
            return snapshot.view(match)  # the match is saved, and must be shown all the same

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

    async def _resume(self, saved: SavedMatch) -> Match:
        fields: dict[str, Any] = dict(
            vars(saved), opponent=Opponent(saved.opponent), outcome=saved.outcome and Outcome(saved.outcome)
        )
        lexicon = await self.lists.find(self.store, saved.lexicon_id, saved.length)
        return Match(**fields, mode=MODES[saved.mode_name], lexicon=lexicon)
