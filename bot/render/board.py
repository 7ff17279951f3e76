"""The board, as a Discord message."""

from math import ceil

from bot.render import ending, phrases
from bot.render.message import Action, Attachment, Button, Message, Press, Tone, fitted, lines, mention
from bot.render.tiles import letter_groups, placed, spoken, squares
from bot.service.matches.match import Board
from bot.service.settings.preferences import Look, Style
from engine.spelling import counted, ordinal

ROWS = 12
_ONE_LINE_LENGTH = 6  # longer rows would wrap on a phone, so their word and player go on a line of their own
_ALT_LIMIT = 1024


def board(shown: Board, note: str | None = None, own: Look | None = None) -> Message:
    """The channel's board in the server's look, or with `own` a private copy in that look."""
    look = own or shown.settings.look
    text = fitted(lambda rows: _text(shown, look, note, rows, rows), ROWS)
    picture = None
    if look.style is Style.PICTURE:
        picture = Attachment("board.png", lambda: _draw(shown, look), _alt(shown), text_without=text)
        text = fitted(lambda rows: _text(shown, look, note, None, rows), ROWS)
    return Message(text, private=own is not None, buttons=_buttons(shown), attachment=picture)


def shrunk(shown: Board, turn: int) -> str:
    """What is left of the board that ended on this turn, once a newer one has been posted."""
    for index, other in enumerate(shown.stored.turns):
        if other.id == turn:
            dodge = f" · **passed over {other.passed_over:,}**" if other.passed_over else ""
            return f"{row(shown, index, shown.settings.look)} · {other.remaining:,} left{dodge}"
    return "A guess that was taken back." if turn else f"{title(shown)} · started by {mention(shown.stored.starter_id)}"


def whole(shown: Board, page: int = 0) -> Message:
    """Every row, in private. A long game comes in pages, and as a file too."""
    look, total = shown.own_look or shown.settings.look, len(shown.players)
    size = 8 if look.style is Style.WORDS else 20
    pages = max(1, ceil(total / size))
    page = min(page, pages - 1)
    indices = range(page * size, min(total, (page + 1) * size))
    rows = [f"`{i + 1}` {row(shown, i, look)} · {shown.counts[i + 1]:,}" for i in indices] or ["No guesses yet."]
    if pages == 1:
        return Message(lines(title(shown), *rows), private=True)
    steps = {"Earlier": page - 1, "Later": page + 1}
    buttons = tuple(Button(label, Press(Action.PAGE, shown.id, to)) for label, to in steps.items() if 0 <= to < pages)
    file = Attachment("board.txt", lambda: _as_file(shown, look), f"All {total:,} rows")
    return Message(lines(title(shown), *rows, f"-# Page {page + 1} of {pages}"), True, buttons, file)


def title(shown: Board) -> str:
    return " · ".join(["**Absurdle**", *phrases.modes(shown)])


def row(shown: Board, index: int, look: Look) -> str:
    turn = shown.stored.turns[index]
    word, player = turn.guess.upper(), "the bot" if index < shown.given else mention(turn.player_id)
    if look.style is Style.WORDS:
        return f"**{word}** by {player}: {spoken(turn.guess, turn.marks)}"
    gap = " " if len(word) <= _ONE_LINE_LENGTH else "\n"
    return f"{squares(turn.marks, look.palette)}{gap}`{word}` {player}"


def _text(shown: Board, look: Look, note: str | None, rows: int | None, share_rows: int) -> str:
    """With no `rows`, a picture holds them and the keyboard, and the text has the newest alone."""
    total, game = len(shown.players), shown.game
    folded = max(0, total - (rows or ROWS))
    parts = [title(shown), note]
    if folded:
        parts.append(f"-# {counted(folded, 'earlier row')} folded away: `/absurdle board whole:True`")
    parts += [row(shown, index, look) for index in range(folded if rows else max(0, total - 1), total)]
    parts.append(phrases.trail(shown, in_words=look.style is Style.WORDS))
    if game.outcome:
        return lines(*parts, ending.ending(shown, look, share_rows))
    if total and rows:
        parts += _letters(shown, look)
    weight = "**" if total and game.turns[-1].passed_over else "*"
    parts.append(f"> {weight}{phrases.remark(shown)}{weight}")
    if not shown.has_guesses:
        parts.append(f"-# Anyone here can `/guess` a word of {game.rules.length} letters.")
    return lines(*parts)


def _letters(shown: Board, look: Look) -> list[str]:
    greens, groups = placed(shown.game), letter_groups(shown.game)
    if look.style is Style.WORDS:
        places = [f"{letter} {ordinal(place)}" for place, letter in enumerate(greens, 1) if letter]
        return [f"{name}: {', '.join(found)}." for name, found in ({"Placed": places} | groups).items() if found]
    pattern = " ".join(letter or "_" for letter in greens)
    return [f"Placed `{pattern}`", *(f"{name} {' '.join(letters)}" for name, letters in groups.items())]


def _buttons(shown: Board) -> tuple[Button, ...]:
    def button(label: str, action: Action, tone: Tone = Tone.SECONDARY) -> Button:
        return Button(label, Press(action, shown.id, shown.newest_turn), tone)

    if not shown.game.outcome:
        hint = [button("Hint", Action.HINT)] if shown.settings.hints else []
        return (button("Guess", Action.GUESS, Tone.PRIMARY), *hint, button("More", Action.MORE))
    review = [button("Review", Action.REVIEW)] if shown.has_guesses else []
    undo = [button("Undo", Action.UNDO)] if shown.lost_target else []
    return (*review, button("Play again", Action.AGAIN, Tone.PRIMARY), *undo)


def _alt(shown: Board) -> str:
    rows = [f"{turn.guess.upper()}: {spoken(turn.guess, turn.marks)}." for turn in shown.game.turns[-ROWS:]]
    letters = " ".join(_letters(shown, Look(Style.WORDS)))
    while len(alt := " ".join(["Absurdle board, ending with the newest row.", *rows, letters])) > _ALT_LIMIT:
        del rows[0]
    return alt if rows else f"An empty Absurdle board for words of {shown.game.rules.length} letters."


def _draw(shown: Board, look: Look) -> bytes:
    from bot.render.pictures.grid import draw_grid  # late: most bots never need Pillow in memory

    return draw_grid(shown.game, look.palette, ROWS)


def _as_file(shown: Board, look: Look) -> bytes:
    rows = []
    for number, turn in enumerate(shown.game.turns, 1):
        marks = spoken(turn.guess, turn.marks) if look.style is Style.WORDS else squares(turn.marks, look.palette)
        rows.append(f"{number:>4} {turn.guess.upper()} {marks} {turn.remaining:,}\n")
    return "".join(rows).encode()
