"""Delete old data: that of servers that have removed the bot, unused uploads and interactions' ids."""

import logging
from collections.abc import Callable, Collection

from bot.store.errors import Unavailable
from bot.store.store import Store

log = logging.getLogger(__name__)

GRACE_DAYS = 30
_DAY = 24 * 60 * 60
_CHUNK = 200  # games or ids deleted in one write, so that guesses get in between


class Retention:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock

    async def note(self, *, joined: Collection[int] = (), left: Collection[int] = ()) -> None:
        try:
            await self._note(joined, left)
        except Unavailable as error:
            log.warning("Could not note which servers have the bot; the next clean-up will: %s", error)

    async def clean_up(self, present: set[int], is_ours: Callable[[int], bool]) -> None:
        """Record which servers have joined or left, and delete old data. `present` includes those in an outage."""
        try:
            known = set(filter(is_ours, await self._store.scopes.members()))
            if known != present:
                await self._note(present - known, known - present)
            await self._delete_due(is_ours)
        except Unavailable as error:
            log.warning("The clean-up is put off until the next hour: %s", error)

    async def _note(self, joined: Collection[int], left: Collection[int]) -> None:
        await self._store.scopes.note_membership(joined, left, self._clock())
        for server in left:
            log.info("Removed from a server; its data goes in %d days: server=%d", GRACE_DAYS, server)

    async def _delete_due(self, is_ours: Callable[[int], bool]) -> None:
        store, now = self._store, self._clock()
        for server in filter(is_ours, await store.scopes.left_before(now - GRACE_DAYS * _DAY)):
            while await store.privacy.purge_some(server, _CHUNK):
                pass
            await store.scrub()
            log.info("Deleted the data of a server that removed the bot: server=%d", server)
        await store.privacy.forget_erasures(now - GRACE_DAYS * _DAY)  # by then no backup has those players
        await store.scrub(if_owed=True)
        await store.uploads.forget_unused(now - _DAY)
        for lexicon in await store.lexicons.unused():
            await store.lexicons.delete_if_unused(lexicon)
        while await store.causes.forget_interactions(now - _DAY, 10 * _CHUNK):
            pass
