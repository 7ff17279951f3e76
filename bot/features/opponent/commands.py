"""Becoming the opponent, the private choice of a reply, and the timer that keeps the channel from being stuck."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.chat.members import UNDELIVERED
from bot.chat.options import choices
from bot.chat.outbox import Outbox
from bot.chat.registry import Context, Handler, around, button, form
from bot.chat.responder import Expect, Responder
from bot.chat.scheduler import Next, job
from bot.core.app import App
from bot.core.match import Match, MatchView
from bot.core.request import Timer
from bot.core.settings import OPPONENTS, Look
from bot.features.opponent import rules
from bot.features.opponent import view as render
from bot.features.opponent.modes import Dodging, SetWord, replies
from bot.features.opponent.store import REPLY
from bot.features.play import starting
from bot.features.play.boards import FINISHED_BOARD, OPEN_BOARD
from bot.features.play.commands.start import open_game, packed, start, unpacked
from bot.features.play.modes import Options
from bot.features.play.starting import LeftOver
from bot.views.message import Accent, Button, Form, Message, TextField, Tone, lines, small
from bot.views.tiles import squares
from engine.text import Text, as_is, tr

ME = "me"
_ROLES_SECONDS = 60  # for which what is known of the opponent's roles is trusted


class _Contact(NamedTuple):
    """The opponent's newest interaction, whose token can send them a private message for 15 minutes."""

    responder: Responder
    look: Look
    offered: int  # the id of the last pending turn that they were shown


_contacts: TTLCache[int, _Contact] = TTLCache(10_000, 14 * 60)  # by match

choices(opponent={**OPPONENTS, ME: tr("me: I set a word, or dodge")})(start)


@around("/absurdle start")
async def start_as_opponent(context: Context, handler: Handler) -> None:
    if context.options.get("opponent") == ME:
        others = {name: value for name, value in context.options.items() if name != "opponent"}
        await _ask_for_a_word(context, Options(mode=Dodging.name, **others))
    else:
        await handler(context)


@FINISHED_BOARD.offers(tr("Be the opponent"), 20, Tone.PRIMARY, when=lambda view: view.match.mode.starter_is_opponent)
@button("be_opponent", Expect.PRIVATE)
async def take_the_next_turn(context: Context) -> None:
    await _ask_for_a_word(context, await starting.like(context.app, context.request))


async def _ask_for_a_word(context: Context, options: Options) -> None:
    """Check first that the game could start, since a form cannot be handed back."""
    context.responder.expect(Expect.PRIVATE)
    request, may_post = replace(context.request, match=None), not context.outbox.obstacle(context.responder.place)
    with suppress(LeftOver):  # the offer to close it follows the form
        await starting.plan(await starting.set_up(context.app, request, replace(options, may_post=may_post)))
    about = tr("The channel gets six guesses. Leave it empty to choose each reply instead.")
    box = TextField("word", tr("Your secret word"), about, is_optional=True)
    await context.responder.open_form(Form(tr("Be the opponent"), begin.press(word=packed(options)), (box,)))


@form("opponent")
async def begin(context: Context, word: str) -> None:
    options = unpacked(context)
    await open_game(context, replace(options, mode=SetWord.name, target=word) if word.strip() else options)


@around("opponent")
@around("close_game")
async def introduce(context: Context, handler: Handler) -> None:
    """The player's view is read first, since a request that has acted can load nothing."""
    snapshot = await context.app.matches.load(replace(context.request, match=None), light=True)
    await handler(context)
    view = await context.app.matches.read(context.request.id, light=True)  # a match has its first interaction's id
    if view and _is_dodging(view):
        await context.send(Message(render.INTRODUCTION, private=True))
        if view.match.key.channel == context.request.channel:  # a token cannot follow its game into a thread
            _contacts[view.match.id] = _Contact(context.responder, snapshot.private_look, 0)


def _is_dodging(view: MatchView) -> bool:
    return isinstance(view.match.mode, Dodging)


@OPEN_BOARD.offers(tr("My replies"), 12, when=_is_dodging)
@button("my_replies", Expect.PRIVATE)
async def my_replies(context: Context) -> None:
    await _show(context, (await rules.press(context.app, context.request))[0], None)


@button("reply", Expect.IN_PLACE)
async def choose(context: Context) -> None:
    view, has_replied = await rules.press(context.app, context.request, context.number, context.word)
    await _show(context, view, render.replied(view.match, view.private_look) if has_replied else render.TOO_LATE)
    context.responder.lend_token(view.match.id)  # where the bot can only answer, the turn is posted with it


async def _show(context: Context, view: MatchView, note: Text | None) -> None:
    match, look = view.match, view.private_look
    waiting = Message(lines(note, small(render.WAITING) if note else render.WAITING), private=True)
    await context.show(_choices(match, look, context.request.now, note) if match.pending else waiting)
    _contacts[match.id] = _Contact(context.responder, look, match.pending.id if match.pending else 0)


def _choices(match: Match, look: Look, now: float, note: Text | None = None) -> Message:
    turn, text = match.guesses[-1], lines(note, render.question(match, now))
    controls: list[Button | Text] = []
    for each in replies(match.game.position(), turn.guess):
        label = as_is("{} {}", squares(each.marks, look.palette), len(each))
        controls += [render.kept_by(match, each, look), choose.button(label, match.id, turn.id, each.marks)]
    return Message(text, True, accent=Accent.PLAYING, controls=tuple(controls))


@job(REPLY)
async def await_reply(app: App, outbox: Outbox, timer: Timer) -> Next:
    """This runs as soon as a guess is pending, to offer the replies, and again at the deadline."""

    async def has_role(player: int, role: int) -> bool:
        return role in ((await outbox.roles(timer.server or 0, [player], _ROLES_SECONDS)).get(player) or ())

    if not (view := await rules.reply_if_due(app, timer, has_role)):
        return Next()
    match, turn = view.match, view.match.guesses[-1].id
    if (contact := _contacts.get(match.id)) and contact.offered != turn:
        _contacts[match.id] = contact._replace(offered=turn)
        with suppress(*UNDELIVERED):  # the board's button still gives the choices
            await contact.responder.send(_choices(match, contact.look, timer.at))
    return Next(rules.deadline(match))
