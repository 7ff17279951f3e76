"""Opening a game."""

from dataclasses import replace

from discord.app_commands import Range, choices, describe

from bot.chat.context import Context
from bot.chat.menus import FINISHED_BOARD
from bot.chat.options import HARD, LENGTH, Length, named
from bot.chat.registry import button, command
from bot.render.message import Message, Tone
from bot.service.modes.base import Options
from bot.service.modes.challenge import Challenge
from bot.service.modes.daily import Daily
from bot.service.settings.preferences import OPPONENTS
from engine import Opponent
from engine.rules import MAX_SEED

Seed = Range[int, 0, MAX_SEED]


@command("absurdle start", "Open a game for this channel", private_with=("seed",))
@describe(
    length=LENGTH,
    opponent="Classic keeps the most words, perfect looks ahead, fixed has a secret word",
    hard=HARD,
    seed="Play the fixed opponent's word from another game",
)
@choices(opponent=named(OPPONENTS))
async def start(
    context: Context,
    length: Length | None = None,
    opponent: str | None = None,
    hard: bool | None = None,
    seed: Seed | None = None,
) -> None:
    chosen = Opponent(opponent) if opponent else None
    await open_game(context, Options(length=length, opponent=chosen, hard=hard, seed=seed))


@command("absurdle challenge", "Corner the opponent into one particular word")
@describe(target="The word to force; leave it out and I pick one", length=LENGTH, hard=HARD)
async def challenge(
    context: Context, target: str | None = None, length: Length | None = None, hard: bool | None = None
) -> None:
    await open_game(context, Options(mode=Challenge.name, target=target, length=length, hard=hard))


@command("absurdle daily", "Today's puzzle: I play the first guess, and you try for par")
async def daily(context: Context) -> None:
    await open_game(context, Options(mode=Daily.name))


@FINISHED_BOARD.offers("Play again", 20, Tone.PRIMARY)
@button("again")
async def again(context: Context) -> None:
    await open_game(context, await context.service.starting.like(context.request))


async def open_game(context: Context, options: Options) -> None:
    starting, request = context.service.starting, context.request
    plan = await starting.plan(request, options)
    if plan.match.seed_typed:  # Discord shows everyone the options of a command whose first answer is public
        await context.send(Message("Only you can see that seed until the game ends.", private=True))
    what, name = plan.match.mode.announcement(plan.match)
    thread = plan.in_thread and await context.responder.open_thread(Message(f"{context.who} started {what}."), name)
    if thread:
        view = await starting.begin(replace(request, channel=thread, parent=request.channel), plan)
        await context.boards.post_in_thread(view, replace(context.responder.place, channel=thread))
    else:
        await context.post_board(await starting.begin(request, plan))
