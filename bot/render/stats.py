"""Stats and leaderboards."""

from collections.abc import Mapping

from bot.render.markup import mention
from bot.render.message import Attachment, Message, lines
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
    return _with_picture(lines(*parts, _streak(figures)), figures)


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
    leaders, title = figures.standings[:_TOP], f"Points, {_PERIODS[figures.period]}"

    def draw(names: Mapping[int, str]) -> bytes:
        from bot.render.pictures.standings import draw_standings

        return draw_standings(
            title, [(names.get(each.player, ""), each.points) for each in leaders], figures.look.palette
        )

    alt = f"Bar chart. {title}, of the players listed: {', '.join(f'{each.points:,.0f}' for each in leaders)}."
    return Message(text, not figures.public, attachment=Attachment("leaderboard.png", draw, alt) if leaders else None)


def _played(figures: Figures) -> str:
    tally = figures.tally
    ranked = counted(sum(tally.ranked_wins.values()), "ranked win")
    return f"{counted(tally.played, 'game')} played, {tally.won:,} won, {ranked}."


def _streak(figures: Figures) -> str:
    streak, win = figures.streak, figures.todays_win
    today = golf(win.guesses, win.par) + ", assisted" * win.assisted if win else "not won yet"
    return f"Daily streak here: {counted(streak.current, 'day')} (best {streak.best:,}). Today: {today}."


def _with_picture(text: str, figures: Figures) -> Message:
    wins = figures.tally.ranked_wins
    if not (wins or figures.streak.recent):
        return Message(text, private=True)
    bars = {str(guesses): wins.get(guesses, 0) for guesses in range(min([4, *wins]), _LAST_BAR)}
    bars[f"{_LAST_BAR}+"] = sum(number for guesses, number in wins.items() if guesses >= _LAST_BAR)
    spread = ", ".join(f"{number:,} in {guesses}" for guesses, number in bars.items() if number) or "none"
    spread = f"Ranked wins by number of guesses: {spread}."

    def draw(_: object) -> bytes:
        from bot.render.pictures.stats import draw_stats

        return draw_stats(bars if wins else {}, figures.streak, figures.look.palette)

    alt = f"Bar chart. {spread} {_streak(figures)}"
    return Message(text, True, attachment=Attachment("stats.png", draw, alt, text_without=lines(text, spread)))
