"""One racer's board."""

from dataclasses import replace

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match
from bot.service.model.refusals import Stale
from bot.service.modes.base import Mode, Setup
from bot.store.store import Store
from bot.store.values import Key, Kind
from engine.text import Text, sentences, tr

_OVER = tr("That race is over. `/absurdle race` opens another.")


class Race(Mode):
    name = "race"
    offers_undo = offers_random = offers_hints = offers_again = takes_uploaded_words = False  # its round has the words

    async def key(self, setup: Setup) -> Key:
        return Key(0, setup.request.player, setup.options.round)

    async def open(self, setup: Setup) -> Match:
        request, id_ = setup.request, setup.options.round
        race, round_ = await setup.store.rounds.race(id_), await setup.puzzles.stored(id_)
        if not (race and round_) or race.channel != request.channel or race.closed or request.at >= race.ends_at:
            raise Stale(_OVER)
        return replace(setup.try_at(self, round_), due_at=race.ends_at)

    def require_in_time(self, match: Match, at: float) -> None:
        if at >= (match.due_at or 0):
            raise Stale(sentences(tr("Time is up, so that was not played."), _OVER))

    def round_of(self, match: Match) -> int | None:
        return match.key.round

    def kind(self, match: Match) -> Kind:
        return Kind.RACE

    def tags(self, match: Match) -> list[Text]:
        return [tr("race"), self.par_tag(match), *super().tags(match)]

    def deadline(self, match: Match) -> Text:
        return tr("The race ends {when} at the latest.", when=f"<t:{match.due_at:.0f}:R>")

    def heading(self, match: Match) -> Text:
        return super().heading(match) if match.won or match.active_at < (match.due_at or 0) else tr("Time is up.")

    def invitation(self, match: Match) -> Text:
        return tr("Fewest guesses wins, and then the shorter time. Your clock is running.")

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> Text:
        return tr("The race's message in the channel has the result.")
