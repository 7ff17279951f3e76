"""Whether every extra player improves a game. The real rules play in simulated time, with the demo's companions."""

import random
from dataclasses import dataclass, field
from itertools import count, pairwise
from statistics import mean, stdev

from benchmarks.measuring import Setup
from bot.core.app import App
from bot.core.match import MatchView
from bot.core.request import Request
from bot.core.solver import SolverPool
from bot.core.timers import due_timers
from bot.core.wordlists import WordLists
from bot.demo import companions
from bot.features.crowd.rules import BLIND_SECONDS, close
from bot.features.crowd.store import CROWD
from bot.features.play import starting
from bot.features.play.modes import Options
from bot.features.play.rules import Held, guess
from bot.features.play.view import board
from bot.features.rankings.rules import earners
from engine import Lexicon, Refusal

TYPING_SECONDS = 4  # a player who is this close to sending a word does not see a new row
TROLL_SECONDS = 2
_TROLLS = range(1001, 1004)
_ids = count(1)


@dataclass
class Played:
    guesses: int = 0
    tried: set[int] = field(default_factory=set)
    waits: int = 0
    hasty: int = 0  # waits of a word that came just after a turn
    had_a_part: set[int] = field(default_factory=set)
    paid: set[int] = field(default_factory=set)


class _Channel:
    """Each player looks at the board, thinks, and sends a word. One who has entered waits for the round's result."""

    def __init__(self, app: App, clock: list[float], chance: random.Random) -> None:
        self._app, self._clock, self._chance, self._id = app, clock, chance, next(_ids)
        self._plans: dict[int, tuple[float, str]] = {}  # when each player will send which word
        self._junk = Lexicon.load().guesses

    async def play(self, players: range, trolls: range, *, in_turns: bool = False) -> Played:
        def next_up(view: MatchView) -> range | list[int]:
            return [players[len(view.match.turns) % len(players)]] if in_turns else players

        app, request, played = self._app, self._request(1), Played()
        view = await starting.begin(app, request, await starting.plan(await starting.set_up(app, request, Options())))
        self._think(view, next_up(view))
        self._plans |= {each: self._trolling(self._chance.uniform(0, 12)) for each in trolls}
        closes_at = None
        while not view.match.outcome:
            player = min(self._plans, key=self._plans.__getitem__, default=0)
            if closes_at and (not player or closes_at <= self._plans[player][0]):
                view, closes_at = await self._close(view, closes_at), None
                self._think(view, next_up(view))
                continue
            self._clock[0], word = self._plans.pop(player)
            if player in trolls:
                self._plans[player] = self._trolling(TROLL_SECONDS)
            try:
                result = await guess(app, self._request(player), word)
            except Refusal:
                self._think(view, [player] if player in players else [])
                continue
            played.tried.add(player)
            if isinstance(result, Held):
                closes_at, played.waits = result.view.match.closes_at, played.waits + 1
                played.hasty += self._clock[0] - view.match.turns[-1].at < BLIND_SECONDS
            else:
                view = result
                self._think(view, next_up(view))
        played.guesses, played.had_a_part, played.paid = (
            len(view.match.turns),
            set(view.match.guessers),
            earners(view.match),
        )
        return played

    def _think(self, view: MatchView, players: range | list[int]) -> None:
        text, now = str(board(view).text), self._clock[0]
        for player in () if view.match.outcome else players:
            if player not in self._plans or self._plans[player][0] - now > TYPING_SECONDS:
                seconds = companions.thinking_time(self._chance)
                self._plans[player] = now + seconds, companions.idea(text, self._chance)

    def _trolling(self, seconds: float) -> tuple[float, str]:
        return self._clock[0] + seconds, self._chance.choice(self._junk)

    async def _close(self, view: MatchView, at: float) -> MatchView:
        self._clock[0] = at
        [timer] = await self._app.read(due_timers, CROWD, at, [0], 1, 1, retries_first=False)
        await close(self._app, timer, None)
        return await self._app.matches.read(view.match.id)

    def _request(self, player: int) -> Request:
        return Request(id=next(_ids), player=player, channel=self._id, server=self._id, at=self._clock[0])


async def crowd(setup: Setup) -> None:
    games, chance, clock = setup.size(400, 2), random.Random(0), [1.9e9]
    async with App.open(None, WordLists(None), SolverPool(), lambda: clock[0]) as app:

        async def play(players: int, trolls: range = range(0), **how: bool) -> list[Played]:
            return [await _Channel(app, clock, chance).play(range(1, players + 1), trolls, **how) for _ in range(games)]

        earnest = {players: await play(players) for players in (1, 2, 3, 5, 12, 30)}
        trolled = {players: await play(players, _TROLLS) for players in (5, 30)}
        in_turns = await play(2, in_turns=True)

    means = {players: mean(each.guesses for each in played) for players, played in earnest.items()}
    error = max(stdev(each.guesses for each in played) for played in earnest.values()) / games**0.5
    text = ", ".join(f"{players}: {guesses:.2f}" for players, guesses in means.items())
    setup.report(
        f"mean guesses in {games} games, ±{error:.2f}, by players: {text}",
        "never rises",
        all(a >= b for a, b in pairwise(means.values())),
    )
    for players, most in ((5, 0.92), (30, 0.87)):
        setup.report(
            f"{players} players against one: {means[players] / means[1]:.2f}",
            str(most),
            means[players] <= most * means[1],
        )
    for players, played in trolled.items():
        added = mean(each.guesses for each in played) - means[players]
        setup.report(f"three trolls beside {players} add {added:.2f} guesses", "0.5", added <= 0.5)
    every = [each for played in (*earnest.values(), *trolled.values()) for each in played]
    left_out = sum(len(each.tried - each.had_a_part) for each in every)
    setup.report(f"players who tried and had no part: {left_out}", "none", not left_out)
    for name, cells in (("", earnest), (", beside trolls", trolled)):
        shares = {players: _paid(played, range(1, players + 1)) for players, played in cells.items()}
        text = ", ".join(f"{players}: {share:.0%}" for players, share in shares.items())
        setup.report(f"earnest players paid{name}: {text}", "90%", min(shares.values()) >= 0.9)
    shares = {players: _paid(played, _TROLLS) for players, played in trolled.items()}
    text = ", ".join(f"{share:.1%} beside {players}" for players, share in shares.items())
    setup.report(f"trolls paid: {text}", "5%", max(shares.values()) <= 0.05)
    alone, turns = (sum(each.waits for each in played) for played in (earnest[1], in_turns))
    text = (
        f"guesses that waited: {alone} alone; {turns} of {sum(each.guesses for each in in_turns)} when two take turns"
    )
    hasty = sum(each.hasty for each in in_turns)
    setup.report(f"{text}, {hasty} of them sent within {BLIND_SECONDS} s of a turn", "none", not alone + turns)


def _paid(played: list[Played], players: range) -> float:
    return sum(len(each.paid.intersection(players)) for each in played) / max(
        1, sum(len(each.tried.intersection(players)) for each in played)
    )
