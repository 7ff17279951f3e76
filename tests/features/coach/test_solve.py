"""Private help with a puzzle from elsewhere."""

import re

import pytest

from engine import Game, Lexicon, score
from engine.clues.reading import read_clues
from tests.engine.plain import entropy, worst_case
from tests.room import Room, is_assisted, refusal
from tests.saved import database, query

LEXICON = Lexicon.load()
ATCH = [word for word in LEXICON.answers if score("catch", word) == "02222"]


async def solve(room, clues=None, **options):
    """The answer with its details, as if the best guess were listed like the rest."""
    reply = await room.absurdle("solve", **options, **({"clues": clues} if clues else {}))
    assert room.public() == []
    return await in_full(room, reply)


async def in_full(room, reply):
    text = refusal(await room.fake.press("Details", reply) if "Details" in reply.buttons else reply)
    return re.sub(r"## Try (\S+)\n", r"`\1` ", text)


def ranked(text):
    """(word, worst case, bits) for each suggestion."""
    found = re.findall(r"`([A-Z]+)` at worst ([\d,]+) · ([\d.]+) bits", text)
    assert found, text
    return [(word.lower(), int(worst.replace(",", "")), float(bits)) for word, worst, bits in found]


def is_rare(guess):
    return not Lexicon.load().is_familiar(guess)


def polite_guesses():
    return [guess for guess in LEXICON.guesses if LEXICON.may_volunteer(guess)]


def assert_figures_hold(text, candidates):
    for word, worst, bits in ranked(text):
        assert worst == worst_case(word, candidates)
        assert bits == pytest.approx(entropy(word, candidates), abs=0.0051)


async def test_minimax_ranks_by_the_largest_bucket_then_possible_answers_then_familiar_words(room):
    text = await solve(room, "catch=02222", goal="minimax")
    assert "6 answers left: BATCH, HATCH, LATCH, MATCH, PATCH and WATCH." in text
    best = sorted(
        polite_guesses(), key=lambda guess: (worst_case(guess, ATCH), guess not in ATCH, is_rare(guess), guess)
    )
    assert [word for word, _, _ in ranked(text)] == best[:5]
    assert_figures_hold(text, ATCH)


async def test_by_default_a_common_word_that_is_not_an_answer_counts_and_is_found_in_six(room):
    clues, guess = [], None
    while guess != "gofer":
        text = await solve(room, " ".join(clues))
        guess = re.search("^`([A-Z]+)`", text, re.MULTILINE)[1].lower()
        clues.append(f"{guess}={score(guess, 'gofer')}")
    assert not LEXICON.is_answer("gofer")
    assert len(clues) <= 6


async def test_the_mean_goal_says_what_a_guess_takes_on_average_and_that_it_is_proved(room):
    text = await solve(room, "catch=02222", goal="mean", hard=True)
    assert (
        "takes 3.500 guesses on average, counting itself (21 in all, for 6 words). No other guess does better." in text
    )


async def test_entropy_ranks_by_the_bits_that_a_guess_gives(room):
    text = await solve(room, "catch=02222", goal="entropy")
    best = sorted(
        polite_guesses(), key=lambda guess: (-round(entropy(guess, ATCH), 9), guess not in ATCH, is_rare(guess), guess)
    )
    assert [word for word, _, _ in ranked(text)] == best[:5]


async def test_exact_search_says_how_many_guesses_are_needed_in_either_mode(room):
    needed = 2 if any(worst_case(guess, ATCH) == 1 for guess in LEXICON.guesses) else 3
    normal = await solve(room, "catch=02222", goal="exact")
    assert f"sure to finish in {needed} guesses. Fewer cannot" in normal
    hard = await solve(room, "catch=02222", goal="exact", hard=True)
    assert "sure to finish in 6 guesses. Fewer cannot" in hard
    assert all(word.endswith("atch") for word, _, _ in ranked(hard))


@pytest.mark.parametrize("goal", ["minimax", "entropy"])
async def test_with_no_clues_it_ranks_openers(room, goal):
    text = await solve(room, goal=goal)
    assert f"Openers, against {len(LEXICON.answers):,} words." in text
    assert_figures_hold(text, LEXICON.answers)
    figures = [worst if goal == "minimax" else -bits for _, worst, bits in ranked(text)]
    assert figures == sorted(figures)
    assert len(figures) == 5


@pytest.mark.parametrize(
    "clue", ["r2o0a1t0e0", "roate=20100", "ROATE:GBYBB", "roate 🟩⬜🟨⬜⬜", "roate 🟩⬛🟨⬛⬛", "roate 🟧⬛️🟦⬛️⬛️"]
)
async def test_every_form_of_clue_means_the_same(room, clue):
    candidates = [word for word in LEXICON.answers if score("roate", word) == "20100"]
    text = await solve(room, clue, goal="minimax")
    assert f"{len(candidates)} answers left: {candidates[0].upper()}" in text
    assert_figures_hold(text, candidates)


async def test_clues_in_several_forms_narrow_the_words_together(room):
    assert "1 answer left: WATCH." in await solve(room, "catch=02222, b0l0i0m0p0 whale 🟩🟨🟨⬜⬜")


async def test_the_rarer_words_that_fit_are_always_shown_and_ranked_over_on_request(room):
    every = [word for word in LEXICON.guesses if score("catch", word) == "02222"]
    rarer = sorted(set(every) - set(ATCH))
    assert rarer
    for all_words, candidates in ((False, ATCH), (True, every)):
        text = await solve(room, "catch=02222", all_words=all_words, goal="minimax")
        assert re.findall("[A-Z]{5}", re.search("rarer word.*", text)[0]) == [word.upper() for word in rarer]
        assert_figures_hold(text, candidates)


async def test_when_no_answer_fits_it_goes_on_with_the_rarer_words(room):
    text = await solve(room, "boats=02222", goal="minimax")
    assert "No usual answer fits." in text
    assert "GOATS" in text
    assert_figures_hold(text, [word for word in LEXICON.guesses if score("boats", word) == "02222"])


async def test_of_several_clues_the_two_that_contradict_each_other_are_named(room):
    text = await solve(room, "crane=20000 fuzzy=00000 cloth=00000")
    assert text == "CRANE=20000 and CLOTH=00000 contradict each other."


@pytest.mark.parametrize(
    ("clues", "options", "reason"),
    [
        ("crane", {}, "Write a clue as roate=10100"),
        ("crane=000", {}, "5 letters but 3 marks"),
        ("crane=00000 planet=000000", {}, "not the same length"),
        ("crane=00000", {"length": 6}, "CRANE does not have 6 letters"),
        ("zzzzz=22222", {}, "No word in the list fits ZZZZZ=22222"),
    ],
)
async def test_clues_that_cannot_be_used_get_the_reason(room, clues, options, reason):
    assert reason in await solve(room, clues, **options)


async def test_a_bystander_who_keeps_solving_never_disturbs_a_game_next_door(bot, room):
    await room.start()
    await room.play("crane")
    revisions = []
    for _ in range(3):
        if (
            "Solve it anyway"
            in (answer := await room.next_door().absurdle("solve", clues="crane=00000", user=9)).buttons
        ):
            await room.fake.press("Solve it anyway", answer)
        revisions += query(database(bot), "SELECT revision FROM games WHERE channel_id = ?", room.channel)
    assert revisions == [(1,)] * 3


async def paste(room, offer, text):
    form = await room.fake.press(next(iter(offer.buttons)), offer)
    return await room.fake.submit_modal(form, text)


async def test_with_no_clues_a_box_is_offered_that_keeps_lines_and_the_options(room):
    options = {"goal": "entropy", "hard": True, "all_words": True}
    offer = await room.absurdle("solve", **options)
    [box] = [row["component"] for row in (await room.fake.press("Paste clues", offer)).modal["components"]]
    assert (box["style"], box["max_length"]) == (2, 4000)
    answer = await paste(room, offer, "Wordle 1,234 X/6\n\n⬛🟩🟩🟩🟩 catch\nblimp ⬛⬛⬛⬛⬛\nany help?")
    assert await in_full(room, answer) == await solve(room, "catch=02222 blimp=00000", **options)


async def test_a_refusal_offers_the_box_too(room):
    refused = await room.absurdle("solve", clues="⬛🟩🟩🟩🟩", length=6)
    assert "the word that was guessed is missing" in refusal(refused)
    again = await paste(room, refused, "catch\n⬛🟩🟩🟩🟩")
    assert refusal(again) == "CATCH does not have 6 letters."
    assert "Edit" in again.buttons


async def test_a_pasted_board_of_an_open_game_is_asked_about_first(room):
    await room.start()
    board = await room.play("crane", "moist")
    question = await paste(room, await room.absurdle("solve", goal="entropy"), board.text)
    assert refusal(question).startswith("⬜⬜⬜⬜⬜ `CRANE`\n⬜🟩⬜⬜⬜ `MOIST`\nThese clues fit the game")
    assert not is_assisted(await room.board())
    answer = await room.fake.press("Solve it anyway", question)
    assert "1 open game of yours will count as assisted" in answer.text
    assert ranked(await in_full(room, answer)) == ranked(
        await solve(Room.new(room.fake), "crane=00000 moist=02000", goal="entropy")
    )


@pytest.mark.parametrize("style", ["emoji", "tiles", "words"])
@pytest.mark.parametrize(
    ("options", "guesses"),
    [
        ({}, "crane moist"),
        ({"target": "pudgy"}, "crane moist"),
        ({"target": "quilt"}, "mucus"),
        ({"length": 4, "hard": True}, "mode"),
        ({"length": 6, "opponent": "fixed"}, "placed solved"),
        ({"length": 7}, "present untried"),
        ({"length": 8}, "absolute"),
    ],
)
async def test_every_board_reads_as_its_own_rows(room, style, options, guesses):
    await room.settings(style=style)
    await room.absurdle("challenge" if "target" in options else "start", **options)
    for shown in (await room.play(*guesses.split()), await room.board(whole=True), await room.give_up()):
        if shown.text.startswith("**Absurdle**"):
            as_drawn = re.sub(r"[*`]|^-# |^> ", "", shown.text, flags=re.MULTILINE)
            for text in (shown.text, as_drawn, as_drawn.replace("\n", " ")):
                assert sorted(clue.guess for clue in read_clues(text)) == sorted(guesses.split()), text


async def test_the_clues_are_shown_as_they_were_read_with_the_meaning_of_blue(room):
    text = (await room.absurdle("solve", clues="Słowle 412 X/6 ⬛⬛⬛⬛🟦 burza", language="pl")).text
    assert "⬜⬜⬜⬜🟩 `BURZA`\n-# I read 🟦 as the right place, and 🟧 as elsewhere." in text


def box(form):
    return {row["component"]["custom_id"]: row["component"].get("value") for row in form.modal["components"]}


@pytest.mark.parametrize("view", [{}, {"palette": "contrast"}, {"style": "words"}])
async def test_add_a_row_and_edit_reopen_the_form_with_the_clues_and_answer_in_place_even_after_a_restart(
    bot, room, view
):
    await room.absurdle("view", user=41, reset=True, **view)
    first = await room.absurdle("solve", clues="crane ⬜⬜⬜⬜⬜", goal="entropy", user=41)
    await bot.restart()
    form = await room.fake.press("Add a row", first)
    assert box(form) == {"clues": "CRANE=00000", "more": None}
    second = await room.fake.submit_modal(form, {"more": "moist BGBBB"})
    assert (second.message.id, "22 answers left" in second.text, "bits" in second.text) == (
        first.message.id,
        True,
        True,
    )
    assert box(await room.fake.press("Edit", second)) == {"clues": "CRANE=00000\nMOIST=02000"}


async def test_a_refused_paste_comes_back_as_it_was_typed(room):
    typed = "crane ⬜⬜⬜⬜⬜\n@everyone **moist** ⬜🟩⬜⬜\n" + "🟥" * 900
    refused = await paste(room, await room.absurdle("solve"), typed)
    assert "@everyone" not in refused.text
    assert box(await room.fake.press("Edit", refused)) == {"clues": typed}


@pytest.mark.parametrize("style", ["emoji", "picture", "words", "tiles"])
async def test_solve_this_reads_any_of_our_boards_as_it_was_and_asks_before_it_unranks_the_game(room, style):
    await room.settings(style=style)
    await room.start(language="es", hard=True)
    board = await room.play("señal")
    await room.play(Game(lexicon=Lexicon.load(5, language="es")).position().after_classic("señal").words[0])
    question = await room.fake.apps("Solve this", board, channel=room.channel)
    assert "out of the rankings" in refusal(question)
    assert not is_assisted(await room.board())
    answer = await room.fake.press("Solve it anyway", question)
    assert (answer.text.count("`SEÑAL"), "Español" in answer.text, is_assisted(await room.board())) == (1, True, True)


async def test_solve_this_reads_a_pasted_share_and_asks_for_the_words_of_bare_squares(room):
    where, grid = (
        {"guild": room.guild, "channel": room.channel},
        "Wordle 1,234 X/6\n\n⬛⬛⬛⬛⬛\n⬛🟩⬛⬛⬛\nso close today",
    )
    assert "22 answers left" in refusal(
        await room.fake.apps("Solve this", "⬛⬛⬛⬛⬛ ||crane||\n⬛🟩⬛⬛⬛ ||moist||", **where)
    )
    form = await room.fake.apps("Solve this", grid, **where)
    assert "22 answers left" in refusal(await room.fake.submit_modal(form, "crane moist"))
    for chat in ("\ntough today, yikes", "\nlucky guess", " phew"):
        assert (
            box(await room.fake.apps("Solve this", f"⬛⬛⬛⬛⬛\n⬛🟩⬛⬛⬛{chat}", **where))["clues"].count("⬜") == 9
        )
    assert (
        box(await room.fake.apps("Solve this", "⬛⬛⬛⬛⬛\n⬛🟩⬛⬛⬛\n||crane moist||", **where))["more"]
        == "CRANE MOIST"
    )
    for other in ("", "lol", "see you in 2027"):
        assert "no clues" in refusal(await room.fake.apps("Solve this", other, **where))
    await room.settings(hints=False)
    assert "turned off" in refusal(await room.fake.apps("Solve this", grid, **where))
    assert room.public() == []


@pytest.mark.parametrize("style", ["emoji", "words", "tiles"])
async def test_solve_this_on_a_shrunk_board_reads_the_rows_up_to_it_in_the_games_language(room, style):
    await room.settings(style=style)
    await room.start(language="es")
    await room.play("mucho", "señal", "tigre")
    shrunk = room.public()[-2]
    assert not shrunk.buttons
    question = await room.fake.apps("Solve this", shrunk, channel=room.channel)
    answer = await room.fake.press("Solve it anyway", question)
    assert [each in answer.text for each in ("`MUCHO", "`SEÑAL", "`TIGRE", "Español")] == [True, True, False, True]


async def test_solve_this_reads_a_private_board_a_review_and_its_own_card_and_knows_a_win(room):
    await room.start(solo=True, language="de", length=6)
    question = await room.fake.apps("Solve this", await room.guess("müssen"), channel=room.channel)
    assert "Deutsch" in (await room.fake.press("Solve it anyway", question)).text
    room = Room.new(room.fake)
    await room.start_fixed("moist")
    await room.play("crane", "moist")
    card = await room.fake.apps("Solve this", await room.absurdle("review"), channel=room.channel)
    assert (card.text.splitlines()[0], list(card.buttons)) == ("## Solved!", ["Edit"])
    card = await room.absurdle("solve", clues="crane=00000")
    assert (await room.fake.apps("Solve this", card, channel=room.channel)).text == card.text
