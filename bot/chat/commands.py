"""The slash commands. Their names and options are a promise: add to them, and never rename."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, choices, command, describe

from bot.chat.dispatch import Dispatcher
from bot.chat.play import Play
from bot.chat.responder import Expect, Responder
from bot.render import board as render
from bot.render import coaching, pages, stats
from bot.render.message import Message
from bot.service.app import Service
from bot.service.coaching.solving import Question
from bot.service.modes.base import Options
from bot.service.rankings.stats import Period
from bot.service.settings import zones
from bot.service.settings.preferences import Palette, Style
from bot.service.settings.servers import Changes
from engine import Opponent
from engine.goals import Goal
from engine.rules import LENGTHS, MAX_SEED

Length = Range[int, LENGTHS[0], LENGTHS[-1]]
Seed = Range[int, 0, MAX_SEED]


class _ChannelId(app_commands.Transformer):
    """A channel picker that gives the id alone, so that it works for channels that the bot has not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[kind] for kind in ("text", "news", "voice", "forum")]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


Place = app_commands.Transform[int, _ChannelId]

_LENGTH, _HARD = "Letters in the word", "Every guess must fit all the clues so far"
_OPPONENT = "Classic keeps the most words, perfect looks ahead, fixed has a secret word"
_OPPONENTS = [Choice(name=opponent.value, value=opponent.value) for opponent in Opponent]
_STYLES = [Choice(name=name, value=style.value) for style, name in pages.STYLES.items()]
_PALETTES = [Choice(name=name, value=palette.value) for palette, name in pages.PALETTES.items()]
_GOALS = [Choice(name=goal.value, value=goal.value) for goal in Goal]
_PERIODS = [
    Choice(name=name, value=period.value) for name, period in zip(("week", "month", "all time"), Period, strict=True)
]


def add_commands(tree: app_commands.CommandTree, dispatcher: Dispatcher, play: Play, service: Service) -> None:
    @tree.command(description="Play a word in this channel's game of Absurdle")
    @describe(word="Your guess")
    async def guess(interaction: Interaction, word: str) -> None:
        await dispatcher.serve(interaction, lambda responder: play.guess(responder, word))

    @tree.command(description="End this channel's game of Absurdle, or vote to")
    async def giveup(interaction: Interaction) -> None:
        await dispatcher.serve(interaction, play.give_up)

    tree.add_command(Absurdle(dispatcher, play, service))


class Absurdle(app_commands.Group, name="absurdle", description="The word game that dodges"):
    def __init__(self, dispatcher: Dispatcher, play: Play, service: Service) -> None:
        super().__init__()
        self._serve, self._play, self._service = dispatcher.serve, play, service

    @command(description="Open a game for this channel")
    @describe(length=_LENGTH, opponent=_OPPONENT, hard=_HARD, seed="Play the fixed opponent's word from another game")
    @choices(opponent=_OPPONENTS)
    async def start(
        self,
        interaction: Interaction,
        length: Length | None = None,
        opponent: str | None = None,
        hard: bool | None = None,
        seed: Seed | None = None,
    ) -> None:
        options = Options(length=length, opponent=Opponent(opponent) if opponent else None, hard=hard, seed=seed)
        await self._serve(
            interaction,
            lambda responder: self._play.start(responder, options),
            Expect.message(private=seed is not None),
        )

    @command(description="Corner the opponent into one particular word")
    @describe(target="The word to force; leave it out and I pick one", length=_LENGTH, hard=_HARD)
    async def challenge(
        self,
        interaction: Interaction,
        target: str | None = None,
        length: Length | None = None,
        hard: bool | None = None,
    ) -> None:
        options = Options(mode="challenge", target=target, length=length, hard=hard)
        await self._serve(interaction, lambda responder: self._play.start(responder, options))

    @command(description="Today's puzzle: I play the first guess, and you try for par")
    async def daily(self, interaction: Interaction) -> None:
        await self._serve(interaction, lambda responder: self._play.start(responder, Options(mode="daily")))

    @command(description="Show the board again")
    @describe(whole="Every row, in private")
    async def board(self, interaction: Interaction, whole: bool = False) -> None:
        await self._serve(
            interaction, lambda responder: self._play.board(responder, whole=whole), Expect.message(private=whole)
        )

    @command(description="A nudge, then a good guess. The game will not be ranked")
    async def hint(self, interaction: Interaction) -> None:
        await self._serve(interaction, self._play.hint)

    @command(description="Take back the last guess. The game will not be ranked")
    async def undo(self, interaction: Interaction) -> None:
        await self._serve(interaction, self._play.undo)

    @command(description="Play a random word")
    async def random(self, interaction: Interaction) -> None:
        await self._serve(interaction, self._play.random)

    @command(description="See how well the last game here was played")
    async def review(self, interaction: Interaction) -> None:
        await self._serve(interaction, lambda responder: self._play.review(responder, private=False))

    @command(description="Private help with a word puzzle from elsewhere")
    @describe(
        clues="Each guess with its marks, such as: roate=10100 slick:BBYBB",
        length=_LENGTH,
        goal="Rank by the worst case, by information, or by exact search",
        hard="Suggest only guesses that fit the clues",
        all_words="Count rare words as possible answers too",
    )
    @choices(goal=_GOALS)
    async def solve(
        self,
        interaction: Interaction,
        clues: str = "",
        length: Length | None = None,
        goal: str = Goal.MINIMAX.value,
        hard: bool = False,
        all_words: bool = False,
    ) -> None:
        async def act(responder: Responder) -> None:
            question = Question(clues=clues, length=length, goal=Goal(goal), hard=hard, all_words=all_words)
            await responder.send(coaching.solved(await self._service.coach.solve(responder.request, question)))

        await self._serve(interaction, act, Expect.PRIVATE)

    @command(description="A player's record in this server")
    @describe(player="Whose; yours if left out")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async def act(responder: Responder) -> None:
            await responder.send(
                stats.player(await self._service.stats.of_player(responder.request, (player or interaction.user).id))
            )

        await self._serve(interaction, act, Expect.PRIVATE)

    @command(description="This server's best players")
    @describe(period="This week if left out")
    @choices(period=_PERIODS)
    async def leaderboard(self, interaction: Interaction, period: str = Period.WEEK.value) -> None:
        async def act(responder: Responder) -> None:
            await responder.send(
                stats.leaderboard(await self._service.stats.leaderboard(responder.request, Period(period)))
            )

        await self._serve(interaction, act)

    @command(description="Choose your own private view of the board")
    @describe(
        style="Plain words suit a screen reader", palette="The tiles' colours", reset="Go back to the server's view"
    )
    @choices(style=_STYLES, palette=_PALETTES)
    async def view(
        self, interaction: Interaction, style: str | None = None, palette: str | None = None, reset: bool = False
    ) -> None:
        async def act(responder: Responder) -> None:
            chosen = Style(style) if style else None, Palette(palette) if palette else None
            channel = await self._service.players.choose_view(responder.request, *chosen, reset=reset)
            board, own, note = (
                channel.match and channel.view(channel.match),
                channel.own_look,
                pages.view(channel.own_look),
            )
            await responder.send(
                render.board(board, f"-# {note}", own) if board and own else Message(note, private=True)
            )

        await self._serve(interaction, act, Expect.PRIVATE)

    @command(description="See or change this server's settings (needs Manage Server)")
    @describe(
        length="Default letters in the word",
        opponent="Default opponent",
        hard="Hard mode by default",
        style="How boards are shown",
        palette="The tiles' colours",
        allow_channel="Add a channel to those where the game may be played",
        disallow_channel="Take a channel off that list",
        all_channels="Empty the list, so that the game may be played anywhere",
        hints="Allow hints and the solver",
        take_turns="No two guesses in a row by one player",
        hold_guesses="Hold a guess that arrives just after someone else's",
        shrink_boards="Shrink the previous board to one row",
        threads="Open each game in its own thread",
        time_zone="When the daily puzzle's day turns",
        reset="Restore every default",
    )
    @choices(opponent=_OPPONENTS, style=_STYLES, palette=_PALETTES)
    async def settings(
        self,
        interaction: Interaction,
        length: Length | None = None,
        opponent: str | None = None,
        hard: bool | None = None,
        style: str | None = None,
        palette: str | None = None,
        allow_channel: Place | None = None,
        disallow_channel: Place | None = None,
        all_channels: bool = False,
        hints: bool | None = None,
        take_turns: bool | None = None,
        hold_guesses: bool | None = None,
        shrink_boards: bool | None = None,
        threads: bool | None = None,
        time_zone: str | None = None,
        reset: bool = False,
    ) -> None:
        values = {"length": length, "opponent": opponent, "hard": hard, "style": style, "palette": palette}
        values |= {"hints": hints, "take_turns": take_turns, "hold_guesses": hold_guesses}
        values |= {"shrink_boards": shrink_boards, "threads": threads, "time_zone": time_zone}

        async def act(responder: Responder) -> None:
            changes = Changes(values, allow_channel, disallow_channel, all_channels, reset)
            await responder.send(pages.settings(await self._service.servers.settings(responder.request, changes)))

        await self._serve(interaction, act, Expect.PRIVATE)

    @settings.autocomplete("time_zone")
    async def _time_zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=name, value=name) for name in zones.matching(typed, 25)]

    @command(description="See, download or erase what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await self._serve(interaction, lambda responder: responder.send(pages.PRIVACY), Expect.PRIVATE)

    @command(description="How to play")
    async def help(self, interaction: Interaction) -> None:
        async def act(responder: Responder) -> None:
            channel = await self._service.matches.load(responder.request)
            await responder.send(pages.help_page(channel.own_look or channel.settings.look))

        await self._serve(interaction, act, Expect.PRIVATE)
