"""Save every kind of message as the demo shows it at a phone's width. The pictures are a simulator's."""

import argparse
import asyncio
from pathlib import Path
from typing import Any

import simcord
from playwright.async_api import Locator

from bot.chat.layout import text_of
from bot.demo.server import Server
from engine import Game, Rules, Turn
from engine.clues.reading import read_clues
from tools.phone import Phone

SCREEN = 620  # pixels of a phone's screen that are left for messages


def _labels(components: list[Any]) -> list[str | None]:
    return [
        label
        for each in components
        for label in (getattr(getattr(each, "accessory", each), "label", None), *_labels(getattr(each, "children", [])))
    ]


class Studio:
    def __init__(self, server: Server, phone: Phone, folder: Path) -> None:
        self.server, self._phone, self._folder, self._saved = server, phone, folder, 0
        self.me, self.friend = server.visitor, server.friend

    async def say(self, command: str, who: simcord.MemberActor | None = None, **options: Any) -> Any:
        path = command if command in ("guess", "giveup") else f"absurdle {command}"
        return await (who or self.me).slash(self.server.channel, path, **options)

    async def press(self, label: str, who: simcord.MemberActor | None = None) -> Any:
        """Press the newest button that has this label."""
        who = who or self.me
        for message in reversed(self.server.channel.history(viewer=who)):
            if label in _labels(message.components):
                return await who.click(message, label=label)
        raise LookupError(label)

    async def wait(self, seconds: float) -> None:
        for skip in (seconds, 3, 3):
            await self.server.tick(skip)

    async def win(self, who: simcord.MemberActor | None = None) -> None:
        """Play words that fit, on the newest board that a player can see."""
        while "Review" not in _labels((board := self.server.channel.history(viewer=who or self.me)[-1]).components):
            clues = read_clues(text_of(board))
            game = Game(Rules(length=len(clues[0].guess)), turns=[Turn(each.guess, each.marks, 0) for each in clues])
            await self.server.tick(10)
            await self.say("guess", who, word=game.candidates[0])

    async def shoot(self, name: str, place: int = -1, *, public: bool = False) -> None:
        """Save a message: the newest, or else the one at `place` among those that the visitor sees."""
        await self.server.tick()
        seen = self.server.channel.history(viewer=self.me)
        wanted = [each for each in seen if not (public and each.flags.ephemeral)][place]
        await self._phone.page.wait_for_timeout(700)  # the page polls twice a second
        await self._save(name, self._phone.page.locator(f".channel-message[data-message-id='{wanted.id}']"))

    async def shoot_form(self, name: str, label: str) -> None:
        await self.server.tick()
        await self._phone.press(label)
        await self._save(name, self._phone.form)
        await self._phone.page.keyboard.press("Escape")

    async def _save(self, name: str, part: Locator) -> None:
        self._saved += 1
        await self._phone.page.mouse.move(0, 0)  # or a button would be drawn as hovered
        await part.evaluate("part => part.scrollIntoView()")
        await part.screenshot(path=(path := self._folder / f"{self._saved:02}-{name}.png"))
        box = await part.bounding_box()
        print(path, "(taller than one screen)" if box and box["height"] > SCREEN else "", flush=True)


async def shared_game(studio: Studio) -> None:
    await studio.shoot("welcome")
    await studio.press("Play")
    await studio.shoot("empty-board")
    await studio.say("guess", word="crane")
    await studio.wait(10)
    await studio.say("guess", studio.friend, word="moist")
    await studio.shoot("board")
    await studio.shoot("shrunk-board", -2)
    await studio.shoot_form("guess-form", "Guess")
    await studio.say("guess", word="moisr")
    await studio.shoot("refusal")
    for label in ("More", "Why?"):
        await studio.press(label)
        await studio.shoot(label.lower().strip("?"))
    await studio.say("guess", studio.friend, word="bulky")
    await studio.say("guess", word="dowdy")
    await studio.shoot("entry")
    await studio.shoot("open-round", -1, public=True)
    await studio.wait(0)
    await studio.shoot("reveal")
    await studio.press("My place")
    await studio.shoot("my-place")
    await studio.say("giveup", studio.friend)
    await studio.shoot("vote-to-give-up")
    await studio.wait(200)
    await studio.say("board")
    await studio.win()
    await studio.shoot("finished-board")
    for label, name in (
        ("Review", "review"),
        ("Every guess", "every-guess"),
        ("The solver's game", "chart"),
        ("Share", "share"),
    ):
        await studio.press(label)
        await studio.shoot(name)
    await studio.me.context_menu(
        studio.server.channel, "Solve this", await studio.friend.send(studio.server.channel, "crane ⬜⬜⬜⬜🟨")
    )
    await studio.shoot("solve-this")


async def looks(studio: Studio) -> None:
    await studio.say("start", length=11)
    for word in ("information", "playgrounds"):
        await studio.say("guess", word=word)
    await studio.shoot("board-of-11")
    await studio.say("hint")
    await studio.press("Go ahead")
    await studio.shoot("hint")
    await studio.say("giveup")
    await studio.shoot("given-up")
    await studio.say("challenge", target="fuzzy")
    await studio.say("guess", word="crane")
    for style in ("tiles", "picture", "words", "emoji"):
        await studio.say("settings", style=style, palette="contrast" if style == "emoji" else "standard")
        await studio.say("board")
        await studio.shoot(f"style-{style}")
    await studio.say("giveup")
    await studio.say("settings", reset=True)


async def opponents(studio: Studio) -> None:
    for word, length, guess in (("", 11, "information"), ("moist", 5, "crane"), ("", 5, "crane")):
        await studio.me.submit_modal(await studio.say("start", opponent="me", length=length), {"word": word})
        await studio.say("guess", studio.friend, word=guess)
        await studio.wait(0)
        await studio.shoot("set-word" if word else f"replies-{length}")
        if length == 11 or word:
            await studio.say("giveup")
    await studio.shoot("choosing", public=True)
    await studio.press("⬜⬜⬜⬜🟨 126")
    await studio.wait(0)
    await studio.shoot("dodged", public=True)
    await studio.say("giveup")
    await studio.shoot("held-out")
    await studio.shoot_form("opponent-form", "Be the opponent")


async def dailies_and_races(studio: Studio) -> None:
    await studio.say("race", rounds=2)
    await studio.press("Join", studio.friend)
    await studio.wait(0)
    await studio.shoot("lobby")
    await studio.press("Start")
    for number in (1, 2):
        await studio.wait(31)
        for who in (studio.friend, studio.me):
            await studio.press("Play", who)
            await studio.win(who)
        await studio.wait(0)
        await studio.shoot(f"race-{number}", public=True)
    await studio.shoot("racers-board", -2)
    await studio.say("daily")
    await studio.shoot("daily")
    await studio.win()
    await studio.shoot("finished-daily")
    await studio.press("Day's table")
    await studio.shoot("days-table")


async def pages(studio: Studio) -> None:
    for command in ("help", "settings", "privacy", "words", "view", "stats", "leaderboard", "solve"):
        await studio.say(command)
        await studio.shoot(command)
    await studio.say("solve", clues="crane=00000 moist=01000")
    await studio.shoot("solve-with-clues")
    await studio.shoot_form("add-a-row", "Add a row")
    await studio.press("Details")
    await studio.shoot("solve-in-full")
    await studio.say("settings")
    for label in ("Boards", "Each day", "Moderation"):
        await studio.press(label)
        await studio.shoot(f"settings-{label.split()[-1].lower()}")
    await studio.shoot_form("set-up-form", "Set up")
    await studio.say("help")
    for topic in "12345":
        await studio.me.select(studio.server.channel.history(viewer=studio.me)[-1], [topic])
        await studio.shoot(f"help-{topic}")
    await studio.say("settings", morning_hour=0)
    await studio.wait(24 * 3600)
    await studio.shoot("morning-post")


async def languages(studio: Studio) -> None:
    """A long board with letters of its own, in the languages whose words are longest."""
    for code, words in (("de", ("frühling", "schlosse")), ("pl", ("żółwia", "piątek"))):
        await studio.say("settings", language=code)
        await studio.say("start", length=len(words[0]), pace="instant")
        for word in words:
            await studio.say("guess", word=word)
        await studio.shoot(f"board-{code}", public=True)
        await studio.say("giveup")


async def main(folder: Path) -> None:
    async with Server.open() as server, Phone.open(server.preview.url, height=1600) as phone:
        studio = Studio(server, phone, folder)
        for scenes in (shared_game, looks, opponents, dailies_and_races, pages, languages):
            await scenes(studio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tools.screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("screenshots"))
    asyncio.run(main(parser.parse_args().folder))
