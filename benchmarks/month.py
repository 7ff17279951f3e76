"""A simulated month of a 300-member server. It prints all that the channel sees, and who ends up on top.

The players are crude: each guesses a word that fits the clues, and now and then one that does not. In a
challenge they avoid the target's letters.
"""

import random
import re
from collections import Counter
from datetime import date, timedelta

from benchmarks.measuring import Setup
from bot.core.request import Request
from bot.core.rows import FOCUS_SECONDS
from bot.features.play.rules import show
from bot.features.rankings import store
from bot.features.rankings.store import Span
from tests.in_process import LocalBot, local_bot
from tests.loopback import MODERATOR, Message, Reply
from tests.room import Room
from tests.rounds import at

FIRST, DAYS, MEMBERS = date(2027, 2, 1), 29, 300
_ROLE = 555
EXPERT, GRINDER = 1, 2  # one plays the daily with the solver's care; the other plays 15 careless solo games a day


class _Server:
    def __init__(self, bot: LocalBot, members: int, solo_games: int) -> None:
        self.bot, self.room, self.chance = bot, Room.new(bot.fake), random.Random(0)
        self.keenness = {member: self.chance.random() ** 6 for member in range(3, members + 1)}
        self.solo_games = solo_games
        self.played: Counter[str] = Counter()

    def some(self, count: int) -> list[int]:
        return list(dict.fromkeys(self.chance.choices(list(self.keenness), list(self.keenness.values()), k=count)))

    async def guess(self, player: int) -> Reply | None:
        """None if their game is over."""
        room = self.room
        request = Request(id=0, player=player, channel=room.channel, server=room.guild, at=room.fake.clock.seconds())
        game = (await show(self.bot.app, request)).match.game
        if game.outcome:
            return None
        if player == EXPERT:
            from engine.solver.hints import hint

            word = hint(game).guess
        elif game.rules.target and len(game.candidates) > 1:
            apart = [word for word in game.lexicon.answers if not set(word) & set(game.rules.target)]
            word = self.chance.choice(
                [w for w in apart if any(set(w) & set(other) for other in game.candidates)] or game.candidates
            )
        elif not (game.rules.hard or game.rules.target) and self.chance.random() < (0.6 if player == GRINDER else 0.1):
            word = game.random_word(self.chance)
        else:
            word = self.chance.choice(game.candidates)
        await self.bot.tick(self.chance.uniform(4, 30))
        return await room.guess(word, user=player)

    async def finish(self, players: list[int], kind: str) -> Reply | None:
        """Play a game to its end, and return the last reply."""
        self.played[kind] += 1
        last = None
        for turn in range(60):
            if not (reply := await self.guess(players[turn % len(players)])):
                break
            last = reply
        return last

    async def days_opening(self, post: Message) -> None:
        """Some members guess together, once an hour."""
        self.played["games from the day's opening"] += 1
        await self.bot.tick(FOCUS_SECONDS)  # until then, a member's commands go to their daily
        await self.room.fake.press("Play together", post, user=GRINDER)
        for _ in range(8):
            if not all([await self.guess(player) for player in self.some(6)]):
                return
            await self.bot.tick(3600)
        await self.room.give_up(permissions=MODERATOR)

    async def series(self) -> None:
        """A few of the racers miss each round, and the host ends the round for them."""
        room, fake, racers = self.room, self.room.fake, self.some(16)
        race = await room.absurdle("race", rounds=3, minutes=60, user=GRINDER)
        for player in racers:
            await fake.press("Join", race, user=player)
        await fake.press("Start", race, user=GRINDER)
        for _ in range(3):
            await self.bot.tick(40)
            race = room.public()[-1]
            boards = [player for player in racers if self.chance.random() < 0.9]
            for player in boards:
                await fake.press("Play", fake.current(race), user=player)
            for player in boards:
                await self.finish([player], "race boards")
            await self.bot.tick(3)
            if "End round" in fake.current(race).buttons:
                await fake.press("End round", await fake.press("End round", fake.current(race), user=GRINDER))
        await self.bot.tick(3)

    async def day(self, day: date) -> None:
        room, fake = self.room, self.room.fake
        at(room, day, "09:00")
        await self.bot.tick()
        post = room.public()[-1]
        for player in (EXPERT, *(each for each, keen in self.keenness.items() if self.chance.random() < keen)):
            await fake.press("Play", post, user=player)
            board = await self.finish([player], "dailies")
            if board and "Mend my streak" in board.buttons:
                await fake.press("Mend my streak", board)
                await self.finish([player], "tries at mending a streak")
        await fake.press("Day's table", post, user=GRINDER)
        if day.weekday() % 2 == 0:
            await self.days_opening(post)
        at(room, day, "19:00")
        for _ in range(self.solo_games):
            await room.start(solo=True, user=GRINDER)
            await self.finish([GRINDER], "solo games")
        await room.start(user=(team := self.some(3))[0])
        await self.finish(team, "shared games")
        if day.weekday() == 4:
            await self.series()
        if day.weekday() > 4:
            race = await room.absurdle("race", minutes=20)
            for player in self.some(5):
                await fake.press("Play", race, user=player)
                await self.finish([player], "race boards")
            await self.bot.tick(61)
        if day.weekday() == 6:
            await room.absurdle("leaderboard")


async def month(setup: Setup) -> None:
    (folder := setup.folder / "month").mkdir()
    async with local_bot(folder) as bot:
        server = _Server(bot, setup.size(MEMBERS, 10), setup.size(15, 1))
        days = [FIRST + timedelta(number) for number in setup.size(range(DAYS), [6])]  # a Sunday has a race and a table
        at(server.room, days[0], "08:00")
        await server.room.settings(morning_channel=server.room.channel, morning_role=_ROLE)
        for day in days:
            await server.day(day)
        messages = server.room.public()
        standings = await bot.app.read(store.standings, Span(server.room.guild))
    for message in messages:
        print(re.sub(r"<@(\d+)>", r"Member \1", message.text), end="\n\n")
    posts = sum("Today: " in message.text for message in messages)
    setup.report(", ".join(f"{number:,} {kind}" for kind, number in server.played.items()))
    setup.report(
        f"{len(messages):,} public messages, of which {posts} are morning posts", "one a day", posts == len(days)
    )
    pings = [ping.mention for ping in bot.fake.pings]
    setup.report(f"{len(pings)} pings", "the morning role, once a day", pings == [f"<@&{_ROLE}>"] * len(days))
    places = {each.player: (place, each.points) for place, each in enumerate(standings, 1)}
    text = ", ".join(
        f"the {who} is {places[id_][0]} with {places[id_][1]:,.0f}"
        for who, id_ in (("expert", EXPERT), ("grinder", GRINDER))
    )
    setup.report(f"of {len(standings)} players, {text}", "skill above grinding", places[EXPERT] < places[GRINDER])
