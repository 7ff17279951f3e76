"""A server's own answers: reading an upload, and putting it to use once a manager has seen what was read."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from cachetools import TTLCache

from bot.service.model.refusals import NoRoomForWords, Stale
from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.queues import Queues
from bot.service.words.standard import WordLists
from bot.store.errors import AlreadyDone, Conflict
from bot.store.store import Store
from bot.store.uploads import UploadedList
from engine.languages import language_of
from engine.lists import reading
from engine.lists.sifting import Sifted, Unfit, sift
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

MAX_KB, MAX_WORDS, UPLOADS_A_DAY = 512, 20_000, 10
QUOTA_KB = 512  # of compressed lists, kept for the games that were played on them
DAY_SECONDS = 24 * 3600
_GAMES_AT_A_TIME = 200
_NOT_ON_OFFER = tr("That list is no longer on offer. Upload it again with `/absurdle words`.")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    size: int  # in bytes, as Discord gives it
    download: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Reading:
    """The result of reading an upload. If it has words, it is stored until a manager accepts it."""

    id: int
    language: str
    lengths: list[int]  # those that the language has
    sifted: Sifted
    passed_over: list[str]

    @property
    def counts(self) -> dict[int, int]:
        return dict(sorted(Counter(map(len, self.sifted.spellings)).items()))


@dataclass(frozen=True, slots=True)
class Unclear:
    """An upload whose column of words a manager has to choose."""

    id: int
    columns: dict[int, list[str]]


@dataclass(frozen=True, slots=True)
class InUse:
    uploaded: UploadedList | None
    language: str  # the server's


class UploadedWords:
    def __init__(self, store: Store, lists: WordLists) -> None:
        self._store, self._uploads, self._lists = store, store.uploads, lists
        self._reading = Queues()  # one file at a time for each scope, so that none can fill the threads
        self._unclear: TTLCache[tuple[int, int], reading.Listing] = TTLCache(16, 15 * 60)  # by scope and upload

    async def in_use(self, request: Request) -> InUse:
        language = await self._language_for_a_manager(request)
        return InUse(await self._uploads.in_use(request.scope), language)

    async def read(self, request: Request, upload: Upload) -> Reading | Unclear:
        """Read an upload and put it on offer. The limits are checked before the file is fetched."""
        language = await self._language_for_a_manager(request)
        _require_small(upload.size)
        await self._count(request, language)
        data = await upload.download()
        _require_small(len(data))
        async with self._reading.alone(request.scope):
            listing = await asyncio.to_thread(reading.read, data, upload.name, language_of(language))
        if listing.chosen == []:
            self._unclear[request.scope, request.id] = listing
            return Unclear(request.id, listing.columns)
        return await self._offer(request.id, listing, language)

    async def choose(self, request: Request, upload: int, column: int | None) -> Reading:
        """Put one column of an unclear upload on offer, or all of them."""
        language = await self._language_for_a_manager(request)
        if not (listing := self._unclear.pop((request.scope, upload), None)):
            raise Stale(_NOT_ON_OFFER)
        return await self._offer(upload, replace(listing, chosen=None if column is None else [column]), language)

    async def _offer(self, upload: int, listing: reading.Listing, language: str) -> Reading:
        sifted = await asyncio.to_thread(self._sift, listing, language)
        if sifted.spellings:
            await self._uploads.offer(upload, sifted.spellings)
        return Reading(upload, language, self._lists.lengths(language), sifted, listing.passed_over)

    async def accept(self, request: Request, upload: int) -> InUse:
        """Put an upload to use. Past the quota, a manager must first agree to delete the games on earlier lists."""
        language = await self._language_for_a_manager(request)
        if await self._uploads.is_on_offer(upload, request.scope, request.at - DAY_SECONDS):
            await self._make_room(request, upload)
        if uploaded := await self._uploads.accept(upload, request.scope, request.at - DAY_SECONDS):
            return InUse(uploaded, language)
        raise Stale(_NOT_ON_OFFER)

    async def reset(self, request: Request) -> bool:
        """Go back to the standard words. Return whether there was a list to drop."""
        await self._language_for_a_manager(request)
        return await self._uploads.reset(request.scope)

    async def _make_room(self, request: Request, upload: int) -> None:
        lexicons, scope = self._store.lexicons, request.scope

        async def is_full() -> bool:
            for id_ in await lexicons.unused(scope):
                await lexicons.delete_if_unused(id_)
            return await lexicons.bytes_kept(scope) >= QUOTA_KB * 1024

        if not await is_full():
            return
        if not request.confirmed:
            raise NoRoomForWords(upload, QUOTA_KB)
        while await lexicons.delete_finished_games(scope, _GAMES_AT_A_TIME):
            pass
        if await is_full():
            raise NotAllowed(tr("Games that are still open use the earlier lists. End those, and press again."))

    async def _language_for_a_manager(self, request: Request) -> str:
        if request.server is not None and not request.manager:
            raise NotAllowed(tr("A server's words need the Manage Server permission."))
        return Settings.of(await self._store.scopes.settings(request.scope)).language

    async def _count(self, request: Request, language: str) -> None:
        since = request.at - DAY_SECONDS
        try:
            first = await self._uploads.claim(request.id, request.scope, language, request.at, since, UPLOADS_A_DAY)
        except Conflict:
            raise AlreadyDone from None
        if first is not None:
            raise NotAllowed(
                tr(
                    "A server can upload {most} lists a day. The next can come {when}.",
                    most=UPLOADS_A_DAY,
                    when="<t:{0:.0f}:R> (<t:{0:.0f}:t>)".format(first + DAY_SECONDS),
                )
            )

    def _sift(self, listing: reading.Listing, language: str) -> Sifted:
        lists = self._lists
        sifted = sift(listing.entries, lists.alphabet(language), lists.lengths(language))
        if len(sifted.spellings) > MAX_WORDS:
            raise BadOptions(tr("That list has too many words: the limit is {most}.", most=MAX_WORDS))
        for word, spelling in list(sifted.spellings.items()):
            standard = lists.current(len(word), language)
            stems = (word, word.removesuffix("s"), word.removesuffix("es"))
            is_slur = word not in standard and any(self._is_slur(stem, language) for stem in stems)
            if is_slur or not standard.alphabet.spells(word):
                sifted.left_out[spelling] = Unfit.SLUR if is_slur else Unfit.OTHER_LETTERS
                del sifted.spellings[word]
        return sifted

    def _is_slur(self, word: str, language: str) -> bool:
        """A slur is a crude word that is not a valid guess."""
        is_known = word in language_of(language).crude and len(word) in self._lists.lengths(language)
        return is_known and word not in self._lists.current(len(word), language)


def _require_small(size: int) -> None:
    if size > MAX_KB * 1024:
        raise BadOptions(tr("That file is too large: the limit is {most} KB.", most=MAX_KB))
