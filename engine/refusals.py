"""What the engine raises when it is asked for something that the rules do not allow."""

from collections.abc import Sequence

from engine.text import Text, as_is, tr


class Refusal(Exception):
    """A request that changed nothing. `code` is for programs, and `text` for the player. `str` has that in English.

    The message repeats what was typed only once that is known to be letters, so it is safe to show anywhere.
    """

    code = "refused"

    def __init__(self, text: Text = as_is("")) -> None:  # noqa: B008 - text never changes
        super().__init__(str(text))
        self.text = text


class WrongLength(Refusal):
    code = "wrong_length"


class NotLetters(Refusal):
    code = "not_letters"


class UnknownWord(Refusal):
    code = "unknown_word"


class Repeated(Refusal):
    code = "repeated"


class BreaksHardMode(Refusal):
    code = "hard_mode"


class GameOver(Refusal):
    code = "game_over"


class TurnCap(Refusal):
    code = "turn_cap"


class NotAllowed(Refusal):
    code = "not_allowed"


class BadOptions(Refusal):
    code = "bad_options"


class BadClues(Refusal):
    code = "bad_clues"


class BadList(BadOptions):
    """A file that cannot be read as a list of words."""


class WordListError(Exception):
    """A word list that cannot be used. The message names the file, and the line if one is at fault."""


def no_such_length(length: int, lengths: Sequence[int]) -> BadOptions:
    return BadOptions(
        tr(
            "There is no word list for {length} letters here. The lengths on offer: {lengths}.",
            length=length,
            lengths=", ".join(map(str, lengths)),
        )
    )
