"""The `absurdle` command. Heavy imports wait until a subcommand needs them, so that a prompt comes quickly."""

import asyncio
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bot.config import Config, SetupError, Unreachable
from bot.core import files
from bot.core.backups import advising
from bot.core.days import read_day
from bot.core.errors import CannotOpen
from bot.core.questions import Question
from bot.core.wordlists import WordLists
from bot.terminal.streams import standard_streams
from engine import Opponent, Refusal, WordListError
from engine.languages import ENGLISH, codes, read_code
from engine.refusals import BadOptions
from engine.rules import Goal
from engine.text import as_is

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Typer's boxed help shows <bool> beside each flag, as if it took a value
    context_settings={"help_option_names": ["-h", "--help"]},
)

Length = Annotated[int | None, Option(help="Letters in a word, 4 to 11.", show_default=False)]
Hard = Annotated[bool, Option("--hard", help="Every guess must fit all the clues so far.")]
Json = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]
Language = Annotated[str, Option(metavar="CODE", help=f"The language of the words: {', '.join(codes())}.")]
Effort = Annotated[int, Option(min=1, max=86_400, help="The work that it may take, in seconds on a small server.")]

_HOW_TO_GET_A_TOKEN = (
    "For the Discord bot, make an application at\n"
    "https://discord.com/developers/applications and put its bot token in .env, as the README shows."
)
_TO_FIX = (SetupError, CannotOpen, WordListError, Refusal)


@app.callback(invoke_without_command=True)
def absurdle(context: typer.Context) -> None:
    """Absurdle: the word game that dodges. With no command, runs the bot if there is a token, or else plays here."""
    if context.invoked_subcommand:
        return
    config = Config.load()
    if config.token:
        run()
        return
    print("No DISCORD_TOKEN is set, so this is the terminal game.", config.mislaid_token or _HOW_TO_GET_A_TOKEN)
    play()


@app.command()
def run(
    wait: Annotated[
        bool, Option("--wait", help="If something needs fixing, wait to be stopped, for a host that always restarts.")
    ] = False,
) -> None:
    """Run the Discord bot."""
    try:
        _run_bot()
    except _TO_FIX as error:
        if not wait:
            raise
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit(2))
        print(f"{error}\nFix that, and then restart the bot.", file=sys.stderr, flush=True)
        while True:
            time.sleep(3600)


@app.command()
def demo(
    port: Annotated[
        int, Option(min=0, max=65535, help="On 127.0.0.1; any free one if left out.", show_default=False)
    ] = 0,
    browser: Annotated[bool, Option(help="Open it in a browser.")] = True,
    players: Annotated[int, Option(min=0, max=99, help="How many scripted companions play along.")] = 3,
) -> None:
    """Play the real bot in a browser, in a simulated Discord. Nothing is saved."""
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise SetupError('The demo needs the extra `demo`. In your clone, run: pip install -e ".[demo]"')
    from bot.demo.running import serve

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(port, players, opens_browser=browser))


@app.command()
def play(
    length: Length = None,
    opponent: Annotated[Opponent | None, Option(help="Classic, unless a seed is given.", show_default=False)] = None,
    seed: Annotated[int | None, Option(help="Chooses the fixed opponent's word.", show_default=False)] = None,
    hard: Hard = False,
    target: Annotated[str | None, Option(metavar="WORD", help="Play a challenge: force this word.")] = None,
    challenge: Annotated[bool, Option("--challenge", help="Play a challenge with a random target.")] = False,
    daily: Annotated[str | None, Option(metavar="[DATE]", help="Play today's daily, or that of YYYY-MM-DD.")] = None,
    language: Language = ENGLISH,
    json: Json = False,
) -> None:
    """Play a game here, one guess to a line. Nothing is saved."""
    from bot.terminal.play import play

    day = None if daily is None else read_day(daily, date.today())  # noqa: DTZ011 - the player's own day
    if day and challenge:
        raise BadOptions(as_is("The daily is the same for everyone, so it cannot be a challenge."))
    mode = "opening" if day else "challenge" if challenge or target is not None else None
    rules = {"length": length, "opponent": opponent, "seed": seed, "hard": hard, "target": target}
    play(_lists(), as_json=json, mode=mode, day=day, language=read_code(language), **rules)


@app.command()
def solve(
    clues: Annotated[list[str] | None, Argument(help="Such as roate=10100 or roate:YBYBB. - reads a paste.")] = None,
    length: Length = None,
    goal: Annotated[Goal, Option(help="How to rank the guesses. For another game, likely wins most.")] = Goal.MINIMAX,
    hard: Hard = False,
    all_words: Annotated[bool, Option("--all-words", help="Count rare words as possible answers too.")] = False,
    top: Annotated[int, Option(help="How many guesses to list.")] = 5,
    guess: Annotated[str | None, Option(help="With --goal mean: score this word.")] = None,
    tree: Annotated[
        Path | None, Option(metavar="FILE", help="With --goal mean: write the whole strategy.", readable=False)
    ] = None,
    interactive: Annotated[bool, Option("--interactive", help="Ask for each result in turn.")] = False,
    effort: Effort = 120,
    language: Language = ENGLISH,
    json: Json = False,
) -> None:
    """Suggest the next guess in a puzzle from elsewhere. With no clues, rank the openers."""
    from bot.terminal import solve

    text = solve.read_paste() if clues == ["-"] else " ".join(clues or ())
    question = Question(clues=text, length=length, goal=goal, hard=hard, all_words=all_words, top=top, guess=guess)
    question = replace(question, language=read_code(language))
    if tree and (interactive or goal is not Goal.MEAN):
        raise BadOptions(as_is("--tree needs --goal mean, and cannot go with --interactive."))
    if interactive:
        solve.converse(_lists(), question, effort, as_json=json)
    else:
        solve.answer(_lists(), question, effort, as_json=json, tree=tree)


@app.command()
def par(
    guesses: Annotated[list[str] | None, Argument(help="The guesses to begin with.")] = None,
    length: Length = None,
    target: Annotated[str | None, Option(help="The word that the win must end on.")] = None,
    every: Annotated[bool, Option("--all", help="List every shortest win. It may take 30 times the effort.")] = False,
    effort: Effort = 120,
    language: Language = ENGLISH,
    json: Json = False,
) -> None:
    """Find the shortest win against the classic opponent."""
    from bot.terminal import studies, tables

    game = studies.opening(_lists(), guesses or [], length, target, read_code(language))
    if every:
        tables.show_all(game, 30 * effort, as_json=json)
    else:
        tables.show_one(game, effort, as_json=json)


@app.command()
def openers(
    exact: Annotated[bool, Option("--exact", help="By the exact mean and worst case, with their proofs.")] = False,
    effort: Effort = 120,
    language: Language = ENGLISH,
) -> None:
    """Print a Markdown table of the best first guesses at every length."""
    from bot.terminal.tables import exact_table, quick_table

    lists, code = _lists(), read_code(language)
    for row in exact_table(lists, code, effort) if exact else quick_table(lists, code):
        print(row, flush=True)


@app.command()
def check() -> None:
    """Test the settings, word lists, database and token, and print the invite link."""
    from bot.checkup import checkup

    raise typer.Exit(0 if checkup() else 2)


@app.command()
def backup(file: Annotated[Path, Argument(help="The copy to make. It must not exist yet.", readable=False)]) -> None:
    """Copy the database, and verify the copy. This is safe while the bot runs."""
    config = Config.load()
    with advising(config.db, config.backups):
        files.back_up(config.db, file)
    print(f"Backed up {config.db} to {file}.")


@app.command()
def adopt() -> None:
    """Move the database to the application whose token is set. The earlier application can no longer use it."""
    from bot.chat import running

    config = Config.load()
    if not config.db.exists():
        raise SetupError(f"There is no database at {config.db}. ABSURDLE_DB names it.")
    with advising(config.db, config.backups):
        application = asyncio.run(running.adopt(config))
    print(
        f"{config.db} now belongs to application {application}. A server has 30 days to invite it, and keep its games."
    )


def main() -> None:
    with standard_streams():
        try:
            app(_with_daily_date(sys.argv[1:]), prog_name="absurdle")
        except _TO_FIX as error:
            print(error, file=sys.stderr)
            sys.exit(2)
        except Unreachable as error:
            print(error, file=sys.stderr)
            sys.exit(1)


def _run_bot() -> None:
    from bot.logs import start_logging

    config = Config.load()
    config.require_token()
    start_logging(config)
    lists = WordLists(config.words)
    lists.read_all()

    from bot.chat import running

    with advising(config.db, config.backups):
        running.run_forever(running.run(config, lists))


def _lists() -> WordLists:
    return WordLists(Config.load().words)


def _with_daily_date(arguments: list[str]) -> list[str]:
    """Typer has no options whose value may be left out."""
    following = [*arguments[1:], "--"]
    return [
        "--daily=today" if this == "--daily" and then.startswith("--") else this
        for this, then in zip(arguments, following, strict=False)
    ]
