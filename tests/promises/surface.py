"""All that programs can depend on, as flat facts. It looks from outside, so it runs on any version.

To record a release, run it in that release's checkout: `python -m tests.promises.surface > NAME.json`.
"""

import asyncio
import inspect
import json
import re
import sys
import tempfile
import typing
from datetime import date
from enum import EnumType
from pathlib import Path

import typer

import engine
from bot import cli
from bot.config import Config
from engine import Game, Lexicon, Rules
from tests.bot.terminal.shell import Shell
from tests.known_lines import winning_line
from tests.room import Room, running
from tests.saved import database, query

_OPTION_FACTS = ("type", "required", "min_value", "max_value", "min_length", "max_length", "autocomplete")
_SESSIONS = {
    "play": "crane zzzzz cat cr4ne crane /fly /undo /random /board /hint /hint /giveup",
    "play --hard": "crane cloud",
    "play --opponent perfect": "verse happy",
    "play --seed 7": "/undo boats coats goats moats boils coils",
    "play --target crane": "crate /undo",
    "play --daily 2027-01-31": "/board",
    "solve crane=10001": "",
    "solve catch=02222 --goal exact": "",
    "par crane": "",
}
_EVERY_SETTING = {
    "length": 7,
    "opponent": "fixed",
    "hard": True,
    "style": "words",
    "palette": "contrast",
    "hints": False,
    "pace": "instant",
    "shrink_boards": False,
    "threads": True,
    "time_zone": "Asia/Tokyo",
}


def commands(tree):
    """Descriptions are left out: they are for people, and may be reworded."""
    facts = {}

    def add(path, node):
        facts[path] = {name: node[name] for name in _OPTION_FACTS if node.get(name) not in (None, False)}
        for kind in ("contexts", "integration_types", "channel_types"):
            facts.update({f"{path} {kind}={value}": True for value in node.get(kind) or ()})
        facts.update({f"{path} choice={choice['value']}": True for choice in node.get("choices") or ()})
        for option in node.get("options") or ():
            add(f"{path} {option['name']}", option)

    for name, command in tree.items():
        add(f"/{name}", command)
    return facts


def flags():
    facts = {}
    for name, command in typer.main.get_command(cli.app).commands.items():
        facts[name] = {}
        for parameter in command.params:
            about = {"default": parameter.default, "values": 0 if getattr(parameter, "is_flag", 0) else parameter.nargs}
            hint = typing.get_type_hints(command.callback)[parameter.name]
            choices = [kind for kind in (hint, *typing.get_args(hint)) if isinstance(kind, EnumType)]
            for flag in parameter.opts:
                facts[f"{name} {flag}"] = about | ({"required": True} if parameter.required else {})
                facts |= {f"{name} {flag} choice={value}": True for kind in choices for value in kind}
    return json.loads(json.dumps(facts))


def host_settings():
    return {field.alias: None if field.default_factory else field.default for field in Config.model_fields.values()}


def python_api():
    """Each parameter's place, kind and default, and each attribute that docs/engine.md names."""
    manual = (Path(engine.__file__).parents[1] / "docs" / "engine.md").read_text("utf-8")
    things = {name: getattr(engine, name) for name in engine.__all__}
    for owner in (Game(), Lexicon.load(), Rules(), Game().guess("crane"), engine.Opponent, engine.Outcome):
        kind = owner.__name__ if inspect.isclass(owner) else type(owner).__name__
        named = [name for name in dir(owner) if re.search(rf"`(\w+\.)?{name}\b", manual) and name[0] != "_"]
        things |= {f"{kind}.{name}": getattr(owner, name) for name in named}
    facts = dict.fromkeys(things, True)
    for name, thing in things.items():
        if inspect.isroutine(thing) or thing in (Game, Lexicon, Rules, engine.Turn):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                about = {"required": True} if each.default is each.empty else {"default": str(each.default)}
                facts[f"{name} {each.name}"] = about | ({} if each.kind is each.KEYWORD_ONLY else {"place": place})
    return facts


def json_fields(folder):
    facts = {}
    for arguments, typed in _SESSIONS.items():
        for printed in Shell(folder).json(arguments, "\n".join(typed.split())):
            facts |= _fields(arguments, printed)
            facts |= {f"{arguments} {name}={printed[name]}": True for name in ("error", "outcome") if name in printed}
    return facts


def words(folder):
    facts = {}
    for length, seed in [(5, 0), (5, 7), (5, 42), (5, 2**32 - 1), *((length, 1) for length in range(4, 12))]:
        [ended] = Shell(folder).json(f"play --length {length} --seed {seed}", "/giveup")
        facts[f"seed {seed} at {length} letters"] = ended["word"]
    for day in (date(2026, 12, 25), date(2027, 1, 31), date(2028, 2, 29), date(2040, 7, 4)):
        [board] = Shell(folder).json(f"play --daily {day}", "/board")
        facts[f"daily {day}"] = board["turns"][0]["guess"]
    return facts


async def stored_settings(bot):
    room = Room.new(bot.fake)
    await room.settings(**_EVERY_SETTING, allow_channel=room.channel)
    [(stored,)] = query(database(bot), "SELECT settings FROM scopes WHERE id = ?", room.guild)
    return json.loads(stored.replace(str(room.channel), "0"))


async def download_fields(bot):
    room, player = Room.new(bot.fake), 7001
    await room.start(user=player)
    await room.play(*winning_line("crane"), user=player)
    await room.start(user=player)
    for user, word in enumerate(("crane", "moist", "pudgy"), player):
        await room.play(word, user=user)
    await room.give_up(user=player)
    await room.absurdle("view", style="words", user=player)
    reply = await room.fake.press("Download my data", await room.absurdle("privacy", user=player))
    return _fields("download", json.loads(reply.files["absurdle-data.json"]))


def _fields(path, value):
    """Each field, with each type that it was seen to have."""
    facts = {f"{path} is {type(value).__name__}": True}
    if isinstance(value, dict):
        for name, inner in value.items():
            facts |= _fields(f"{path} .{name}", inner)
    elif isinstance(value, list):
        for inner in value:
            facts |= _fields(f"{path} []", inner)
    return facts


async def _from_the_bot(folder):
    async with running(folder) as bot:
        return {
            "commands": commands(bot.fake.commands),
            "stored settings": await stored_settings(bot),
            "download": await download_fields(bot),
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sections = asyncio.run(_from_the_bot(Path(scratch)))
        sections |= {"flags": flags(), "host settings": host_settings(), "python": python_api()}
        sections |= {"json": json_fields(Path(scratch)), "words": words(Path(scratch))}
    parts = [
        f'"{name}": {{\n' + ",\n".join(f" {json.dumps(k)}: {json.dumps(v)}" for k, v in facts.items()) + "\n}"
        for name, facts in sections.items()
    ]
    sys.stdout.write("{\n" + ",\n".join(parts) + "\n}\n")
