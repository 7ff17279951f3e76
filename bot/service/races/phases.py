"""When a race leaves each of its phases, and which comes next.

A phase starts when the one before is seen to have ended, so a series that was interrupted skips no round. After a long
interruption the next round waits for Start, since its racers may have gone.
"""

from bot.store.races import Phase, SavedRace, Turnout

LOBBY_SECONDS = 15 * 60
COUNTDOWN_SECONDS = 10
PAUSE_SECONDS = 30
LATECOMERS_SECONDS = 60  # in a plain race, from when its second racer joined
ABSENT_SECONDS = 120  # from the start of a round, for those who joined and have not pressed Play, or for a rival
STRAGGLERS_SECONDS = 120  # once half have finished
HOST_SECONDS = 120  # of a lobby, in which only its host can start it
_LATE_SECONDS = 120


def ends_at(race: SavedRace, turnout: Turnout) -> float:
    """Return when the race's phase ends. A round ends early once half of those who pressed Play are done."""
    if not (race.is_running and (turnout.all_finished or turnout.half_finished_at)):
        return race.ends_at
    if turnout.half_finished_at:
        return min(race.ends_at, max(turnout.half_finished_at, race.resumed_at) + STRAGGLERS_SECONDS)
    if race.has_lobby:
        return min(race.ends_at, race.ends_at - 60 * race.minutes + (ABSENT_SECONDS if turnout.is_awaiting else 0))
    return min(race.ends_at, max(turnout.second_start or race.ends_at, race.resumed_at) + LATECOMERS_SECONDS)


def following(race: SavedRace, turnout: Turnout, now: float) -> SavedRace | None:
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
    if round_ := race.round if race.phase is Phase.COUNTDOWN else race.next_round:
        is_late = now - race.ends_at > _LATE_SECONDS
        phase, seconds = (Phase.LOBBY, LOBBY_SECONDS) if is_late else (Phase.RUNNING, 60 * race.minutes)
        return race._replace(phase=phase, ends_at=now + seconds, round=round_, next_round=None)
    return None
