"""Play a match that has begun."""

from dataclasses import dataclass

from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Vote
from bot.service.matches.match import Ask, Match, MatchView
from bot.service.matches.repository import Repository
from bot.service.matches.snapshot import Snapshot
from bot.service.request import Request
from engine.refusals import NotAllowed

_NOT_PLAYED = "That guess was not played"


@dataclass(frozen=True, slots=True)
class Undone:
    view: MatchView
    guess: str


class Turns:
    def __init__(self, matches: Repository, solver: SolverPool) -> None:
        self._matches, self._solver = matches, solver

    async def show(self, request: Request) -> MatchView:
        """A button's own match; for a command, the open one or else the last."""
        snapshot = await self._matches.load(request, match=request.game)
        snapshot.require_allowed()
        return await self._matches.view(snapshot, snapshot.newest_match())

    async def show_open(self, request: Request) -> MatchView:
        snapshot = await self._matches.load(request)
        return snapshot.view(snapshot.playable_match())

    async def guess(self, request: Request, text: str, seen: int | None = None) -> MatchView:
        """`seen` is the newest turn on the message whose button led to the guess."""

        def screen(snapshot: Snapshot) -> None:
            if snapshot.has_open_match:  # if not, the request ahead may be about to open one
                snapshot.playable_match().game.check(text)

        async def decide(snapshot: Snapshot) -> MatchView:
            match = snapshot.playable_match()
            word = match.game.check(text)
            group_rules.require_turn(request, snapshot.view(match))
            group_rules.hold_if_blind(request, snapshot.view(match), word, seen)
            return await self._play(snapshot, match, word)

        return await self._matches.change(request, decide, _NOT_PLAYED, screen)

    async def random(self, request: Request) -> MatchView:
        async def decide(snapshot: Snapshot) -> MatchView:
            match = snapshot.playable_match()
            word = match.game.random_word()
            _require(match.mode.offers_random, "random guess")
            group_rules.require_turn(request, snapshot.view(match))
            return await self._play(snapshot, match, word)

        return await self._matches.change(request, decide, _NOT_PLAYED)

    async def undo(self, request: Request, seen: int | None = None) -> Undone:
        """`seen` is the newest turn on the board whose button was pressed."""

        async def decide(snapshot: Snapshot) -> Undone:
            snapshot.require_allowed()
            match = snapshot.newest_match()
            undone = match.undone(request.now)  # first, so that the rules' refusals come before the group's
            _require(match.mode.offers_undo, "undo")
            group_rules.require_undo(request, match, seen)
            return Undone(await self._matches.commit(snapshot, undone), match.turns[-1].guess)

        return await self._matches.change(request, decide)

    async def give_up(self, request: Request) -> MatchView | Vote:
        async def decide(snapshot: Snapshot) -> MatchView | Vote:
            match = snapshot.open_match()  # even where play is no longer allowed, a match can be ended
            if vote := group_rules.vote_to_give_up(request, match):
                await self._matches.commit(snapshot, match.with_ask(vote.kind, request.player))
                return vote
            ended = match.given_up(request.now)
            names_the_word = ended.mode.will_be_retried(ended) and ended.game.word is not None
            return await self._matches.commit(snapshot, ended.with_help() if names_the_word else ended)

        return await self._matches.change(request, decide)

    async def _play(self, snapshot: Snapshot, match: Match, word: str) -> MatchView:
        request, game = snapshot.request, match.game
        if match.mode.searches_for_replies:
            turn = await self._solver.run(request.scope, lambda: game.reply(word))
        else:
            turn = game.reply(word)
        played = match.with_turn(turn, request.player, request.now)
        if not match.assisted and (
            request.player in match.asked_by(Ask.SOLVER)
            or await match.mode.had_help_elsewhere(match, self._matches.store)
        ):
            played = played.with_help()
        return await self._matches.commit(snapshot, played)


def _require(offered: bool, what: str) -> None:
    if not offered:
        raise NotAllowed(f"This kind of game has no {what}.")
