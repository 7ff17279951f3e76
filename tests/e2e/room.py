"""A channel as its players use it."""

import itertools
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from engine import Game, Lexicon, Opponent, Rules
from engine.opponents import secret_word
from tests.loopback import ADMIN, BotProcess, FakeDiscord, guild_id

_numbers = itertools.count(1000)
_ROW = re.compile(r"([⬜🟨🟩]+)\s`([A-Z]+)` (<@\d+>|someone|the bot)")
_MARKS = str.maketrans("⬜🟨🟩", "012")


@asynccontextmanager
async def running(folder, settings=None, **options):
    async with FakeDiscord(timeout=30, think=0, **options) as fake, BotProcess(fake, folder, settings) as bot:
        yield bot


def rows(shown):
    """The (guess, marks, player) of each emoji row in a message."""
    return [(word.lower(), squares.translate(_MARKS), player) for squares, word, player in _ROW.findall(shown.text)]


def words(shown):
    return [guess for guess, _, _ in rows(shown)]


def marked(shown):
    return [(guess, marks) for guess, marks, _ in rows(shown)]


def title(shown):
    """What a board's first line says of its game, after the name."""
    return shown.text.splitlines()[0].split(" · ")[1:]


def share(shown):
    """The lines of a finished board's grid to share, with its squares as digits."""
    return shown.text.split("```")[1].strip().translate(_MARKS).splitlines()


def refusal(reply):
    assert reply.ephemeral, reply.text
    return reply.text


def played(*guesses, lexicon=None, **rules):
    """The engine's own game, to hold a board against."""
    game = Game(Rules(**rules), lexicon)
    for guess in guesses:
        game.guess(guess)
    return game


def turns(game):
    return [(turn.guess, turn.marks) for turn in game.turns]


def finish(game):
    """Win by guessing candidates, and give the words that it took."""
    before = len(game.turns)
    while not game.outcome:
        game.guess(game.candidates[0])
    return [turn.guess for turn in game.turns[before:]]


def seed_for(word):
    """A seed that gives the fixed opponent this word."""
    lexicon = Lexicon.load(len(word))
    assert lexicon.is_answer(word)
    rules = (Rules(length=len(word), opponent=Opponent.FIXED, seed=seed) for seed in itertools.count())
    return next(each.seed for each in rules if secret_word(lexicon, each) == word)


def never_answers(count, length=5):
    """Valid guesses that cannot win."""
    lexicon = Lexicon.load(length)
    return [word for word in lexicon.guesses if not lexicon.is_answer(word)][::7][:count]


def write_lists(folder, answers, guesses=""):
    """Word lists for ABSURDLE_WORDS, from words of one length with spaces between them."""
    folder.mkdir(exist_ok=True)
    length = len(answers.split()[0])
    for kind, listed in (("answers", answers), ("guesses", guesses)):
        (folder / f"{kind}-{length}.txt").write_text("\n".join(listed.split()))
    return folder


@dataclass
class Room:
    """In `slash` and the commands after it, `user`, `permissions`, `check` and `wait` go to the fake."""

    fake: FakeDiscord
    guild: int
    channel: int

    @classmethod
    def new(cls, fake, guild=None):
        if guild is None:
            guild = guild_id(next(_numbers))
            fake.add_guild(guild)
        return cls(fake, guild, next(_numbers))

    def next_door(self):
        return Room.new(self.fake, self.guild)

    async def slash(self, path, **arguments):
        how = {name: arguments.pop(name) for name in ("user", "permissions", "check", "wait") if name in arguments}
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
