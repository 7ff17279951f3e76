"""The daily, which has one scored try wherever it is played, and the channel's game from the day's other opening."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from sqlite3 import Connection

from bot.core.app import App
from bot.core.database import Database
from bot.core.match import Category, Match, MatchView
from bot.core.puzzles import SharedPuzzle, add_puzzle, stored_puzzle
from bot.core.request import Key
from bot.core.rows import has_finished
from bot.core.settings import DAY, Settings, settings_in
from bot.core.solver import Order
from bot.features.daily import store
from bot.features.daily.store import MEND_DAYS, DayRow
from bot.features.play.modes import Options, PlayMode, Setup
from bot.features.rankings.rules import Streak
from bot.features.rankings.store import days_won_by
from engine import Game, Lexicon, Opponent, Rules
from engine.puzzle import DAILY_LENGTH, Puzzle, Shape, opener, shape_of
from engine.refusals import BadOptions, NotAllowed
from engine.text import as_is, tr, tr_n

GRACE_SECONDS = 15 * 60  # after midnight, for a daily that is under way

NO_OPTIONS = as_is("The daily is the same for everyone: five letters, the classic opponent, normal mode.")


@dataclass(frozen=True, slots=True)
class DayResult:
    """A player's result at the daily."""

    streak: int
    table: list[DayRow]  # of the scope where the board is being shown
    next_at: float | None  # when the next daily opens; None if it already has
    can_post: bool
    has_mended: bool  # whether this late win mended the streak
    mendable: int  # the length of a streak that winning yesterday's daily now would save, or 0


class WonAlready(NotAllowed):
    def __init__(self, guesses: int) -> None:
        super().__init__(
            tr_n(
                "Today's opening has been won here, in {n} guess.",
                "Today's opening has been won here, in {n} guesses.",
                guesses,
            )
        )


class Daily(PlayMode):
    name = "daily"
    offers_random = offers_again = takes_own_answers = False

    async def key(self, setup: Setup) -> Key:
        """A past day also uses up the player's try, or another time zone could rehearse it. A replay is a solo game."""
        player, day = setup.request.player, setup.options.day or setup.today
        key = Key(0, player, daily_id(day, setup.language))
        if day < setup.today and await setup.app.read(has_finished, key):
            return Key(setup.request.channel, player)
        return key

    async def open(self, setup: Setup) -> Match:
        day = setup.options.day or setup.today
        shared = await daily_puzzle(setup.app, day, setup.language, setup.order())
        due_at = deadline_of(setup.settings, day) if day == setup.today else 0
        return replace(setup.try_at(self, shared), day=day, due_at=due_at)

    def is_scored(self, match: Match) -> bool:
        return match.active_at <= (match.due_at or 0)

    def category(self, db: Connection, match: Match) -> Category:
        return Category.DAILY if self.is_scored(match) and not store.is_on_the_table(db, match) else Category.SOLO

    def saved(self, db: Connection, old: Match | None, new: Match) -> None:
        is_late_win = new.won and new.key.puzzle and not self.is_scored(new)
        if is_late_win and new.day and new.day == settings_in(db, new.scope).day(new.active_at) - DAY:
            store.mend(db, new, new.day)

    async def solution(self, app: App, match: Match) -> tuple[str, ...]:
        shared = await stored_puzzle(app, daily_id(match.day, match.language)) if match.day else None
        return shared.puzzle.line if shared else ()

    async def details(self, database: Database, view: MatchView, scope: int, at: float) -> DayResult | None:
        match, settings = view.match, view.settings
        if not match.outcome:
            return None
        today, day, is_scored = settings.day(at), match.day, self.is_scored(match)
        assert day
        player = match.key.player
        assert player
        fits_this_table = is_scored and match.language == settings.language
        days_won, mended = await database.read(days_won_by, player), await database.read(store.days_mended_by, player)
        yesterday = today - DAY
        has_gap = yesterday not in days_won and yesterday - DAY in days_won
        may_mend = has_gap and all((yesterday - each).days >= MEND_DAYS for each in mended)
        if may_mend and await database.read(has_finished, Key(0, player, daily_id(yesterday, settings.language))):
            may_mend = False
        return DayResult(
            streak=Streak(today, days_won).current,
            table=await database.read(store.table, scope, day, daily_id(day, match.language)) if is_scored else [],
            next_at=settings.start_of(day + DAY) if day >= today else None,
            can_post=fits_this_table and match.has_guesses and at <= deadline_of(settings, day),
            has_mended=match.id in mended.values(),
            mendable=Streak(today, days_won | {yesterday}).current if may_mend else 0,
        )


class Opening(PlayMode):
    """An ordinary shared game that begins from the day's other opening. A win keeps its players' streaks."""

    name = "opening"
    takes_own_answers = False

    async def open(self, setup: Setup) -> Match:
        options, request = setup.options, setup.request
        usual = options.length in (None, DAILY_LENGTH) and options.opponent in (None, Opponent.CLASSIC)
        if not usual or options.hard or options.seed is not None or options.target is not None:
            raise BadOptions(NO_OPTIONS)
        lexicon, day = await setup.lexicon(DAILY_LENGTH), options.day or setup.today
        channel = None if setup.settings.threads else request.channel  # a thread's game is its parent's too
        if guesses := await setup.app.read(store.won_in, request.scope, channel, day, setup.language):
            raise WonAlready(guesses)
        word = opener(lexicon, day)
        match = setup.match(self, Rules(length=DAILY_LENGTH), lexicon, word)
        if match.outcome:
            raise BadOptions(tr("This word list is too short for a daily."))
        par, proved = await setup.app.solver.run(
            setup.order(("par", lexicon.id, word)), lambda: _par_after(lexicon, word)
        )
        return replace(match, day=day, par=par, par_proved=proved)

    def again(self, match: Match) -> Options:
        return replace(super().again(match), mode="classic")


def _par_after(lexicon: Lexicon, word: str) -> tuple[int, bool]:
    from engine.solver.par import DAILY_WORK, par

    game = Game(lexicon=lexicon)
    game.guess(word)
    found = par(game.position(), DAILY_WORK)
    return 1 + len(found.line), found.proved


def deadline_of(settings: Settings, day: date) -> float:
    """Return when a daily stops scoring."""
    return settings.start_of(day + DAY) + GRACE_SECONDS


def daily_id(day: date, language: str) -> int:
    """Return the stored id of a day's puzzle. No race's puzzle has such an id: those are huge, or negative."""
    return day.toordinal() + 10**7 * int(language, 36)


async def daily_puzzle(app: App, day: date, language: str, order: Order) -> SharedPuzzle:
    """Return a day's puzzle. The first request, in any process, chooses it, and `order` says who pays for that work."""
    id_, shape = daily_id(day, language), shape_of(day, app.lists.lengths(language))
    while not (found := await stored_puzzle(app, id_)):
        async with app.queues.alone(("daily", id_)):
            if not await stored_puzzle(app, id_):
                lexicon = await app.library.standard(shape.length, language)
                puzzle = await app.solver.run(order, partial(_choose, day, lexicon, shape))
                await app.library.keep(lexicon)
                await app.write(add_puzzle, SharedPuzzle(id_, puzzle, lexicon))
    return found


def _choose(day: date, lexicon: Lexicon, shape: Shape) -> Puzzle:
    from engine.solver.puzzles import choose_daily

    return choose_daily(day, lexicon, shape)
