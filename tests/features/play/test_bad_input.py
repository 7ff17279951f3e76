"""What cannot be played gets a private, specific reply and changes nothing."""

import re

import pytest

from engine import Lexicon
from tests.known_lines import played, turns
from tests.room import code, fitting, marked, outcome, refusal, rows, words


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("zzzzz", "ZZZZZ is not in the word list."),
        ("cat", "CAT has 3 letters, and this game needs 5."),
        ("planet", "PLANET has 6 letters, and this game needs 5."),
        ("cr4ne", "Use only the letters A to Z."),
        ("слово", "Use only the letters A to Z."),
        ("🟩🟩🟩🟩🟩", "Use only the letters A to Z."),
        ("cr ane", "this game needs 5 letters."),
        ("||||", "this game needs 5 letters."),
        ("crane", "CRANE has been played already, as guess 1."),
        ("||CRÂNE||", "CRANE has been played already, as guess 1."),
    ],
)
async def test_a_bad_word_gets_its_reason_in_private_and_costs_no_turn(room, typed, reason):
    await room.start()
    await room.play("crane")
    assert reason in refusal(await room.guess(typed, user=2))
    assert len(room.public()) == 2
    assert marked(await room.guess("moist")) == turns(played("crane", "moist"))


def offered(reply):
    return re.findall("[A-Z]{5}", refusal(reply).partition("Did you mean")[2])


@pytest.mark.parametrize(("typed", "meant"), [("crnae", "CRANE"), ("housr", "HOUSE"), ("qeury", "QUERY")])
async def test_a_near_miss_is_offered_a_spelling_or_two(room, typed, meant):
    await room.start()
    spellings = offered(await room.guess(typed))
    assert meant in spellings
    assert len(spellings) <= 2
    assert all(word.lower() in Lexicon.load() for word in spellings)


async def test_the_spellings_on_offer_say_nothing_of_the_candidates(room):
    await room.start_fixed("watch")
    before = offered(await room.guess("zatch"))
    assert fitting(await room.play("witch", "clamp", "bathe")) == 1
    assert offered(await room.guess("zatch")) == before
    assert before


@pytest.mark.parametrize(
    "typed",
    [" Crane ", "CRANE", "||crane||", "`crane`", '"crane"', "“crane”", "ＣＲＡＮＥ", "crâne", "cr\u200bane\ufeff"],
)
async def test_case_wrapping_width_and_accents_make_no_difference(room, typed):
    await room.start()
    assert marked(await room.guess(typed)) == turns(played("crane"))


@pytest.mark.parametrize("typed", ["JALAPE\u00d1O", "JALAPEN\u0303O"])
async def test_a_tilde_is_dropped_whether_it_is_one_code_point_or_two(room, typed):
    await room.start(length=8)
    assert words(await room.guess(typed)) == ["jalapeno"]


@pytest.mark.parametrize(
    "typed", ["@everyone", "@here", "<@12>", "<@&34>", "<#5>", "https://example.com", "[a](b)", "**a**", "# big", "a`b"]
)
@pytest.mark.needs("coach")
async def test_no_mention_link_or_markdown_that_was_typed_comes_back(room, typed):
    replies = [await room.absurdle("challenge", target=typed), await room.absurdle("solve", clues=typed)]
    await room.start()
    for reply in [*replies, await room.guess(typed)]:
        assert not re.search(r"[@<>#*`\[\]]|://", refusal(reply))


@pytest.mark.parametrize("typed", ["a" * 6000, "@everyone " * 600, "ﷺ" * 6000], ids=["letters", "pings", "ligatures"])
@pytest.mark.needs("coach")
async def test_6000_characters_get_a_short_refusal(room, typed):
    replies = [await room.absurdle("challenge", target=typed), await room.absurdle("solve", clues=typed)]
    await room.start()
    for reply in [*replies, await room.guess(typed)]:
        assert len(refusal(reply)) < 200
    assert rows(await room.board()) == []


@pytest.mark.needs("coach")
async def test_with_no_game_each_command_says_how_to_start_one(room):
    replies = [await room.guess("crane"), await room.give_up()]
    replies += [await room.absurdle(command) for command in ("board", "hint", "undo", "random")]
    for reply in replies:
        assert code(reply) == "no_game"
        assert "`/absurdle start`" in reply.text
    assert room.public() == []


async def test_a_game_that_is_over_cannot_be_guessed_in_or_given_up_again(room):
    await room.start()
    await room.play("crane")
    await room.give_up()
    for reply in (await room.guess("moist"), await room.give_up()):
        assert "`/absurdle start`" in refusal(reply)
    board = await room.board()
    assert words(board) == ["crane"]
    assert outcome(board) == "given up"


@pytest.mark.parametrize(
    ("command", "options"),
    [("start", {}), ("start", {"length": 6, "seed": 1}), ("challenge", {}), ("daily", {"solo": False})],
)
@pytest.mark.needs("daily")
async def test_starting_during_a_game_says_how_to_join_it_and_leaves_it_be(room, command, options):
    await room.start()
    before = await room.play("crane")
    text = refusal(await room.absurdle(command, user=2, **options))
    assert "`/guess`" in text
    assert "`/giveup`" in text
    assert (await room.board()).text == before.text


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("start", {"length": 3}, "4 to 11 letters"),
        ("start", {"length": 12}, "4 to 11 letters"),
        ("start", {"seed": -1}, "from 0 to 4294967295"),
        ("start", {"seed": 2**53}, "from 0 to 4294967295"),
        ("start", {"seed": 7, "opponent": "classic"}, "opponents have no word"),
        ("start", {"seed": 7, "opponent": "perfect"}, "opponents have no word"),
        ("challenge", {"target": "planet", "length": 5}, "PLANET has 6 letters"),
        ("challenge", {"target": "cat"}, "CAT has 3 letters"),
        ("challenge", {"target": "boats"}, "BOATS is not one of the answers"),
        ("challenge", {"target": "zzzzz"}, "ZZZZZ is not one of the answers"),
    ],
)
async def test_bad_options_get_their_reason_and_start_nothing(room, command, options, reason):
    assert reason in refusal(await room.absurdle(command, check=False, **options))
    assert code(await room.board()) == "no_game"
    assert room.public() == []
