"""Open a race, gather its players, move it through its phases, and say where it stands."""

import secrets
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.core.app import App
from bot.core.errors import Conflict, Unavailable
from bot.core.puzzles import fresh_puzzle, stored_puzzle
from bot.core.refusals import Stale, saving
from bot.core.repository import Snapshot
from bot.core.request import Key, Place, Request, Timer
from bot.core.rows import has_finished
from bot.core.settings import Settings, settings_in
from bot.core.solver import Order
from bot.core.timers import mark_stale, note_message, read_live
from bot.features.play.modes import Options, Setup
from bot.features.race import modes, store
from bot.features.race.modes import RACE_OVER
from bot.features.race.store import RACE, Phase, Race, RoundWin, Try
from bot.features.rankings.fairness import note_solution
from bot.features.rankings.rules import with_places
from engine import Lexicon
from engine.puzzle import Puzzle, fresh_shape
from engine.refusals import BadOptions, NotAllowed
from engine.text import tr

MINUTES, ROUNDS = range(1, 61), range(1, 11)
USUAL_MINUTES = 10
_CHUNK = 25  # open tries that one write ends
_PULSE_SECONDS = 10  # between notes that a round is being served, which measure any downtime
_NOT_STORED = tr("That race is no longer stored. `/absurdle race` opens a new one.")

PENALTY = 5  # guesses over par, for a round that was missed, not solved, or solved with help


@dataclass(frozen=True, slots=True)
class Format:
    """How a race is run. A series has a lobby even if `lobby` is None."""

    minutes: int = USUAL_MINUTES
    rounds: int = 1
    lobby: bool | None = None

    def check(self) -> None:
        if self.minutes not in MINUTES:
            raise BadOptions(tr("A race lasts {least} to {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
        if self.rounds not in ROUNDS:
            raise BadOptions(tr("A race has {least} to {most} rounds.", least=ROUNDS[0], most=ROUNDS[-1]))
        if self.rounds > 1 and self.lobby is False:
            raise BadOptions(tr("A series of rounds needs its lobby. Leave out `lobby`, or `rounds`."))


class SeriesTotal(NamedTuple):
    player: int
    over_par: int
    seconds: float
    wins: int


@dataclass(frozen=True)
class RaceView:
    race: Race
    puzzle: Puzzle
    lexicon: Lexicon
    settings: Settings
    ends_at: float  # when the phase will end, allowing for a round that ends early
    joined: list[int]
    tries: list[Try]  # at the current round, the leader first
    wins: list[RoundWin]

    @cached_property
    def placed(self) -> list[tuple[int, Try]]:
        """The racers who have guessed in the current round, each with their place."""
        return list(with_places((each for each in self.tries if each.has_guesses), lambda each: each.standing))

    @cached_property
    def totals(self) -> list[tuple[int, SeriesTotal]]:
        """Each racer's place and total over a series' finished rounds. A solved round always beats a missed one."""
        race, counted = self.race, defaultdict(list)
        if race.rounds == 1 or not race.finished:
            return []
        for win in self.wins:
            if win.puzzle != race.puzzle or race.phase is Phase.RESULTS:
                counted[win.player].append(win)

        def total(player: int) -> SeriesTotal:
            wins = counted[player]
            missed = race.finished - len(wins)
            over_par = sum(min(win.over_par, PENALTY - 1) for win in wins) + missed * PENALTY
            return SeriesTotal(
                player, over_par, sum(win.seconds for win in wins) + missed * 60 * race.minutes, len(wins)
            )

        return list(with_places(sorted(map(total, self.joined), key=_by_total), _by_total))


def _by_total(total: SeriesTotal) -> tuple[int, int]:
    return total.over_par, round(total.seconds)


def may_run(request: Request, race: Race) -> bool:
    return request.moderator or request.player == race.host


async def open_race(app: App, request: Request, options: Options, format_: Format, place: Place) -> Race:
    """Open a race, or return the one that is under way in the channel."""
    with saving(tr("No race was started.")):
        snapshot = await _admit(app, request)
        snapshot.require_allowed()
        format_.check()
        setup = await Setup(app, request, options, snapshot.settings).with_own_answers()
        lexicon, shape = await setup.lexicon(setup.length), fresh_shape(setup.length, hard=setup.hard)
        while not (race := await under_way(app, request)):
            shared = await fresh_puzzle(app, request.id, lexicon, shape, setup.order())
            race = _new_race(request, format_)
            with suppress(Conflict):
                await app.write(store.create, race, shared, place, request)
                return race
            await _admit(app, request)  # raises `AlreadyDone` if this interaction was the conflict
        return race


async def under_way(app: App, request: Request) -> Race | None:
    """Return the channel's open race, once it has been brought up to date."""
    race = await app.read(store.open_in, request.channel)
    race = race and await settle(app, race.id, request.at)
    return None if race is None or race.closed else race


async def join(app: App, request: Request, id_: int) -> Race:
    await _admit(app, request)
    await app.write(store.join, id_, request)
    return await _read_open(app, id_)


async def leave(app: App, request: Request, id_: int) -> None:
    if (race := await _read_open(app, id_)).phase is not Phase.LOBBY or race.finished:
        raise Stale(tr("That race has begun."))
    await app.write(store.leave, id_, request.player)


async def start(app: App, request: Request, id_: int) -> None:
    """Begin the countdown, unless it has begun. Any racer may, once the host has left or has had their time."""
    await _admit(app, request)
    while (race := await _read_open(app, id_)).phase is Phase.LOBBY:
        joined, has_racers = await app.read(store.who_joined, id_, (request.player, race.host))
        hosts_until = race.ends_at - modes.LOBBY_SECONDS + modes.HOST_SECONDS if race.host in joined else 0
        if not has_racers or not (may_run(request, race) or request.player in joined):
            raise NotAllowed(tr("Press Join to race."))
        if not may_run(request, race) and request.at < hosts_until:
            raise NotAllowed(tr("The host starts this race. After two minutes, any racer can."))
        counting = race._replace(phase=Phase.COUNTDOWN, ends_at=request.now + modes.COUNTDOWN_SECONDS)
        with suppress(Conflict):
            await app.write(store.advance, race, counting, request.now)


async def for_its_host(app: App, request: Request, id_: int) -> Race:
    """Return an open race, or refuse anyone but its host and moderators."""
    await _admit(app, request)
    if not may_run(request, race := await _read_open(app, id_)):
        raise NotAllowed(tr("Only the host of this race, or a moderator, can do that."))
    return race


async def note_race_message(app: App, id_: int, message: int) -> None:
    """Record the race's public message, unless that is known. If this fails, the next press on it does it."""
    with suppress(Unavailable):
        if (live := await app.read(read_live, RACE, id_)) and not live.message:
            await app.write(note_message, live._replace(message=message))
            if (race := await app.read(store.read, id_)) and race.revision:
                await app.write(mark_stale, RACE, id_)


async def is_finished_by(app: App, race: Race, player: int) -> bool:
    return await app.read(has_finished, Key(0, player, race.puzzle))


async def of_try(app: App, request: Request) -> int:
    """Return the id of the race to which the pressed board belongs."""
    match = (await app.matches.load(request, match=request.match)).newest_match()
    if not (race := await app.read(store.of_puzzle, match.key.puzzle)):
        raise Stale(_NOT_STORED)
    return race.id


async def race_view(app: App, id_: int) -> RaceView:
    """When a large race ends, all its players ask for their place at once, and share one reading of it."""
    asked_about = await app.read(store.read, id_)
    async with app.queues.alone(("race view", id_)):
        kept: RaceView | None = app.cache.get(("race", id_))
        if asked_about and kept and kept.race.revision >= asked_about.revision:
            return kept
        race = await app.read(store.read, id_)
        if not (race and (shared := await stored_puzzle(app, race.puzzle))):
            raise Stale(_NOT_STORED)
        field = await app.read(store.many_racers if await app.read(store.is_large, race) else store.racers, race)
        ends_at = await _ends_at(app, race)
        settings = await app.read(settings_in, race.scope)
        app.cache["race", id_] = view = RaceView(race, shared.puzzle, shared.lexicon, settings, ends_at, *field)
        return view


async def settle(app: App, id_: int, now: float) -> Race:
    """Move a race on if its time has come, and return it as it then stands."""
    async with app.queues.alone(("race", id_)):
        while race := await app.read(store.read, id_):
            if not (moved := modes.following(race, await app.read(store.turnout, race), now)):
                return race
            with suppress(Conflict):
                if race.is_running and race.ends_at > now:  # an early end must not move as its tries are ended
                    await app.write(store.advance, race, race._replace(ends_at=now), now)
                elif not (race.is_running and moved.phase is not Phase.LOBBY and await _end_tries(app, race, now)):
                    await app.write(store.advance, race, moved, now)
    raise Stale(_NOT_STORED)


async def keep_time(app: App, timer: Timer) -> float | None:
    """Settle a race, choose its next round if it has paused, and return when to look again."""
    race = await settle(app, timer.subject, timer.at)
    if race.phase is Phase.RESULTS and not (race.closed or race.next_puzzle):
        id_ = -1 - secrets.randbits(62)  # negative, so that it is no interaction's and no daily's
        last = await stored_puzzle(app, race.puzzle)
        assert last
        shape = fresh_shape(last.lexicon.length, hard=last.puzzle.rules.hard)
        shared = await fresh_puzzle(app, id_, last.lexicon, shape, Order(race.scope))
        await app.write(store.add_next_puzzle, race, shared)
    if race.is_running:
        await app.write(store.note_running, race.id, timer.at)
        return min(await _ends_at(app, race), timer.at + _PULSE_SECONDS)
    return None if race.closed else race.ends_at


async def _ends_at(app: App, race: Race) -> float:
    return modes.ends_at(race, await app.read(store.turnout, race))


async def _end_tries(app: App, race: Race, now: float) -> bool:
    """End a round's open tries as losses, a few in each write so that others get in between. Say if any was open."""
    at, were_open = min(now, race.ends_at), False
    while rows := await app.read(store.open_tries, race.puzzle, _CHUNK):
        tries, were_open = [await app.matches.resume(each) for each in rows], True
        await app.write(store.end_tries, [(each, replace(each.given_up(at), due_at=at).revised()) for each in tries])
    if not were_open and (shared := await stored_puzzle(app, race.puzzle)):  # the result is about to show its par
        await note_solution(app, race.scope, shared.puzzle)
    return were_open


async def cut_short(app: App, request: Request, id_: int, round_number: int | None = None) -> None:
    """End the round of that number, as if its time were up. With none, stop the race, and drop a running round."""
    await settle(app, id_, request.now)  # a round that has just ended still counts
    while True:
        race = await for_its_host(app, request, id_)
        if round_number and not (race.is_running and race.finished + 1 == round_number):
            raise Stale(tr("That round is over."))
        with suppress(Conflict):
            await app.write(store.cut_short, race, request, stops=not round_number)
            break
    await settle(app, id_, request.now)


async def _admit(app: App, request: Request) -> Snapshot:
    snapshot = await app.matches.load(replace(request, key=Key(request.channel)))
    snapshot.require_not_barred()
    return snapshot


async def _read_open(app: App, id_: int) -> Race:
    if not (race := await app.read(store.read, id_)) or race.closed:
        raise Stale(RACE_OVER)
    return race


def _new_race(request: Request, format_: Format) -> Race:
    has_lobby = format_.lobby or format_.rounds > 1
    return Race(
        id=request.id,
        scope=request.scope,
        server=request.server,
        channel=request.channel,
        host=request.player,
        minutes=format_.minutes,
        has_lobby=has_lobby,
        rounds=format_.rounds,
        puzzle=request.id,
        phase=Phase.LOBBY if has_lobby else Phase.RUNNING,
        ends_at=request.now + (modes.LOBBY_SECONDS if has_lobby else 60 * format_.minutes),
    )
