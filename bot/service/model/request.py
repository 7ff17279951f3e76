"""A player's request, and the stored state that it finds."""

import time
from dataclasses import dataclass

from bot.service.model.match import Match, MatchView
from bot.service.model.refusals import GameOver, NoGame, Stale, WrongChannel
from bot.service.model.settings import Look, Settings
from bot.store.values import Cause, Key
from engine import Outcome
from engine.refusals import NotAllowed
from engine.text import Text, sentences, tr

_JUST_ENDED_SECONDS = 10 * 60
RACE_OVER = tr("That race is over. `/absurdle race` opens another.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Request(Cause):
    """One interaction. `at` is when it was sent, by Discord's clock."""

    player: int
    channel: int
    server: int | None = None
    parent: int | None = None  # a thread's channel
    is_alone: bool = False  # in a direct message with the bot
    moderator: bool = False
    manager: bool = False
    roles: frozenset[int] = frozenset()
    key: Key | None = None  # whose match it is about; `Repository.locate` fills it in
    match: int | None = None  # the match whose button was pressed
    focuses: bool = False  # whether that button sends the player's later commands to its match
    confirmed: bool = False  # whether the player has been told the cost, and went ahead
    received: float | None = None  # by `time.monotonic`; if None, no time passes while the request is served

    @property
    def scope(self) -> int:
        """The owner of the settings and stats: the server, or else the private channel."""
        return self.channel if self.server is None else self.server

    @property
    def now(self) -> float:
        return self.at if self.received is None else self.at + time.monotonic() - self.received


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What one read of the database found for a request. Its methods refuse a request that cannot go ahead."""

    request: Request
    settings: Settings
    personal_look: Look | None
    key: Key
    match: Match | None  # the key's open match, or else its last
    focus: int | None  # the private match that the player's commands go to in this channel

    @property
    def allowed(self) -> bool:
        return self.settings.allows(self.request.channel, self.request.parent)

    @property
    def is_barred(self) -> bool:
        return self.settings.barred_role in self.request.roles

    @property
    def has_open_match(self) -> bool:
        return self.match is not None and not self.match.outcome

    @property
    def has_just_ended(self) -> bool:
        return bool(self.match and self.match.outcome and self.request.at - self.match.active_at < _JUST_ENDED_SECONDS)

    @property
    def opens_threads(self) -> bool:
        in_a_channel = self.request.server is not None and self.request.parent is None
        return self.settings.threads and in_a_channel and not self.key.player

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look

    def view(self, match: Match | None = None) -> MatchView:
        return MatchView(match or self.newest_match(), self.settings, self.personal_look)

    def require_allowed(self) -> None:
        """Refuse a channel that the server has not listed. Private play is also allowed beside the morning post."""
        if not (self.allowed or (self.key.player and self.request.channel == self.settings.morning_channel)):
            raise WrongChannel(self.request.scope, self.settings.channels)

    @property
    def keeps_clean(self) -> bool:
        """Whether crude words are refused, because other people would see them."""
        return self.settings.clean_words and not (self.key.player or self.request.is_alone)

    def require_not_barred(self) -> None:
        if self.is_barred:
            raise NotAllowed(tr("A role that you have is barred from playing in this server."))

    def newest_match(self) -> Match:
        if self.request.match is not None and (self.match is None or self.match.id != self.request.match):
            raise Stale(tr("That was for an earlier game. `/absurdle board` shows where this channel is now."))
        if self.match is None:
            raise self._no_game(tr("There is no game here. `/absurdle start` opens one."))
        return self.match

    def open_match(self) -> Match:
        self.require_not_barred()
        match = self.newest_match()
        if match.can_be_reopened:
            raise GameOver(_way_back(match), match)
        if match.outcome and match.is_private:
            raise GameOver(tr("Your own game is over, and your commands still go to it."), match)
        if self.has_just_ended:
            raise self._no_game(sentences(_how_it_ended(match), tr("`/absurdle start` opens a new one.")))
        if match.outcome:
            raise self._no_game(tr("There is no game here: the last one is over. `/absurdle start` opens a new one."))
        return match

    def playable_match(self) -> Match:
        self.require_allowed()
        match = self.open_match()
        if match.mode.is_too_late(match, self.request.at):
            raise Stale(tr("Time is up, so that was not played."))
        return match

    def _no_game(self, why: Text) -> NoGame:
        threads = tr("Games here are played in threads: to join one, guess in its thread.")
        return NoGame(sentences(why, threads if self.opens_threads else None))


def _how_it_ended(match: Match) -> Text:
    if match.won:
        player, word = match.players[-1], match.spelled(match.turns[-1].guess)
        return tr(
            "There is no game here: {player} has just won it with {word}.",
            player=f"<@{player}>" if player else tr("someone"),
            word=word,
        )
    if match.outcome is Outcome.LOST:
        return tr("There is no game here: it has just been lost.")
    return tr("There is no game here: it has just been given up.")


def _way_back(match: Match) -> Text:
    if match.due_at:
        return tr(
            "That challenge is lost. `/absurdle undo` takes the guess back, which keeps a streak but pays no points."
        )
    return tr("That challenge is lost. `/absurdle undo` takes the guess back, and `/absurdle start` opens a new game.")
