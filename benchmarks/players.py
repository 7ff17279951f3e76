"""Channels that play real games against a bot, through the loopback Discord."""

import random
from dataclasses import dataclass
from functools import cache

from engine import Game
from tests.loopback import FakeDiscord, Reply, guild_id


@cache
def winning_games() -> list[Game]:
    """Two random words, then candidates until the win: about six guesses."""
    chance, games = random.Random(0), [Game() for _ in range(500)]
    for game in games:
        while not game.outcome:
            game.guess(game.random_word(chance) if len(game.turns) < 2 else chance.choice(game.candidates))
    return games


@dataclass
class Table:
    """One channel, in a server of its own, where one player plays shared games or private ones."""

    fake: FakeDiscord
    number: int
    games: int = 0
    step: int = 0  # 0 starts the game, and n plays its nth guess
    solo: bool = False

    @property
    def game(self) -> Game:
        games = winning_games()
        return games[(7 * self.number + self.games) % len(games)]

    async def send(self) -> Reply:
        """Send the next command. Until `advance`, it stays the next."""
        where = {"guild": guild_id(self.number), "user": 1000 * self.number + 1}
        if self.step == 0:
            return await self.fake.slash("absurdle start", {"solo": True} if self.solo else {}, **where)
        return await self.fake.slash("guess", {"word": self.game.turns[self.step - 1].guess}, **where)

    def advance(self) -> None:
        self.step = (self.step + 1) % (len(self.game.turns) + 1)
        self.games += self.step == 0


def seat(fake: FakeDiscord, channels: int, solo: int = 0) -> list[Table]:
    """Call it before the bot starts, so that it finds itself in their servers."""
    winning_games()
    for number in range(channels):
        fake.add_old_guild(guild_id(number))
    return [Table(fake, number, solo=number < solo) for number in range(channels)]
