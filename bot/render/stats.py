"""Stats and leaderboards."""

from bot.render.message import Attachment, Message, lines, mention
from bot.service.rankings.golf import golf
from bot.service.rankings.stats import Figures, Period
from engine.spelling import counted

_TOP = 10
_LAST_BAR = 10
_PERIODS = {Period.WEEK: "this week", Period.MONTH: "this month", Period.ALL: "all time"}


def player(figures: Figures) -> Message:
    wins = figures.tally.ranked_wins
    parts = [f"**Stats** · {mention(figures.player)}", _played(figures)]
    if wins:
        average = sum(guesses * number for guesses, number in wins.items()) / sum(wins.values())
        parts.append(f"Ranked wins take {average:.1f} guesses on average, and the best took {min(wins)}.")
    for place, standing in enumerate(figures.standings, 1):
        if standing.player == figures.player:
            parts.append(f"{standing.points:,.0f} points: place {place:,} of {len(figures.standings):,} here.")
    return _with_picture(lines(*parts, _streak(figures)), figures, private=True)


def leaderboard(figures: Figures) -> Message:
    rows = [
        f"`{place:>2}` {mention(standing.player)} · **{standing.points:,.0f}** · {counted(standing.wins, 'win')}"
        for place, standing in enumerate(figures.standings[:_TOP], 1)
    ]
    text = lines(
        f"**Leaderboard** · {_PERIODS[figures.period]}",
        *(rows or ["No ranked wins yet. `/absurdle start` opens a game."]),
        _played(figures),
        _streak(figures),
        "-# A win is 100 points, shared by how far each guess narrowed things down. Rankings rest on trust.",
    )
    return _with_picture(text, figures, private=not figures.public)


def _played(figures: Figures) -> str:
    tally = figures.tally
    ranked = counted(sum(tally.ranked_wins.values()), "ranked win")
    return f"{counted(tally.played, 'game')} played, {tally.won:,} won, {ranked}."


def _streak(figures: Figures) -> str:
    streak, win = figures.streak, figures.todays_win
    today = golf(win.guesses, win.par) + ", assisted" * win.assisted if win else "not won yet"
    return f"Daily streak here: {counted(streak.current, 'day')} (best {streak.best:,}). Today: {today}."


def _with_picture(text: str, figures: Figures, *, private: bool) -> Message:
    if not (figures.tally.played or figures.streak.best):
        return Message(text, private)
    wins = figures.tally.ranked_wins
    bars = {str(guesses): wins.get(guesses, 0) for guesses in range(min([4, *wins]), _LAST_BAR)}
    bars[f"{_LAST_BAR}+"] = sum(number for guesses, number in wins.items() if guesses >= _LAST_BAR)
    spread = ", ".join(f"{number:,} in {guesses}" for guesses, number in bars.items() if number) or "none"
    spread = f"Ranked wins by number of guesses: {spread}."

    def draw() -> bytes:
        from bot.render.pictures.stats import draw_stats

        return draw_stats(bars, figures.streak, figures.look.palette)

    alt = f"Bar chart. {spread} {_streak(figures)}"
    return Message(text, private, attachment=Attachment("stats.png", draw, alt, text_without=lines(text, spread)))
