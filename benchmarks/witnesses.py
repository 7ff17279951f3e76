"""Players who remember each row that they were shown, for the soak. After a kill each sends its last command again."""

import asyncio
import random
import re
from collections import Counter, defaultdict
from itertools import count

from benchmarks.players import Table
from bot.demo.companions import idea
from bot.views.message import Press
from bot.views.tiles import squares
from tests.known_lines import never_answers
from tests.loopback import FakeDiscord, Message, Reply, guild_id
from tests.room import Room, marked, words

_RACE = {"length": 7, "minutes": 1}


class Witness:
    kind: str

    def __init__(self) -> None:
        self.shown: dict[int, dict[str, str]] = defaultdict(dict)  # by the game's id, each guess's squares
        self.rows = 0
        self.unseen = 0  # commands that were saved, but killed before their reply

    async def play(self) -> None:
        raise NotImplementedError

    def _note(self, reply: Reply, guess: str) -> str | None:
        """Gives the guess's squares, if the reply is a board that has them."""
        found = re.search(rf"([⬜🟨🟩]+)\s`{guess.upper()}`", reply.text)
        if not (found and reply.buttons):
            return None
        shown = self.shown[Press.read(next(iter(reply.buttons.values()))).subject]
        self.rows += guess not in shown
        shown[guess] = found[1]
        return found[1]


class Player(Witness):
    """Plays its table's script."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.kind = table, "solo" if table.solo else "channel"

    async def play(self) -> None:
        table, again = self.table, True
        while True:
            reply = await table.send()
            turn = table.game.turns[table.step - 1] if table.step else None
            if turn and (row := self._note(reply, turn.guess)):
                assert row == squares(turn.marks), reply
            elif turn or reply.ephemeral != table.solo:
                assert again, reply
                self.unseen += 1
            table.advance()
            again = False


class Racers(Witness):
    """A channel that always has a race on. One newcomer after another joins it, and makes six guesses."""

    kind = "race"

    def __init__(self, fake: FakeDiscord, number: int) -> None:
        super().__init__()
        self._fake, self._guild, self._users = fake, guild_id(number), count(10**6 * number)
        self._race: Reply | None = None
        self._user, self._words = 0, []
        fake.add_old_guild(self._guild)

    async def play(self) -> None:
        while True:
            if not self._words:
                await self._join()
            elif self._note(await self._ask("guess", {"word": self._words[0]}), self._words[0]):
                del self._words[0]
            else:  # it was saved before the kill, or the race is over
                self._words = []

    async def _join(self) -> None:
        self._user = next(self._users)
        race = self._race or await self._ask("absurdle race", _RACE)
        assert "Play" in race.buttons, race
        self._race = None if race.ephemeral else race  # the next newcomer cannot press a private message
        board = await self._fake.press("Play", race, user=self._user)
        if "Guess" in board.buttons:
            self._words = never_answers(6, _RACE["length"])
        else:
            self._race = None

    async def _ask(self, command: str, options: dict[str, object]) -> Reply:
        return await self._fake.slash(command, options, guild=self._guild, user=self._user)


class Crowd(Witness):
    """A channel where a newcomer guesses every moment. Every entry that is acknowledged is noted."""

    kind = "crowd"

    def __init__(self, fake: FakeDiscord, number: int) -> None:
        super().__init__()
        self._room, self._users, self._chance = (
            Room(fake, guild_id(number), number),
            count(10**6 * number),
            random.Random(number),
        )
        fake.add_old_guild(self._room.guild)
        self.entered: list[tuple[int, str]] = []  # each player enters once

    async def play(self) -> None:
        room = self._room
        while True:
            boards = [message for message in room.public() if message.buttons]
            if not boards or "Guess" not in boards[-1].buttons:
                await room.start(pace="auto")
                await room.board()  # in case the game was started just before a kill
                continue
            for guess, _ in marked(boards[-1])[-1:]:
                self._note(boards[-1], guess)
            user, word = next(self._users), idea(boards[-1].text, self._chance)
            reply = await room.guess(word, user=user)
            if "is entered" in reply.text:
                self.entered.append((user, word))
            elif not reply.ephemeral:
                self._note(reply, word)
            elif "no game here" in reply.text or "played already" in reply.text:
                await room.board()  # a kill may have left the newest turn unshown
            await asyncio.sleep(0.1)


class Series(Witness):
    """A channel that always has a series on. Its host starts it, and ends each round once three racers have guessed."""

    kind = "series"
    ROUNDS, HOST = 3, 1

    def __init__(self, fake: FakeDiscord, number: int) -> None:
        super().__init__()
        self._room, self._users = Room(fake, guild_id(number), number), count(10**6 * number)
        fake.add_old_guild(self._room.guild)
        self.joined: list[tuple[int, int]] = []  # each race and player whose Join was acknowledged
        self.openings: dict[tuple[int, int], set[str]] = defaultdict(set)  # those shown, by race and round
        self._guessed: Counter[tuple[int, int]] = Counter()

    async def play(self) -> None:
        room = self._room
        while True:
            open_races = [message for message in room.public() if "Stop" in message.buttons]
            if open_races:
                await self._act(open_races[-1])
            else:
                await self._open()
            await asyncio.sleep(0.2)

    async def _open(self) -> None:
        opened = await self._room.absurdle("race", user=self.HOST, rounds=self.ROUNDS, length=7, minutes=60)
        if opened.ephemeral and opened.buttons:  # a kill came between saving the race and posting it
            await self._room.fake.press("Stop the race", await self._room.give_up(user=self.HOST))

    async def _act(self, message: Message) -> None:
        fake, user, race = self._room.fake, next(self._users), Press.read(message.buttons["Stop"]).subject
        round_ = race, int(re.search(r"round (\d+) of", message.text)[1])
        if "Play" not in message.buttons:
            if (await fake.press("Join", message, user=user)).text.startswith("You are in"):
                self.joined.append((race, user))
            if "Start" in message.buttons:
                await fake.press("Start", message, user=self.HOST)
        elif self._guessed[round_] >= 3:
            if "End round" in (question := await fake.press("End round", message, user=self.HOST)).buttons:
                await fake.press("End round", question)
        elif "Guess" in (board := await fake.press("Play", message, user=user)).buttons:
            self.openings[round_].add(" ".join(words(board)))
            [word] = never_answers(1, 7)
            self._guessed[round_] += bool(self._note(await self._room.guess(word, user=user), word))


class Duel(Witness):
    """A channel where one player dodges and another guesses. Every choice that is acknowledged is noted."""

    kind = "duel"
    OPPONENT, GUESSER = 1, 2

    def __init__(self, fake: FakeDiscord, number: int) -> None:
        super().__init__()
        self._room, self._chance = Room(fake, guild_id(number), number), random.Random(number)
        fake.add_old_guild(self._room.guild)
        self.guessed: list[tuple[int, str]] = []  # each game and word that a board said was awaiting its reply
        self.chosen: list[tuple[int, int, str]] = []  # each game, turn and marks

    async def play(self) -> None:
        room = self._room
        while True:
            board = await room.board(user=self.GUESSER)
            if "My replies" not in board.buttons:
                if (form := await room.start(opponent="me", user=self.OPPONENT)).modal:
                    await room.fake.submit_modal(form, "")
            elif "is choosing" in board.text:
                await self._choose(await room.fake.press("My replies", board, user=self.OPPONENT))
            else:
                for guess, _ in marked(board):
                    self._note(board, guess)
                word = idea(board.text, self._chance)
                if "is choosing" in (await room.guess(word, user=self.GUESSER)).text:
                    self.guessed.append((Press.read(board.buttons["Guess"]).subject, word))
            await asyncio.sleep(0.1)

    async def _choose(self, offer: Reply) -> None:
        if offer.buttons:
            press = Press.read(id_ := self._chance.choice(list(offer.buttons.values())))
            if " fit" in (await self._room.fake.click(id_, offer)).text:
                self.chosen.append((press.subject, press.number, press.word))
