"""The daily: the same puzzle for everyone, with one scored try, wherever it is played."""

from dataclasses import replace

from bot.service.model.match import Match, MatchView
from bot.service.model.summaries import DayResult
from bot.service.modes.base import MODES, BaseMode, Setup
from bot.service.modes.challenge import Challenge
from bot.service.modes.perfect import Perfect
from bot.service.rankings.streaks import DAY, Streak
from bot.service.solver.puzzles import daily_id
from bot.store.results import MEND_DAYS
from bot.store.store import Store
from bot.store.values import Key, Kind, SavedMatch


class PersonalDaily(BaseMode):
    name = "own_daily"
    offers_random = offers_again = takes_uploaded_words = False

    async def key(self, setup: Setup) -> Key:
        """A past day also uses up the player's try, or another time zone could rehearse it. A replay is a solo game."""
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

    def is_scored(self, match: SavedMatch) -> bool:
        return match.active_at <= (match.due_at or 0)

    def kind(self, match: SavedMatch) -> Kind:
        return Kind.DAILY if self.is_scored(match) else Kind.SOLO

    async def summarise(self, view: MatchView, scope: int, at: float, store: Store) -> DayResult | None:
        match, settings = view.match, view.settings
        if not match.outcome:
            return None
        today, day, is_scored = settings.day(at), match.day, self.is_scored(match)
        assert day
        player = match.key.player
        assert player
        fits_this_table = is_scored and match.language == settings.language
        days_won, mended = await store.scores.days_won_by(player), await store.scores.days_mended_by(player)
        yesterday = today - DAY
        has_gap = yesterday not in days_won and yesterday - DAY in days_won
        may_mend = has_gap and all((yesterday - each).days >= MEND_DAYS for each in mended)
        if may_mend and await store.matches.has_finished(Key(0, player, daily_id(yesterday, settings.language))):
            may_mend = False
        return DayResult(
            streak=Streak(today, days_won).current,
            table=await store.scores.table(scope, day, daily_id(day, match.language)) if is_scored else [],
            next_at=settings.start_of(day + DAY) if day >= today else None,
            can_post=fits_this_table and match.has_guesses and at <= settings.deadline_of(day),
            has_mended=match.id in mended.values(),
            mendable=Streak(today, days_won | {yesterday}).current if may_mend else 0,
        )


class PersonalPerfectDaily(PersonalDaily, Perfect):
    name = "own_daily_perfect"


class PersonalChallengeDaily(PersonalDaily, Challenge):
    name = "own_daily_challenge"


_NAMES = {"classic": PersonalDaily.name, "perfect": PersonalPerfectDaily.name, "challenge": PersonalChallengeDaily.name}
