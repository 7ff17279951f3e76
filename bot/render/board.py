"""The board, as a Discord message."""

from dataclasses import replace
from math import ceil

from bot.render import ending, phrases
from bot.render.markup import fits, fitted, mention, square_row, tile_row
from bot.render.message import Attachment, Message, lines
from bot.render.tiles import letter_groups, placed, spoken, squares
from bot.service.matches.match import Match, MatchView
from bot.service.settings.preferences import Look, Style
from engine.spelling import counted, ordinal

ROWS = 12
_ALT_LIMIT = 1024


def board(view: MatchView, note: str | None = None, own: Look | None = None) -> Message:
    """The channel's board in the server's look, or with `own` a private copy in that look."""
    match = view.match
    look = own or view.settings.look
    text = fitted(lambda rows: _text(view, look, note, rows), ROWS)
    picture = None
    if look.style is Style.PICTURE:
        picture = Attachment("board.png", lambda _: _draw(match, look), _alt(match), text_without=text)
        text = _text(view, look, note, None)
    return Message(text, private=own is not None, attachment=picture)


def shrunk(view: MatchView, turn: int) -> str:
    """What is left of the board that ended on this turn, once a newer one has been posted."""
    match = view.match
    for index, other in enumerate(match.turns):
        if other.id == turn:
            dodge = f" · **passed over {other.passed_over:,}**" if other.passed_over else ""
            return f"{row(match, index, view.settings.look)} · {other.remaining:,} left{dodge}"
    return "A guess that was taken back." if turn else f"{title(match)} · started by {mention(match.starter)}"


def pages(view: MatchView) -> int:
    return max(1, ceil(len(view.match.turns) / _page_size(view)))


def whole(view: MatchView, page: int) -> Message:
    """Every row, in private. A long game comes in pages, and as a file too."""
    match, look, size = view.match, view.private_look, _page_size(view)
    indices = range(len(match.turns))[page * size :][:size]
    rows = [f"`{i + 1}` {row(match, i, look)} · {match.counts[i + 1]:,}" for i in indices] or ["No guesses yet."]
    if pages(view) == 1:
        return Message(lines(title(match), *rows), private=True)
    file = Attachment("board.txt", lambda _: _as_file(match, look), f"All {len(match.turns):,} rows")
    return Message(lines(title(match), *rows, f"-# Page {page + 1} of {pages(view)}"), True, attachment=file)


def newest_row(match: Match, look: Look) -> str:
    return lines(row(match, len(match.turns) - 1, look), phrases.trail(match, in_words=look.style is Style.WORDS))


def sample(look: Look) -> str | None:
    """A row of lettered tiles, where they have just been chosen. Sending it is what has them uploaded."""
    if look.style is not Style.TILES:
        return None
    return lines(
        tile_row("tiles", "21012", look.palette),
        "-# If that row has no letters in its squares yet, boards will in a few minutes.",
    )


def title(match: Match) -> str:
    return " · ".join(["**Absurdle**", *match.mode.tags(match)])


def row(match: Match, index: int, look: Look) -> str:
    turn = match.turns[index]
    player = "the bot" if index < match.given else "you" if match.is_private else mention(turn.player)
    if look.style is Style.WORDS:
        return f"**{turn.guess.upper()}** by {player}: {spoken(turn.guess, turn.marks)}"
    return (tile_row if look.style is Style.TILES else square_row)(turn.guess, turn.marks, look.palette) + player


def _page_size(view: MatchView) -> int:
    """As many of the longest possible row as fit, so that every page has the same number."""
    match, look = view.match, view.private_look
    if not match.turns:
        return 1
    longest = replace(match, turns=(match.turns[0]._replace(marks="1" * match.length, player=1),) * 2)
    line = f"`1000` {row(replace(longest, given=0), 1, look)} · {match.counts[0]:,}"
    sizes = range(8 if look.style is Style.WORDS else 20, 0, -1)
    return next(size for size in sizes if fits(lines(title(match), *[line] * size, "-# Page 1000 of 1000")))


def _text(view: MatchView, look: Look, note: str | None, rows: int | None) -> str:
    """With no `rows`, a picture holds them and the keyboard, and the text has the newest alone."""
    match = view.match
    total, game = len(match.players), match.game
    folded = max(0, total - (rows or ROWS))
    parts = [title(match), note]
    if folded:
        parts.append(f"-# {counted(folded, 'earlier row')} folded away: `/absurdle board` with `whole` has them.")
    parts += [row(match, index, look) for index in range(folded if rows else max(0, total - 1), total)]
    if not match.won:
        parts.append(phrases.trail(match, in_words=look.style is Style.WORDS))
    if game.outcome:
        return lines(*parts, ending.ending(view, look))
    if total and rows:
        parts += _letters(match, look)
    weight = "**" if total and game.turns[-1].passed_over else "*"
    parts.append(f"> {weight}{match.mode.remark(match)}{weight}")
    if match.is_private:
        parts.append(f"-# {deadline}" if (deadline := match.mode.deadline(match)) else None)
        parts.append("-# Your own board. `/guess` plays the board that you last opened or pressed in this channel.")
    elif not match.has_guesses:
        parts.append(f"-# Anyone here can `/guess` a word of {game.rules.length} letters.")
    return lines(*parts)


def _letters(match: Match, look: Look) -> list[str]:
    greens, groups = placed(match.game), letter_groups(match.game)
    if look.style is Style.WORDS:
        places = [f"{letter} {ordinal(place)}" for place, letter in enumerate(greens, 1) if letter]
        return [f"{name}: {', '.join(found)}." for name, found in ({"Placed": places} | groups).items() if found]
    pattern = " ".join(letter or "_" for letter in greens)
    return [f"Placed `{pattern}`", *(f"{name} {' '.join(letters)}" for name, letters in groups.items())]


def _alt(match: Match) -> str:
    rows = [f"{turn.guess.upper()}: {spoken(turn.guess, turn.marks)}." for turn in match.turns[-ROWS:]]
    letters = " ".join(_letters(match, Look(Style.WORDS)))
    while len(alt := " ".join(["Absurdle board, ending with the newest row.", *rows, letters])) > _ALT_LIMIT:
        del rows[0]
    return alt if rows else f"An empty Absurdle board for words of {match.length} letters."


def _draw(match: Match, look: Look) -> bytes:
    from bot.render.pictures.grid import draw_grid  # late: most bots never need Pillow in memory

    return draw_grid(match.game, look.palette, ROWS)


def _as_file(match: Match, look: Look) -> bytes:
    rows = []
    for number, turn in enumerate(match.turns, 1):
        marks = spoken(turn.guess, turn.marks) if look.style is Style.WORDS else squares(turn.marks, look.palette)
        rows.append(f"{number:>4} {turn.guess.upper()} {marks} {turn.remaining:,}\n")
    return "".join(rows).encode()
