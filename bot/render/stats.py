"""Stats and leaderboards."""

from collections import defaultdict
from collections.abc import Mapping

from bot.render.markup import mention
from bot.render.message import Attachment, Message, lines
from bot.service.rankings.golf import golf
from bot.service.rankings.stats import Leaderboard, Period, PlayerStats
from bot.store.scores import Tally, Wins
from bot.store.values import Kind
from engine.spelling import counted

_TOP, _RECORDS, _LAST_BAR = 10, 8, 4
_PERIODS = {Period.WEEK: "this week", Period.LAST_WEEK: "last week", Period.MONTH: "this month", Period.ALL: "all time"}
KINDS: dict[str, str] = {Kind.DAILY: "dailies", Kind.RACE: "races", Kind.CHANNEL: "the channel's games"}


def player(stats: PlayerStats) -> Message:
    streak, against_par = stats.streak, stats.against_par
    parts = [f"**Stats** · {mention(stats.player)}", _played(stats.tally)]
    for place, standing in enumerate(stats.standings, 1):
        if standing.player == stats.player:
            parts.append(f"{standing.points:,.0f} points: place {place:,} of {len(stats.standings):,} here.")
    parts.append(f"Daily streak: {counted(streak.current, 'day')} (best {streak.best:,}).")
    if against_par:
        average = sum(over * number for over, number in against_par.items()) / against_par.total()
        distance = f"{abs(average):.1f} {'under' if average < 0 else 'over'} " * (abs(average) >= 0.05)
        parts += [
            f"Ranked wins average {distance}par.",
            *_records(stats.wins),
        ]
    elif not streak.recent:
        return Message(lines(*parts), private=True)
    bars = {"under": sum(number for over, number in against_par.items() if over < 0), "par": against_par[0]}
    bars |= {f"+{over}": against_par[over] for over in range(1, _LAST_BAR)}
    bars["more"] = sum(number for over, number in against_par.items() if over >= _LAST_BAR)
    spread = ", ".join(f"{name}: {number:,}" for name, number in bars.items() if number) or "none"
    spread = f"Ranked wins against par. {spread[0].upper()}{spread[1:]}."

    def draw(_: object) -> bytes:
        from bot.render.pictures.stats import draw_stats

        return draw_stats(bars if against_par else {}, streak, stats.look.palette)

    alt = f"Bar chart. {spread} Daily streak: {counted(streak.current, 'day')} (best {streak.best:,})."
    return Message(lines(*parts), True, attachment=Attachment("stats.png", draw, alt, lines(*parts, spread)))


def leaderboard(board: Leaderboard) -> Message:
    leaders = board.standings[:_TOP]
    about = [*([KINDS[board.kind]] if board.kind else []), _PERIODS[board.period]]
    rows = [
        f"`{place:>2}` {mention(standing.player)} · **{standing.points:,.0f}** · {counted(standing.wins, 'win')}"
        for place, standing in enumerate(leaders, 1)
    ]
    text = lines(
        " · ".join(["**Leaderboard**", *about]),
        *(rows or ["No ranked wins yet. `/absurdle start` opens a game."]),
        _played(board.tally),
        _servers_streak(board) if board.kind in (None, Kind.CHANNEL) else None,
        "-# Par pays 100 points, and a day's best wins count the most. Rankings rest on trust.",
    )
    title = ", ".join(["Points", *about])

    def draw(names: Mapping[int, str]) -> bytes:
        from bot.render.pictures.standings import draw_standings

        players = [(names.get(each.player, ""), each.points) for each in leaders]
        return draw_standings(title, players, board.look.palette)

    alt = f"Bar chart. {title}, of the players listed: {', '.join(f'{each.points:,.0f}' for each in leaders)}."
    has_bars = any(each.points > 0.5 for each in leaders)
    return Message(text, not board.public, attachment=Attachment("leaderboard.png", draw, alt) if has_bars else None)


def _played(tally: Tally) -> str:
    return f"{counted(tally.played, 'game')} played, {tally.won:,} won, {counted(tally.ranked, 'ranked win')}."


def _records(wins: list[Wins]) -> list[str]:
    """For the kinds of game that the player has won most."""
    kinds: dict[str, list[Wins]] = defaultdict(list)
    for each in wins:
        kinds[f"{each.opponent.capitalize()}, {each.length} letters{', hard' * each.hard}"].append(each)
    counts = {name: sum(each.number for each in found) for name, found in kinds.items()}
    return [
        f"-# {name}: best {min(each.guesses for each in kinds[name])}, {counted(counts[name], 'win')}"
        for name in sorted(kinds, key=lambda name: -counts[name])[:_RECORDS]
    ] + [f"-# and {counted(len(kinds) - _RECORDS, 'other kind')} of game"] * (len(kinds) > _RECORDS)


def _servers_streak(board: Leaderboard) -> str | None:
    streak, win = board.streak, board.todays_win
    today = golf(win.guesses, win.par) + ", assisted" * win.assisted if win else "not won yet"
    text = f"The channel's daily: a streak of {counted(streak.current, 'day')} (best {streak.best:,}). Today: {today}."
    return text if streak.best else None
