"""Play a match that has begun."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from bot.service.matches import group_rules
from bot.service.matches.group_rules import Vote
from bot.service.matches.repository import Repository
from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Ask, Match, MatchView
from bot.service.model.refusals import NeedsConfirming, WhichGame
from bot.service.model.request import Request
from bot.service.saving import saving
from bot.service.solver.pool import Order, SolverPool
from bot.store.values import Key
from engine.alphabet import Alphabet
from engine.refusals import NotAllowed
from engine.rules import length_of
from engine.text import Text, tr

_NOT_PLAYED = tr("That guess was not played.")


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
            if snapshot.has_open_match and not _is_in_doubt(
                snapshot
            ):  # if not, the request ahead may be about to open one
                snapshot.playable_match().game.check(text)

        async def decide(snapshot: Snapshot) -> MatchView:
            if _is_in_doubt(snapshot):
                await self._ask_which(snapshot, text)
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
            _require(match.mode.offers_random, tr("This kind of game has no random guess."))
            group_rules.require_turn(request, snapshot.view(match))
            return await self._play(snapshot, match, word)

        return await self._matches.change(request, decide, _NOT_PLAYED)

    async def undo(self, request: Request, seen: int | None = None) -> Undone:
        """`seen` is the newest turn on the board whose button was pressed."""

        async def decide(snapshot: Snapshot) -> Undone:
            snapshot.require_allowed()
            match = snapshot.newest_match()
            match.mode.require_in_time(match, request.at)
            undone = match.undone(request.now)  # first, so that the rules' refusals come before the group's
            _require(match.mode.offers_undo, tr("This kind of game has no undo."))
            group_rules.require_undo(request, match, seen)
            await group_rules.confirm_help(snapshot, match, self._matches.store, "undo")
            await self._matches.focus_on(snapshot, undone)
            return Undone(await self._matches.commit(snapshot, undone), match.turns[-1].guess)

        return await self._matches.change(request, decide)

    async def give_up(self, request: Request) -> MatchView | Vote:
        async def decide(snapshot: Snapshot) -> MatchView | Vote:
            match = snapshot.open_match()  # even where play is no longer allowed, a match can be ended
            if vote := group_rules.vote_to_give_up(request, match):
                await self._matches.commit(snapshot, match.with_ask(vote.kind, request.player))
                return vote
            if match.key.round and request.game is None:  # a button for it has asked already
                raise NeedsConfirming(tr("Give up? This is your one try."), match, "give_up")
            ended = match.given_up(request.now)
            names_the_word = ended.mode.will_be_retried(ended) and ended.game.word is not None
            return await self._matches.commit(snapshot, ended.with_help() if names_the_word else ended)

        def screen(snapshot: Snapshot) -> None:
            """A moderator does not wait for the searches ahead."""
            if request.moderator and snapshot.has_open_match and not snapshot.key.round:
                searches.enter_context(self._solver.ending(snapshot.newest_match().id))

        with ExitStack() as searches, self._matches.in_order(request):
            return await self._matches.change(request, decide, screen=screen)

    async def close_left_over(self, request: Request) -> Match:
        """End an earlier day's daily, as the first step of opening today's."""

        async def decide(snapshot: Snapshot) -> Match:
            match = snapshot.newest_match()
            if match.outcome:
                return match
            group_rules.require_left_over(request, snapshot.view(match))
            return (await self._matches.commit(snapshot, match.given_up(request.now), is_last_step=False)).match

        return await self._matches.change(request, decide)

    async def leave_private(self, request: Request) -> MatchView | None:
        """Send the player's commands to the channel's match. Gives that, if one is open."""
        snapshot = await self._matches.load(replace(request, key=Key(request.channel)))
        with saving():
            await self._matches.focus_on(snapshot, None)
        return snapshot.view(snapshot.newest_match()) if snapshot.has_open_match else None

    async def _ask_which(self, snapshot: Snapshot, text: str) -> None:
        channels = await self._matches.load(replace(snapshot.request, key=Key(snapshot.request.channel)), tell=False)
        if channels.has_open_match:
            own, shared = snapshot.newest_match(), channels.newest_match()
            either = Alphabet.joining([own.lexicon.alphabet, shared.lexicon.alphabet])
            if length_of(text, either) and either.spells(word := either.fold(text)):
                raise WhichGame(own, shared, word, either.upper(word))

    async def _play(self, snapshot: Snapshot, match: Match, word: str) -> MatchView:
        request, game = snapshot.request, match.game
        if match.mode.searches_for_replies:
            key = match.position_key, word
            order = Order(request.scope, request.player, key=key, match=match.id, is_short_reply=len(word) <= 5)
            turn = await self._solver.run(order, lambda: game.reply(word))
        else:
            turn = game.reply(word)
        played = match.with_turn(turn, request.player, request.now)
        if not match.assisted and (
            request.player in match.asked_by(Ask.SOLVER)
            or await match.mode.had_help_elsewhere(match, self._matches.store)
        ):
            played = played.with_help()
        return await self._matches.commit(snapshot, played)


def _is_in_doubt(snapshot: Snapshot) -> bool:
    """Whether a typed guess would go to a private match that its player may have done with, or forgotten."""
    request, match = snapshot.request, snapshot.match
    if request.game is not None or match is None or not match.is_private:
        return False
    return bool(match.outcome) or request.at - match.active_at >= group_rules.IDLE_SECONDS


def _require(offered: bool, otherwise: Text) -> None:
    if not offered:
        raise NotAllowed(otherwise)
