"""What is said on a racer's board, and the race's one public message. No letter shows until its round is over."""

from bot.core.match import MatchView
from bot.core.settings import Look, Style
from bot.features.play.wording import Wording
from bot.features.race import results
from bot.features.race.modes import RoundState
from bot.features.race.rules import PENALTY, RaceView
from bot.features.race.store import Phase, Race, Try
from bot.views.markup import fitted, mention, moment
from bot.views.message import blocks, heading, lines, small
from bot.views.phrases import described, words_tags
from bot.views.tiles import squares
from engine.marks import GREEN, YELLOW
from engine.text import Text, as_is, joined, listed, sentences, tr, tr_n

_NAMED, _RACERS, _LINES = 20, 10, 1  # in the lobby, while a round runs, and under a series' podium


def closing(at: float) -> Text:
    return tr("⏳ **Half have finished, so this round ends {when}.**", when=moment(at, with_seconds=True))


class RaceWording(Wording, mode="race"):
    def tags(self) -> list[Text | None]:
        return [tr("race"), *super().tags()]

    def deadline(self, view: MatchView) -> Text:
        if (state := view.detail(RoundState)) and state.closing_at:
            return closing(state.closing_at)
        return tr("This round ends {when} at the latest.", when=moment(self.match.due_at or 0))

    def heading(self) -> Text:
        match = self.match
        is_cut_short = not match.won and match.mode.is_too_late(match, match.active_at)  # by the clock, or by Stop
        return tr("That round is over.") if is_cut_short else super().heading()

    def invitation(self) -> Text:
        return tr("Fewest guesses wins, and then the shorter time. Your clock is running.")


def race(view: RaceView, *, has_file: bool = True) -> Text:
    if view.race.closed:
        return fitted(lambda most: _over(view, most, has_file), results.LISTED)
    write, most = {Phase.RUNNING: (_running, _RACERS), Phase.RESULTS: (_pause, results.LISTED)}.get(
        view.race.phase, (_lobby, _NAMED)
    )
    return fitted(lambda most: blocks(title(view), write(view, most)), most)


def title(view: RaceView) -> Text:
    race = view.race
    number = race.finished + (race.phase is not Phase.RESULTS)
    round_ = tr("round {number} of {rounds}", number=number, rounds=race.rounds) if race.rounds > 1 else None
    about = joined(" · ", [*words_tags(view.lexicon), described(view.puzzle)])
    return lines(heading(joined(" · ", [tr("Absurdle race"), round_])), small(about))


def next_step(race: Race) -> Text | None:
    """Say what a racer is waiting for."""
    if race.closed or race.is_running:
        return None
    if race.phase is Phase.LOBBY:
        return tr("It begins when {player} presses Start. After two minutes, any racer can.", player=mention(race.host))
    when = moment(race.ends_at, with_seconds=True)
    if race.phase is Phase.COUNTDOWN:
        return tr("**Get ready!** The clock starts {when}. Then press Play.", when=when)
    return tr("**Round {number}** starts {when}. Then press Play.", number=race.finished + 1, when=when)


def _lobby(view: RaceView, most: int) -> Text:
    race, named = view.race, listed([mention(player) for player in view.joined], most)
    racers = tr_n("**{n} racer:** {players}", "**{n} racers:** {players}", len(view.joined), players=named)
    closing = tr("If nobody starts it, it closes {when}.", when=moment(race.ends_at))
    minutes = tr_n("Fewest guesses wins, within {n} minute.", "Fewest guesses wins, within {n} minutes.", race.minutes)
    return lines(
        racers if view.joined else tr("Press Join to race."),
        tr("The series is waiting. Its totals so far are kept.") if race.finished else None,
        next_step(race) if race.phase is not Phase.LOBBY else tr("{player} presses Start.", player=mention(race.host)),
        small(sentences(minutes, _scoring(race))),
        small(closing) if race.phase is Phase.LOBBY else None,
    )


def progress(view: RaceView, look: Look, most: int) -> Text:
    """Show the leaders' newest rows, without their letters."""

    def row(match: Try) -> Text:
        playing = tr("on guess {number}", number=len(match.words) + 1) if match.has_guesses else tr("has joined")
        state = results.result(match) if match.outcome else playing
        if look.style is not Style.WORDS:
            return as_is("{} {} · {}", squares(match.marks, look.palette), mention(match.player), state)
        marks = tr("{right} correct, {near} misplaced", right=match.marks.count(GREEN), near=match.marks.count(YELLOW))
        return as_is("{} · {} · {}", mention(match.player), state, marks)

    return lines(*map(row, view.tries[:most]), results.and_more(len(view.tries) - most))


def _running(view: RaceView, most: int) -> Text:
    is_closing = view.ends_at < view.race.ends_at and not all(each.outcome for each in view.tries)
    return lines(
        tr("**Go!** Press Play. The clock is running.") if view.race.has_lobby else None,
        closing(view.ends_at)
        if is_closing
        else tr(
            "Everyone gets the same opening, in private. Fewest guesses wins, counting mine. It ends {when}.",
            when=moment(view.ends_at),
        ),
        progress(view, view.settings.look, most),
    )


def _pause(view: RaceView, most: int) -> Text:
    return blocks(
        next_step(view.race),
        lines(results.totals(view, most), results.and_more(len(view.totals) - most)),
        lines(results.verdict(view, 3), small(results.par_line(view))),
    )


def _over(view: RaceView, most: int, has_file: bool) -> Text:
    race, number = view.race, len(view.totals or view.placed)
    stopped = tr("**This race was stopped.**") if race.stopped else None
    rest = results.and_more(number - most, in_the_file=has_file and number > results.LISTED)
    par_line = results.par_line(view) if race.phase in (Phase.RUNNING, Phase.RESULTS) else None
    if view.totals:
        why = stopped or (tr("Nobody started the next round.") if race.phase is Phase.LOBBY else None)
        rows = results.round_rows(view, min(most, _LINES)) if race.phase is Phase.RESULTS else []
        last = lines(tr("**The last round**"), *rows) if rows else None
        podium = lines(results.champions(view, 3), results.totals(view, most), rest)
        return blocks(title(view), lines(why, podium), lines(last, small(par_line)))
    if not par_line:
        return blocks(title(view), stopped or tr("Nobody started this race, so its lobby has closed."))
    return blocks(
        title(view), lines(stopped, results.verdict(view, 3), *results.round_rows(view, most), rest), small(par_line)
    )


def _scoring(race: Race) -> Text | None:
    rule = tr("The lowest total against par wins, and a missed round counts +{penalty}.", penalty=PENALTY)
    return rule if race.rounds > 1 else None
