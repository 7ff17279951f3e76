"""A player's own daily: the same puzzle for everyone, with one scored try, wherever it is played."""

from dataclasses import replace
from datetime import date

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match
from bot.service.modes.base import MODES, Mode, Setup
from bot.service.modes.challenge import Challenge
from bot.service.modes.perfect import Perfect
from bot.service.modes.tags import ASSISTED, words_tags
from bot.service.rankings.day_result import DayResult
from bot.service.rankings.golf import to_par
from bot.service.rankings.streaks import DAY, Streak
from bot.service.solver.puzzles import daily_id
from bot.store.store import Store
from bot.store.values import Key, Kind
from engine.text import Text, sentences, tr, tr_n

_UNSCORED = tr("unscored")


class OwnDaily(Mode):
    name = "own_daily"
    offers_random = offers_again = takes_uploaded_words = False

    async def key(self, setup: Setup) -> Key:
        """A past day uses the player's try too, or another time zone could rehearse it. Then it is a solo game."""
        player, day = setup.request.player, setup.options.day or setup.today
        key = Key(0, player, daily_id(day, setup.language))
        if day < setup.today and await setup.store.matches.has_finished(key):
            return Key(setup.request.channel, player)
        return key

    async def open(self, setup: Setup) -> Match:
        day = setup.options.day or setup.today
        round_ = await setup.puzzles.daily(day, setup.language, setup.order())
        rules = round_.puzzle.rules
        mode = MODES[_NAMES["challenge" if rules.target else rules.opponent]]
        due_at = setup.settings.deadline_of(day) if day == setup.today else 0
        return replace(setup.try_at(mode, round_), day=day, due_at=due_at)

    def round_of(self, match: Match) -> int | None:
        return daily_id(match.day, match.language) if match.day else None

    def kind(self, match: Match) -> Kind:
        return Kind.DAILY if match.in_time else Kind.SOLO

    def scored_day(self, match: Match) -> date | None:
        return match.day if match.in_time else None

    async def cost_of_help(self, match: Match, store: Store) -> Text | None:
        has_points = match.due_at and not (match.assisted or match.outcome)
        cost = tr("That takes this try out of the rankings. A win would still keep your streak.")
        return cost if has_points else None

    def deadline(self, match: Match) -> Text | None:
        return tr("It is scored until {time}.", time=f"<t:{match.due_at:.0f}:f>") if match.due_at else None

    def why_unranked(self, match: Match) -> Text | None:
        return super().why_unranked(match) if match.in_time else tr("Not ranked: its day is over.")

    def tags(self, match: Match) -> list[Text]:
        practice = [_UNSCORED] * (not match.due_at)
        return [tr("your daily {day}", day=match.day or ""), self.par_tag(match), *super().tags(match), *practice]

    def share_tags(self, match: Match) -> list[Text]:
        """Not a challenge's target: its letters are the solution's."""
        score = [to_par(len(match.turns), self.par(match))] * match.won
        flags = [ASSISTED] * match.assisted + [_UNSCORED] * (not match.in_time)
        return [
            tr("own daily {day}", day=match.day or ""),
            self.par_tag(match),
            *score,
            *words_tags(match.lexicon),
            *flags,
        ]

    def invitation(self, match: Match) -> Text:
        return tr_n(
            "I opened for you. Par is {par}, counting my guess.",
            "I opened for you. Par is {par}, counting my guesses.",
            match.given,
            par=self.par(match),
        )

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> DayResult:
        request, settings = snapshot.request, snapshot.settings
        today, day = settings.day(request.at), match.day
        assert day
        is_this_tables = match.in_time and match.language == settings.language
        return DayResult(
            player=request.player,
            guesses=len(match.turns) if match.won else None,
            par=self.par(match),
            streak=Streak(today, await store.scores.own_days_won(request.player)).current,
            table=await store.scores.table(request.scope, day) if match.in_time else [],
            next_at=settings.start_of(day + DAY) if day >= today else None,
            can_post=is_this_tables and match.has_guesses and request.at <= settings.deadline_of(day),
        )


class OwnPerfectDaily(OwnDaily, Perfect):
    name = "own_daily_perfect"

    def invitation(self, match: Match) -> Text:
        return sentences(super().invitation(match), tr("Today I look ahead."))


class OwnChallengeDaily(OwnDaily, Challenge):
    name = "own_daily_challenge"

    def invitation(self, match: Match) -> Text:
        return sentences(super().invitation(match), Challenge.invitation(self, match))

    def way_back(self, match: Match) -> Text | None:
        lost = tr(
            "That challenge is lost. `/absurdle undo` takes the guess back, which keeps a streak but pays no points."
        )
        return super().way_back(match) and lost


_NAMES = {"classic": OwnDaily.name, "perfect": OwnPerfectDaily.name, "challenge": OwnChallengeDaily.name}
