"""A round's results and a series' totals: in the race's message, in its file, and for one racer."""

from collections.abc import Mapping

from bot.features.race.rules import RaceView, SeriesTotal
from bot.features.race.store import Phase, Try
from bot.views import names
from bot.views.markup import mention
from bot.views.message import Attachment, lines, small
from bot.views.phrases import against_par, columns, duration, guesses_and_time, line_of
from engine.text import Text, Translator, Value, as_is, joined, listed, sentences, tr, tr_n

LISTED = 8  # racers whose lines fit a screen
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def result(each: Try) -> Text:
    if not each.won:
        return tr_n("stopped at {n} word", "stopped at {n} words", each.left)
    return guesses_and_time(len(each.words), each.seconds, had_help=each.assisted)


def verdict(view: RaceView, most: int) -> Text:
    racers = view.placed
    winners = [mention(each.player) for place, each in racers if place == 1 and each.won]
    if not winners:
        return tr("Nobody finished.") if racers else tr("Nobody played.")
    if view.race.rounds > 1:
        return tr("🏁 Best in this round: {players}", players=listed(winners, most))
    if len(winners) > 1:
        return tr("🏁 **{players} share the win** out of {racers}.", players=listed(winners, most), racers=len(racers))
    if len(racers) == 1:
        return tr("🏁 **{player} wins**", player=winners[0])
    return tr("🏁 **{player} wins** out of {racers}.", player=winners[0], racers=len(racers))


def champions(view: RaceView, most: int) -> Text | None:
    winners = [mention(each.player) for place, each in view.totals if place == 1 and each.wins]
    return tr("🏆 **The series goes to {players}.**", players=listed(winners, most)) if winners else None


def round_rows(view: RaceView, most: int) -> list[Text]:
    def row(place: int, each: Try) -> tuple[list[Value], Text]:
        aside = result(each) if not each.won else tr("with help") if each.assisted else None
        line = small(as_is("{}", line_of(each.words[each.given :], view.lexicon, view.settings)))
        figures: list[Value] = [place, len(each.words), duration(each.seconds)] if each.won else [place, "–", "–"]
        return figures, lines(joined(" · ", [mention(each.player), aside]), line)

    return columns([row(*each) for each in view.placed[:most]], tr("Place, guesses, time, player"))


def par_line(view: RaceView) -> Text:
    return tr(
        "I opened with {opening}, counted in each score. Par from there: {words}",
        opening=" ".join(view.lexicon.volunteered(turn.guess) for turn in view.puzzle.opening),
        words=" ".join(map(view.lexicon.volunteered, view.puzzle.line)),
    )


def totals(view: RaceView, most: int) -> Text:
    """List a series' leaders. Once it is over, the first three places have medals, if they solved a round."""

    def name(place: int, each: SeriesTotal) -> Text:
        return sentences(_MEDALS.get(place) if race.closed and each.wins else None, mention(each.player))

    race = view.race
    rows = columns(
        [([place, f"{e.over_par:+}", duration(e.seconds)], name(place, e)) for place, e in view.totals[:most]]
    )
    heading = tr_n("**Totals after {n} round**", "**Totals after {n} rounds**", race.finished)
    if race.closed:
        heading = tr_n("**Final standings**, after {n} round", "**Final standings**, after {n} rounds", race.finished)
    return lines(heading, small(tr("Place, against par, time, player")), *rows)


def and_more(rest: int, *, in_the_file: bool = False) -> Text | None:
    if in_the_file:
        return small(tr_n("and {n} more, in the file", "and {n} more, in the file", rest))
    # Translators: this ends a list of players.
    return small(tr_n("and {n} more", "and {n} more", rest)) if rest > 0 else None


def file(view: RaceView, text_without: Text) -> Attachment | None:
    """Attach every racer's name and result, if a finished race has more than its message can list."""
    players = tuple(each.player for _, each in view.totals or view.placed) if view.race.closed else ()
    if len(players) <= LISTED:
        return None

    def write(known: Mapping[int, str], to: Translator) -> bytes:
        rows = [(place, _total(each)) for place, each in view.totals] or [
            (place, as_is("{}: {}", result(each), line_of(each.words, view.lexicon, view.settings, 1000)))
            for place, each in view.placed
        ]
        return "".join(
            f"{place:>3} {names.visible(known.get(player, ''), 32, 32) or player} · {text.say(to)}\n"
            for player, (place, text) in zip(players, rows, strict=True)
        ).encode()

    return Attachment("race.txt", write, tr("Every racer's line"), text_without, players)


def own_place(view: RaceView, player: int) -> Text:
    """Tell a racer their place in the current round, and in a series."""
    in_round = in_series = None
    is_dropped = view.totals and view.race.stopped and view.race.phase is Phase.RUNNING
    for place, match in view.placed:
        if match.player == player and not is_dropped:
            in_round = tr(
                "**Your place: {place} of {players}** · {result}",
                place=place,
                players=len(view.placed),
                result=result(match) if match.outcome else tr("on guess {number}", number=len(match.words) + 1),
            )
    for place, total in view.totals:
        if total.player == player:
            in_series = tr_n(
                "**After {n} round: {place} of {players}** · {result}",
                "**After {n} rounds: {place} of {players}** · {result}",
                view.race.finished,
                place=place,
                players=len(view.totals),
                result=_total(total),
            )
    so_far = tr("Others may still pass you.") if in_round and view.race.is_running else None
    if in_round or in_series:
        return lines(in_round, small(so_far), in_series)
    return tr("You have no place in this race, since you have not guessed in it.")


def _total(total: SeriesTotal) -> Text:
    return as_is("{} · {}", against_par(total.over_par), duration(total.seconds))
