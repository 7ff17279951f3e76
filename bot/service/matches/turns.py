"""What players do in an open match: guess, undo and give up."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace

from bot.service.crowd import rules as crowd
from bot.service.matches import group_rules
from bot.service.matches.group_rules import Petition
from bot.service.matches.next_steps import with_next_step
from bot.service.matches.repository import Repository, change_of
from bot.service.model.match import Ask, Entered, Match, MatchView
from bot.service.model.refusals import CRUDE, UNRANKS_A_TRY, NeedsConfirming, Stale, WhichGame, WouldLose
from bot.service.model.request import Request, Snapshot
from bot.service.solver.pool import Order, SolverPool
from bot.service.words.library import Library
from bot.store.store import Store
from bot.store.values import Key
from engine import Opponent, Refusal
from engine.alphabet import Alphabet
from engine.refusals import NotAllowed
from engine.rules import length_of
from engine.text import Text, tr

_NOT_PLAYED = tr("That guess was not played.")


def _nothing() -> None:
    pass


@dataclass(frozen=True, slots=True)
class Undone:
    view: MatchView
    guess: str


class Turns:
    def __init__(self, matches: Repository, store: Store, library: Library, solver: SolverPool) -> None:
        self._matches, self._store, self._library, self._solver = matches, store, library, solver

    async def show(self, request: Request) -> MatchView:
        """Return a button's match. For a command, return the open match, or else the last."""
        snapshot = await self._matches.load(request, match=request.match)
        snapshot.require_allowed()
        return await self._matches.summarised(snapshot.view(), request)

    async def show_open(self, request: Request) -> MatchView:
        snapshot = await self._matches.load(request, light=True)
        return snapshot.view(snapshot.playable_match())

    async def guess(self, request: Request, text: str, playing: Callable[[], None] = _nothing) -> MatchView | Entered:
        """Play a word, or enter it in a round. `playing` is called once the word is sure not to be sealed."""
        found: list[Snapshot] = []

        def screen(snapshot: Snapshot) -> None:
            found.append(snapshot)
            # With no open match, the request ahead may be about to open one.
            if snapshot.has_open_match and not _may_be_meant_for_the_channel(snapshot):
                _check(snapshot, text)

        async def decide(snapshot: Snapshot) -> MatchView | Entered:
            found.append(snapshot)
            if _may_be_meant_for_the_channel(snapshot):
                await self._ask_which(snapshot, text)
            return await self._offer(snapshot, _check(snapshot, text), playing)

        try:
            return await self._matches.change(request, decide, _NOT_PLAYED, screen, light=True)
        except Refusal as refusal:
            if not found:
                raise
            raise await with_next_step(refusal, found[-1], text, self._library) from None

    async def random(self, request: Request, playing: Callable[[], None] = _nothing) -> MatchView | Entered:
        async def decide(snapshot: Snapshot) -> MatchView | Entered:
            match = snapshot.playable_match()
            word = match.game.random_word()
            _require(match.mode.offers_random, tr("This kind of game has no random guess."))
            return await self._offer(snapshot, word, playing)

        return await self._matches.change(request, decide, _NOT_PLAYED, light=True)

    async def with_guess(self, match: Match, word: str, player: int | None, now: Callable[[], float]) -> Match:
        """Return the match with a word played and the opponent's reply. Nothing is saved."""
        if match.opponent is Opponent.PERFECT:
            order = Order(
                match.scope,
                player,
                key=(match.position_key, word),
                match=match.id,
            )
            turn = await self._solver.run(order, lambda: match.game.reply(word))
        else:
            turn = match.game.reply(word)
        played = match.with_turn(turn, player, now())
        return played.with_help() if player in match.asked_by(Ask.SOLVER) else played

    async def undo(self, request: Request, seen: int | None = None) -> Undone:
        """Take back the last guess. `seen` is the newest turn on the board whose button was pressed."""

        async def decide(snapshot: Snapshot) -> Undone:
            snapshot.require_allowed()
            snapshot.require_not_barred()
            match = snapshot.newest_match()
            undone = match.undone(request.now)  # first, so that the rules' refusals come before the group's
            _require(match.mode.offers_undo, tr("This kind of game has no undo."))
            group_rules.require_undo(request, match, seen)
            if match.due_at and match.may_be_ranked and not (match.outcome or request.confirmed):
                raise NeedsConfirming(UNRANKS_A_TRY, match, "undo")
            await self._matches.focus_on(snapshot, undone)
            return Undone(await self._matches.commit(request, snapshot.view(), undone), match.turns[-1].guess)

        return await self._matches.change(request, decide)

    async def give_up(self, request: Request) -> MatchView | Petition:
        async def decide(snapshot: Snapshot) -> MatchView | Petition:
            match = snapshot.open_match()  # a match can be ended even where play is no longer allowed
            if petition := group_rules.vote_to_give_up(request, match):
                await self._matches.commit(request, snapshot.view(), match.with_ask(petition.kind, request.player))
                return petition
            if match.key.round and request.match is None:  # a button has asked already
                raise NeedsConfirming(tr("Give up? This is your one try."), match, "give_up")
            return await self._matches.commit(request, snapshot.view(), match.given_up(request.now))

        def screen(snapshot: Snapshot) -> None:
            """Stop the searches ahead in the queue, so that a moderator does not wait for them."""
            if request.moderator and snapshot.has_open_match and not snapshot.key.round:
                searches.enter_context(self._solver.ending(snapshot.newest_match().id))

        with ExitStack() as searches, self._matches.in_order(request):
            return await self._matches.change(request, decide, screen=screen)

    async def close_left_over(self, request: Request) -> Match:
        """End a game that anyone may close, as the first step of opening another."""

        async def decide(snapshot: Snapshot) -> Match:
            snapshot.require_allowed()
            snapshot.require_not_barred()
            view = snapshot.view()
            if view.match.outcome:
                return view.match
            if not group_rules.is_idle(request, view.match):
                raise Stale(tr("That game is being played. `/guess` to join in."))
            return (await self._matches.commit(None, view, view.match.given_up(request.now))).match

        return await self._matches.change(request, decide)

    async def leave_private(self, request: Request) -> MatchView | None:
        """Send the player's commands to the channel's match, and return that match if it is open."""
        snapshot = await self._matches.load(replace(request, key=Key(request.channel)))
        await self._matches.focus_on(snapshot, None)
        return await self._matches.summarised(snapshot.view(), request) if snapshot.has_open_match else None

    async def _offer(self, snapshot: Snapshot, word: str, playing: Callable[[], None]) -> MatchView | Entered:
        request, view = snapshot.request, snapshot.view()
        match = view.match
        if word == match.target and match.due_at and match.counts[-1] > 1 and not request.confirmed:
            raise WouldLose(match, word)
        if crowd.must_wait(match, request):
            change = change_of(view, replace(match, active_at=request.now))
            timing = crowd.closing(match, request), crowd.awaited(match, request)
            closes_at = await self._store.entries.enter(request, change, word, request.server, *timing)
            return Entered(replace(view, match=replace(match, closes_at=closes_at)), word)
        playing()
        if match.entrants:  # a win pays them, and the light read has only a few
            match = replace(match, entrants=(await self._matches.load(request)).newest_match().entrants)
        played = await self.with_guess(match, word, request.player, lambda: request.now)
        return await self._matches.commit(request, view, played)

    async def _ask_which(self, snapshot: Snapshot, text: str) -> None:
        """Refuse a typed guess if the channel has a game that it may have been meant for."""
        request = snapshot.request
        channels = await self._matches.load(replace(request, key=Key(request.channel)))
        if channels.has_open_match:
            private, shared = snapshot.newest_match(), channels.newest_match()
            touched_at = max(private.active_at, await self._store.matches.focused_at(request.player, request.channel))
            if (
                private.key.round
                and not private.outcome
                and max([shared.active_at, *shared.last_moves.values()]) <= touched_at
            ):
                return
            either = Alphabet.joining([private.lexicon.alphabet, shared.lexicon.alphabet])
            if length_of(text, either) and either.spells(word := either.fold(text)):
                raise WhichGame(private, shared, word, either.upper(word))


def _check(snapshot: Snapshot, text: str) -> str:
    match = snapshot.playable_match()
    word = match.game.check(text)
    if snapshot.keeps_clean and match.lexicon.is_crude(word, snapshot.settings.language):
        raise NotAllowed(CRUDE)
    return word


def _may_be_meant_for_the_channel(snapshot: Snapshot) -> bool:
    """Whether a typed guess would go to a private match that is over, is idle, or is the player's one scored try."""
    request, match = snapshot.request, snapshot.match
    if request.match is not None or match is None or not match.is_private:
        return False
    return bool(match.outcome or match.key.round) or request.at - match.active_at >= group_rules.IDLE_SECONDS


def _require(offered: bool, otherwise: Text) -> None:
    if not offered:
        raise NotAllowed(otherwise)
