"""When a race leaves each of its phases, and which comes next.

A phase starts when the one before is seen to have ended, so a series that was interrupted skips no round. After a long
interruption the next round waits for Start, since its racers may have gone.
"""

from bot.service.races.standings import RaceView
from bot.store.races import Phase, SavedRace

LOBBY_SECONDS = 15 * 60
COUNTDOWN_SECONDS = 10
PAUSE_SECONDS = 30
LATECOMERS_SECONDS = 60  # in a plain race, from when its second racer joined
ABSENT_SECONDS = 120  # from the start of a round, for those who joined and have not pressed Play, or for a rival
_LATE_SECONDS = 120


def ends_at(view: RaceView) -> float:
    """Return when the race's phase ends. A round can end early, but only once everyone who pressed Play is done."""
    race, tries = view.race, view.tries
    if not (race.is_running and tries and all(each.outcome for each in tries)):
        return race.ends_at
    if race.has_lobby:
        is_waiting = len(tries) == 1 or not {each.starter for each in tries}.issuperset(view.joined)
        return min(race.ends_at, tries[0].started_at + (ABSENT_SECONDS if is_waiting else 0))
    starts = sorted(each.started_at for each in tries if each.has_guesses)
    return min(race.ends_at, starts[1] + LATECOMERS_SECONDS) if len(starts) > 1 else race.ends_at


def following(view: RaceView, now: float) -> SavedRace | None:
    """Return the race in its next phase, or None if that is not due, or is a round that has yet to be chosen."""
    race = view.race
    if race.closed or (now < ends_at(view) and not race.stopped):
        return None
    if race.stopped or race.phase is Phase.LOBBY:
        return race._replace(closed=True)
    if race.phase is Phase.RUNNING:
        if race.has_lobby and not view.tries:  # nobody has seen this round, so it waits for another Start
            return race._replace(phase=Phase.LOBBY, ends_at=now + LOBBY_SECONDS)
        finished = race.finished + 1
        return race._replace(
            phase=Phase.RESULTS, ends_at=now + PAUSE_SECONDS, finished=finished, closed=finished == race.rounds
        )
    if round_ := race.round if race.phase is Phase.COUNTDOWN else race.next_round:
        is_late = now - race.ends_at > _LATE_SECONDS
        phase, seconds = (Phase.LOBBY, LOBBY_SECONDS) if is_late else (Phase.RUNNING, 60 * race.minutes)
        return race._replace(phase=phase, ends_at=now + seconds, round=round_, next_round=None)
    return None
