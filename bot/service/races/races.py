"""Races: opening one, where it stands, and when it ends."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service.matches.repository import Repository, change_of
from bot.service.model.match import Match, MatchView
from bot.service.model.refusals import Stale
from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.modes.base import Options
from bot.service.rankings import lines
from bot.service.rankings.places import with_places
from bot.service.saving import saving
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order
from bot.service.solver.puzzles import Puzzles
from bot.service.words.library import Library, uploaded_list
from bot.store.errors import Conflict, Unavailable
from bot.store.races import RACE, SavedRace
from bot.store.store import Store
from bot.store.values import Key, Place
from engine import Lexicon
from engine.puzzle import Puzzle, race_shape
from engine.refusals import BadOptions
from engine.text import tr

MINUTES = range(1, 61)
USUAL_MINUTES = 10
LATECOMERS_SECONDS = 60


@dataclass(frozen=True, slots=True)
class RaceView:
    race: SavedRace
    puzzle: Puzzle
    lexicon: Lexicon
    tries: list[Match]  # the leader first
    settings: Settings

    @property
    def placed(self) -> list[tuple[int, Match]]:
        """The racers who have guessed, each with their place."""
        return list(with_places((each for each in self.tries if each.has_guesses), _standing))

    @property
    def closes_at(self) -> float:
        """When the race ends. It ends early if at least two have guessed and all who have guessed are done.

        Latecomers get a minute after the second racer joined, and each racer who has not guessed gets a minute.
        """
        racers = sorted((each for each in self.tries if each.has_guesses), key=lambda each: each.started_at)
        if len(racers) < 2 or not all(each.outcome for each in racers):
            return self.race.ends_at
        waiting = [each.started_at for each in self.tries if not each.outcome]
        return min(self.race.ends_at, max([racers[1].started_at, *waiting]) + LATECOMERS_SECONDS)


class Races:
    def __init__(self, matches: Repository, store: Store, library: Library, puzzles: Puzzles) -> None:
        self._matches, self._store, self._library, self._puzzles = matches, store, library, puzzles

    async def open(self, request: Request, options: Options, minutes: int, place: Place) -> RaceView:
        """Open a race, or return the one that is under way in the channel."""
        request = replace(request, key=Key(request.channel))
        with saving(tr("No race was started.")):
            snapshot = await self._matches.load(request)
            snapshot.require_allowed()
            snapshot.require_not_barred()
            if minutes not in MINUTES:
                raise BadOptions(tr("A race lasts {least} to {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
            settings, library = snapshot.settings, self._library
            language = options.language or settings.language
            uploaded = await uploaded_list(self._store, request.scope, language)
            length = (
                library.usual_length(settings.length, language, uploaded) if options.length is None else options.length
            )
            lexicon = await library.for_game(length, language, uploaded)
            shape = race_shape(length, hard=settings.hard if options.hard is None else options.hard)
            while not (race := await self._under_way(request)):
                round_ = await self._puzzles.fresh(
                    request.id, lexicon, shape, Order(request.scope, request.player, GAME)
                )
                ends_at = request.now + 60 * minutes
                race = SavedRace(
                    request.id, request.scope, request.server, request.channel, minutes, round_.id, ends_at
                )
                await library.keep(lexicon)
                with suppress(Conflict):
                    await self._store.races.create(race, round_.to_save(), place, request)
                    return RaceView(race, round_.puzzle, round_.lexicon, [], settings)
                await self._matches.load(request)  # raises `AlreadyDone` if this interaction was the conflict
            return await self.view(race.id)

    async def note_message(self, id_: int, message: int) -> None:
        """Record the race's public message, unless that is known. If this fails, the next press on Play does it."""
        with suppress(Unavailable):
            if (live := await self._store.live.read(RACE, id_)) and not live.message:
                await self._store.live.adopt(RACE, id_, message)
                if (race := await self._store.races.read(id_)) and race.revision:
                    await self._store.live.mark_stale(RACE, id_)

    async def view(self, id_: int) -> RaceView:
        race = await self._store.races.read(id_)
        if not (race and (round_ := await self._puzzles.stored(race.round))):
            raise Stale(tr("That race is no longer stored. `/absurdle race` opens a new one."))
        tries = [await self._matches.resume(each) for each in await self._store.races.tries(race.round)]
        settings = Settings.of(await self._store.scopes.settings(race.scope))
        return RaceView(race, round_.puzzle, round_.lexicon, sorted(tries, key=_standing), settings)

    async def settle(self, id_: int, now: float) -> RaceView:
        """Close the race if its time has come, and return it as it then stands. Unfinished tries end as losses."""
        while not (view := await self.view(id_)).race.closed and now >= view.closes_at:
            unfinished = [each for each in view.tries if not each.outcome]
            ended = [change_of(MatchView(each, view.settings), each.given_up(view.closes_at)) for each in unfinished]
            shown = [*(turn.guess for turn in view.puzzle.opening), *view.puzzle.line[:-1]]
            await self._store.scores.note_lines_shown(view.race.scope, lines.steps(view.puzzle.rules, shown))
            with suppress(Conflict):
                await self._store.races.close(view.race, ended)
        return view

    async def _under_way(self, request: Request) -> SavedRace | None:
        race = await self._store.races.open_in(request.channel)
        return None if race is None or (await self.settle(race.id, request.at)).race.closed else race


def _standing(match: Match) -> tuple[int, int, int]:
    """Sort winners by guesses and time, then winners who had help, then the rest by words left."""
    if match.won:
        return int(match.assisted), len(match.turns), round(match.active_at - match.started_at)
    return 2, match.counts[-1], len(match.turns)
