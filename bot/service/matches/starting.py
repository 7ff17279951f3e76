"""Turn a player's options into a new match, or bring back the private one that they already have."""

from dataclasses import dataclass, replace

from bot.service.matches.repository import Repository
from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match, MatchView
from bot.service.model.refusals import GameUnderWay, LeftOver, Stale, UnderWayBesidePrivate
from bot.service.model.request import Request
from bot.service.modes import MODES
from bot.service.modes.base import Mode, Options, Setup
from bot.service.saving import saving
from bot.service.solver.pool import SolverPool
from bot.service.solver.puzzles import Puzzles
from bot.service.words.library import uploaded_list
from bot.store.values import Key
from engine.text import tr

_NOT_STARTED = tr("No game was started.")


@dataclass(frozen=True, slots=True)
class Plan:
    """A match that is ready to begin."""

    match: Match
    in_thread: bool = False
    is_new: bool = True


class Starting:
    def __init__(self, matches: Repository, solver: SolverPool, puzzles: Puzzles) -> None:
        self._matches, self._solver, self._puzzles = matches, solver, puzzles

    async def plan(self, request: Request, options: Options) -> Plan:
        """Everything that can refuse a match, and nothing that changes one."""
        with saving(_NOT_STARTED):
            setup, mode, snapshot = await self._find_place(request, options)
            snapshot.require_allowed()
            if own := _already_theirs(snapshot):
                return Plan(own, is_new=False)
            _require_free(snapshot, mode.name)
            if mode.takes_uploaded_words and options.seed is None:  # a typed seed means a word of the standard lists
                setup = replace(setup, own=await uploaded_list(self._matches.store, request.scope, setup.language))
            match = await mode.open(setup)
        return Plan(replace(match, key=snapshot.key), snapshot.opens_threads)

    async def begin(self, request: Request, plan: Plan) -> MatchView:
        """In the request's channel, which may be a thread that was made since the plan."""
        key = plan.match.key if plan.match.is_private else Key(request.channel)

        async def decide(snapshot: Snapshot) -> MatchView:
            if not (match := _already_theirs(snapshot)):
                _require_free(snapshot, plan.match.mode_name)
                match = replace(plan.match, key=key)
                if await match.mode.had_help_elsewhere(match, self._matches.store):
                    match = match.with_help()
                await self._matches.create(snapshot, match)
            else:
                await self._matches.focus_on(snapshot, match)
            return await self._matches.view(snapshot, match)

        view = await self._matches.change(replace(request, key=key), decide, _NOT_STARTED)
        if view.match.mode.searches_for_replies:
            self._solver.warm_up(view.match.lexicon)
        return view

    async def like(self, request: Request) -> Options:
        """The options for another match like the one that a button belongs to."""
        snapshot = await self._matches.load(request, match=request.game)
        if (match := snapshot.match) is None:
            raise Stale(tr("That game is no longer stored. `/absurdle start` opens a new one."))
        return replace(match.mode.again(match, snapshot.settings.day(request.at)), solo=match.is_private)

    async def _find_place(self, request: Request, options: Options) -> tuple[Setup, Mode, Snapshot]:
        """A match that is in the way may be about to end, by a `/giveup` that came first and is still in its queue."""
        matches = self._matches
        with matches.in_order(request) as earlier_done:
            is_first = earlier_done.is_set()
            snapshot = await matches.load(replace(request, key=Key(request.channel)), tell=False)
            settings, library = snapshot.settings, matches.library
            setup = Setup(request, options, settings, library, self._solver, matches.store, self._puzzles)
            mode = MODES[options.mode or setup.opponent].variant(setup)
            key = await mode.key(setup)
            request.tell_audience(key.player is not None)
            if key != snapshot.key:
                snapshot = await matches.load(replace(request, key=key))
            if snapshot.has_open_match and not is_first:
                await earlier_done.wait()
                snapshot = await matches.load(replace(request, key=key))
        return setup, mode, snapshot


def _already_theirs(snapshot: Snapshot) -> Match | None:
    """An open solo game, or the one try at a round."""
    return snapshot.match if snapshot.key.round or (snapshot.key.player and snapshot.has_open_match) else None


def _require_free(snapshot: Snapshot, wanted: str) -> None:
    if not (snapshot.match and snapshot.has_open_match):
        return
    if snapshot.match.mode_name == wanted and snapshot.match.is_from_before(snapshot.settings.day(snapshot.request.at)):
        raise LeftOver(snapshot.match)
    if snapshot.focus:  # so `/guess` may not be the way in
        raise UnderWayBesidePrivate(tr("A game is under way in the channel. Press below to join it."))
    raise GameUnderWay(
        tr("A game is under way here. `/guess` to join in, `/absurdle board` to see it, `/giveup` to end it.")
    )
