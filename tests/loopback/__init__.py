"""A fake Discord (REST and gateway) on loopback, which an unmodified discord.py bot logs in to.

    async with FakeDiscord() as fake, BotProcess(fake, tmp_path) as bot:
        await fake.slash("absurdle start", {"length": 6})
        board = await fake.slash("guess", {"word": "planet"}, user=2)
        await bot.restart()
        form = await fake.press("Guess", board, user=3)
        reply = await fake.submit_modal(form, "mirror")
        assert not reply.ephemeral and not fake.refused and not fake.pings

Acting. `slash`, `press`, `click` and `submit_modal` return a `Reply` once it is final, and raise TimeoutError if the
bot misses its 3 seconds. With `wait=False` they return at once: then await `reply.acknowledged()`, `.finished()` or
`.next_followup()`. What Discord's client would not send is a KeyError or a ValueError; `check=False` sends a bad value
anyway. `autocomplete` returns the choices, and `redeliver` repeats an event.

Who and where, as keywords: `user`, `permissions` (MEMBER, MODERATOR, ADMIN), `channel`, `guild` (GUILD, OTHER_GUILD,
`guild_id(n)`), `thread`, `dm`, `group_dm`, `user_installed`, `locale`. A place is made when first named, and after
that its id is enough. An attachment option takes a `File`.
The default is user 1 in CHANNEL of GUILD; a press or a submit happens where its message is.

Looking. A Reply keeps its message as it first stood; `fake.current(reply)` and `fake.public(channel)` show the present.
`fake.refused` lists the requests that broke one of Discord's rules, and `fake.pings` the mentions left on. For what the
bot does after it has replied, `await fake.until(lambda: ...)`.

Trouble. `fail` and `latency` for REST; `drop_gateway` and `gateway_down` for the gateway; `set_app_permissions`,
`delete_message`, `delete_channel`, `remove_guild`, `add_guild`, `begin_outage` and `end_outage` for a guild.

Time. `fake.clock.set(when)` and `.advance(seconds)` move `interaction.created_at` and the 15 minutes of a token. The
3 seconds are real ones, and so is the time by which discord.py judges `Interaction.is_expired()`.
The bot learns the time from its next interaction; with `BotProcess(..., fake_clock=True)` it knows at once.

Load. `FakeDiscord(history=False, think=0)` keeps only the last 8 public and 8 private replies of each channel.

The live service. `fake.application` has the portal's switches and the uploaded emoji, `enable_activities` adds
an Entry Point command, and `fake.people` has names and roles.
 `fake.unnamed` lists the mentions that would show as @unknown-user.
A message that the client would cut off, or draw badly, is refused.

`fake.rate_limited` lists the requests past the global rate limit, a channel's or a token's. A request that succeeds
carries its bucket's headers. `add_forum` makes a channel that takes no messages, and `fake.overwrites` lists each sync.

`add_private_thread` makes a thread that the bot is not in, and `archive` closes one. Date headers follow the clock.

Not modelled: locked threads, selects outside forms, context menus, message events.
The rules come from Discord's documentation, and none was checked against the live service.
"""

from .attachments import File
from .fake import FakeDiscord
from .mentions import Ping
from .messages import Message
from .permissions import (
    ADMIN,
    APP_PERMISSIONS,
    ATTACH_FILES,
    CREATE_PUBLIC_THREADS,
    EMBED_LINKS,
    MANAGE_GUILD,
    MANAGE_MESSAGES,
    MEMBER,
    MODERATOR,
    READ_MESSAGE_HISTORY,
    SEND_MESSAGES,
    SEND_MESSAGES_IN_THREADS,
    USE_EXTERNAL_APPS,
    VIEW_CHANNEL,
)
from .places import CHANNEL, FOREIGN_GUILD, GUILD, OTHER_GUILD, guild_id
from .process import BotExitedError, BotProcess
from .protocol import APP_ID, TOKEN, Json, walk
from .reply import Followup, Reply

__all__ = [
    "ADMIN",
    "APP_ID",
    "APP_PERMISSIONS",
    "ATTACH_FILES",
    "CHANNEL",
    "CREATE_PUBLIC_THREADS",
    "EMBED_LINKS",
    "FOREIGN_GUILD",
    "GUILD",
    "MANAGE_GUILD",
    "MANAGE_MESSAGES",
    "MEMBER",
    "MODERATOR",
    "OTHER_GUILD",
    "READ_MESSAGE_HISTORY",
    "SEND_MESSAGES",
    "SEND_MESSAGES_IN_THREADS",
    "TOKEN",
    "USE_EXTERNAL_APPS",
    "VIEW_CHANNEL",
    "BotExitedError",
    "BotProcess",
    "FakeDiscord",
    "File",
    "Followup",
    "Json",
    "Message",
    "Ping",
    "Reply",
    "guild_id",
    "walk",
]
