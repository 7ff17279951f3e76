"""One racer's private board, and when a race leaves each of its phases.

A phase starts when the one before is seen to have ended, so a series that was interrupted skips no round. After a long
interruption the next round waits for Start, since its racers may have gone.
"""

from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.core.app import App
from bot.core.database import Database
from bot.core.match import Category, Match, MatchView
from bot.core.puzzles import stored_puzzle
from bot.core.refusals import Stale
from bot.core.request import Key
from bot.features.play.modes import PlayMode, Setup
from bot.features.race import store
from bot.features.race.store import Phase, Race, Turnout
from engine.refusals import NotAllowed
from engine.text import tr

LOBBY_SECONDS = 15 * 60
COUNTDOWN_SECONDS = 10
PAUSE_SECONDS = 30
LATECOMERS_SECONDS = 60  # in a plain race, from when its second racer joined
ABSENT_SECONDS = 120  # from the start of a round, for those who joined and have not pressed Play, or for a rival
STRAGGLERS_SECONDS = 120  # once half have finished
HOST_SECONDS = 120  # of a lobby, in which only its host can start it
_LATE_SECONDS = 120

RACE_OVER = tr("That race is over. `/absurdle race` opens another.")


@dataclass(frozen=True, slots=True)
class RoundState:
    """The round of a race that a board is a try at."""

    closing_at: float | None  # set once the round is sure to end before its time is up
    has_next: bool


class RaceTry(PlayMode):
    name = "race"
    offers_undo = offers_random = offers_hints = offers_again = False
    takes_own_answers = False  # the round already has its words

    async def key(self, setup: Setup) -> Key:
        race = await setup.app.read(store.read, setup.options.subject)
        if race is None:
            raise Stale(RACE_OVER)
        return Key(0, setup.request.player, race.puzzle)

    async def open(self, setup: Setup) -> Match:
        """Open a try at the running round. With a lobby, that joins the race, and the clock has run since the start."""
        request, race = setup.request, await setup.app.read(store.open_in, setup.request.channel)
        key = request.key or await self.key(setup)
        if not race or race.id != setup.options.subject or race.stopped:
            raise Stale(RACE_OVER)
        shared = await stored_puzzle(setup.app, race.puzzle)
        if not (shared and race.is_running and request.at < race.ends_at and race.puzzle == key.puzzle):
            is_over = race.is_running and race.finished + 1 == race.rounds
            raise Stale(RACE_OVER if is_over else tr("No round is running yet. Play works once the next one starts."))
        match = replace(setup.try_at(self, shared), due_at=race.ends_at)
        if not race.has_lobby:
            return match
        await setup.app.write(store.join, race.id, request)
        return replace(match, started_at=race.ends_at - 60 * race.minutes)

    async def solution(self, app: App, match: Match) -> tuple[str, ...]:
        race, shared = await app.read(store.of_puzzle, match.key.puzzle), await stored_puzzle(app, match.key.puzzle)
        if race and race.is_running and race.puzzle == match.key.puzzle:
            raise NotAllowed(tr("A review shows the winning line, so it waits until this round is over."))
        return shared.puzzle.line if shared else ()

    def saved(self, db: Connection, old: Match | None, new: Match) -> None:
        store.note_try(db, new)

    async def details(self, database: Database, view: MatchView, scope: int, at: float) -> RoundState | None:
        if not (race := await database.read(store.of_puzzle, view.match.key.puzzle)):
            return None
        is_current = race.is_running and race.puzzle == view.match.key.puzzle
        ends = ends_at(race, await database.read(store.turnout, race)) if is_current else race.ends_at
        has_next = not race.closed and race.finished + is_current < race.rounds
        return RoundState(ends if ends < race.ends_at else None, has_next)

    def is_too_late(self, match: Match, at: float) -> bool:
        return at >= (match.due_at or 0)

    def category(self, db: Connection, match: Match) -> Category:
        return Category.RACE


def ends_at(race: Race, turnout: Turnout) -> float:
    """Return when the race's phase ends. A round ends early once half of those who pressed Play are done."""
    if not (race.is_running and (turnout.all_finished or turnout.half_finished_at)):
        return race.ends_at
    if turnout.half_finished_at:
        return min(race.ends_at, max(turnout.half_finished_at, race.resumed_at) + STRAGGLERS_SECONDS)
    if race.has_lobby:
        return min(race.ends_at, race.ends_at - 60 * race.minutes + (ABSENT_SECONDS if turnout.is_awaiting else 0))
    return min(race.ends_at, max(turnout.second_start or race.ends_at, race.resumed_at) + LATECOMERS_SECONDS)


def following(race: Race, turnout: Turnout, now: float) -> Race | None:
    """Return the race in its next phase, or None if that is not due, or is a round that has yet to be chosen."""
    if race.closed or (now < ends_at(race, turnout) and not race.stopped):
        return None
    if race.stopped or race.phase is Phase.LOBBY:
        return race._replace(closed=True)
    if race.phase is Phase.RUNNING:
        if race.has_lobby and not turnout.is_played:  # nobody has seen this round, so it waits for another Start
            return race._replace(phase=Phase.LOBBY, ends_at=now + LOBBY_SECONDS)
        finished = race.finished + 1
        return race._replace(
            phase=Phase.RESULTS, ends_at=now + PAUSE_SECONDS, finished=finished, closed=finished == race.rounds
        )
    if puzzle := race.puzzle if race.phase is Phase.COUNTDOWN else race.next_puzzle:
        is_late = now - race.ends_at > _LATE_SECONDS
        phase, seconds = (Phase.LOBBY, LOBBY_SECONDS) if is_late else (Phase.RUNNING, 60 * race.minutes)
        return race._replace(phase=phase, ends_at=now + seconds, puzzle=puzzle, next_puzzle=None)
    return None
