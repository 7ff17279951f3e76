"""Hints: a nudge, then a guess."""

import re

from engine import Lexicon
from tests.engine.plain import worst_case
from tests.known_lines import finish, played
from tests.room import share, title, words


async def suggestion(room):
    """The second step, and the word in it."""
    await room.hint()
    text = (await room.hint()).text
    return re.search(r"(?:Try|Only) ([A-Z]{4,})", text)[1].lower(), text


async def test_the_first_hint_names_untried_letters_that_split_the_candidates(room):
    candidates = played("crane").candidates
    await room.start()
    await room.play("crane")
    nudge = await room.hint()
    assert not nudge.ephemeral
    letters = re.findall(r"\b[A-Z]\b", re.search("Worth testing: (.*)", nudge.text)[1])
    assert letters
    assert all(0 < sum(letter.lower() in word for word in candidates) < len(candidates) for letter in letters)
    assert not re.search("[A-Z]{5}", nudge.text)


async def test_the_second_hint_is_a_familiar_guess_with_the_smallest_worst_case(room):
    lexicon, candidates = Lexicon.load(), played("crane", "moist").candidates
    worst = {guess: worst_case(guess, candidates) for guess in lexicon.guesses if lexicon.may_volunteer(guess)}
    least = min(worst[guess] for guess in worst if lexicon.is_familiar(guess))
    best = [guess for guess in worst if worst[guess] == least]
    await room.start()
    await room.play("crane", "moist")
    word, text = await suggestion(room)
    assert word in best
    assert f"At worst it leaves {worst[word]} of {len(candidates)} words." in text
    assert lexicon.is_familiar(word)
    rare, leaves = re.search(r"\(The rare word ([A-Z]+) leaves (\d+)\.\)", text).groups()
    assert worst[rare.lower()] == int(leaves) == min(worst.values()) < least
    assert f"→ {worst[word]} word" in (await room.guess(word)).text


async def test_after_a_guess_the_hints_begin_again_with_a_nudge(room):
    await room.start()
    await room.play("crane")
    await suggestion(room)
    await room.play("moist")
    assert "Worth testing" in (await room.hint()).text


async def test_in_a_corridor_the_nudge_is_a_warning_and_the_guess_a_familiar_way_out(room):
    corridor = ["batch", "hatch", "latch", "match", "patch", "watch"]
    await room.start_fixed("watch")
    await room.play("catch")
    assert "This is a corridor: 6 words" in (await room.hint()).text
    word, _ = await suggestion(room)
    assert word not in corridor
    assert worst_case(word, corridor) <= 2
    assert Lexicon.load().is_familiar(word)


async def test_in_hard_mode_the_corridor_warning_does_not_advise_a_guess_that_would_be_refused(room):
    await room.start_fixed("watch", hard=True)
    await room.play("catch")
    nudge = await room.hint()
    assert "corridor" in nudge.text
    assert "several letters" not in nudge.text.lower()


async def test_in_hard_mode_every_suggested_guess_is_accepted_all_the_way_to_a_win(room):
    await room.start(hard=True)
    board = await room.play("crane")
    while "Solved" not in board.text:
        word, _ = await suggestion(room)
        board = await room.play(word)
    assert played(*words(board), hard=True).outcome == "won"


async def test_a_hint_does_not_depend_on_the_fixed_opponents_word(room):
    hints = []
    for word, each in (("holly", room), ("fluff", room.next_door())):
        await each.start_fixed(word)
        await each.play("crane")
        hints.append([(await each.hint()).text for _ in range(2)])
    assert hints[0] == hints[1]


async def test_a_game_that_used_a_hint_is_marked_as_assisted(room):
    await room.start()
    assert title(await room.play("crane")) == []
    await room.hint()
    board = await room.play(*finish(played("crane")))
    assert title(board) == ["assisted"]
    assert (await share(room, board))[1] == "assisted"
    assert title(await room.start()) == []
