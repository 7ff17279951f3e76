"""Races: opening one, where it stands, and when it ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service.matches.repository import Repository
from bot.service.model.match import Match
from bot.service.model.refusals import AlreadyDone, Stale
from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.rankings import lines
from bot.service.rankings.places import with_places
from bot.service.saving import saving
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order
from bot.service.solver.puzzles import Puzzles, Round
from bot.service.words.library import uploaded_list
from bot.store.errors import Conflict
from bot.store.rounds import Race
from bot.store.values import Key
from engine import Lexicon
from engine.puzzle import Puzzle, race_shape
from engine.refusals import BadOptions
from engine.text import tr

MINUTES = range(1, 61)
USUAL_MINUTES = 10
LATECOMERS_SECONDS = 60


@dataclass(frozen=True, slots=True)
class RaceView:
    race: Race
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
        """Once two have guessed and nobody who has is still playing: a minute after the second of them joined.

        Someone who has opened a board and not guessed is waited for, but only for a minute of their own.
        """
        racers = sorted((each for each in self.tries if each.has_guesses), key=lambda each: each.started_at)
        if len(racers) < 2 or not all(each.outcome for each in racers):
            return self.race.ends_at
        waiting = [each.started_at for each in self.tries if not each.outcome]
        return min(self.race.ends_at, max([racers[1].started_at, *waiting]) + LATECOMERS_SECONDS)


class Races:
    def __init__(self, matches: Repository, puzzles: Puzzles, clock: Callable[[], float]) -> None:
        self._matches, self._puzzles, self._clock = matches, puzzles, clock
        self._store = matches.store

    async def open(
        self,
        request: Request,
        length: int | None,
        hard: bool | None,
        minutes: int,
        language: str | None = None,
        *,
        reachable: bool,
        may_attach: bool,
    ) -> RaceView:
        """A new race, or else the one that is under way in the channel."""
        snapshot = await self._matches.load(replace(request, key=Key(request.channel), game=None))
        snapshot.require_allowed()
        if minutes not in MINUTES:
            raise BadOptions(tr("A race lasts {least} to {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
        settings, library = snapshot.settings, self._matches.library
        language = language or settings.language
        round_: Round | None = None
        with saving(tr("No race was started.")):
            own = await uploaded_list(self._store, request.scope, language)
            length = library.usual_length(settings.length, language, own) if length is None else length
            lexicon = await library.for_game(length, language, own)
            shape = race_shape(length, hard=settings.hard if hard is None else hard)
            while not (race := await self._under_way(request)):
                order = Order(request.scope, request.player, GAME)
                round_ = round_ or await self._puzzles.fresh(request.id, lexicon, shape, order)
                ends_at = request.now + 60 * minutes
                race = Race(
                    request.id,
                    request.scope,
                    request.server,
                    request.channel,
                    reachable,
                    may_attach,
                    minutes,
                    ends_at,
                    ends_at,
                )
                await library.keep(lexicon)
                with suppress(Conflict):
                    await self._store.rounds.create_race(race, round_.to_save(), request.at)
                    return RaceView(race, round_.puzzle, round_.lexicon, [], settings)
                if await self._store.rounds.race(request.id):
                    raise AlreadyDone
            return await self.view(race.id)

    async def note_message(self, race: Race, message: int) -> None:
        with saving(tr("The race is on, but its message will not keep up.")):
            await self._store.rounds.note_message(race.id, message)

    async def view(self, id_: int) -> RaceView:
        with saving():
            race, round_ = await self._store.rounds.race(id_), await self._puzzles.stored(id_)
            if not (race and round_):
                raise Stale(tr("That race is no longer stored. `/absurdle race` opens a new one."))
            tries = [await self._matches.resume(each) for each in await self._store.rounds.tries(id_)]
            settings = Settings.of(await self._store.scopes.settings(race.scope))
        return RaceView(race, round_.puzzle, round_.lexicon, sorted(tries, key=_standing), settings)

    async def settle(self, id_: int, now: float | None = None) -> RaceView:
        """Close the race if its time has come, and give it as it then stands."""
        now = self._clock() if now is None else now
        while not (view := await self.view(id_)).race.closed and now >= view.closes_at:
            shown = [*(turn.guess for turn in view.puzzle.opening), *view.puzzle.line[:-1]]
            with saving(), suppress(Conflict):
                await self._store.rounds.close_race(view.race, now)
                await self._store.scores.note_shown(view.race.scope, lines.steps(view.puzzle.rules, shown))
        return view

    async def to_tend(self) -> list[Race]:
        with saving():
            return await self._store.rounds.races_to_tend(self._clock())

    async def note_shown(self, view: RaceView) -> None:
        with saving():
            await self._store.rounds.note_shown(view.race, view.closes_at)

    async def _under_way(self, request: Request) -> Race | None:
        race = await self._store.rounds.open_race(request.channel)
        return None if race is None or (await self.settle(race.id, request.at)).race.closed else race


def _standing(match: Match) -> tuple[int, int, int]:
    """Winners by guesses and then by time; after them those with help, and then whoever has come nearest."""
    if match.won:
        return int(match.assisted), len(match.turns), round(match.active_at - match.started_at)
    return 2, match.counts[-1], len(match.turns)
