"""A bot that makes the same calls to Discord as ours, and does nothing else: a board, then an edit of the last one."""

import os

import discord
from discord import app_commands

from bot.chat.running import collect_garbage_rarely, run_forever, use_api

BOARD = "**Absurdle**\n" + "⬜🟨⬜⬜🟩 `CRANE` <@1>\n" * 4 + "x" * 180

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
)
tree = app_commands.CommandTree(client)
absurdle = app_commands.Group(name="absurdle", description="-")
newest: dict[int, tuple[discord.Webhook, int]] = {}


def buttons() -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label in ("Guess", "Hint", "More"):
        view.add_item(discord.ui.Button(label=label, custom_id=f"absurdle:{label}:1234567890123456789:1:"))
    view.stop()
    return view


async def post(interaction: discord.Interaction) -> tuple[discord.Webhook, int] | None:
    """Gives the board before."""
    sent = await interaction.response.send_message(BOARD, view=buttons())
    before, newest[interaction.channel_id] = newest.get(interaction.channel_id), (interaction.followup, sent.message_id)
    return before


@absurdle.command(description="-")
async def start(interaction: discord.Interaction) -> None:
    await post(interaction)


@tree.command(description="-")
async def guess(interaction: discord.Interaction, word: str) -> None:
    if before := await post(interaction):
        webhook, message = before
        await webhook.edit_message(message, content=BOARD[13:45], view=None, attachments=[])


@client.event
async def setup_hook() -> None:
    tree.add_command(absurdle)
    await tree.sync()


use_api(os.environ["DISCORD_API_URL"])
collect_garbage_rarely()  # this and the event loop are as ours has them, or the comparison would flatter it
run_forever(client.start(os.environ["DISCORD_TOKEN"]))
