"""What is said in the daily."""

from bot.render.markup import moment
from bot.render.message import lines, small
from bot.render.modes.base import ASSISTED, Wording, words_tags
from bot.render.modes.challenge import ChallengeWording
from bot.render.modes.perfect import PerfectWording
from bot.render.tables import day_table
from bot.service.model.match import MatchView
from bot.service.model.settings import GRACE_SECONDS
from bot.service.model.summaries import DayResult
from bot.store.results import MEND_DAYS
from engine.text import Text, sentences, tr, tr_n

_UNSCORED = tr("unscored")
_TABLE_ROWS = 3


class PersonalWording(Wording, mode="own_daily"):
    def tags(self) -> list[Text | None]:
        day = tr("daily {day}", day=self.match.day or "")
        return [day, *super().tags(), None if self.match.due_at else _UNSCORED]

    def share_tags(self) -> list[Text | None]:
        """Leave out a challenge's target, since it gives the solution away."""
        match = self.match
        return [
            tr("daily {day}", day=match.day or ""),
            self.par_tag(),
            self.score() if match.won else None,
            *words_tags(match.lexicon),
            ASSISTED if match.assisted else None,
            None if match.mode.is_scored(match) else _UNSCORED,
        ]

    def deadline(self, view: MatchView) -> Text | None:
        due_at = self.match.due_at
        return tr("The day ends {when}, your time.", when=moment(due_at - GRACE_SECONDS)) if due_at else None

    def postscript(self, view: MatchView) -> Text | None:
        match, result = self.match, view.summary
        if not isinstance(result, DayResult):
            return None
        is_alone = [entry.player for entry in result.table] == [match.key.player]
        opens = tr("The next one opens {when}.", when=moment(result.next_at or 0))
        return lines(
            tr_n("Your streak: {n} day.", "Your streak: {n} days.", result.streak),
            _mending(result),
            None if is_alone else day_table(tr("Today here"), result.table, _TABLE_ROWS, match.key.player),
            small(sentences(tr("You are the first here.") if is_alone else None, opens)) if result.next_at else None,
        )


def _mending(result: DayResult) -> Text | None:
    if result.has_mended:
        return tr("That mends your streak, which you can do once in {days} days.", days=MEND_DAYS)
    offer = tr_n(
        "You missed yesterday. Win it before today ends, and your streak is {n} day.",
        "You missed yesterday. Win it before today ends, and your streak is {n} days.",
        result.mendable,
    )
    return offer if result.mendable else None


class PersonalPerfectWording(PersonalWording, PerfectWording, mode="own_daily_perfect"):
    def invitation(self) -> Text:
        return sentences(super().invitation(), tr("Today I look ahead."))


class PersonalChallengeWording(PersonalWording, ChallengeWording, mode="own_daily_challenge"):
    def invitation(self) -> Text:
        return sentences(Wording.invitation(self), super().invitation())
