"""A channel as its players use it."""

import itertools
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.known_lines import seed_for
from tests.loopback import ADMIN, BotProcess, FakeDiscord, guild_id
from tests.loopback.protocol import walk

_numbers = itertools.count(1000)
_ROW = re.compile(r"([⬜🟨🟩]+)\s`(\w+)` (<@\d+>|user\d+|someone|the bot|you)")
_MARKS = str.maketrans("⬜🟨🟩", "012")
_OUTCOMES = {"won": "**Solved!**", "lost": "## Lost.", "given up": "## Given up."}
_UNRANKED = {
    "help": "this game had help",
    "repeat": "this line has won here before",
    "shown": "I have shown this line here",
    "late": "its day is over",
    "server's words": "the server's own words",
}
# The real process does not log refusals at its usual level, so its replies are recognised by their text.
_REFUSALS = {
    "no_game": "no game here",
    "game_under_way": "under way",
    "unknown_word": "not in the word list",
    "repeated": "played already",
    "stale": "earlier game",
}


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


def code(reply):
    """The code of the refusal that a private reply reports, or None if the request was not refused."""
    text = refusal(reply)
    if hasattr(reply, "code"):  # set by tests/in_process.py
        return reply.code
    return _first_in(text, _REFUSALS)


def is_refused(reply, expected, fragment):
    """For a code that many refusals share, such as not_allowed. The fragment of text tells them apart."""
    return code(reply) == expected and fragment in reply.text


def needs_manager(reply):
    """Whether the request was refused for lack of the Manage Server permission."""
    return "Manage Server" in refusal(reply)


def outcome(board):
    """How a board says that its game ended: "won", "lost" or "given up". None if the game is open."""
    return _first_in(board.text, _OUTCOMES)


def solved(board):
    """The winning word as the board spells it, and the number of guesses."""
    found = _search(r"## (\w+)\n\*\*Solved!\*\* .*In (\d+) guess", board)
    return found[1], int(found[2])


def revealed(board):
    """The word that a board names after a loss, or after giving up."""
    found = _search(r"The word was (\w+)\.|Only (\w+) was left\.", board)
    return found[1] or found[2]


def trail(board):
    """The counts of fitting words that a board shows, oldest first."""
    return [_number(count) for count in _search(r"((?:[\d,]+ → )*[\d,]+) words? fit", board)[1].split(" → ")]


def fitting(board):
    """How many words a board says still fit."""
    return trail(board)[-1]


def is_assisted(board):
    return "assisted" in title(board)


def why_unranked(board):
    """The key in `_UNRANKED` of the reason that a board gives, "other" for another reason, or None if it is ranked."""
    _, unranked, reason = board.text.partition("Not ranked")
    return (_first_in(reason, _UNRANKED) or "other") if unranked else None


def points_won(board):
    """The points that a ranked win gave each of its players, where they all got the same."""
    return int(_search(r"gets? (\d+) point", board)[1])


def score(board):
    """A win's score, such as "1 over par"."""
    return _search(r"guess(?:es)?: \*\*(.*?par)\*\*", board)[1]


def scored_par(board):
    """The par that a win was scored against."""
    number, *side = score(board).split()
    return solved(board)[1] - (int(number) * (1 if side[0] == "over" else -1) if side else 0)


def table(shown):
    """Each row of a table, as its figures and then its player's id."""
    found = re.findall(r"(?m)^`([^`\n]*\u00a0[^`\n]*)` (?:[🥇🥈🥉] )?(?:<@|user)(\d+)", shown.text)
    return [(*figures.split(), int(player)) for figures, player in found]


def streak_days(shown):
    return int(_search(r"[Ss]treak: (\d+) day", shown)[1])


def votes(prompt):
    """The votes cast, and the votes needed."""
    return tuple(map(int, _search(r"Votes: (\d+) of (\d+)", prompt).groups()))


def record(stats):
    """The games played, the games won and the ranked wins on a page of stats."""
    return tuple(map(int, _search(r"(\d+) games? played, (\d+) won, (\d+) ranked win", stats).groups()))


def settings_on(panel):
    """The value of each setting in the group that a panel shows, by the name of its option."""
    found = {"time_zone": zone[1]} if (zone := re.search(r"(?m)^Time zone: (.*)\.", refusal(panel))) else {}
    for each in walk(panel.message["components"]):
        if name := re.match(r"absurdle:(?:switch|pick):\d+:\d+:(\w+)", each.get("custom_id", "")):
            labels = (
                [each["label"]] if "label" in each else [o["label"] for o in each.get("options", ()) if o["default"]]
            )
            form = "<@&{}>" if name[1].endswith("role") else "<#{}>"
            picked = ", ".join(form.format(value["id"]) for value in each.get("default_values", ()))
            found[name[1]] = (
                labels[0].partition(": ")[2] if labels else picked or ("all" if name[1] == "channels" else "none")
            )
    assert found, panel.text
    return found


def _search(pattern, shown):
    found = re.search(pattern, shown.text)
    assert found, f"{pattern!r} is not in {shown.text!r}"
    return found


def _first_in(text, phrases):
    return next((name for name, phrase in phrases.items() if phrase in text), None)


def _number(text):
    return int(text.replace(",", ""))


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

    async def start(self, pace="instant", **arguments):
        """Tests guess faster than people, so every guess is played at once unless they ask for another `pace`."""
        return await self.absurdle("start", **arguments, **{"pace": pace} if pace else {})

    async def start_fixed(self, word, **arguments):
        """Gives the public board, which follows the private answer to a typed seed."""
        return await (await self.start(seed=seed_for(word), length=len(word), **arguments)).next_followup()

    async def board(self, **arguments):
        return await self.absurdle("board", **arguments)

    async def guess(self, word, **arguments):
        return await self.slash("guess", word=word, **arguments)

    async def give_up(self, **arguments):
        return await self.slash("giveup", **arguments)

    async def hint(self, **arguments):
        """Go ahead if the bot asks first."""
        reply = await self.absurdle("hint", **arguments)
        if arguments.get("wait", True) and reply.ephemeral and "Go ahead" in reply.buttons:
            return await self.fake.press("Go ahead", reply, **arguments)
        return reply

    async def settings(self, **arguments):
        return await self.absurdle("settings", permissions=ADMIN, **arguments)

    async def all_settings(self):
        found = settings_on(panel := await self.settings())
        for group in ("Boards", "Each day", "Moderation"):
            found |= settings_on(panel := await self.fake.press(group, panel, permissions=ADMIN))
        return found

    async def play(self, *guesses, **arguments):
        """Each guess must be accepted. Gives the last board."""
        for word in guesses:
            board = await self.guess(word, **arguments)
            assert not board.ephemeral, board.text
        return board

    def public(self):
        return self.fake.public(self.channel)
