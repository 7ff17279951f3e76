"""A day's table, the morning post and a race's message. Nothing public has a letter until its round is over."""

from collections.abc import Sequence
from datetime import date

from bot.render.markup import fitted, mention
from bot.render.message import lines
from bot.render.tiles import squares
from bot.service.matches.match import Match
from bot.service.rankings.day_result import DayResult
from bot.service.rankings.golf import golf
from bot.service.rounds.mornings import Post
from bot.service.rounds.races import RaceView
from bot.store.scores import Entry
from engine import Opponent
from engine.puzzle import Puzzle
from engine.spelling import counted

_ON_A_BOARD, _TODAY, _YESTERDAY, _RACERS = 3, 10, 3, 15
_WORDS_OF_A_LINE = 8


def day_result(result: DayResult) -> str:
    score = f"Par was {result.par}." if result.guesses is None else f"That is {golf(result.guesses, result.par)}."
    is_alone = [entry.player for entry in result.table] == [result.player]
    table = [] if is_alone else _table("Today here", result.table, _ON_A_BOARD, result.player)
    return lines(
        f"{score} Your streak: {counted(result.streak, 'day')}.",
        *table,
        f"-# {'You are the first here. ' * is_alone}The next one opens <t:{result.next_at:.0f}:R>."
        if result.next_at
        else None,
    )


def morning_heading(day: date) -> str:
    return f"**Absurdle** · {day:%A} {day.day} {day:%B}"


def morning(post: Post) -> str:
    winner, best = post.weeks_winner, post.best
    yesterday = _table(f"Yesterday, par {best.par}" if best else "Yesterday", post.yesterday, _YESTERDAY)
    return lines(
        morning_heading(post.day),
        f"Today: {_described(post.puzzle)}. You get one try, on a board that only you can see.",
        *(_table("So far", post.table, _TODAY) or ["-# Nobody has played yet."]),
        *yesterday,
        f"Best line: ||{_line(best)}||" if best else None,  # it is still that day further west
        f"🏆 **Last week's winner:** {mention(winner.player)}, with {winner.points:,.0f} points" if winner else None,
    )


def race(view: RaceView) -> str:
    return fitted(lambda most: (_finished_race if view.race.closed else _open_race)(view, most), _RACERS)


def race_file(view: RaceView) -> bytes | None:
    """Every line, if the message cannot hold them all. Players are left out: their places are in it."""
    racers = _racers(view)
    if not view.race.closed or len(racers) <= race(view).count("\n`"):
        return None
    return "".join(f"{n:>3} {_result(each)}: {_line(each, 1000)}\n" for n, each in enumerate(racers, 1)).encode()


def _open_race(view: RaceView, most: int) -> str:
    def progress(match: Match) -> str:
        state = (
            _result(match)
            if match.outcome
            else f"on guess {len(match.turns) + 1}"
            if match.has_guesses
            else "has joined"
        )
        return f"{squares(match.turns[-1].marks, view.settings.look.palette)} {mention(match.starter)} · {state}"

    rest = len(view.tries) - most
    return lines(
        f"**Absurdle race** · {_described(view.puzzle)}",
        "Everyone gets the same opening, in private. Fewest guesses wins, counting mine. "
        f"It ends <t:{view.closes_at:.0f}:R>.",
        *map(progress, view.tries[:most]),
        f"-# and {rest:,} more" if rest > 0 else None,
    )


def _finished_race(view: RaceView, most: int) -> str:
    racers, puzzle = _racers(view), view.puzzle
    if racers and racers[0].won:
        verdict = f"🏁 **{mention(racers[0].starter)} wins**" + f" out of {len(racers):,}." * (len(racers) > 1)
    else:
        verdict = "Nobody finished." if racers else "Nobody played."
    rows = [
        f"`{place}` {mention(each.starter)} · {_result(each)}\n-# {_line(each, skip=each.given)}"
        for place, each in enumerate(racers[:most], 1)
    ]
    rest = len(racers) - most
    opening = " ".join(turn.guess.upper() for turn in puzzle.opening)
    return lines(
        f"**Absurdle race** · {_described(puzzle)}",
        verdict,
        *rows,
        f"-# and {rest:,} more, in the file" if rest > 0 else None,
        f"I opened with {opening}, counted in each score. Par from there: {' '.join(puzzle.line).upper()}",
    )


def _racers(view: RaceView) -> list[Match]:
    return [each for each in view.tries if each.has_guesses]


def _result(match: Match) -> str:
    if not match.won:
        return f"stopped at {counted(match.counts[-1], 'word')}"
    return f"{len(match.turns)} in {_clock(match.active_at - match.started_at)}" + " with help" * match.assisted


def _line(match: Match, most: int = _WORDS_OF_A_LINE, skip: int = 0) -> str:
    words = [turn.guess.upper() for turn in match.turns[skip:]]
    return " ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]])


def _table(heading: str, entries: Sequence[Entry], most: int, player: int | None = None) -> list[str]:
    """The best few, and `player` wherever they stand. Nobody is named for failing."""

    def row(place: int, entry: Entry) -> str:
        result = f"{entry.guesses} in {_clock(entry.seconds)}" + " with help" * (not entry.ranked)
        return f"`{place}` {mention(entry.player)} · {result}"

    solved = [entry for entry in entries if entry.won]
    rows = [row(place, entry) for place, entry in enumerate(solved, 1) if place <= most or entry.player == player]
    counts = f"{len(entries):,} played" + f", {len(solved):,} solved" * (len(solved) < len(entries))
    return [f"**{heading}** · {counts}", *rows] if entries else []


def _described(puzzle: Puzzle) -> str:
    rules = puzzle.rules
    kinds = {
        "hard mode": rules.hard,
        "a challenge": rules.target,
        "the perfect opponent": rules.opponent is Opponent.PERFECT,
    }
    return ", ".join(
        [f"{rules.length} letters", *(kind for kind, applies in kinds.items() if applies), f"par {puzzle.par}"]
    )


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(max(0, seconds)), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"
