"""One racer's private board."""

from dataclasses import replace

from bot.service.model.match import Match, MatchView
from bot.service.model.refusals import Stale
from bot.service.model.request import RACE_OVER
from bot.service.model.summaries import RoundState
from bot.service.modes.base import BaseMode, Setup
from bot.service.races import phases
from bot.store.store import Store
from bot.store.values import Key, Kind, SavedMatch
from engine.text import tr


class RaceTry(BaseMode):
    name = "race"
    offers_undo = offers_random = offers_hints = offers_again = False
    takes_uploaded_words = False  # the round already has its words

    async def key(self, setup: Setup) -> Key:
        race = await setup.store.races.read(setup.options.race)
        if race is None:
            raise Stale(RACE_OVER)
        return Key(0, setup.request.player, race.round)

    async def open(self, setup: Setup) -> Match:
        """Open a try at the running round. With a lobby, that joins the race, and the clock has run since the start."""
        request, race = setup.request, await setup.store.races.open_in(setup.request.channel)
        key = request.key or await self.key(setup)
        if not race or race.id != setup.options.race or race.stopped:
            raise Stale(RACE_OVER)
        round_ = await setup.puzzles.stored(race.round)
        if not (round_ and race.is_running and request.at < race.ends_at and race.round == key.round):
            is_over = race.is_running and race.finished + 1 == race.rounds
            raise Stale(RACE_OVER if is_over else tr("No round is running yet. Play works once the next one starts."))
        match = replace(setup.try_at(self, round_), due_at=race.ends_at)
        if not race.has_lobby:
            return match
        await setup.store.races.join(race.id, request)
        return replace(match, started_at=race.ends_at - 60 * race.minutes)

    async def summarise(self, view: MatchView, scope: int, at: float, store: Store) -> RoundState | None:
        if not (race := await store.races.of_round(view.match.key.round)):
            return None
        is_current = race.is_running and race.round == view.match.key.round
        ends_at = phases.ends_at(race, await store.races.turnout(race)) if is_current else race.ends_at
        has_next = not race.closed and race.finished + is_current < race.rounds
        return RoundState(ends_at if ends_at < race.ends_at else None, has_next)

    def is_too_late(self, match: SavedMatch, at: float) -> bool:
        return at >= (match.due_at or 0)

    def kind(self, match: SavedMatch) -> Kind:
        return Kind.RACE
