"""The terminal game's output: text for people, and JSON for scripts."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rich.table import Table
from rich.text import Text as Styled

from bot.core.match import Match
from bot.core.settings import Look
from bot.features.play.rules import Undone
from bot.features.play.view import ROWS, trail
from bot.features.play.wording import meaning, share, wording_of
from bot.terminal.streams import console, print_json
from bot.views.advice import advice, better, narrowing, solver_line, turning_points
from bot.views.phrases import against_par
from bot.views.tiles import PLACED, letter_groups, placed, squares
from engine import Outcome, Refusal, Turn
from engine.languages import ENGLISH
from engine.text import Text, joined, sentences

if TYPE_CHECKING:
    from engine.solver.hints import Hint
    from engine.solver.review import Review

COMMANDS = "/hint, /undo, /random, /board, /giveup"
_TILES = ("bold bright_white on grey35", "bold black on gold1", "bold black on green3")


class Screen:
    def __init__(self) -> None:
        self._console = console()

    def say(self, text: Text | str, style: str | None = None) -> None:
        self._console.print(str(text), style=style)

    def start(self, match: Match) -> None:
        self.say(joined(" · ", ["Absurdle", *wording_of(match).tags()]), "bold")
        self.say(f"Type a word of {match.rules.length} letters, or {COMMANDS}. Ctrl-C leaves.")
        self.board(match)

    def board(self, match: Match) -> None:
        self._show(match, match.game.turns)

    def turn(self, match: Match) -> None:
        self._show(match, match.game.turns[-(ROWS if self._console.is_terminal else 1) :])

    def undone(self, undone: Undone) -> None:
        self.say(f"Took back {undone.view.match.upper(undone.guess)}.")
        self.board(undone.view.match)

    def gave_up(self, match: Match) -> None:
        self._ending(match)

    def hint(self, match: Match, hint: "Hint") -> None:
        again = " (/hint again for a guess.)" if match.hint_step == 1 and hint.guess else ""
        self.say(f"Hint: {advice(match, hint)!s}{again}")

    def refusal(self, refusal: Refusal) -> None:
        self.say(str(refusal))

    def review(self, match: Match, review: "Review") -> None:
        table = Table("", "guess", "words", "skill", "better", box=None)
        for v in review.verdicts:
            table.add_row(*map(str, (v.number, match.upper(v.guess), narrowing(v), v.skill, better(match, v))))
        self._console.print(table)
        self.say(turning_points(match, review))
        self.say(solver_line(match, review))

    def _show(self, match: Match, turns: tuple[Turn, ...]) -> None:
        game = match.game
        self.say("")
        for turn in turns:
            self._console.print(self._row(match.upper(turn.guess), turn.marks))
        if not match.won:
            self.say(trail(match))
        if game.outcome:
            self._ending(match)
            return
        if game.turns:
            groups = [(PLACED, [letter or "_" for letter in placed(game)]), *letter_groups(game)]
            self.say("\n".join(f"{name!s:<8}{' '.join(letters)}" for name, letters in groups))
        self.say(wording_of(match).remark(), "italic")

    def _row(self, word: str, marks: str) -> Styled:
        if self._console.color_system is None:
            return Styled(f"{squares(marks)} {word}")
        tiles = zip(word, marks, strict=True)
        return Styled.assemble(*((f" {letter} ", _TILES[int(mark)]) for letter, mark in tiles))

    def _ending(self, match: Match) -> None:
        self.say(sentences(wording_of(match).heading(), wording_of(match).verdict(Look())), "bold")
        for line in filter(None, (meaning(match), _postscript(match))):
            self.say(line)
        if match.outcome is not Outcome.GAVE_UP:
            self.say(f"\n{share(match, Look(), ROWS)!s}")


class JsonScreen:
    """One object for each line read. docs/terminal.md lists the fields."""

    def start(self, match: Match) -> None:
        """Nothing has been read yet, so what a player needs to know goes to standard error."""
        if _mode_fields(match):
            opening = [f"opener {match.upper(turn.guess)}={turn.marks}" for turn in match.game.turns]
            print(joined(" · ", [*wording_of(match).tags(), *opening]), file=sys.stderr, flush=True)

    def board(self, match: Match) -> None:
        _emit(match, {"turns": [_turn(turn) for turn in match.game.turns]})

    def turn(self, match: Match) -> None:
        _emit(match, _turn(match.game.turns[-1]))

    def undone(self, undone: Undone) -> None:
        _emit(undone.view.match, {"undone": undone.guess})

    def gave_up(self, match: Match) -> None:
        _emit(match, {"candidates": match.game.candidates})

    def hint(self, match: Match, hint: "Hint") -> None:
        fields: dict[str, Any] = {"hint": str(advice(match, hint))}
        if match.hint_step > 1:
            fields |= {"suggestion": hint.guess, "worst_case": hint.worst_case}
        _emit(match, fields)

    def refusal(self, refusal: Refusal) -> None:
        print_json({"error": refusal.code, "message": str(refusal)})


def _postscript(match: Match) -> str | None:
    if (rules := match.rules).seed is not None:
        hard, language = (
            " --hard" if match.rules.hard else "",
            "" if match.language == ENGLISH else f" --language {match.language}",
        )
        return f"Play this word again: absurdle play --length {rules.length} --seed {rules.seed}{hard}{language}"
    return f"Daily score: {against_par(len(match.turns) - match.par)!s}." if match.day and match.won else None


def _mode_fields(match: Match) -> dict[str, object]:
    """Return the fields that a mode, or the end of the game, adds to every JSON object."""
    fields: dict[str, object] = {
        "par": match.par if match.day else None,
        "target": match.rules.target,
        "seed": match.rules.seed if match.outcome else None,
    }
    if match.can_be_reopened:
        fields |= {"target_marks": match.game.miss().marks, "target_bucket": len(match.game.miss())}
    elif match.outcome and not match.won:
        fields["word"] = match.game.word
    return {name: value for name, value in fields.items() if value is not None}


def _turn(turn: Turn) -> dict[str, Any]:
    return {name: value for name, value in asdict(turn).items() if value is not None}


def _emit(match: Match, fields: dict[str, Any]) -> None:
    print_json(fields | {"remaining": match.counts[-1], "outcome": match.outcome} | _mode_fields(match))
