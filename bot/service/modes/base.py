"""What a mode decides. The defaults are the plain game, so a mode overrides only what sets it apart."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, ClassVar

from bot.service.matches.snapshot import Snapshot
from bot.service.model.match import Match, Postscript
from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.modes.tags import ASSISTED, HARD_MODE, letters, words_tags
from bot.service.solver.lanes import GAME
from bot.service.solver.pool import Order, SolverPool
from bot.service.solver.puzzles import Puzzles, Round
from bot.service.words.library import Library
from bot.store.store import Store
from bot.store.uploads import UploadedList
from bot.store.values import Key, Kind
from engine import Game, Lexicon, Opponent, Outcome, Rules
from engine.rules import LENGTHS
from engine.text import Text, as_is, listed, tr, tr_n

if TYPE_CHECKING:
    from engine.solver.hints import Hint

MODES: dict[str, "Mode"] = {}
ShowMarks = Callable[[str, str], Text | str]  # a guess and its marks, in the reader's look

HAD_HELP = tr("Not ranked: this game had help.")
_SAMPLE = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What was asked for. None means the server's default; with no `mode`, the opponent's own."""

    mode: str | None = None
    length: int | None = None
    opponent: Opponent | None = None
    hard: bool | None = None
    seed: int | None = None
    target: str | None = None
    day: date | None = None
    solo: bool | None = None
    round: int = 0
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    """What a mode may use to open a match."""

    request: Request
    options: Options
    settings: Settings
    library: Library
    solver: SolverPool
    store: Store
    puzzles: Puzzles
    own: UploadedList | None = None  # the server's answers, if this match is to use them

    @property
    def language(self) -> str:
        return self.options.language or self.settings.language

    @property
    def opponent(self) -> Opponent:
        return self.options.opponent or Opponent(self.settings.opponent if self.options.seed is None else "fixed")

    @property
    def length(self) -> int:
        usual = self.library.usual_length(self.settings.length, self.language, self.own)
        return usual if self.options.length is None else self.options.length

    @property
    def hard(self) -> bool:
        return self.settings.hard if self.options.hard is None else self.options.hard

    @property
    def today(self) -> date:
        return self.settings.day(self.request.at)

    def order(self, key: Hashable | None = None) -> Order:
        """For the solver's part in opening a match."""
        return Order(self.request.scope, self.request.player, GAME, key)

    async def lexicon(self, length: int) -> Lexicon:
        return await self.library.for_game(length, self.language, self.own)

    def match(self, mode: "Mode", rules: Rules, lexicon: Lexicon, *opening: str) -> Match:
        """A new match, in which the bot has played `opening`."""
        game = Game(rules, lexicon)
        for word in opening:
            game.guess(word)
        return self._match(mode, game)

    def try_at(self, mode: "Mode", round_: Round) -> Match:
        puzzle = round_.puzzle
        match = self._match(mode, Game(puzzle.rules, round_.lexicon, puzzle.opening))
        return replace(match, par=puzzle.par, par_proved=puzzle.proved)

    def _match(self, mode: "Mode", game: Game) -> Match:
        request, rules = self.request, game.rules
        match = Match(
            id=request.id,
            key=Key(request.channel),  # until the mode has said whose it is
            scope=request.scope,
            starter=request.player,
            mode=mode,
            mode_name=mode.name,
            lexicon=game.lexicon,
            lexicon_id=game.lexicon.id,
            given=len(game.turns),
            started_at=request.at,
            active_at=request.at,
            **{rule: getattr(rules, rule) for rule in Rules.__slots__},
        )
        for turn in game.turns:
            match = match.with_turn(turn, None, request.at).revised()
        return match


class Mode:
    """A subclass with a `name` of its own is registered under it. That name is stored, so it never changes."""

    name: ClassVar[str]
    opponent = Opponent.CLASSIC
    record_name = "classic"  # the mode under which stats list its wins
    pars = (5, 4, 4, 4, 3, 3, 3, 3)  # by length, from four letters; docs/playing.md says how they were found
    guess_limit: int | None = None  # the engine's, for the grid to share
    offers_undo = True
    offers_random = True
    offers_hints = True
    offers_again = True
    takes_uploaded_words = True
    always_holds_guesses = False
    searches_for_replies = False  # so they are worked out in the solver's pool

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            MODES[cls.name] = cls()

    # How it opens.

    def variant(self, setup: Setup) -> "Mode":
        """The mode that these options really ask for."""
        return self

    async def key(self, setup: Setup) -> Key:
        return Key(setup.request.channel, setup.request.player if setup.options.solo else None)

    async def open(self, setup: Setup) -> Match:
        rules = Rules(length=setup.length, opponent=self.opponent, hard=setup.hard, seed=setup.options.seed)
        return setup.match(self, rules, await setup.lexicon(rules.length))

    def again(self, match: Match, today: date) -> Options:
        """What Play again asks for."""
        return Options(mode=self.name, length=match.length, hard=match.hard, language=match.language)

    # How it ends, and whether it is ranked.

    def require_in_time(self, match: Match, at: float) -> None:
        """Refuse a move that comes too late."""

    def way_back(self, match: Match) -> Text | None:
        """If the match is over but undo would reopen it, what to tell someone who tries to play on."""
        return None

    def will_be_retried(self, match: Match) -> bool:
        """Whether the same puzzle is still to be won, so that showing its solution is help."""
        return False

    async def had_help_elsewhere(self, match: Match, store: Store) -> bool:
        return False

    async def cost_of_help(self, match: Match, store: Store) -> Text | None:
        """If help would cost more than the player can see: a sentence that says so."""
        return None

    def round_of(self, match: Match) -> int | None:
        return None

    def kind(self, match: Match) -> Kind:
        return Kind.SOLO if match.is_private else Kind.CHANNEL

    def par(self, match: Match) -> int:
        return match.par or self.usual_par(match.length)

    def usual_par(self, length: int) -> int:
        return self.pars[LENGTHS.index(length)]

    def scored_day(self, match: Match) -> date | None:
        """The day of a streak that a win would keep."""
        return None

    def why_unranked(self, match: Match) -> Text | None:
        if match.has_uploaded_words:
            return tr("Not ranked: this game has the server's own words.")
        return HAD_HELP if match.assisted else None

    # What it is called.

    def announcement(self, match: Match) -> tuple[Text, Text]:
        """For a match in a thread: the message that the thread hangs from, and its name."""
        return tr("{player} started a game of Absurdle.", player=f"<@{match.starter}>"), as_is("Absurdle")

    def tags(self, match: Match) -> list[Text]:
        """Whatever sets the match apart from the plain game."""
        words = [*[letters(match.length)] * (match.length != 5), *words_tags(match.lexicon)]
        return [*words, *self.opponent_tags(match), *[HARD_MODE] * match.hard, *[ASSISTED] * match.assisted]

    def opponent_tags(self, match: Match) -> list[Text]:
        return []

    def par_tag(self, match: Match) -> Text:
        par = self.par(match)
        return tr("par {par}", par=par) if match.par_proved else tr("par {par} (best known)", par=par)

    def share_tags(self, match: Match) -> list[Text]:
        return self.tags(match)

    def json_fields(self, match: Match) -> dict[str, object]:
        """What `play --json` adds to every object."""
        return {"word": match.game.word} if match.outcome and not match.won else {}

    # What it says.

    def invitation(self, match: Match) -> Text:
        return tr("I have no word in mind. Corner me.")

    def remark(self, match: Match) -> Text:
        """The opponent's one line about the newest turn of an open match."""
        if not match.has_guesses:
            return self.invitation(match)
        *_, before, left = match.counts
        if left == 1:
            return tr("Cornered. One word left.") if before > 1 else tr("Still one word. That was not it.")
        if match.game.position().corridor():
            return tr_n("A corridor: {n} word, one letter apart.", "A corridor: {n} words, one letter apart.", left)
        return tr("That ruled out nothing.") if left == before else self.dodge(match)

    def dodge(self, match: Match) -> Text:
        if (left := match.counts[-1]) == 2:
            return tr("Two words left. I can still be either.")
        return (
            tr_n("I can still be any of {n} word.", "I can still be any of {n} words.", left),
            tr_n("I dodged into {n} word.", "I dodged into {n} words.", left),
            tr_n("{n} word left to hide in.", "{n} words left to hide in.", left),
        )[len(match.turns) % 3]

    def advice(self, match: Match, hint: "Hint") -> Text | None:
        """A hint in the mode's own words, or None for the usual ones."""
        return None

    def deadline(self, match: Match) -> Text | None:
        """For an open match in Discord."""
        return None

    def heading(self, match: Match) -> Text:
        return tr("Solved!") if match.won else tr("Lost.") if match.outcome is Outcome.LOST else tr("Given up.")

    def verdict(self, match: Match, show_marks: ShowMarks) -> Text:
        """How a finished match ended."""
        if (word := match.game.word) and match.won:
            return tr_n("{word}, in {n} guess.", "{word}, in {n} guesses.", len(match.turns), word=match.spelled(word))
        if word:
            return tr("Only {word} was left.", word=match.spelled(word))
        words = match.game.candidates
        return tr_n(
            "I never had to choose. {n} word still fits: {words}.",
            "I never had to choose. {n} words still fit: {words}.",
            len(words),
            words=listed(list(map(match.spelled, words[:: max(1, len(words) // _SAMPLE)])), _SAMPLE, len(words)),
        )

    def final_word(self, match: Match) -> str | None:
        """The word that a finished match was about."""
        return match.game.word

    async def postscript(self, match: Match, snapshot: Snapshot, store: Store) -> Postscript:
        """A last line for a finished match in Discord."""
        return None

    def terminal_postscript(self, match: Match) -> str | None:
        return None
