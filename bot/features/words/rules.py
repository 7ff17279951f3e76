"""Read an upload, put it to use once a manager has seen what was read, and give its answers to new games."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.core.app import App
from bot.core.errors import AlreadyDone, Conflict
from bot.core.library import made_ready
from bot.core.refusals import Stale
from bot.core.request import Request
from bot.core.settings import settings_in
from bot.features.play.modes import OWN_ANSWERS, OwnAnswers
from bot.features.words import store
from bot.features.words.store import UploadedList
from engine import Lexicon, Refusal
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


class NoRoomForWords(Refusal):
    """The lists that a scope's stored games need have reached its quota."""

    code = "no_room"

    def __init__(self, upload: int, quota_kb: int) -> None:
        super().__init__(
            tr(
                "The earlier lists here have filled the {size} KB that I keep. To make room, I can delete the "
                "finished games that were played on them. They paid no points, but they will leave the stats.",
                size=quota_kb,
            )
        )
        self.upload = upload


class TooManyUploads(NotAllowed):
    def __init__(self, next_at: float) -> None:
        super().__init__()
        self.next_at = next_at


@OWN_ANSWERS
async def _own_answers(app: App, scope: int, language: str) -> OwnAnswers | None:
    uploaded = await app.read(store.in_use, scope)
    return (
        OwnAnswers(uploaded.counts, partial(_lexicon, app, uploaded))
        if uploaded and uploaded.language == language
        else None
    )


async def _lexicon(app: App, uploaded: UploadedList, length: int) -> Lexicon:
    """Return a lexicon with the server's uploaded answers of this length, or else the standard lexicon."""
    base, made = await app.library.standard(length, uploaded.language), app.library.others
    if length not in uploaded.counts:
        return base
    if found := made.get((uploaded.id, length)):
        return found
    words = await app.read(store.words, uploaded.id)
    answers = {w: spelling for w, spelling in words.items() if len(w) == length and base.alphabet.spells(w)}
    if not answers:
        return base
    lexicon = await made_ready(lambda: base.themed(answers, uploaded.scope))
    made[uploaded.id, length] = lexicon = made.setdefault(lexicon.id, lexicon)
    return lexicon


async def in_use(app: App, request: Request) -> InUse:
    language = await _language_for_a_manager(app, request)
    return InUse(await app.read(store.in_use, request.scope), language)


async def read(
    app: App, request: Request, name: str, size: int, download: Callable[[], Awaitable[bytes]]
) -> Reading | Unclear:
    """Read an upload and put it on offer. The limits are checked before the file is fetched."""
    language = await _language_for_a_manager(app, request)
    _require_small(size)
    await _count(app, request, language)
    data = await download()
    _require_small(len(data))
    async with app.queues.alone(("upload", request.scope)):  # so that no scope can fill the threads
        listing = await asyncio.to_thread(reading.read, data, name, language_of(language))
    if listing.chosen == []:
        app.cache["upload", request.scope, request.id] = listing
        return Unclear(request.id, listing.columns)
    return await _offer(app, request.id, listing, language)


async def choose(app: App, request: Request, upload: int, column: int | None) -> Reading:
    """Put one column of an unclear upload on offer, or all of them."""
    language = await _language_for_a_manager(app, request)
    if not (listing := app.cache.pop(("upload", request.scope, upload), None)):
        raise Stale(_NOT_ON_OFFER)
    return await _offer(app, upload, replace(listing, chosen=None if column is None else [column]), language)


async def _offer(app: App, upload: int, listing: reading.Listing, language: str) -> Reading:
    sifted = await asyncio.to_thread(_sift, app, listing, language)
    if sifted.spellings:
        await app.write(store.offer, upload, sifted.spellings)
    return Reading(upload, language, app.lists.lengths(language), sifted, listing.passed_over)


async def accept(app: App, request: Request, upload: int) -> InUse:
    """Put an upload to use. Past the quota, a manager must first agree to delete the games on earlier lists."""
    language = await _language_for_a_manager(app, request)
    if await app.read(store.is_on_offer, upload, request.scope, request.at - DAY_SECONDS):
        await _make_room(app, request, upload)
    if uploaded := await app.write(store.accept, upload, request.scope, request.at - DAY_SECONDS):
        return InUse(uploaded, language)
    raise Stale(_NOT_ON_OFFER)


async def reset(app: App, request: Request) -> bool:
    """Go back to the standard words. Return whether there was a list to drop."""
    await _language_for_a_manager(app, request)
    return await app.write(store.reset, request.scope)


async def clean_up(app: App) -> None:
    await app.write(store.forget_unused, app.clock() - DAY_SECONDS)
    await _delete_unused(app)


async def _make_room(app: App, request: Request, upload: int) -> None:
    scope = request.scope

    async def is_full() -> bool:
        await _delete_unused(app, scope)
        return await app.read(store.bytes_kept, scope) >= QUOTA_KB * 1024

    if not await is_full():
        return
    if not request.confirmed:
        raise NoRoomForWords(upload, QUOTA_KB)
    while await app.write(store.delete_finished_games, scope, _GAMES_AT_A_TIME):
        pass
    if await is_full():
        raise NotAllowed(tr("Games that are still open use the earlier lists. End those, and press again."))


async def _language_for_a_manager(app: App, request: Request) -> str:
    if request.server is not None and not request.manager:
        raise NotAllowed(tr("A server's words need the Manage Server permission."))
    return (await app.read(settings_in, request.scope)).language


async def _count(app: App, request: Request, language: str) -> None:
    since = request.at - DAY_SECONDS
    try:
        first = await app.write(store.claim, request.id, request.scope, language, request.at, since, UPLOADS_A_DAY)
    except Conflict:
        raise AlreadyDone from None
    if first is not None:
        raise TooManyUploads(first + DAY_SECONDS)


async def _delete_unused(app: App, scope: int | None = None) -> None:
    for id_ in await app.read(store.unused, scope):
        await app.write(store.delete_if_unused, id_)


def _sift(app: App, listing: reading.Listing, language: str) -> Sifted:
    lists = app.lists
    sifted = sift(listing.entries, lists.alphabet(language), lists.lengths(language))
    if len(sifted.spellings) > MAX_WORDS:
        raise BadOptions(tr("That list has too many words: the limit is {most}.", most=MAX_WORDS))
    for word, spelling in list(sifted.spellings.items()):
        standard = lists.current(len(word), language)
        stems = (word, word.removesuffix("s"), word.removesuffix("es"))
        is_slur = word not in standard and any(_is_slur(app, stem, language) for stem in stems)
        if is_slur or not standard.alphabet.spells(word):
            sifted.left_out[spelling] = Unfit.SLUR if is_slur else Unfit.OTHER_LETTERS
            del sifted.spellings[word]
    return sifted


def _is_slur(app: App, word: str, language: str) -> bool:
    """A slur is a crude word that is not a valid guess."""
    is_known = word in language_of(language).crude and len(word) in app.lists.lengths(language)
    return is_known and word not in app.lists.current(len(word), language)


def _require_small(size: int) -> None:
    if size > MAX_KB * 1024:
        raise BadOptions(tr("That file is too large: the limit is {most} KB.", most=MAX_KB))
