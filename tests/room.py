"""A channel as its players use it."""

import itertools
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.known_lines import seed_for
from tests.loopback import ADMIN, BotProcess, FakeDiscord, guild_id

_numbers = itertools.count(1000)
_ROW = re.compile(r"([⬜🟨🟩]+)\s`(\w+)` (<@\d+>|user\d+|someone|the bot|you)")
_MARKS = str.maketrans("⬜🟨🟩", "012")


@asynccontextmanager
async def running(folder, settings=None, *, shards=1, **how):
    """The real process, on a loopback Discord of its own."""
    async with (
        FakeDiscord(timeout=30, think=0, shards=shards) as fake,
        BotProcess(fake, folder, settings, **how) as bot,
    ):
        yield bot


def rows(shown):
    """The (guess, marks, player) of each emoji row in a message. A player is `<@7>`, also where it says user7."""
    found = _ROW.findall(shown.text)
    return [
        (word.lower(), squares.translate(_MARKS), re.sub(r"user(\d+)", r"<@\1>", by)) for squares, word, by in found
    ]


def words(shown):
    return [guess for guess, _, _ in rows(shown)]


def marked(shown):
    return [(guess, marks) for guess, marks, _ in rows(shown)]


def title(shown):
    """What a board's first line says of its game, after the name."""
    return shown.text.splitlines()[0].split(" · ")[1:]


async def share(room, board):
    """The lines of a finished board's grid to share, with its squares as digits."""
    return refusal(await room.fake.press("Share", board)).translate(_MARKS).splitlines()


def plain(shown):
    """Its text, with each command that can be tapped as a code span."""
    return re.sub(r"</([a-z ]+):\d+>", r"`/\1`", shown.text)


def refusal(reply):
    assert reply.ephemeral, reply.text
    return reply.text


def newest_word(board):
    """The guess in the last emoji row of a board, such as the daily's opener."""
    return [line for line in board.text.splitlines() if line[0] in "⬜🟨🟩"][-1].split("`")[1].lower()


@dataclass
class Room:
    """In `slash` and the commands after it, `user`, `permissions`, `check`, `wait` and `locale` go to the fake."""

    fake: FakeDiscord
    guild: int
    channel: int

    @classmethod
    def new(cls, fake, guild=None):
        if guild is None:
            guild = guild_id(next(_numbers))
            fake.add_old_guild(guild)
        return cls(fake, guild, next(_numbers))

    def next_door(self):
        return Room.new(self.fake, self.guild)

    async def slash(self, path, **arguments):
        how = {
            name: arguments.pop(name)
            for name in ("user", "permissions", "check", "wait", "locale")
            if name in arguments
        }
        return await self.fake.slash(path, arguments, guild=self.guild, channel=self.channel, **how)

    async def absurdle(self, command, **arguments):
        return await self.slash(f"absurdle {command}", **arguments)

    async def start(self, **arguments):
        return await self.absurdle("start", **arguments)

    async def start_fixed(self, word, **arguments):
        """Gives the public board, which follows the private answer to a typed seed."""
        return await (await self.start(seed=seed_for(word), length=len(word), **arguments)).next_followup()

    async def board(self, **arguments):
        return await self.absurdle("board", **arguments)

    async def guess(self, word, **arguments):
        return await self.slash("guess", word=word, **arguments)

    async def give_up(self, **arguments):
        return await self.slash("giveup", **arguments)

    async def settings(self, **arguments):
        return await self.absurdle("settings", permissions=ADMIN, **arguments)

    async def play(self, *guesses, **arguments):
        """Each guess must be accepted. Gives the last board."""
        for word in guesses:
            board = await self.guess(word, **arguments)
            assert not board.ephemeral, board.text
        return board

    def public(self):
        return self.fake.public(self.channel)
