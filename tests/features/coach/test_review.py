"""The review of a finished game."""

import io
import re
from collections import namedtuple
from math import log
from types import SimpleNamespace

import pytest
from PIL import Image

from engine import score
from engine.solver.ranking import good_guess
from tests.engine.plain import worst_case
from tests.known_lines import finish, played
from tests.loopback import APP_PERMISSIONS, ATTACH_FILES, MODERATOR
from tests.room import code, refusal

Verdict = namedtuple("Verdict", "number guess player before after skill better")
_VERDICT = re.compile(
    r"`(\d+)` `([A-Z]+)` <@(\d+)>\n-# ([\d,]+) (?:→ ([\d,]+)|word left).*? · skill (\d+)(?:\nbetter: ([A-Z]+))?"
)


def verdicts(review):
    found = _VERDICT.findall(review.text)
    assert found, review.text
    return [
        Verdict(int(number), guess.lower(), *(int(n.replace(",", "") or 1) for n in figures), better.lower() or None)
        for number, guess, *figures, better in found
    ]


def solver_line(review):
    return re.search(r"The solver's line: ([A-Z, ]+)", review.text)[1].lower().split(", ")


def counts(game):
    return [len(game.lexicon.answers), *(turn.remaining for turn in game.turns)]


async def whole_review(room):
    """The verdict, every page of guesses and the solver's game, as one text with the last one's picture."""
    first = await room.absurdle("review")
    pages = [await room.fake.press("Every guess", first)]
    while "Later" in pages[-1].buttons:
        pages.append(await room.fake.press("Later", pages[-1]))
    chart = await room.fake.press("The solver's game", first)
    text = "\n".join([*first.text.splitlines()[:2], *(each.text for each in (*pages, chart))])
    return SimpleNamespace(text=text, ephemeral=first.ephemeral, message=chart.message, files=chart.files)


async def review_of(room, *opening, **rules):
    """Win from this opening, with player n making the nth guess. Gives the engine's game, and the review."""
    game = played(*opening, **rules)
    finish(game)
    await room.start(**rules)
    for player, turn in enumerate(game.turns, 1):
        await room.play(turn.guess, user=player)
    return game, await whole_review(room)


async def test_a_review_gives_each_guess_its_player_and_the_words_before_and_after(room):
    game, review = await review_of(room, "crane", "moist")
    assert not review.ephemeral
    left = counts(game)
    expected = [(n, turn.guess, n, left[n - 1], left[n]) for n, turn in enumerate(game.turns, 1)]
    assert [verdict[:5] for verdict in verdicts(review)] == expected


async def test_skill_is_the_share_of_the_best_possible_progress_on_a_log_scale(room):
    game, review = await review_of(room, "crane", "fuzzy")
    judged = verdicts(review)
    assert judged[1].better
    assert (judged[-1].skill, judged[-1].better) == (100, None)
    for verdict in judged:
        assert (verdict.skill == 100) == (verdict.better is None)
        if verdict.better:
            position = game.position(verdict.number - 1)
            assert worst_case(verdict.better, position.words) < verdict.after
            best = good_guess(position, familiar=True).worst_case
            share = log(verdict.before / verdict.after) / log(verdict.before / best)
            assert verdict.skill == min(99, round(100 * share))


async def test_a_review_names_the_turns_that_dragged_the_game_out_and_decided_it(room):
    game, review = await review_of(room, "crane", "nacre")  # the same five letters again
    assert verdicts(review)[1].skill == 0
    assert "Dragged out by guess 2, NACRE." in review.text
    decided = counts(game).index(1)
    assert f"Decided by guess {decided}, {game.turns[decided - 1].guess.upper()}" in review.text


async def test_a_lucky_guess_is_not_said_to_have_dragged_the_game_out(room):
    await room.start_fixed("watch")
    await room.play("catch", "watch")
    review = await whole_review(room)
    assert "2,192 → 6 (lucky: at worst" in review.text
    assert "Dragged out by guess 1" not in review.text


async def test_the_picture_and_its_alt_text_set_the_game_beside_a_line_that_wins(room):
    game, review = await review_of(room, "crane", "moist")
    solvers = played(*solver_line(review))
    assert solvers.outcome == "won"
    assert len(solvers.turns) <= len(game.turns)
    [attachment] = review.message["attachments"]
    series = [[int(n) for n in re.findall(r"\d+", part)] for part in attachment["description"].split("The solver")]
    assert series == [counts(game), counts(solvers)]
    picture = Image.open(io.BytesIO(review.files[attachment["filename"]]))
    assert picture.format == "PNG"
    assert picture.width >= 600
    _, other = await review_of(room, "fuzzy")
    assert other.files != review.files


async def test_where_files_may_not_be_attached_the_review_comes_as_text(room):
    room.fake.set_app_permissions(APP_PERMISSIONS & ~ATTACH_FILES, guild=room.guild, channel=room.channel)
    game, review = await review_of(room, "crane")
    assert not review.files
    assert len(verdicts(review)) == len(game.turns)


async def test_the_review_is_of_the_last_finished_game_even_while_another_is_open(room):
    await review_of(room, "fuzzy")
    await room.start()
    await room.play("crane")
    await room.give_up()
    await room.start()
    await room.play("moist")
    review = await whole_review(room)
    assert [verdict.guess for verdict in verdicts(review)] == ["crane"]
    assert f"Never decided: {len(played('crane').candidates)} words were left." in review.text


async def test_there_is_no_review_of_an_open_game_or_of_one_with_no_guesses(room):
    assert code(await room.absurdle("review")) == "no_game"
    await room.start()
    await room.play("crane")
    assert code(await room.absurdle("review")) == "no_game"
    await room.absurdle("undo")
    await room.give_up(permissions=MODERATOR)
    assert "nothing to review" in refusal(await room.absurdle("review"))


async def test_in_hard_mode_a_review_offers_only_guesses_that_were_legal(room):
    game, review = await review_of(room, "crane", "moist", hard=True)
    improvable = [verdict for verdict in verdicts(review)[1:] if verdict.better]
    assert improvable
    for verdict in improvable:
        assert all(score(turn.guess, verdict.better) == turn.marks for turn in game.turns[: verdict.number - 1])
    assert played(*solver_line(review), hard=True).outcome == "won"


async def test_the_solvers_line_is_played_against_the_games_own_opponent(room):
    _, review = await review_of(room, "verse", "happy", opponent="perfect")
    assert played(*solver_line(review), opponent="perfect").outcome == "won"


async def test_a_dailys_review_judges_the_players_and_not_the_bots_opener(room):
    opener = re.search("`([A-Z]+)` the bot", (await room.absurdle("daily", solo=False)).text)[1].lower()
    await room.play("boats")
    await room.give_up()
    review = await whole_review(room)
    assert [verdict[:2] for verdict in verdicts(review)] == [(2, "boats")]
    assert solver_line(review)[0] == opener


async def test_a_challenges_review_aims_at_the_target(room):
    await room.absurdle("challenge", target="watch")
    await room.play("crane")
    review = await whole_review(room)
    [verdict] = verdicts(review)
    assert verdict.skill == 0
    assert "watch" in played(verdict.better).candidates
    assert "Decided by guess 1, CRANE, which lost the target." in review.text
    assert played(*solver_line(review), target="watch").outcome == "won"


@pytest.mark.parametrize("opponent", ["classic", "perfect"])
async def test_a_review_offers_familiar_words_and_its_line_opens_with_the_one_that_it_recommends(room, opponent):
    game, review = await review_of(room, "crane", "moist", "fuzzy", opponent=opponent)
    offered = [verdict.better for verdict in verdicts(review) if verdict.better]
    assert solver_line(review)[0] == verdicts(review)[0].better
    assert all(map(game.lexicon.is_familiar, [*offered, *solver_line(review)]))


async def test_a_review_begins_with_a_verdict_and_only_the_guess_that_lost_the_most(room):
    _, whole = await review_of(room, "crane", "fuzzy")
    first, judged = await room.absurdle("review"), verdicts(whole)
    assert first.text.startswith(f"### Review: {sum(each.skill for each in judged) // len(judged)} out of 100")
    assert verdicts(first) == [min(judged, key=lambda each: each.skill)]
    assert verdicts(first)[0].better
    assert not first.files
