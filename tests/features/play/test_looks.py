"""How a board looks: pictures, palettes, plain words, a private view, the opponent's voice and the ending."""

import io
import re
from math import log2

import pytest
from PIL import Image, ImageColor

from bot.core.settings import Palette
from bot.views.canvas import COLOURS
from engine import Game, Lexicon
from engine.languages import language_of
from tests.known_lines import played, winning_line
from tests.room import rows, solved, words

COLOURFUL = ("crane", "moist", "pudgy", "blimp")  # their marks have all three colours


def aloud(turn):
    names = {"0": "absent", "1": "misplaced", "2": "correct"}
    return ", ".join(f"{letter.upper()} {names[mark]}" for letter, mark in zip(turn.guess, turn.marks, strict=True))


def in_contrast(turn):
    return turn.marks.translate(str.maketrans("012", "⬛🟦🟧"))


def picture(shown):
    return Image.open(io.BytesIO(shown.files["board.png"]))


def remark(board):
    [line] = [line for line in board.text.splitlines() if re.fullmatch(r"\*[^*].*\*", line)]
    return line.strip("*")


async def test_a_board_is_emoji_rows_unless_the_server_says_otherwise(room):
    await room.start()
    board = await room.play("crane", "moist")
    assert words(board) == ["crane", "moist"]
    assert not board.files


@pytest.mark.needs("coach")
async def test_a_picture_board_keeps_the_newest_row_in_its_text_and_every_row_in_its_alt_text(room):
    await room.settings(style="picture")
    await room.start()
    board = await room.play(*COLOURFUL)
    turns = played(*COLOURFUL).turns
    [attachment] = board.message["attachments"]
    assert picture(board).format == "PNG"
    assert rows(board) == [("blimp", turns[-1].marks, "<@1>")]
    assert all(f"{turn.guess.upper()}: {aloud(turn)}." in attachment["description"] for turn in turns)
    assert "Untried: F, H, J, K, Q, V, W, X, Z." in attachment["description"]
    assert list(board.buttons) == ["Guess", "Hint", "More"]


@pytest.mark.parametrize("palette", list(Palette))
async def test_a_picture_is_opaque_and_in_the_colours_of_the_palette(room, palette):
    assert {"1", "2"} <= set("".join(turn.marks for turn in played(*COLOURFUL).turns))
    await room.settings(style="picture", palette=palette.value)
    await room.start()
    image = picture(await room.play(*COLOURFUL))
    assert not image.has_transparency_data  # so a light theme and a dark one show the same
    used = {colour for count, colour in image.convert("RGB").getcolors(1 << 24) if count > 500}
    for other, colours in COLOURS.items():
        assert [ImageColor.getrgb(c) in used for c in (colours.placed, colours.present)] == [other is palette] * 2


@pytest.mark.parametrize("style", ["picture", "words"])
async def test_a_long_game_of_long_words_fits_a_message_and_its_alt_text(room, style):
    guesses = Lexicon.load(11).guesses[::40][:14]
    await room.settings(style=style)
    await room.start(length=11)
    board = await room.play(*guesses)
    described = board.message["attachments"][0]["description"] if style == "picture" else board.text
    assert aloud(played(*guesses, length=11).turns[-1]) in described
    assert "earlier row" in board.text


async def test_the_high_contrast_palette_is_used_in_the_rows_the_shared_grid_and_the_help(room):
    line = winning_line(*COLOURFUL)
    await room.settings(palette="contrast")
    await room.start()
    board = await room.play(*line)
    turns = played(*line).turns
    for turn in turns:
        assert f"{in_contrast(turn)} `{turn.guess.upper()}` <@1>" in board.text
    assert "\n".join(map(in_contrast, turns)) in (await room.fake.press("Share", board)).text
    help_page = await room.absurdle("help")
    assert "🟧 right letter, right place" in help_page.text
    assert not set("⬜🟨🟩") & set(board.text + help_page.text)


async def test_a_plain_words_board_spells_out_each_mark_and_has_no_squares_or_arrows(room):
    await room.settings(style="words")
    await room.start()
    board = await room.play(*COLOURFUL)
    turns = played(*COLOURFUL).turns
    for turn in turns:
        assert f"**{turn.guess.upper()}** by <@1>: {aloud(turn)}" in board.text
    assert f"{turns[-1].remaining} words fit, from {turns[-2].remaining}" in board.text
    assert "Placed: O 2nd, Y 5th." in board.text
    assert not set("⬜🟨🟩→_") & set(board.text)


async def test_a_player_with_a_view_of_their_own_gets_it_in_private_and_the_channel_keeps_the_servers(room):
    chosen = await room.absurdle("view", style="words", user=21)
    assert chosen.ephemeral
    assert "Your view: plain words, standard colours" in chosen.text
    await room.start()
    board = await room.play("crane", user=21)
    own = await board.next_followup()
    assert words(board) == ["crane"]
    assert own.ephemeral
    assert aloud(played("crane").turns[0]) in own.text

    others = await room.play("moist", user=22)
    again = await room.absurdle("board", user=21)
    assert again.ephemeral
    assert aloud(played("crane", "moist").turns[1]) in again.text
    assert not others.followups
    assert len(room.public()) == 3


async def test_the_buttons_on_a_private_view_play_on_the_channels_board(room):
    await room.start()
    own = await room.absurdle("view", style="picture", palette="contrast", user=23)
    assert own.ephemeral
    assert picture(own).format == "PNG"
    board = await room.fake.submit_modal(await room.fake.press("Guess", own), "crane")
    assert not board.ephemeral
    assert rows(board) == [("crane", played("crane").turns[0].marks, "<@23>")]
    assert in_contrast(played("crane").turns[0]) in (await board.next_followup()).text


async def test_a_view_changes_one_part_at_a_time_and_can_be_reset(room):
    await room.absurdle("view", style="words", user=24)
    both = await room.absurdle("view", palette="contrast", user=24)
    assert "Your view: plain words, high contrast colours" in both.text
    assert "as the server shows them" in (await room.absurdle("view", reset=True, user=24)).text
    await room.start()
    await room.play("crane")
    board = await room.absurdle("board", user=24)
    assert not board.ephemeral
    assert words(board) == ["crane"]


async def test_the_opponent_says_when_a_guess_was_wasted_and_when_it_is_cornered(room):
    assert remark(await room.start()) == "I have no word in mind. Corner me."
    assert remark(await room.play("crane", "nacre")) == "That ruled out nothing."
    assert "one word" in remark(await room.play("spoil", "ditty", "admit")).lower()
    assert remark(await room.play("aahed")) == "Still one word. That was not it."


@pytest.mark.needs("coach")
async def test_a_win_gives_the_definition_each_players_share_and_buttons_to_review_and_play_again(room):
    first, *rest = line = winning_line("crane")
    await room.start()
    await room.play(first, user=1)
    board = await room.play(*rest, user=2)
    start, left = len(Game().candidates), played(first).turns[0].remaining
    share = log2(start / left) / log2(start)
    part, meaning = language_of("en").definition(line[-1])
    assert solved(board) == (line[-1].upper(), len(line))
    assert f"-# {line[-1]} ({part}): {meaning}" in board.text
    assert f"Narrowed down by <@2> {1 - share:.0%} and <@1> {share:.0%}" in board.text
    assert list(board.buttons) == ["Review", "Share", "Play again"]


@pytest.mark.needs("coach")
async def test_giving_up_defines_the_word_only_if_one_was_left(room):
    line = winning_line("crane", "spoil", "ditty", "admit")
    await room.start()
    await room.play(*line[:-1])
    assert f"-# {line[-1]} ({language_of('en').definition(line[-1])[0]}): " in (await room.give_up()).text
    await room.start()
    await room.play("crane")
    ended = await room.give_up()
    assert "\n> " not in ended.text
    assert "%" not in ended.text
    assert list(ended.buttons) == ["Review", "Play again"]


def phone_lines(text):
    return sum(-(-len(line) // 40) for line in re.sub(r"\(<https\S+>\)", "", text).splitlines())


async def test_a_finished_board_shows_its_grid_once_and_gives_a_lone_player_no_share(room):
    await room.start()
    board = await room.play(*(line := winning_line("crane")))
    assert board.text.count("🟩" * 5) == 1
    assert phone_lines(board.text) <= len(line) + 8
    assert "%" not in board.text


async def test_whoever_only_typed_the_last_word_is_named_for_that_and_at_no_percentage(room):
    *cornering, last = winning_line("crane", "spoil", "ditty", "admit")
    await room.start()
    await room.play(*cornering, user=1)
    assert re.search(r"(?s)Found by <@2>\..*Narrowed down by <@1>\.", (await room.play(last, user=2)).text)


async def test_help_comes_a_phone_screen_at_a_time_from_the_opening_board(room):
    first = await room.fake.press("How to play", await room.start())
    pages = [await room.fake.pick("topic", [number], first) for number in range(6)]
    assert len({page.text for page in pages}) == 6
    for page in pages:
        assert (page.message.id, page.ephemeral) == (first.message.id, True)
        assert phone_lines(page.text) <= 20
    assert "How to play" not in (await room.play("crane")).buttons


@pytest.mark.parametrize("style", ["emoji", "tiles", "words"])
@pytest.mark.parametrize("length", [6, 11])
async def test_the_pages_of_the_whole_board_stay_within_what_a_client_draws(room, style, length):
    guesses = Lexicon.load(length).guesses[::40][:22]
    await room.settings(style=style)
    await room.start(length=length)
    await room.play(*guesses)
    page = await room.board(whole=True)
    read = page.text
    while "Later" in page.buttons:
        read += (page := await room.fake.press("Later", page)).text
    assert [word for word in guesses if word.upper() in read] == list(guesses)


async def test_a_letter_that_is_known_to_occur_twice_is_still_present_once_one_is_placed(room):
    await room.start_fixed("sheep")
    assert "Placed `_ _ E _ _` · Present `E`" in (await room.guess("elegy")).text
    assert "Present" not in (await room.guess("creed")).text


async def test_each_letter_of_the_newest_row_stands_under_its_square_and_the_keyboard_shows_what_is_left(room):
    await room.start(language="es")
    lines = (await room.play("señal")).text.replace("\u200b", "").splitlines()
    assert lines[2] == "🇸🇪\u2005Ñ\u2005🇦🇱"
    assert lines[lines.index("```") + 2].split() == list("A·DFGHJK··")


async def test_a_player_picks_a_style_from_the_board_and_can_go_back(room):
    offer = await room.fake.press("Style", await room.start(), user=42)
    await room.play("crane")
    mine = await room.fake.pick("style", ["picture"], offer)
    assert (mine.message.id, list(mine.files)) == (offer.message.id, ["board.png"])
    assert not (await room.fake.press("Use the server's", mine)).files
    assert not (await room.board(user=42)).ephemeral
