"""A button that a release posted still does what it did. The ids are written out as 265d092 wrote them."""

import pytest

from tests.loopback import Message
from tests.room import words

OPEN = {  # pressed on a game of CRANE and MOIST, whose newest turn has the id 2
    "absurdle:anyway:{game}:2:pudgy": "out of date",
    "absurdle:hint:{game}:2:": "out of the rankings",
    "absurdle:agree_hint:{game}:0:": "out of the rankings",
    "absurdle:more:{game}:2:": "More for this game",
    "absurdle:random:{game}:2:": "played a random word",
    "absurdle:undo:{game}:2:": "took back `MOIST`",
    "absurdle:whole:{game}:2:": "`2` ",
    "absurdle:page:{game}:0:": "`2` ",
    "absurdle:ask_give_up:{game}:2:": "Give up?",
    "absurdle:give_up:{game}:0:": "Given up",
    "absurdle:vote:{game}:0:": "vote to give up has passed",
    "absurdle:cancel:0:0:": "Nothing was changed",
    "absurdle:export:0:0:": "everything stored about you",
    "absurdle:ask_erase:0:0:": "Erase your data",
    "absurdle:erase:0:0:": "Erased",
}
FINISHED = {"absurdle:review:{game}:2:": "**Review**", "absurdle:again:{game}:2:": "I opened for you"}


async def press(room, template, *, finished=False):
    game = (await room.start()).id
    board = await room.play("crane", "moist")
    if finished:
        board = await room.give_up()
    id_ = template.format(game=game)
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": id_}]}
    return await room.fake.click(id_, Message(board.message | {"components": [row]}))


@pytest.mark.parametrize(("template", "answer"), (OPEN | FINISHED).items())
async def test_a_released_button_does_what_it_did(room, template, answer):
    assert answer in (await press(room, template, finished=template in FINISHED)).text


async def test_the_released_guess_button_opens_a_form_with_the_released_ids(room):
    form = await press(room, "absurdle:guess:{game}:2:")
    assert form.modal["custom_id"].startswith(form.event["data"]["custom_id"])
    assert words(await room.fake.submit_modal(form, {"word": "pudgy"})) == ["crane", "moist", "pudgy"]
