"""The board, as a Discord message, and the words of a guess's refusals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from bot.core.hooks import Hooks
from bot.core.match import Match, MatchView
from bot.core.refusals import NoOpenGame
from bot.core.settings import OWN_LANGUAGE, Look, Style
from bot.features.play.ending import result, small_print
from bot.features.play.rules import Mistyped
from bot.features.play.wording import named, wording_of
from bot.views.markup import ONE_LINE_LENGTH, fits, fitted, letter_row, mention, square_row, tile_row
from bot.views.message import Accent, Attachment, Message, blocks, headline, lines, small
from bot.views.tiles import OUT, PLACED, PRESENT, keyboard, letter_groups, marks_in, placed, spoken, squares
from engine import Outcome
from engine.text import Part, Text, Translator, as_is, decimal, joined, ordinal, said, sentences, tr, tr_n

# These add to an open board a remark on its newest turn, and a line on what is happening now.
NEWS: Hooks[Callable[[MatchView], tuple[Text | None, Text | None]]] = Hooks()

ROWS, _LONG_ROWS = 12, 8  # shown of short words, and of long ones, whose rows are two lines
_ROWS_WITH_LETTERS = 4  # of those long rows, the newest have a third line, with their letters
_FORM_ROWS = 6
_TRAIL = 6  # the most counts that a board shows
_ALT_LIMIT = 1024
_SPARE = "-" * 200  # in a page, for the lines and words that are longer in other languages


def board(view: MatchView, note: Text | None = None, private_look: Look | None = None) -> Message:
    """Return the channel's board in the server's look, or a private copy in `private_look`."""
    match = view.match
    look = private_look or view.settings.look
    is_tall = look.style is Style.EMOJI and match.rules.length > ONE_LINE_LENGTH
    text = fitted(lambda rows: _text(view, look, note, rows), _LONG_ROWS if is_tall else ROWS)
    picture = None
    if look.style is Style.PICTURE:
        alt = Text(lambda to: _alt(match, to))
        picture = Attachment("board.png", lambda _, to: _draw(match, look, to), alt, text_without=text)
        text = _text(view, look, note, None)
    accent = Accent.WON if match.won else Accent.OVER if match.outcome else Accent.PLAYING
    return Message(text, private_look is not None, (), picture, match.lexicon.alphabet, accent=accent)


def shrunk(view: MatchView, revision: int) -> Text:
    """Return the one line that replaces the board of an earlier revision."""
    match = view.match
    turn = max((id_ for id_ in (*match.undone_turns, *(each.id for each in match.turns)) if id_ <= revision), default=0)
    for index, other in enumerate(match.turns):
        if other.id == turn:
            # Translators: the count is of the words that still fit.
            left = tr_n("{n} left", "{n} left", other.remaining)
            dodge = tr("**passed over {count}**", count=other.passed_over) if other.passed_over else None
            return joined(" · ", [row(match, index, view.settings.look), left, dodge])
    if turn:
        return tr("A guess that was taken back.")
    return joined(" · ", [title(match), tr("started by {player}", player=mention(match.starter))])


def pages(view: MatchView) -> int:
    return max(1, ceil(len(view.match.turns) / _page_size(view)))


def whole(view: MatchView, page: int) -> Message:
    """Every row, in private. A long game comes in pages, and as a file too."""
    match, look, size = view.match, view.private_look, _page_size(view)
    indices = range(len(match.turns))[page * size :][:size]
    rows = [_numbered(match, index, look) for index in indices] or [tr("No guesses yet.")]
    if pages(view) == 1:
        return Message(lines(title(match), *rows), private=True)
    alt = tr_n("The {n} row", "All {n} rows", len(match.turns))
    file = Attachment("board.txt", lambda _, to: _as_file(match, look, to), alt)
    where = small(tr("Page {page} of {pages}", page=page + 1, pages=pages(view)))
    return Message(lines(title(match), *rows, where), True, attachment=file)


def newest_row(match: Match, look: Look) -> Text:
    return lines(row(match, len(match.turns) - 1, look), trail(match, in_words=look.style is Style.WORDS))


def trail(match: Match, *, in_words: bool = False) -> Text:
    """Show how the count of words has fallen. A guess that ruled out nothing repeats the count."""
    *before, left = match.counts
    if in_words and before:
        return tr_n("{n} word fits, from {before}", "{n} words fit, from {before}", left, before=before[-1])
    steps: list[Part] = [decimal(count) for count in before]
    if len(steps) >= _TRAIL:
        steps[1 : 3 - _TRAIL] = ["…"]
    return joined(" → ", [*steps, tr_n("{n} word fits", "{n} words fit", left)])


def reminder(view: MatchView) -> Text | None:
    """Return the newest rows and the letters, for the form that covers the board."""
    match, look = view.match, view.private_look
    words = [(match.upper(turn.guess), turn.marks) for turn in match.turns[-_FORM_ROWS:]]
    rows: list[Part] = [f"{squares(marks, look.palette)} `{word}`" for word, marks in words]
    if look.style is Style.WORDS:
        rows = [as_is("{}: {}.", word, spoken(word, marks)) for word, marks in reversed(words)]
    keys = None if look.style is Style.WORDS else keyboard(match.game)
    return lines(*rows, _letters(match, look), keys) if words else None


def title(match: Match) -> Text:
    return joined(" · ", ["**Absurdle**", *wording_of(match).tags()])


def row(match: Match, index: int, look: Look) -> Text | str:
    turn = match.turns[index]
    word = match.upper(turn.guess)
    # Translators: "the bot" and "you" stand alone beside a guess, where a player's name would.
    player = tr("the bot") if index < match.given else tr("you") if match.is_private else named(turn)
    if look.style is Style.WORDS:
        return tr("**{word}** by {player}: {marks}", word=word, player=player, marks=spoken(word, turn.marks))
    start = (tile_row if look.style is Style.TILES else square_row)(word, turn.marks, look.palette)
    return start + player if isinstance(player, str) else joined("", [start, player])


def _numbered(match: Match, index: int, look: Look) -> Text:
    return as_is("`{}` {} · {}", str(index + 1), row(match, index, look), match.counts[index + 1])


def _page_size(view: MatchView) -> int:
    """Count how many of the longest possible row fit, so that pages are the same size in every language."""
    match, look = view.match, view.private_look
    if not match.turns:
        return 1
    guess = match.lexicon.alphabet.letters[-1] * match.rules.length
    longest = replace(
        match, turns=(match.turns[0]._replace(guess=guess, marks="1" * match.rules.length, player=1),) * 2
    )
    line = str(as_is("`1000` {} · {}", row(replace(longest, given=0), 1, look), match.counts[0]))
    line += "-" * 4 * match.rules.length * (look.style is Style.WORDS)
    sizes = range(8 if look.style is Style.WORDS else 20, 0, -1)
    return next(size for size in sizes if fits("\n".join([str(title(match)), *[line] * size, f"-# {_SPARE}"])))


def _text(view: MatchView, look: Look, note: Text | None, rows: int | None) -> Text:
    """Write the board with up to `rows` rows. If None, a picture has the rows, and the text has only the newest."""
    match, in_words = view.match, look.style is Style.WORDS
    total = len(match.turns)
    folded = max(0, total - (rows or ROWS))
    indices = range(folded if rows else max(0, total - 1), total)
    shown = [row(match, index, look) for index in indices]
    if look.style is Style.EMOJI and shown:  # A long word is spelt over each row, and a short one under the newest.
        spelt = [letter_row(match.upper(match.turns[index].guess)) for index in indices]
        if match.rules.length > ONE_LINE_LENGTH:
            shown[-_ROWS_WITH_LETTERS:] = map(lines, spelt[-_ROWS_WITH_LETTERS:], shown[-_ROWS_WITH_LETTERS:])
        elif not match.outcome:
            shown.append(spelt[-1])
    if in_words:  # a screen reader starts at the top
        shown.reverse()
    earlier = tr_n("{n} earlier row under More", "{n} earlier rows under More", folded) if folded else None
    if folded and match.outcome:
        earlier = tr_n("{n} earlier row", "{n} earlier rows", folded)
    counts = joined(" · ", [None if match.won else trail(match, in_words=in_words), earlier])
    if match.outcome:
        return blocks(lines(small(title(match)), result(view, look), note), lines(*shown, counts), small_print(view))
    news, status = next((found for hook in NEWS if any(found := hook(view))), (None, None))
    is_dodge = total and match.turns[-1].passed_over
    # News takes the place of the remark, unless that tells of a dodge.
    remark = None if news and not is_dodge else as_is("**{}**" if is_dodge else "*{}*", wording_of(match).remark())
    letters = _letters(match, look) if total and rows else None
    keys = keyboard(match.game) if letters and not in_words else None
    played = lines(*shown, counts, small(news))
    below = lines(letters, keys, remark, note, status or small(None if note else _footer(view)))
    if waiting := wording_of(match).status():
        return blocks(lines(title(match), *shown, counts), lines(letters, keys, waiting, note))
    if reveal := _reveal(match):
        return blocks(lines(small(title(match)), reveal), played, below)
    return blocks(lines(title(match), played), below)


def _reveal(match: Match) -> Text | None:
    """Say first which word a round has just played, whose it was, and where that leaves the game."""
    if not match.turns or not (turn := match.turns[-1]).sharers:
        return None
    found = tr("Found by {player}.", player=named(turn))
    if (entries := turn.entries or 1) > 1:
        found = tr("Found by {player}, the best of {entries}.", player=named(turn), entries=entries)
    place = tr("That was guess {number}, and par is {par}.", number=len(match.turns), par=match.par)
    return lines(headline(match.upper(turn.guess)), sentences(found, None if match.has_uploaded_words else place))


def _footer(view: MatchView) -> Text | None:
    match = view.match
    if match.is_private:
        return sentences(tr("Your own board: `/guess` plays here."), wording_of(match).deadline(view))
    return (
        None
        if match.has_guesses
        else tr("Anyone here can `/guess` a word of {length} letters.", length=match.rules.length)
    )


def _letters(match: Match, look: Look) -> Text:
    """List the placed and present letters. For a screen reader, which gets no keyboard, list the untried too."""
    greens, groups = placed(match.game), [each for each in letter_groups(match.game) if each[0] is not OUT]
    if look.style is Style.WORDS:
        places = [as_is("{} {}", letter, ordinal(place)) for place, letter in enumerate(greens, 1) if letter]
        kinds: list[tuple[Text, Sequence[Part]]] = [(PLACED, places), *groups]
        return sentences(
            *(tr("{heading}: {letters}.", heading=name, letters=joined(", ", found)) for name, found in kinds if found)
        )
    pattern = as_is("{} `{}`", PLACED, " ".join(letter or "_" for letter in greens)) if any(greens) else None
    return joined(
        "\n" if match.rules.length > ONE_LINE_LENGTH else " · ",
        [pattern, *(as_is("{} `{}`", name, " ".join(found)) for name, found in groups if name is PRESENT)],
    )


def _alt(match: Match, to: Translator) -> str:
    words = [(match.upper(turn.guess), turn.marks) for turn in reversed(match.turns[-ROWS:])]
    rows = [as_is("{}: {}.", word, spoken(word, marks)) for word, marks in words]
    opening, letters = tr("Absurdle board, newest row first."), _letters(match, Look(Style.WORDS))
    while len(alt := sentences(opening, *rows, letters).say(to)) > _ALT_LIMIT:
        del rows[-1]
    return (
        alt if rows else tr("An empty Absurdle board for words of {length} letters.", length=match.rules.length).say(to)
    )


def _draw(match: Match, look: Look, to: Translator) -> bytes:
    from bot.views.grid import draw_grid  # late: most bots never need Pillow in memory

    return draw_grid(match.game, look.palette, ROWS, to)


def _as_file(match: Match, look: Look, to: Translator) -> bytes:
    rows = []
    for number, turn in enumerate(match.turns, 1):
        word = match.upper(turn.guess)
        marks = said(marks_in(look, word, turn.marks), to)
        rows.append(f"{number:>4} {word} {marks} {to.number(turn.remaining)}\n")
    return "".join(rows).encode()


def no_game(refused: NoOpenGame) -> Text:
    why = refused.text
    if refused.last and refused.has_just_ended:
        why = sentences(_how_it_ended(refused.last), tr("`/absurdle start` opens a new one."))
    elif refused.last:
        why = tr("There is no game here: the last one is over. `/absurdle start` opens a new one.")
    threads = tr("Games here are played in threads: to join one, guess in its thread.")
    return sentences(why, threads if refused.is_in_threads else None)


def _how_it_ended(match: Match) -> Text:
    if match.won:
        player, word = match.players[-1], match.spelled(match.turns[-1].guess)
        return tr(
            "There is no game here: {player} has just won it with {word}.",
            player=mention(player),
            word=word,
        )
    if match.outcome is Outcome.LOST:
        return tr("There is no game here: it has just been lost.")
    return tr("There is no game here: it has just been given up.")


def mistyped(refused: Mistyped) -> Text:
    """Name the game's language if that may be the trouble, and tell a reader of another that theirs is offered."""
    language = refused.match.lexicon.language
    named = tr("This game is in {language}.", language=language.name)

    def note(to: Translator) -> str:
        if to.language == language.code:
            return named.say(to) if refused.is_foreign else ""
        return sentences(named, OWN_LANGUAGE).say(to)

    return sentences(refused.text, Text(note))
