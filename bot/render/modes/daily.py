"""What is said in the channel's daily."""

from bot.render.golf import golf, to_par
from bot.render.modes.base import Wording
from bot.service.model.match import MatchView
from bot.service.model.settings import Look
from bot.service.model.summaries import ChannelResult
from engine.text import Text, sentences, tr, tr_n


class DailyWording(Wording, mode="daily"):
    def announcement(self) -> tuple[Text, Text]:
        started = tr("{player} started the channel daily.", player=f"<@{self.match.starter}>")
        return started, tr("Absurdle daily {day}", day=self.match.day or "")

    def tags(self) -> list[Text | None]:
        return [tr("channel daily {day}", day=self.match.day or ""), self.par_tag(), *super().tags()]

    def share_tags(self) -> list[Text | None]:
        day, par, *rest = self.tags()
        return [day, par, to_par(len(self.match.turns), self.par) if self.match.won else None, *rest]

    def invitation(self) -> Text:
        return tr("I opened for you. Par is {par}, counting that guess.", par=self.par)

    def verdict(self, look: Look) -> Text:
        """Name no word after giving up, since the day can be tried again."""
        if self.match.won:
            return super().verdict(look)
        return tr_n("{n} word was left.", "{n} words were left.", self.match.counts[-1])

    def postscript(self, view: MatchView) -> Text | None:
        match = self.match
        if not match.won:
            again = (
                tr("Play again tries it again.")
                if view.settings.solo_daily
                else tr("`/absurdle daily` tries it again.")
            )
            return sentences(again, tr("Any win on the day keeps the streak."))
        if not isinstance(view.summary, ChannelResult):
            return None
        first = view.summary.first_win
        score = golf(first.guesses, first.par, assisted=first.assisted)
        result = tr("Daily score: {score}.", score=score)
        if (first.guesses, first.assisted) != (len(match.turns), match.assisted):
            this_try = golf(len(match.turns), first.par, assisted=match.assisted)
            result = tr(
                "Daily score: {score}, from the day's first win. This try: {other}.", score=score, other=this_try
            )
        return sentences(result, tr_n("Streak: {n} day.", "Streak: {n} days.", view.summary.streak))
