"""What is said on a racer's board."""

from bot.render.markup import moment
from bot.render.modes.base import Wording
from bot.service.model.match import MatchView
from bot.service.model.summaries import RoundState
from engine.text import Text, tr


def closing(at: float) -> Text:
    return tr("⏳ **Half have finished, so this round ends {when}.**", when=moment(at, with_seconds=True))


class RaceWording(Wording, mode="race"):
    def tags(self) -> list[Text | None]:
        return [tr("race"), *super().tags()]

    def deadline(self, view: MatchView) -> Text:
        if isinstance(view.summary, RoundState) and view.summary.closing_at:
            return closing(view.summary.closing_at)
        return tr("This round ends {when} at the latest.", when=moment(self.match.due_at or 0))

    def heading(self) -> Text:
        match = self.match
        is_cut_short = not match.won and match.mode.is_too_late(match, match.active_at)  # by the clock, or by Stop
        return tr("That round is over.") if is_cut_short else super().heading()

    def invitation(self) -> Text:
        return tr("Fewest guesses wins, and then the shorter time. Your clock is running.")

    def postscript(self, view: MatchView) -> Text:
        return tr("My place shows where you stand, and the race's message shows everyone.")
