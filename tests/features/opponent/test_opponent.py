"""A player sets a word for the channel, or chooses each reply."""

import asyncio
import json
import random
import re

import pytest

from bot.features.play import boards
from engine import Lexicon, score
from tests.known_lines import never_answers, played
from tests.loopback import ADMIN, MODERATOR, File, Message
from tests.room import Room, code, fitting, is_refused, marked, outcome, refusal, revealed, rows, solved, trail
from tests.saved import database, query, tables_naming

ME, ROLE, LEXICON = 50, 777, Lexicon.load()
MARKS = str.maketrans("⬜🟨🟩", "012")
CRUDE = next(word for word in LEXICON.guesses if word in LEXICON and LEXICON.is_crude(word, "en"))
SLUR = next(word for word in sorted(LEXICON.language.slurs) if len(word) == 5)


async def begin(room, word="", user=ME, **options):
    form = await room.start(opponent="me", user=user, **options)
    return await room.fake.submit_modal(form, word)


def board(room):
    return [message for message in room.public() if message.buttons][-1]


async def choices(room, user=ME):
    return await room.fake.press("My replies", board(room), user=user)


def offered(shown):
    """The marks and the count on each button."""
    return [(row.translate(MARKS), int(count.replace(",", ""))) for row, count in map(str.split, shown.buttons)]


async def choose(bot, room, place=0, shown=None):
    shown = shown or await choices(room)
    reply = await room.fake.press(list(shown.buttons)[place], shown)
    await bot.tick(2.2)
    return reply


@pytest.mark.parametrize(
    ("typed", "word", "options"),
    [
        (" Crwth! ", "crwth", {}),
        ("mississippi", None, {}),
        ("playground", "playground", {"length": 4, "hard": True}),
        ("kueche", "küche", {"language": "de"}),
        ("SEÑAL", "señal", {"language": "es"}),
    ],
)
async def test_any_valid_word_can_be_set_as_it_is_typed_and_sets_the_length(room, typed, word, options):
    opened = await begin(room, typed, **options)
    if word is None:
        assert (code(opened), room.public()) == ("bad_options", [])
        return
    assert f"<@{ME}> has picked a word. You have 6 guesses." in opened.text
    won = await room.play(word)
    assert (solved(won), "Not ranked: a player was the opponent." in won.text) == ((word.upper(), 1), True)


async def test_a_rare_word_and_a_common_one_give_the_same_board_and_nothing_names_it_before_the_end(bot, room):
    seen = []
    for word in ("humph", "whump"):
        assert score("crane", word) == "00000"
        room = Room.new(bot.fake)
        await begin(room, word)
        await bot.restart()
        shown = await room.play("crane")
        assert trail(shown) == [len(LEXICON.guesses), sum(score("crane", w) == "00000" for w in LEXICON.guesses)]
        more = await room.fake.press("More", shown)
        download = await room.fake.press("Download my data", await room.absurdle("privacy"))
        everything = json.dumps([*room.public(), more.message]) + download.files["absurdle-data.json"].decode()
        assert word not in everything.lower()
        seen.append((shown.text, list(more.buttons)))
    assert not LEXICON.is_answer("whump")
    assert seen[0] == seen[1]


async def test_six_misses_lose_and_show_the_word_and_anyone_can_take_the_next_turn(room):
    await begin(room, "crwth", hard=False, pace="instant")
    lost = await room.play(*never_answers(6))
    assert (outcome(lost), revealed(lost), "seed" in lost.text) == ("lost", "CRWTH", False)
    assert "Play again" not in lost.buttons
    opened = await room.fake.submit_modal(await room.fake.press("Be the opponent", lost, user=7), "")
    assert "<@7> has no word in mind" in opened.text
    assert code(await room.fake.press("Be the opponent", lost, user=8)) == "game_under_way"


@pytest.mark.needs("coach")
@pytest.mark.parametrize(("word", "hard"), [("crwth", False), ("watch", True), ("moist", True)])
async def test_hints_and_the_review_of_a_set_word_count_every_valid_word(room, word, hard):
    await begin(room, word, hard=hard)
    shown = await room.play("slate")
    await room.fake.apps("Solve this", shown, channel=room.channel, user=ME)
    assert "assisted" not in (await room.board()).text
    await room.hint()
    guess, worst = re.search(r"Try ([A-Z]+)\. At worst it leaves (\d+)", (await room.hint()).text).groups()
    assert fitting(await room.play(guess)) <= int(worst)
    await room.give_up(permissions=MODERATOR)
    chart = await room.fake.press("The solver's game", await room.absurdle("review"))
    assert "The solver's line" in chart.text


@pytest.mark.parametrize(
    ("word", "reason"),
    [("zzzzz", "not in the word list"), ("cat", "4"), ("cr4ne", "only the letters"), ("x" * 100, "11")],
)
async def test_a_word_that_is_not_valid_is_refused_in_private_with_the_cause(room, word, reason):
    assert reason in refusal(await begin(room, word))
    assert room.public() == []


async def test_clean_words_applies_to_the_word_and_to_the_guesses_and_a_slur_is_never_taken(room):
    assert is_refused(await begin(room, CRUDE), "not_allowed", "crude")
    await begin(room, "crwth")
    assert is_refused(await room.guess(CRUDE), "not_allowed", "crude")
    assert code(await room.guess(SLUR)) == "unknown_word"
    await room.give_up(user=ME)
    await room.settings(clean_words=False)
    assert "not in the word list" in refusal(await begin(room, SLUR))
    assert not (await begin(room, CRUDE)).ephemeral


async def test_me_is_refused_with_a_reason_alone_or_with_a_seed_and_is_no_setting(room):
    assert "where others can guess" in refusal(await room.start(opponent="me", solo=True))
    assert "where others can guess" in refusal(await room.fake.slash("absurdle start", {"opponent": "me"}, dm=True))
    assert "seed" in refusal(await room.start(opponent="me", seed=4))
    await room.settings(opponent="me", check=False)
    assert (await room.all_settings())["opponent"] == "classic"


async def test_the_word_survives_the_closing_of_an_idle_game(bot, room):
    await room.start()
    await bot.tick(3601)
    await room.fake.press("Close it, and start a game", await begin(room, "crwth"))
    assert solved(await room.play("crwth")) == ("CRWTH", 1)


@pytest.mark.needs("coach")
@pytest.mark.parametrize("word", ["", "crwth"])
async def test_the_opponent_cannot_guess_or_have_a_hint_and_nobody_can_undo(room, word):
    opened = await begin(room, word, pace="slow")
    asked = (
        await room.guess("crane", user=ME),
        await room.absurdle("random", user=ME),
        await room.hint(user=ME),
        await room.fake.press("Guess", opened, user=ME),
    )
    assert all(is_refused(each, "not_allowed", "You are the opponent") for each in asked)
    assert code(await room.absurdle("undo", permissions=MODERATOR)) == "not_allowed"


async def test_the_opponent_is_sent_the_five_largest_true_replies_and_the_one_that_they_choose_is_played(bot, room):
    opened = await begin(room)
    waiting = await room.play("crane")
    assert (rows(waiting), f"<@{ME}> is choosing a reply" in waiting.text) == ([], True)
    await bot.tick()
    shown = opened.followups[-1].message
    largest = [(each.marks, len(each)) for each in played().position().buckets("crane")[:5]]
    assert (shown.ephemeral, offered(shown), offered(await choices(room))) == (True, largest, largest)
    for (marks, count), line in zip(largest, re.findall(r"\*\*(\d+) words\*\* · (.*)", shown.text), strict=True):
        assert (int(line[0]), [score("crane", word) for word in line[1].lower().split()]) == (count, [marks] * 3)
    assert is_refused(await choices(room, user=1), "not_allowed", "opponent")
    assert is_refused(await room.guess("moist", user=2), "busy", "CRANE")
    assert "`CRANE`" in (await choose(bot, room, 3, shown)).text
    assert (rows(board(room)), fitting(board(room))) == ([("crane", largest[3][0], "<@1>")], largest[3][1])
    assert len(room.public()) == 2


@pytest.mark.parametrize(
    ("seed", "options"),
    [(0, {}), (1, {"hard": True}), (2, {"length": 11}), (3, {"length": 4}), (4, {"language": "pl"})],
)
async def test_whatever_is_chosen_some_word_fits_and_the_end_names_the_costliest_turn(bot, room, seed, options):
    chance, lexicon = (
        random.Random(seed),
        Lexicon.load(options.get("length", 5), language=options.get("language", "en")),
    )
    left, given_away = list(lexicon.answers), []
    await begin(room, **options)
    while not outcome(board(room)):
        guess = chance.choice([word for word in left if lexicon.may_volunteer(word)] or left)
        sizes = [[score(guess, word) for word in left].count(marks) for marks in {score(guess, w) for w in left}]
        is_pending = "is choosing" in (await room.play(guess)).text
        assert is_pending == (len(sizes) > 2)  # one of them loses
        if is_pending:
            shown = await choices(room)
            assert (len(shown.buttons), offered(shown)[0][1]) == (min(5, len(sizes) - 1), max(sizes))
            await choose(bot, room, chance.randrange(len(shown.buttons)), shown)
        left = [word for word in left if score(guess, word) == marked(board(room))[-1][1]]
        given_away.append(max(sizes) - len(left))
        assert left
        assert outcome(board(room)) or fitting(board(room)) == len(left)
    end = board(room).text
    assert f"<@{ME}> held out for {len(given_away)} guesses." in end
    costliest = f"the most at guess {given_away.index(max(given_away)) + 1},"
    assert (costliest if any(given_away) else "as many words as it could") in end
    assert ("best possible" in end, "points" in end) == (False, False)


async def test_after_30_seconds_the_classic_opponent_replies_and_after_two_misses_it_takes_over_until_they_return(
    bot, room
):
    await begin(room)
    for number, word in enumerate(("fuzzy", "vivid"), 1):
        await room.play(word)
        await bot.tick(29)
        assert len(rows(board(room))) == number - 1
        await bot.tick(2)
        await bot.tick(2)
    assert marked(await room.play("mamma")) == [(t.guess, t.marks) for t in played("fuzzy", "vivid", "mamma").turns]
    assert "is away" in board(room).text
    assert "Waiting" in refusal(await choices(room))
    assert "is choosing" in (await room.play("cocoa")).text
    assert is_refused(await room.give_up(user=ME), "not_allowed", "Only the guessers")
    assert "chose none of the replies" in (await room.give_up()).text


async def test_misses_that_are_not_in_a_row_do_not_add_up(bot, room):
    await begin(room)
    for word, misses in (("fuzzy", True), ("vivid", False), ("mamma", True), ("cocoa", False)):
        assert "is choosing" in (await room.play(word)).text
        await (bot.tick(31) if misses else choose(bot, room))


@pytest.mark.parametrize("press_first", [True, False])
async def test_a_choice_outlives_a_restart_and_is_played_once_when_presses_race_the_deadline(bot, room, press_first):
    await begin(room)
    await room.play("crane")
    shown = await choices(room)
    await bot.restart()
    room.fake.clock.advance(30)
    presses = [room.fake.press(label, shown) for label in list(shown.buttons)[1:3]]
    if not press_first:
        await bot.tick()
    *answers, _ = await asyncio.gather(*presses, bot.tick())
    await bot.tick(2)
    assert sum("already" not in each.text for each in answers) == press_first
    assert marked(board(room)) == [("crane", offered(shown)[press_first][0])]
    of_the_game = "game_id IN (SELECT id FROM games WHERE channel_id = ?)"
    assert query(database(bot), f"SELECT is_pending FROM turns WHERE {of_the_game}", room.channel) == [(0,)]


async def test_an_old_button_plays_nothing_for_a_later_guess_and_nor_do_marks_that_were_not_offered(bot, room):
    await begin(room)
    await room.play("fuzzy")
    await choose(bot, room, 0, old := await choices(room))
    await room.play("vivid")
    again = await room.fake.press(next(iter(old.buttons)), old)
    assert "Your reply to VIVID" in again.text
    forged = Message(json.loads(json.dumps(again.message).replace(":00000", ":22220")))
    await room.fake.press(next(iter(forged.buttons)), forged)
    assert "is choosing" in (await room.board()).text


@pytest.mark.needs("crowd")
async def test_a_rounds_best_word_waits_for_the_opponent_and_is_then_revealed(bot, room):
    await begin(room, pace="slow")
    for player, word in enumerate(("fuzzy", "raise", "raise"), 1):
        await room.guess(word, user=player)
    await bot.tick(601)
    await bot.tick(2.2)
    assert ("`RAISE` <@2> +1" in board(room).text, "is choosing" in board(room).text) == (True, True)
    assert "Your RAISE was played" in (await room.fake.press("My place", board(room), user=2)).text
    await choose(bot, room, 1)
    assert "## RAISE\nFound by <@2> +1, the best of 3." in board(room).text
    assert sum(bool(each.buttons) for each in room.public()) == 1


async def test_a_screen_reader_gets_the_choices_and_the_reply_in_words(bot, room):
    for player in (61, 62):
        await room.absurdle("view", style="words", user=player)
    await begin(room, user=61)
    guessed = await room.play("crane", user=62)
    shown = await choices(room, 61)
    assert "C absent, R absent, A absent, N absent, E absent" in shown.text
    await choose(bot, room, 0, shown)
    assert "**CRANE** by <@62>: C absent" in guessed.followups[-1].message.text


@pytest.mark.parametrize("how", ["barred", "erased"])
async def test_the_game_goes_on_at_once_without_an_opponent_who_is_barred_or_erased(bot, room, how):
    gone = 10**12 + len(how) + (how == "erased")
    await room.settings(barred_role=ROLE)
    await begin(room, user=gone)
    await room.play("crane")
    if how == "barred":
        room.fake.people.roles[room.guild, gone] = [ROLE]
        assert "barred" in refusal(await choices(room, gone))
    else:
        await bot.tick()
        privacy = await room.absurdle("privacy", user=gone)
        await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", privacy))
    await bot.tick()
    await bot.tick(2.2)
    assert marked(board(room)) == [("crane", "00000")]
    assert len(rows(await room.play("moist"))) == 2
    assert how == "barred" or tables_naming(bot, gone) == set()


async def test_a_set_word_is_in_its_setters_download_and_the_game_outlives_their_erasure(bot, room):
    await begin(room, "crwth", user=(gone := 10**12 + 99))
    privacy = await room.absurdle("privacy", user=gone)
    download = json.loads((await room.fake.press("Download my data", privacy)).files["absurdle-data.json"])
    assert [each["secret"] for each in download["games_started"]] == ["crwth"]
    await room.fake.press("Yes, erase it", await room.fake.press("Erase my data", privacy))
    assert (solved(await room.play("crwth")), tables_naming(bot, gone)) == (("CRWTH", 1), set())


async def test_giving_up_while_a_reply_is_chosen_keeps_the_guess_and_ends_the_choice(bot, room):
    await begin(room)
    await room.play("crane")
    shown = await choices(room)
    ended = await room.give_up(permissions=MODERATOR)
    assert (outcome(ended), marked(ended)) == ("given up", [("crane", "00000")])
    assert code(await choose(bot, room, 1, shown)) == "no_game"
    await bot.tick(31)
    assert board(room).text == ended.text


@pytest.mark.needs("words")
async def test_a_servers_own_word_can_be_set_and_so_can_one_of_another_length(room):
    preview = await room.absurdle("words", file=File("names.txt", b"Frodo\nGimli\nArwen"), permissions=ADMIN)
    await room.fake.press("Use these words", preview, permissions=ADMIN)
    for word in ("frodo", "planet"):
        await begin(room, word)
        assert solved(await room.play(word)) == (word.upper(), 1)


async def test_a_board_that_was_read_before_the_reply_and_posted_after_it_is_redrawn(bot, room, monkeypatch):
    await begin(room)
    await room.play("crane")
    shown, real = await choices(room), boards.take_over

    async def late(*arguments):
        await choose(bot, room, 1, shown)
        await real(*arguments)

    monkeypatch.setattr(boards, "take_over", late)
    assert "is choosing" in (await room.board()).text
    await bot.tick(2.2)
    assert marked(board(room)) == [("crane", offered(shown)[1][0])]


async def test_an_erasure_that_overtakes_the_deadline_leaves_no_trace_of_the_opponent(bot, room, monkeypatch):
    await begin(room, user=(gone := 10**12 + 98))
    await room.play("crane")
    question, real = (
        await room.fake.press("Erase my data", await room.absurdle("privacy", user=gone)),
        bot.app.matches.commit,
    )

    async def late(*arguments):
        monkeypatch.undo()
        await room.fake.press("Yes, erase it", question)
        return await real(*arguments)

    monkeypatch.setattr(bot.app.matches, "commit", late)
    await bot.tick(31)
    await bot.tick(2.2)
    assert (marked(board(room)), tables_naming(bot, gone)) == ([("crane", "00000")], set())
