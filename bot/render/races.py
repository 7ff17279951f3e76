"""A race's public message. It shows no letter until the race is over."""

from bot.render.markup import fitted, mention
from bot.render.message import Attachment, lines, small
from bot.render.modes.base import words_tags
from bot.render.tables import described, guesses_and_time, line_of
from bot.render.tiles import squares
from bot.service.model.match import Match
from bot.service.races.races import RaceView
from engine.text import Text, as_is, joined, listed, tr, tr_n

_RACERS = 15
_FINISHERS = 10  # this many lines fit in a message, in any language


def race(view: RaceView, *, has_file: bool = True) -> Text:
    if view.race.closed:
        return fitted(lambda most: _finished_race(view, most, has_file), _FINISHERS)
    return fitted(lambda most: _open_race(view, most), _RACERS)


def race_file(view: RaceView) -> Attachment | None:
    """Attach every racer's line, if the message cannot hold them all."""
    racers = view.placed
    if not view.race.closed or len(racers) <= _FINISHERS:
        return None
    text = lines(*(as_is("{} {}: {}", f"{n:>3}", _result(each), line_of(each, 1000)) for n, each in racers))
    alt, without = tr("Every racer's line"), race(view, has_file=False)
    return Attachment("race.txt", lambda _, to: f"{text.say(to)}\n".encode(), alt, without)


def _race_title(view: RaceView) -> Text:
    return joined(" · ", [tr("**Absurdle race**"), *words_tags(view.lexicon), described(view.puzzle)])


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
        as_is("`{}` {} · {}\n-# {}", place, mention(each.starter), _result(each), line_of(each, skip=each.given))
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
    return guesses_and_time(len(match.turns), match.active_at - match.started_at, had_help=match.assisted)
