"""What a request finds, and the refusals that follow from that alone."""

from dataclasses import dataclass

from bot.service.matches.match import Match, MatchView
from bot.service.refusals import NoGame, Stale
from bot.service.request import Request
from bot.service.settings.preferences import Look, Settings
from engine.refusals import NotAllowed


@dataclass(frozen=True, slots=True)
class Snapshot:
    request: Request
    settings: Settings
    own_look: Look | None
    match: Match | None  # the open one, or else the last

    @property
    def allowed(self) -> bool:
        return self.settings.allows(self.request.channel, self.request.parent)

    @property
    def has_open_match(self) -> bool:
        return self.match is not None and not self.match.outcome

    @property
    def opens_threads(self) -> bool:
        return self.settings.threads and self.request.server is not None and self.request.parent is None

    @property
    def private_look(self) -> Look:
        return self.own_look or self.settings.look

    def view(self, match: Match, postscript: str | None = None) -> MatchView:
        return MatchView(match, self.settings, self.own_look, postscript)

    def require_allowed(self) -> None:
        if not self.allowed:
            places = ", ".join(f"<#{channel}>" for channel in self.settings.channels)
            raise NotAllowed(f"This server plays Absurdle in {places}.")

    def newest_match(self) -> Match:
        if self.request.game is not None and (self.match is None or self.match.id != self.request.game):
            raise Stale("That was for an earlier game. `/absurdle board` shows where this channel is now.")
        if self.match is None:
            raise self._no_game("There is no game here. `/absurdle start` opens one.")
        return self.match

    def open_match(self) -> Match:
        match = self.newest_match()
        if way_back := match.mode.way_back(match):
            raise NoGame(way_back)
        if match.outcome:
            raise self._no_game("There is no game here: the last one is over. `/absurdle start` opens a new one.")
        return match

    def playable_match(self) -> Match:
        self.require_allowed()
        return self.open_match()

    def _no_game(self, message: str) -> NoGame:
        return NoGame(
            message + " Games here are played in threads: to join one, guess in its thread." * self.opens_threads
        )
