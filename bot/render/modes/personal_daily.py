"""What is said in a personal daily."""

from bot.render.golf import golf, to_par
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
        day = tr("personal daily {day}", day=self.match.day or "")
        return [day, self.par_tag(), *super().tags(), None if self.match.due_at else _UNSCORED]

    def share_tags(self) -> list[Text | None]:
        """Leave out a challenge's target, since it gives the solution away."""
        match = self.match
        return [
            tr("personal daily {day}", day=match.day or ""),
            self.par_tag(),
            to_par(len(match.turns), self.par) if match.won else None,
            *words_tags(match.lexicon),
            ASSISTED if match.assisted else None,
            None if match.mode.is_scored(match) else _UNSCORED,
        ]

    def invitation(self) -> Text:
        return tr_n(
            "I opened for you. Par is {par}, counting my guess.",
            "I opened for you. Par is {par}, counting my guesses.",
            self.match.given,
            par=self.par,
        )

    def deadline(self) -> Text | None:
        due_at = self.match.due_at
        return tr("The day ends {when}, your time.", when=moment(due_at - GRACE_SECONDS)) if due_at else None

    def postscript(self, view: MatchView) -> Text | None:
        match, result = self.match, view.summary
        if not isinstance(result, DayResult):
            return None
        score = tr("Par was {par}.", par=self.par)
        if match.won:
            score = tr("That is {score}.", score=golf(len(match.turns), self.par))
        is_alone = [entry.player for entry in result.table] == [match.key.player]
        opens = tr("The next one opens {when}.", when=moment(result.next_at or 0))
        return lines(
            sentences(score, tr_n("Your streak: {n} day.", "Your streak: {n} days.", result.streak)),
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
        return sentences(super().invitation(), ChallengeWording.invitation(self))
