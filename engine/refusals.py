"""What the engine raises when it is asked for something that the rules do not allow."""


class Refusal(Exception):
    """A request that changed nothing. `code` is for programs, and `str(refusal)` is for the player.

    The message repeats what was typed only once that is known to be letters, so it is safe to show anywhere.
    """

    code = "refused"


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


class WordListError(Exception):
    """A word list that cannot be used. The message names the file, and the line if one is at fault."""
