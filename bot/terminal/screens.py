"""The terminal game's two faces: one for people, and JSON for scripts."""

import sys
from dataclasses import asdict
from typing import Any

from rich.table import Table
from rich.text import Text

from bot.render import coaching, ending, phrases
from bot.render.board import ROWS
from bot.render.tiles import letter_groups, placed, squares
from bot.service.coaching.coach import Hinted, Reviewed
from bot.service.matches.match import Board
from bot.service.matches.turns import Undone
from bot.service.settings.preferences import Look
from bot.terminal.streams import console, print_json
from engine import Outcome, Refusal, Turn

COMMANDS = "/hint, /undo, /random, /board, /giveup"
_TILES = ("bold bright_white on grey35", "bold black on gold1", "bold black on green3")


class Screen:
    def __init__(self) -> None:
        self._console = console()

    def say(self, text: str) -> None:
        self._console.print(text)

    def start(self, board: Board) -> None:
        self._console.print(" · ".join(["Absurdle", *phrases.modes(board)]), style="bold")
        self.say(f"Type a word of {board.game.rules.length} letters, or {COMMANDS}. Ctrl-C leaves.")
        self.board(board)

    def board(self, board: Board) -> None:
        self._show(board, board.game.turns)

    def turn(self, board: Board) -> None:
        self._show(board, board.game.turns[-(ROWS if self._console.is_terminal else 1) :])

    def undone(self, undone: Undone) -> None:
        self.say(f"Took back {undone.turn.guess.upper()}.")
        self.board(undone.board)

    def gave_up(self, board: Board) -> None:
        self._ending(board)

    def hint(self, hinted: Hinted) -> None:
        again = " (/hint again for a guess.)" if hinted.step == 1 and hinted.hint.guess else ""
        self.say(f"Hint: {coaching.advice(hinted)}{again}")

    def refusal(self, refusal: Refusal) -> None:
        self.say(str(refusal))

    def review(self, reviewed: Reviewed) -> None:
        table = Table("", "guess", "words", "skill", "better", box=None)
        for v in reviewed.review.verdicts:
            table.add_row(str(v.number), v.guess.upper(), coaching.narrowing(v), str(v.skill), coaching.better(v))
        self._console.print(table)
        self.say(coaching.turning_points(reviewed))
        self.say(coaching.solver_line(reviewed))

    def _show(self, board: Board, turns: tuple[Turn, ...]) -> None:
        game = board.game
        self.say("")
        for turn in turns:
            self._console.print(self._row(turn))
        self.say(phrases.trail(board))
        if game.outcome:
            self._ending(board)
            return
        if game.turns:
            groups = {"Placed": [letter or "_" for letter in placed(game)]} | letter_groups(game)
            self.say("\n".join(f"{name:<8}{' '.join(letters)}" for name, letters in groups.items()))
        self._console.print(phrases.remark(board), style="italic")

    def _row(self, turn: Turn) -> Text:
        if self._console.color_system is None:
            return Text(f"{squares(turn.marks)} {turn.guess.upper()}")
        tiles = zip(turn.guess.upper(), turn.marks, strict=True)
        return Text.assemble(*((f" {letter} ", _TILES[int(mark)]) for letter, mark in tiles))

    def _ending(self, board: Board) -> None:
        game, par = board.game, board.stored.par
        self._console.print(f"{phrases.heading(board)} {phrases.verdict(board, Look())}", style="bold")
        if meaning := ending.meaning(board):
            self.say(meaning)
        if par and game.outcome is Outcome.WON:
            self.say(f"Daily score: {phrases.golf(len(game.turns), par)}.")
        if game.rules.seed is not None:
            options = f"--length {game.rules.length} --seed {game.rules.seed}" + " --hard" * game.rules.hard
            self.say(f"Play this word again: absurdle play {options}")
        if game.outcome is not Outcome.GAVE_UP:
            self.say(f"\n{phrases.share(board, Look(), ROWS)}")


class JsonScreen:
    """One object for each line read. docs/terminal.md lists the fields."""

    def start(self, board: Board) -> None:
        """Nothing has been read yet, so what a player needs to know goes to standard error."""
        if board.day or board.game.rules.target:
            opening = [f"opener {turn.guess.upper()}={turn.marks}" for turn in board.game.turns]
            print(" · ".join([*phrases.modes(board), *opening]), file=sys.stderr, flush=True)

    def board(self, board: Board) -> None:
        _emit(board, {"turns": [_turn(turn) for turn in board.game.turns]})

    def turn(self, board: Board) -> None:
        _emit(board, _turn(board.game.turns[-1]))

    def undone(self, undone: Undone) -> None:
        _emit(undone.board, {"undone": undone.turn.guess})

    def gave_up(self, board: Board) -> None:
        _emit(board, {"candidates": board.game.candidates})

    def hint(self, hinted: Hinted) -> None:
        fields: dict[str, Any] = {"hint": coaching.advice(hinted)}
        if hinted.step > 1:
            fields |= {"suggestion": hinted.hint.guess, "worst_case": hinted.hint.worst_case}
        _emit(hinted.board, fields)

    def refusal(self, refusal: Refusal) -> None:
        print_json({"error": refusal.code, "message": str(refusal)})


def _turn(turn: Turn) -> dict[str, Any]:
    return {name: value for name, value in asdict(turn).items() if value is not None}


def _emit(board: Board, fields: dict[str, Any]) -> None:
    game = board.game
    extra: dict[str, Any] = {"target": game.rules.target, "par": board.stored.par}
    if game.outcome:
        extra |= {"word": None if game.outcome is Outcome.WON else game.word, "seed": game.rules.seed}
        if board.lost_target:
            miss = game.miss()
            extra |= {"word": None, "target_marks": miss.marks, "target_bucket": len(miss)}
    known = {name: value for name, value in extra.items() if value is not None}
    print_json(fields | {"remaining": board.counts[-1], "outcome": game.outcome} | known)
