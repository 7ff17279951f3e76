"""One racer's private board."""

from dataclasses import replace

from bot.service.model.match import Match
from bot.service.model.refusals import Stale
from bot.service.model.request import RACE_OVER
from bot.service.modes.base import BaseMode, Setup
from bot.store.values import Key, Kind, SavedMatch


class RaceTry(BaseMode):
    name = "race"
    offers_undo = offers_random = offers_hints = offers_again = False
    takes_uploaded_words = False  # the round already has its words

    async def key(self, setup: Setup) -> Key:
        return Key(0, setup.request.player, setup.options.round)

    async def open(self, setup: Setup) -> Match:
        request, id_ = setup.request, setup.options.round
        race, round_ = await setup.store.races.open_in(request.channel), await setup.puzzles.stored(id_)
        if not (race and round_) or race.round != id_ or request.at >= race.ends_at:
            raise Stale(RACE_OVER)
        return replace(setup.try_at(self, round_), due_at=race.ends_at)

    def is_too_late(self, match: SavedMatch, at: float) -> bool:
        return at >= (match.due_at or 0)

    def kind(self, match: SavedMatch) -> Kind:
        return Kind.RACE
