"""Other lengths, and hard mode."""

import re

import pytest

from engine import Lexicon, score
from tests.known_lines import finish, played, turns
from tests.room import code, marked, refusal, rows, share, title, words

OPENERS = {4: "tale", 6: "sailor", 7: "tailors", 8: "costlier", 9: "secreting", 10: "geneticist", 11: "descriptive"}


@pytest.mark.parametrize("length", OPENERS)
async def test_a_game_of_any_length_can_be_won_and_shared(room, length):
    game = played(OPENERS[length], length=length)
    finish(game)
    start = await room.start(length=length)
    assert title(start) == [f"{length} letters"]
    assert f"{len(game.lexicon.answers):,} words fit" in start.text
    assert f"this game needs {length}" in refusal(await room.guess("crane"))
    board = await room.play(*(turn.guess for turn in game.turns))
    assert marked(board) == turns(game)
    assert await share(room, board) == [
        f"Absurdle {len(game.turns)}/∞",
        f"{length} letters",
        *(t.marks for t in game.turns),
    ]


@pytest.mark.parametrize("length", OPENERS)
@pytest.mark.needs("coach")
async def test_the_solver_undo_and_random_guesses_work_at_any_length(room, length):
    opener = OPENERS[length]
    game = played(opener, length=length)
    solved = await room.absurdle("solve", clues=f"{opener}={game.turns[0].marks}")
    assert f"\n{len(game.candidates)} answers left" in refusal(solved)
    await room.start(length=length)
    await room.play(opener)
    random = await room.absurdle("random")
    assert marked(random) == turns(played(*words(random), length=length))
    assert words(await room.absurdle("undo")) == [opener]
    await room.hint()
    word, worst = re.search(r"Try ([A-Z]+)\. At worst it leaves (\d+)", (await room.hint()).text).groups()
    assert game.guess(word).remaining == int(worst)
    await room.play(word)
    await room.give_up()
    judged = await room.fake.press("Every guess", await room.absurdle("review"))
    assert f"`2` `{word}` <@1>\n-# {game.turns[0].remaining} → {worst} · skill 100" in judged.text


@pytest.mark.parametrize("length", [4, 11])
async def test_the_fixed_opponent_and_challenges_work_at_the_extreme_lengths(room, length):
    word = Lexicon.load(length).answers[100]
    await room.start_fixed(word)
    board = await room.play(OPENERS[length], word)
    assert marked(board) == [(OPENERS[length], score(OPENERS[length], word)), (word, "2" * length)]
    assert title(await room.absurdle("challenge", target=word)) == [f"challenge {word.upper()}", f"{length} letters"]
    assert f"{word.upper()} needed the reply {'🟩' * length}, which keeps 1 word" in (await room.guess(word)).text


async def test_an_eleven_letter_row_has_a_line_to_itself_so_that_a_phone_does_not_wrap_it(room):
    await room.start(length=11)
    lines = (await room.play("information", "descriptive")).text.splitlines()
    assert [bool(re.fullmatch("[⬜🟨🟩]{11}", line)) for line in lines[1:7]] == [False, True, False] * 2
    assert lines[1].replace("\u200b", "") == "🇮🇳🇫🇴🇷🇲🇦🇹🇮🇴🇳"
    assert lines[3:7:3] == ["`INFORMATION` <@1>", "`DESCRIPTIVE` <@1>"]


@pytest.mark.parametrize(
    ("secret", "first", "then", "clue"),
    [
        ("proud", "crane", "moist", "the 2nd letter must be R"),
        ("cynic", "cecum", "candy", "there are 2 Cs"),
        ("watch", "boast", "fluid", "the word must contain A"),
        ("watch", "boast", "tabby", "there is no B"),
        ("watch", "boast", "tract", "the 3rd letter is not A"),
        ("abide", "speed", "elder", "there is only one E"),
    ],
)
async def test_hard_mode_names_the_broken_clue_in_private_and_takes_no_turn(room, secret, first, then, clue):
    await room.start_fixed(secret, hard=True)
    await room.play(first)
    assert f"Hard mode: {clue} (from {first.upper()})." == refusal(await room.guess(then))
    assert words(await room.guess(secret)) == [first, secret]


async def test_hard_mode_holds_a_guess_to_every_row_and_not_only_the_last(room):
    await room.start_fixed("holly", hard=True)
    await room.play("crane", "moist")
    assert "there is no R (from CRANE)" in refusal(await room.guess("lorry"))


async def test_hard_mode_accepts_a_word_that_fits_but_is_no_answer(room):
    assert not Lexicon.load().is_answer("boils")
    await room.start(hard=True)
    assert words(await room.play("crane", "boils")) == ["crane", "boils"]


async def test_hard_mode_shows_on_the_board_and_in_the_share_text(room):
    assert title(await room.start(hard=True, length=6)) == ["6 letters", "hard mode"]
    board = await room.play(*finish(played(length=6, hard=True)))
    assert (await share(room, board))[1] == "6 letters · hard mode"


async def test_in_hard_mode_random_guesses_fit_every_row(room):
    board = await room.start(hard=True)
    while "Solved" not in board.text:
        earlier, board = rows(board), await room.absurdle("random")
        assert not board.ephemeral
        assert all(score(guess, words(board)[-1]) == marks for guess, marks, _ in earlier)


async def test_in_hard_mode_an_undone_row_no_longer_binds(room):
    await room.start(hard=True)
    await room.play("crane")
    assert code(await room.guess("lucky")) == "hard_mode"
    await room.absurdle("undo")
    assert words(await room.guess("lucky")) == ["lucky"]
