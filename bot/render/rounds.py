"""A day's table, the morning post and a race's message. Nothing public has a letter until its round is over."""

from collections.abc import Sequence
from datetime import date

from bot.render.markup import fitted, mention
from bot.render.message import Attachment, lines, small
from bot.render.tiles import squares
from bot.service.dailies.mornings import Post
from bot.service.model.match import Match
from bot.service.modes.tags import HARD_MODE, letters, words_tags
from bot.service.races.races import RaceView
from bot.service.rankings.day_result import DayResult
from bot.service.rankings.golf import golf
from bot.service.rankings.places import by_guesses_and_time
from bot.store.scores import Entry, Standing
from engine import Opponent
from engine.puzzle import Puzzle
from engine.text import Text, Value, as_is, joined, listed, sentences, tr, tr_n

_ON_A_BOARD, _TODAY, _YESTERDAY, _RACERS = 3, 10, 3, 15
_FINISHERS = 10  # whose lines fit in a message, in any language
_WORDS_OF_A_LINE = 8
_WINNERS = 10  # named, of those who share first place


def day_result(result: DayResult) -> Text:
    score = tr("Par was {par}.", par=result.par)
    if result.guesses is not None:
        score = tr("That is {score}.", score=golf(result.guesses, result.par))
    is_alone = [entry.player for entry in result.table] == [result.player]
    opens = tr("The next one opens {when}.", when=f"<t:{result.next_at or 0:.0f}:R>")
    return lines(
        sentences(score, tr_n("Your streak: {n} day.", "Your streak: {n} days.", result.streak)),
        None if is_alone else _table(tr("Today here"), result.table, _ON_A_BOARD, result.player),
        small(sentences(tr("You are the first here.") if is_alone else None, opens)) if result.next_at else None,
    )


def morning_heading(day: date) -> Text:
    return Text(lambda to: f"**Absurdle** · {to.weekday_and_date(day)}")


def morning(post: Post) -> Text:
    best = post.best
    return lines(
        morning_heading(post.day),
        tr("Today: {puzzle}. You get one try, on a board that only you can see.", puzzle=_described(post.puzzle)),
        _table(tr("So far"), post.table, _TODAY) or small(tr("Nobody has played yet.")),
        _table(tr("Yesterday, par {par}", par=best.par or 0) if best else tr("Yesterday"), post.yesterday, _YESTERDAY),
        tr("Best line: ||{words}||", words=_line(best)) if best else None,  # it is still that day further west
        _weeks_winners(post.weeks_winners),
    )


def _weeks_winners(winners: Sequence[Standing]) -> Text | None:
    if not winners:
        return None
    points, named = round(winners[0].points), listed([mention(each.player) for each in winners], _WINNERS)
    if len(winners) > 1:
        return tr_n(
            "🏆 **Last week's winners:** {players}, with {n} point each",
            "🏆 **Last week's winners:** {players}, with {n} points each",
            points,
            players=named,
        )
    return tr_n(
        "🏆 **Last week's winner:** {player}, with {n} point",
        "🏆 **Last week's winner:** {player}, with {n} points",
        points,
        player=named,
    )


def race(view: RaceView, *, has_file: bool = True) -> Text:
    if view.race.closed:
        return fitted(lambda most: _finished_race(view, most, has_file), _FINISHERS)
    return fitted(lambda most: _open_race(view, most), _RACERS)


def race_file(view: RaceView) -> Attachment | None:
    """Every line, if the message cannot hold them all. Players are left out: their places are in it."""
    racers = view.placed
    if not view.race.closed or len(racers) <= _FINISHERS:
        return None
    text = lines(*(as_is("{} {}: {}", f"{n:>3}", _result(each), _line(each, 1000)) for n, each in racers))
    alt, without = tr("Every racer's line"), race(view, has_file=False)
    return Attachment("race.txt", lambda _, to: f"{text.say(to)}\n".encode(), alt, without)


def _race_title(view: RaceView) -> Text:
    return joined(" · ", [tr("**Absurdle race**"), *words_tags(view.lexicon), _described(view.puzzle)])


def _open_race(view: RaceView, most: int) -> Text:
    def progress(match: Match) -> Text:
        playing = tr("on guess {number}", number=len(match.turns) + 1) if match.has_guesses else tr("has joined")
        marks = squares(match.turns[-1].marks, view.settings.look.palette)
        return as_is("{} {} · {}", marks, mention(match.starter), _result(match) if match.outcome else playing)

    return lines(
        _race_title(view),
        tr(
            "Everyone gets the same opening, in private. Fewest guesses wins, counting mine. It ends {when}.",
            when=f"<t:{view.closes_at:.0f}:R>",
        ),
        *map(progress, view.tries[:most]),
        _and_more(len(view.tries) - most),
    )


def _finished_race(view: RaceView, most: int, has_file: bool) -> Text:
    racers, puzzle = view.placed, view.puzzle
    winners = [mention(each.starter) for place, each in racers if place == 1 and each.won]
    if not winners:
        verdict = tr("Nobody finished.") if racers else tr("Nobody played.")
    elif len(winners) > 1:
        verdict = tr(
            "🏁 **{players} share the win** out of {racers}.", players=listed(winners, most), racers=len(racers)
        )
    elif len(racers) == 1:
        verdict = tr("🏁 **{player} wins**", player=winners[0])
    else:
        verdict = tr("🏁 **{player} wins** out of {racers}.", player=winners[0], racers=len(racers))
    rows = [
        as_is("`{}` {} · {}\n-# {}", place, mention(each.starter), _result(each), _line(each, skip=each.given))
        for place, each in racers[:most]
    ]
    return lines(
        _race_title(view),
        verdict,
        *rows,
        _and_more(len(racers) - most, in_the_file=has_file and len(racers) > _FINISHERS),
        tr(
            "I opened with {opening}, counted in each score. Par from there: {words}",
            opening=" ".join(view.lexicon.volunteered(turn.guess) for turn in puzzle.opening),
            words=" ".join(map(view.lexicon.volunteered, puzzle.line)),
        ),
    )


def _and_more(rest: int, *, in_the_file: bool = False) -> Text | None:
    if in_the_file:
        return small(tr_n("and {n} more, in the file", "and {n} more, in the file", rest))
    # Translators: this ends a list of players.
    return small(tr_n("and {n} more", "and {n} more", rest)) if rest > 0 else None


def _result(match: Match) -> Text:
    if not match.won:
        return tr_n("stopped at {n} word", "stopped at {n} words", match.counts[-1])
    return _win(len(match.turns), match.active_at - match.started_at, had_help=match.assisted)


def _win(guesses: int, seconds: float, *, had_help: bool) -> Text:
    minutes, rest = divmod(round(max(0, seconds)), 60)
    time: Value = f"{minutes}:{rest:02}"
    if minutes >= 60:
        time = tr("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)
    if had_help:
        return tr("{guesses} in {time} with help", guesses=guesses, time=time)
    # Translators: a number of guesses and a time, as in "4 in 1:32".
    return tr("{guesses} in {time}", guesses=guesses, time=time)


def _line(match: Match, most: int = _WORDS_OF_A_LINE, skip: int = 0) -> str:
    words = [match.lexicon.volunteered(turn.guess) for turn in match.turns[skip:]]
    return " ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]])


def _table(heading: Text, entries: Sequence[Entry], most: int, player: int | None = None) -> Text | None:
    """The best few, and `player` wherever they stand. Nobody is named for failing."""
    solved = [entry for entry in entries if entry.won]
    rows = [
        as_is("`{}` {} · {}", str(place), mention(e.player), _win(e.guesses, e.seconds, had_help=not e.ranked))
        for row, (place, e) in enumerate(by_guesses_and_time(solved))
        if row < most or e.player == player
    ]
    # Translators: these count players.
    counts = [tr_n("{n} played", "{n} played", len(entries)), tr_n("{n} solved", "{n} solved", len(solved))]
    title = as_is("**{}** · {}", heading, joined(", ", counts[: 1 + (len(solved) < len(entries))]))
    return lines(title, *rows) if entries else None


def _described(puzzle: Puzzle) -> Text:
    rules = puzzle.rules
    kinds = (
        HARD_MODE if rules.hard else None,
        tr("a challenge") if rules.target else None,
        tr("the perfect opponent") if rules.opponent is Opponent.PERFECT else None,
    )
    return joined(", ", [letters(rules.length), *kinds, tr("par {par}", par=puzzle.par)])
