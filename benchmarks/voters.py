"""Scripted players of a game by vote. They know only what the newest board shows, and the familiar words."""

import random
import re
from functools import cache, lru_cache

from engine import Lexicon, score
from tests.loopback import Message, Reply
from tests.room import Room, marked


@cache
def familiar_words() -> tuple[str, ...]:
    return Lexicon.load().familiar.guesses


@cache
def junk_words() -> list[str]:
    return sorted(set(Lexicon.load().guesses) - set(familiar_words()))


@lru_cache(maxsize=4096)
def fitting(rows: tuple[tuple[str, str], ...]) -> list[str]:
    if not rows:
        return list(familiar_words())
    guess, marks = rows[-1]
    return [word for word in fitting(rows[:-1]) if score(guess, word) == marks]


def newest_board(room: Room) -> Message:
    return [message for message in room.public() if message.buttons][-1]


def proposals(board: Message) -> dict[str, int]:
    """Return the words that have buttons, with their votes."""
    return {
        found[1].lower(): int(found[2]) for label in board.buttons if (found := re.fullmatch(r"(\w+) (\d+)", label))
    }


def turns_shown(board: Message) -> int:
    folded = re.search(r"(\d+) earlier row", board.text)
    return len(marked(board)) + (int(folded[1]) if folded else 0)


def is_over(board: Message) -> bool:
    return "Guess" not in board.buttons


async def back(room: Room, board: Message, word: str, player: int) -> Reply:
    reply = await room.fake.press(f"{word.upper()} {proposals(board)[word]}", board, user=player, wait=False)
    return await reply.acknowledged()


async def choose_sensibly(room: Room, board: Message, player: int, chance: random.Random) -> Reply:
    """Half of the time, back a visible word that fits. Otherwise propose a familiar word that fits."""
    words = fitting(tuple(marked(board)))
    visible = [word for word in proposals(board) if word in words]
    if visible and chance.random() < 0.5:
        return await back(room, board, chance.choice(visible), player)
    return await room.guess(chance.choice(words), user=player)
