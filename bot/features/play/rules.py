"""What players do in an open match: guess, undo and give up. In a shared game, no one player can spoil it."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from math import ceil

from bot.core import rows
from bot.core.app import App
from bot.core.hooks import Hooks
from bot.core.library import Library
from bot.core.match import Match, MatchView
from bot.core.refusals import NeedsConfirming, NoOpenGame, Stale
from bot.core.repository import Snapshot
from bot.core.request import Key, Request
from bot.core.solver import Order
from bot.core.timers import read_live
from bot.features.rankings import fairness
from bot.features.rankings.fairness import UNRANKS_A_TRY
from engine import Opponent, Refusal
from engine.alphabet import Alphabet
from engine.languages import ENGLISH
from engine.refusals import NotAllowed, NotLetters, UnknownWord, WrongLength
from engine.rules import length_of
from engine.text import sentences, tr

GIVE_UP = "give_up"  # the stored ask
IDLE_SECONDS = 60 * 60

_CORRECTIONS = 2  # as many as the engine's message names

CRUDE = tr("This server keeps crude words out of shared games. Try another word.")

_NOT_PLAYED = tr("That guess was not played.")


@dataclass(frozen=True, slots=True)
class Held:
    """A valid guess that is waiting, and has not been played."""

    view: MatchView
    word: str


# These may hold a valid guess back, in place of its being played at once.
HOLD: Hooks[Callable[[App, Snapshot, str], Awaitable[Held | None]]] = Hooks()


@dataclass(frozen=True, slots=True)
class Undone:
    view: MatchView
    guess: str


@dataclass(frozen=True, slots=True)
class Petition:
    """A request that needs more players to agree."""

    kind: str  # what is asked for
    match: Match
    is_new: bool  # whether its public message has yet to be posted


class Mistyped(Refusal):
    """A guess that is not a word of its game, with any likely corrections. It keeps the engine's code."""

    def __init__(self, refusal: Refusal, match: Match, corrections: list[str], *, is_foreign: bool) -> None:
        """`is_foreign` says that the game's language may be the trouble."""
        super().__init__(refusal.text)
        self.code, self.match, self.corrections, self.is_foreign = refusal.code, match, corrections, is_foreign


class WhichGame(Refusal):
    """A typed guess that may have been meant for the channel's game, or for the player's own."""

    code = "which_game"

    def __init__(self, private: Match, shared: Match, word: str, shown: str) -> None:
        why = tr("The channel's game has moved since you played your own, so {word} has not been played.", word=shown)
        if private.outcome:
            why = tr("Your own game is over, so {word} has not been played.", word=shown)
        elif not private.key.puzzle:
            why = tr("Your own game has been idle for a while, so {word} has not been played.", word=shown)
        super().__init__(sentences(why, tr("Where should it go?")))
        self.private, self.shared, self.word = private, shared, word


class WouldLose(Refusal):
    """The target of a scored challenge, guessed while the opponent would still rule it out."""

    code = "would_lose"

    def __init__(self, match: Match, word: str) -> None:
        super().__init__(
            tr(
                "{word} is the target. Other words still fit, so I would rule it out, and you would lose.",
                word=match.upper(word),
            )
        )
        self.match, self.word = match, word


async def show(app: App, request: Request) -> MatchView:
    """Return a button's match. For a command, return the open match, or else the last."""
    snapshot = await app.matches.load(request, match=request.match)
    snapshot.require_allowed()
    return await app.matches.detailed(snapshot.view(), request)


async def show_open(app: App, request: Request, *, to_guess: bool = False) -> MatchView:
    snapshot = await app.matches.load(request, light=True)
    match = snapshot.playable_match()
    if to_guess:
        snapshot.require_not_opponent()
    return snapshot.view(match)


async def guess(app: App, request: Request, text: str, playing: Callable[[], None] = lambda: None) -> MatchView | Held:
    """Play a word, or enter it in a round. `playing` is called once the word is sure not to be sealed."""
    found: list[Snapshot] = []

    def screen(snapshot: Snapshot) -> None:
        found.append(snapshot)
        # With no open match, the request ahead may be about to open one.
        if snapshot.has_open_match and not _may_be_meant_for_the_channel(snapshot):
            _check(snapshot, text)

    async def decide(snapshot: Snapshot) -> MatchView | Held:
        found.append(snapshot)
        if _may_be_meant_for_the_channel(snapshot):
            await _ask_which(app, snapshot, text)
        return await _offer(app, snapshot, _check(snapshot, text), playing)

    try:
        return await app.matches.change(request, decide, _NOT_PLAYED, screen, light=True)
    except Refusal as refusal:
        if not found:
            raise
        raise await _with_next_step(app, refusal, found[-1], text) from None


async def random(app: App, request: Request, playing: Callable[[], None] = lambda: None) -> MatchView | Held:
    async def decide(snapshot: Snapshot) -> MatchView | Held:
        match = snapshot.match_to_guess_in()
        word = match.game.random_word()
        if not match.mode.offers_random:
            raise NotAllowed(tr("This kind of game has no random guess."))
        return await _offer(app, snapshot, word, playing)

    return await app.matches.change(request, decide, _NOT_PLAYED, light=True)


async def with_guess(
    app: App,
    match: Match,
    word: str,
    player: int | None,
    now: Callable[[], float],
    sharers: int | None = None,
    entries: int | None = None,
) -> Match:
    """Return the match with a word played. Nothing is saved."""
    if match.rules.opponent is Opponent.PERFECT:
        order = Order(match.scope, player, key=(match.position_key, word), match=match.id)
        turn = await app.solver.run(order, lambda: match.game.reply(word))
    else:
        turn = match.game.reply(word)
    return fairness.with_known_help(match.with_turn(turn, player, now(), sharers, entries))


async def undo(app: App, request: Request, seen: int | None = None) -> Undone:
    """Take back the last guess. `seen` is the newest turn on the board whose button was pressed."""

    async def decide(snapshot: Snapshot) -> Undone:
        snapshot.require_may_play()
        match = snapshot.newest_match()
        undone = match.undone(request.now)  # first, so that the rules' refusals come before the group's
        if not match.mode.offers_undo:
            raise NotAllowed(tr("This kind of game has no undo."))
        _require_undo(request, match, seen)
        if match.due_at and fairness.may_be_ranked(match) and not (match.outcome or request.confirmed):
            raise NeedsConfirming(UNRANKS_A_TRY, match, "undo")
        await app.matches.focus_on(snapshot, undone)
        return Undone(await app.matches.commit(request, snapshot.view(), undone), match.turns[-1].guess)

    return await app.matches.change(request, decide)


async def give_up(app: App, request: Request) -> MatchView | Petition:
    async def decide(snapshot: Snapshot) -> MatchView | Petition:
        match = snapshot.open_match()  # a match can be ended even where play is no longer allowed
        if _needs_a_vote(request, match):
            return await petition(app, snapshot, GIVE_UP)
        if match.key.puzzle and request.match is None:  # a button has asked already
            raise NeedsConfirming(tr("Give up? This is your one try."), match, "give_up")
        return await app.matches.commit(request, snapshot.view(), match.given_up(request.now))

    def screen(snapshot: Snapshot) -> None:
        """Stop the searches ahead in the queue, so that a moderator does not wait for them."""
        if request.moderator and snapshot.has_open_match and not snapshot.key.puzzle:
            searches.enter_context(app.solver.ending(snapshot.newest_match().id))

    with ExitStack() as searches, app.matches.in_order(request):
        return await app.matches.change(request, decide, screen=screen)


async def close_left_over(app: App, request: Request) -> Match:
    """End a game that anyone may close, as the first step of opening another."""

    async def decide(snapshot: Snapshot) -> Match:
        snapshot.require_may_play()
        view = snapshot.view()
        if view.match.outcome:
            return view.match
        if not is_idle(request, view.match):
            raise Stale(tr("That game is being played. `/guess` to join in."))
        return (await app.matches.commit(None, view, view.match.given_up(request.now))).match

    return await app.matches.change(request, decide)


async def leave_private(app: App, request: Request) -> MatchView | None:
    """Send the player's commands to the channel's match, and return that match if it is open."""
    snapshot = await app.matches.load(replace(request, key=Key(request.channel)))
    await app.matches.focus_on(snapshot, None)
    return await app.matches.detailed(snapshot.view(), request) if snapshot.has_open_match else None


async def petition(app: App, snapshot: Snapshot, kind: str) -> Petition:
    """Note that the player asks for something that others must agree to."""
    request, view = snapshot.request, snapshot.view()
    match = (await app.matches.commit(request, view, view.match.with_ask(kind, request.player))).match
    return Petition(kind, match, not await app.read(read_live, kind, match.id))


def votes_to_give_up(match: Match) -> tuple[int, int]:
    """Return the votes that count, and how many are needed."""
    guessers = match.guessers.keys()
    return len(guessers & match.asked_by(GIVE_UP)), 2 if len(guessers) == 2 else ceil(len(guessers) / 2)


async def _offer(app: App, snapshot: Snapshot, word: str, playing: Callable[[], None]) -> MatchView | Held:
    request, view = snapshot.request, snapshot.view()
    match = view.match
    if word == match.rules.target and match.due_at and match.counts[-1] > 1 and not request.confirmed:
        raise WouldLose(match, word)
    for hook in HOLD:
        if held := await hook(app, snapshot, word):
            return held
    playing()
    if match.entrants:  # a win pays them, and the light read has only a few
        match = replace(match, entrants=(await app.matches.load(request)).newest_match().entrants)
    played = await with_guess(app, match, word, request.player, lambda: request.now)
    return await app.matches.commit(request, view, played)


async def _ask_which(app: App, snapshot: Snapshot, text: str) -> None:
    """Refuse a typed guess if the channel has a game that it may have been meant for."""
    request = snapshot.request
    channels = await app.matches.load(replace(request, key=Key(request.channel)))
    if channels.has_open_match:
        private, shared = snapshot.newest_match(), channels.newest_match()
        touched_at = max(private.active_at, await app.read(rows.focused_at, request.player, request.channel))
        if (
            private.key.puzzle
            and not private.outcome
            and max([shared.active_at, *shared.guessers.values()]) <= touched_at
        ):
            return
        either = Alphabet.joining([private.lexicon.alphabet, shared.lexicon.alphabet])
        if length_of(text, either) and either.spells(word := either.fold(text)):
            raise WhichGame(private, shared, word, either.upper(word))


def _check(snapshot: Snapshot, text: str) -> str:
    match = snapshot.match_to_guess_in()
    word = match.game.check(text)
    if snapshot.keeps_clean and match.lexicon.is_crude(word, snapshot.settings.language):
        raise NotAllowed(CRUDE)
    return word


def _may_be_meant_for_the_channel(snapshot: Snapshot) -> bool:
    """Whether a typed guess would go to a private match that is over, is idle, or is the player's one scored try."""
    request, match = snapshot.request, snapshot.match
    if request.match is not None or match is None or not match.is_private:
        return False
    return bool(match.outcome or match.key.puzzle) or request.at - match.active_at >= IDLE_SECONDS


def is_idle(request: Request, match: Match) -> bool:
    return request.at - match.active_at >= IDLE_SECONDS


def _require_undo(request: Request, match: Match, seen: int | None) -> None:
    if not match.has_guesses:
        raise NotAllowed(tr("There is no guess of yours to take back."))
    last = match.turns[-1]
    played_since = last.player != request.player and last.at > request.at
    has_moved_on = played_since if seen is None else last.id != seen
    if has_moved_on:
        raise Stale(tr("The board has moved on, so nothing was taken back. Look at the newest one first."))
    if last.sharers and not request.moderator:
        raise NotAllowed(tr("That word won a round, so only a moderator can take it back."))
    if last.player != request.player and not request.moderator:
        raise NotAllowed(
            tr("Only the player of {word}, or a moderator, can take it back.", word=match.upper(last.guess))
        )


def _needs_a_vote(request: Request, match: Match) -> bool:
    if request.moderator or is_idle(request, match):
        return False
    if request.player == match.starter and match.guessers.keys() <= {request.player}:
        return False
    if match.is_opponent(request.player):
        raise NotAllowed(tr("Only the guessers can give up. If you leave, the game goes on without you."))
    if not match.guessers:
        raise NotAllowed(
            tr(
                "Nobody has guessed, so nobody can vote. Until this game has been idle for an hour, "
                "only its starter or a moderator can end it."
            )
        )
    votes, needed = votes_to_give_up(match.with_ask(GIVE_UP, request.player))
    return votes < needed


async def _with_next_step(app: App, refusal: Refusal, snapshot: Snapshot, text: str) -> Refusal:
    """Add to the refusal of a guess what its player probably wants next: a correction, or a new game."""
    library, settings, match = app.library, snapshot.settings, snapshot.match
    if match and isinstance(refusal, UnknownWord | WrongLength | NotLetters):
        word, played = match.lexicon.alphabet.fold(text), {turn.guess for turn in match.turns}
        near = [] if isinstance(refusal, NotLetters) else match.lexicon.near_misses(word)
        is_foreign = match.language != settings.language or (
            match.language != ENGLISH and await _holds(library, ENGLISH, word)
        )
        return Mistyped(
            refusal, match, [each for each in near if each not in played][:_CORRECTIONS], is_foreign=is_foreign
        )
    if isinstance(refusal, NoOpenGame):
        word = library.lists.alphabet(settings.language).fold(text)
        if await _holds(library, settings.language, word):
            lexicon = await library.standard(len(word), settings.language)
            if not (snapshot.keeps_clean and lexicon.is_crude(word, settings.language)):
                refusal.word, refusal.shown = word, lexicon.upper(word)
    return refusal


async def _holds(library: Library, language: str, word: str) -> bool:
    return len(word) in library.lists.lengths(language) and word in await library.standard(len(word), language)
