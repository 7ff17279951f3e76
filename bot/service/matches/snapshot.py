"""What a request finds, and the refusals that follow from that alone."""

from dataclasses import dataclass

from bot.service.model.match import Match, MatchView, Postscript
from bot.service.model.refusals import NoGame, PrivateGameOver, Stale
from bot.service.model.request import Request
from bot.service.model.settings import Look, Settings
from bot.store.values import Key
from engine.refusals import NotAllowed
from engine.text import Text, sentences, tr


@dataclass(frozen=True, slots=True)
class Snapshot:
    request: Request
    settings: Settings
    personal_look: Look | None
    key: Key
    match: Match | None  # the key's open one, or else its last
    focus: int | None  # the private match that the player's commands go to in this channel

    @property
    def allowed(self) -> bool:
        return self.settings.allows(self.request.channel, self.request.parent)

    @property
    def has_open_match(self) -> bool:
        return self.match is not None and not self.match.outcome

    @property
    def opens_threads(self) -> bool:
        in_a_channel = self.request.server is not None and self.request.parent is None
        return self.settings.threads and in_a_channel and not self.key.player

    @property
    def private_look(self) -> Look:
        return self.personal_look or self.settings.look

    def view(self, match: Match, postscript: Postscript = None) -> MatchView:
        return MatchView(match, self.settings, self.personal_look, postscript)

    def require_allowed(self) -> None:
        """Wherever the morning post is, its Play button works."""
        if not (self.allowed or (self.key.player and self.request.channel == self.settings.morning_channel)):
            places = ", ".join(f"<#{channel}>" for channel in self.settings.channels)
            raise NotAllowed(tr("This server plays Absurdle in {channels}.", channels=places))

    def newest_match(self) -> Match:
        if self.request.game is not None and (self.match is None or self.match.id != self.request.game):
            raise Stale(tr("That was for an earlier game. `/absurdle board` shows where this channel is now."))
        if self.match is None:
            raise self._no_game(tr("There is no game here. `/absurdle start` opens one."))
        return self.match

    def open_match(self) -> Match:
        match = self.newest_match()
        if way_back := match.mode.way_back(match):
            raise PrivateGameOver(way_back) if match.is_private else NoGame(way_back)
        if match.outcome and match.is_private:
            raise PrivateGameOver(tr("Your own game is over, and your commands still go to it."))
        if match.outcome:
            raise self._no_game(tr("There is no game here: the last one is over. `/absurdle start` opens a new one."))
        return match

    def playable_match(self) -> Match:
        self.require_allowed()
        match = self.open_match()
        match.mode.require_in_time(match, self.request.at)
        return match

    def _no_game(self, why: Text) -> NoGame:
        threads = tr("Games here are played in threads: to join one, guess in its thread.")
        return NoGame(sentences(why, threads if self.opens_threads else None))
