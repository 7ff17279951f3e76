"""A name is its user's text, and must stay text."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.markup import Known, finish, fits
from tests.loopback.limits import units
from tests.loopback.markdown import is_emoji, nodes

AWKWARD = st.text("ab *_~|`\\<>@#:/.-[]()1\n🎉\u202e\u2069\u200b\u0301שم", min_size=1, max_size=32) | st.text(
    max_size=32
)


def shown(name):
    return finish("<@1>", Known({1: name}))


@pytest.mark.parametrize(
    "name",
    [
        "**big**",
        "||x||",
        "`a`",
        "@everyone",
        "<@2>",
        "<#3>",
        "https://evil.example",
        "[a](https://b.c)",
        "# H",
        "> q",
        "- a",
    ],
)
def test_markdown_links_and_mentions_do_not_come_alive(name):
    assert nodes(shown(name)) == []
    assert shown(name).replace("\\", "").replace("\u200b", "") == name


def test_an_invitation_and_an_emojis_name_are_broken_up():
    assert "discord.gg" not in shown("discord.gg/abc")
    assert ":smile:" not in shown(":smile:")


def test_a_right_to_left_name_is_isolated_and_an_override_is_dropped():
    assert shown("שלום\u2069\u202e") == "\u2068שלום\u2069"
    assert shown("ab\u202ecd\u200f") == "abcd"


def test_an_ordinary_name_is_left_as_it_is_and_an_invisible_one_is_a_mention():
    assert [shown(name) for name in ("Zoë O'Neil", "さくら 🌸", "\u3164\u200b")] == ["Zoë O'Neil", "さくら 🌸", "<@1>"]


@pytest.mark.parametrize("emoji", "🎉☀〽〰ℹ㊗⤴Ⓜ™")
def test_32_emoji_become_two(emoji):
    assert shown(emoji * 32) == emoji * 2


@given(AWKWARD)
def test_no_name_makes_a_node_but_an_emoji_or_leaves_its_line_or_turns_its_row_round(name):
    text = shown(name)
    assert text == "<@1>" or all(len(node) == 1 and is_emoji(node) for node in nodes(text))
    assert len(text.splitlines()) == 1
    inside = text.removeprefix("\u2068").removesuffix("\u2069")
    assert not any(unicodedata.bidirectional(each) in ("RLO", "LRO", "RLE", "RLI", "FSI", "PDI") for each in inside)


@given(AWKWARD)
def test_a_message_that_fits_with_mentions_fits_with_any_names(name):
    row = "🟩" * 11 + " `A` <@1>\n"
    fullest = next(row * n for n in range(30, 0, -1) if fits(row * n))
    text = finish(fullest, Known({1: name}))
    assert units(text) <= 2000
    assert len(nodes(text)) <= 199
