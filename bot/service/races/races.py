"""Open a race, gather its players, and move it through its phases."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import TTLCache

from bot.service.matches.repository import Repository, change_of
from bot.service.model.match import MatchView
from bot.service.model.options import Options
from bot.service.model.refusals import Stale
from bot.service.model.request import RACE_OVER, Request, Snapshot
from bot.service.model.settings import Settings
from bot.service.queues import Queues
from bot.service.races import phases
from bot.service.races.standings import RaceView
from bot.service.rankings import lines
from bot.service.saving import saving
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order
from bot.service.solver.puzzles import Puzzles
from bot.service.words.library import Library, uploaded_list
from bot.store.errors import Conflict, Unavailable
from bot.store.races import RACE, Phase, SavedRace
from bot.store.store import Store
from bot.store.values import Key, Place, Timer
from engine.puzzle import fresh_shape
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

MINUTES, ROUNDS = range(1, 61), range(1, 11)
USUAL_MINUTES = 10
_VIEWS_KEPT, _VIEW_SECONDS = 32, 30
_CHUNK = 25  # tries
_PULSE_SECONDS = 10  # between notes that a round is being served, which measure any downtime
_NOT_STORED = tr("That race is no longer stored. `/absurdle race` opens a new one.")


@dataclass(frozen=True, slots=True)
class Format:
    """How a race is run. A series has a lobby even if `lobby` is None."""

    minutes: int = USUAL_MINUTES
    rounds: int = 1
    lobby: bool | None = None

    def check(self) -> None:
        if self.minutes not in MINUTES:
            raise BadOptions(tr("A race lasts {least} to {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
        if self.rounds not in ROUNDS:
            raise BadOptions(tr("A race has {least} to {most} rounds.", least=ROUNDS[0], most=ROUNDS[-1]))
        if self.rounds > 1 and self.lobby is False:
            raise BadOptions(tr("A series of rounds needs its lobby. Leave out `lobby`, or `rounds`."))


def may_run(request: Request, race: SavedRace) -> bool:
    return request.moderator or request.player == race.host


class Races:
    def __init__(self, matches: Repository, store: Store, library: Library, puzzles: Puzzles) -> None:
        self._matches, self._store, self._library, self._puzzles = matches, store, library, puzzles
        # When a large race ends, all its players ask for their place at once, and share one reading of it.
        self._reading, self._settling = Queues(), Queues()
        self._views: TTLCache[int, RaceView] = TTLCache(_VIEWS_KEPT, _VIEW_SECONDS)

    async def open(self, request: Request, options: Options, format_: Format, place: Place) -> SavedRace:
        """Open a race, or return the one that is under way in the channel."""
        with saving(tr("No race was started.")):
            snapshot = await self._admit(request)
            snapshot.require_allowed()
            format_.check()
            settings, library = snapshot.settings, self._library
            language = options.language or settings.language
            uploaded = await uploaded_list(self._store, request.scope, language)
            length = (
                library.usual_length(settings.length, language, uploaded) if options.length is None else options.length
            )
            lexicon = await library.for_game(length, language, uploaded)
            shape = fresh_shape(length, hard=settings.hard if options.hard is None else options.hard)
            while not (race := await self.under_way(request)):
                order = Order(request.scope, request.player, GAME)
                round_ = await self._puzzles.fresh(request.id, lexicon, shape, order)
                race = _new_race(request, format_)
                await library.keep(lexicon)
                with suppress(Conflict):
                    await self._store.races.create(race, round_.to_save(), place, request)
                    return race
                await self._admit(request)  # raises `AlreadyDone` if this interaction was the conflict
            return race

    async def under_way(self, request: Request) -> SavedRace | None:
        """Return the channel's open race, once it has been brought up to date."""
        race = await self._store.races.open_in(request.channel)
        race = race and await self.settle(race.id, request.at)
        return None if race is None or race.closed else race

    async def join(self, request: Request, id_: int) -> SavedRace:
        await self._admit(request)
        await self._store.races.join(id_, request)
        return await self._read_open(id_)

    async def leave(self, request: Request, id_: int) -> None:
        if (race := await self._read_open(id_)).phase is not Phase.LOBBY or race.finished:
            raise Stale(tr("That race has begun."))
        await self._store.races.leave(id_, request.player)

    async def start(self, request: Request, id_: int) -> None:
        """Begin the countdown, unless it has begun. Any racer may, once the host has left or has had their time."""
        await self._admit(request)
        while (race := await self._read_open(id_)).phase is Phase.LOBBY:
            joined, has_racers = await self._store.races.who_joined(id_, (request.player, race.host))
            hosts_until = race.ends_at - phases.LOBBY_SECONDS + phases.HOST_SECONDS if race.host in joined else 0
            if not has_racers or not (may_run(request, race) or request.player in joined):
                raise NotAllowed(tr("Press Join to race."))
            if not may_run(request, race) and request.at < hosts_until:
                raise NotAllowed(tr("The host starts this race. After two minutes, any racer can."))
            counting = race._replace(phase=Phase.COUNTDOWN, ends_at=request.now + phases.COUNTDOWN_SECONDS)
            with suppress(Conflict):
                await self._store.races.advance(race, counting, request.now)

    async def stop(self, request: Request, id_: int) -> None:
        """End a race. A round that is running does not count in a series' totals."""
        await self._cut_short(request, id_, None)

    async def end_round(self, request: Request, id_: int, number: int) -> None:
        """End the round of that number now, as if its time were up."""
        await self._cut_short(request, id_, number)

    async def for_its_host(self, request: Request, id_: int) -> SavedRace:
        """Return an open race, or refuse anyone but its host and moderators."""
        await self._admit(request)
        if not may_run(request, race := await self._read_open(id_)):
            raise NotAllowed(tr("Only the host of this race, or a moderator, can do that."))
        return race

    async def note_message(self, id_: int, message: int) -> None:
        """Record the race's public message, unless that is known. If this fails, the next press on it does it."""
        with suppress(Unavailable):
            if (live := await self._store.live.read(RACE, id_)) and not live.message:
                await self._store.live.adopt(RACE, id_, message)
                if (race := await self._store.races.read(id_)) and race.revision:
                    await self._store.live.mark_stale(RACE, id_)

    async def resume(self, now: float, is_ours: Callable[[int], bool]) -> None:
        """Stop the time that the bot was down from counting. Call this before serving the servers that `is_ours`."""
        with suppress(Unavailable):
            await self._store.races.resume(now, is_ours)

    async def has_finished(self, race: SavedRace, player: int) -> bool:
        return await self._store.matches.has_finished(Key(0, player, race.round))

    async def of_try(self, request: Request) -> int:
        """Return the id of the race to which the pressed board belongs."""
        match = (await self._matches.load(request, match=request.match)).newest_match()
        if not (race := await self._store.races.of_round(match.key.round)):
            raise Stale(_NOT_STORED)
        return race.id

    async def view(self, id_: int) -> RaceView:
        asked_about = await self._store.races.read(id_)
        async with self._reading.alone(id_):
            if asked_about and (kept := self._views.get(id_)) and kept.race.revision >= asked_about.revision:
                return kept
            race = await self._store.races.read(id_)
            if not (race and (round_ := await self._puzzles.stored(race.round))):
                raise Stale(_NOT_STORED)
            field, ends_at = await self._store.races.field(race), await self._ends_at(race)
            settings = Settings.of(await self._store.scopes.settings(race.scope))
            self._views[id_] = view = RaceView(race, round_.puzzle, round_.lexicon, settings, ends_at, *field)
            return view

    async def settle(self, id_: int, now: float) -> SavedRace:
        """Move a race on if its time has come, and return it as it then stands."""
        races = self._store.races
        async with self._settling.alone(id_):
            while race := await races.read(id_):
                if not (moved := phases.following(race, await races.turnout(race), now)):
                    return race
                with suppress(Conflict):
                    if race.is_running and race.ends_at > now:  # an early end must not move as its tries are ended
                        await races.advance(race, race._replace(ends_at=now), now)
                    elif not (race.is_running and moved.phase is not Phase.LOBBY and await self._end_tries(race, now)):
                        await races.advance(race, moved, now)
        raise Stale(_NOT_STORED)

    async def keep_time(self, timer: Timer) -> float | None:
        """Settle a race, choose its next round if it has paused, and return when to look again."""
        race = await self.settle(timer.subject, timer.at)
        if race.phase is Phase.RESULTS and not (race.closed or race.next_round):
            id_ = -1 - secrets.randbits(62)  # negative, so that it is no interaction's and no daily's
            last = await self._puzzles.stored(race.round)
            assert last
            shape = fresh_shape(last.lexicon.length, hard=last.puzzle.rules.hard)
            round_ = await self._puzzles.fresh(id_, last.lexicon, shape, Order(race.scope, route=GAME))
            await self._store.races.add_next_round(race, round_.to_save())
        if race.is_running:
            await self._store.races.note_running(race.id, timer.at)
            return min(await self._ends_at(race), timer.at + _PULSE_SECONDS)
        return None if race.closed else race.ends_at

    async def _ends_at(self, race: SavedRace) -> float:
        return phases.ends_at(race, await self._store.races.turnout(race))

    async def _end_tries(self, race: SavedRace, now: float) -> bool:
        """End a few of a round's open tries as losses, so other writes get in between. Return False if none is open."""
        settings, at = Settings.of(await self._store.scopes.settings(race.scope)), min(now, race.ends_at)
        tries = [await self._matches.resume(each) for each in await self._store.races.open_tries(race.round, _CHUNK)]
        changes = [change_of(MatchView(each, settings), replace(each.given_up(at), due_at=at)) for each in tries]
        await self._store.races.end_tries(changes)
        if not tries and (round_ := await self._puzzles.stored(race.round)):  # the result is about to show its par
            shown = [*(turn.guess for turn in round_.puzzle.opening), *round_.puzzle.line[:-1]]
            await self._store.scores.note_lines_shown(race.scope, lines.steps(round_.puzzle.rules, shown))
        return bool(tries)

    async def _cut_short(self, request: Request, id_: int, round_number: int | None) -> None:
        await self.settle(id_, request.now)  # a round that has just ended still counts
        while True:
            race = await self.for_its_host(request, id_)
            if round_number and not (race.is_running and race.finished + 1 == round_number):
                raise Stale(tr("That round is over."))
            with suppress(Conflict):
                await self._store.races.cut_short(race, request, stops=not round_number)
                break
        await self.settle(id_, request.now)

    async def _admit(self, request: Request) -> Snapshot:
        snapshot = await self._matches.load(replace(request, key=Key(request.channel)))
        snapshot.require_not_barred()
        return snapshot

    async def _read_open(self, id_: int) -> SavedRace:
        if not (race := await self._store.races.read(id_)) or race.closed:
            raise Stale(RACE_OVER)
        return race


def _new_race(request: Request, format_: Format) -> SavedRace:
    has_lobby = format_.lobby or format_.rounds > 1
    return SavedRace(
        id=request.id,
        scope=request.scope,
        server=request.server,
        channel=request.channel,
        host=request.player,
        minutes=format_.minutes,
        has_lobby=has_lobby,
        rounds=format_.rounds,
        round=request.id,
        phase=Phase.LOBBY if has_lobby else Phase.RUNNING,
        ends_at=request.now + (phases.LOBBY_SECONDS if has_lobby else 60 * format_.minutes),
    )
