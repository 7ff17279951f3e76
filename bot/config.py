"""The host's settings, from the environment and then from `.env`. They are read once and passed down."""

import io
import logging
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.lists.rows import encoding_of

_MAX_ENV_BYTES = 1 << 20
_PASTED_WITH = " \t\r\n\"'`‘’“”\u00a0\u200b\ufeff"


class SetupError(Exception):
    """The host must fix something. The message says what, in one line."""


class Unreachable(Exception):
    """Discord is down, or the network is. Trying again later may work."""


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        frozen=True,
        env_ignore_empty=True,
        extra="ignore",
        validate_default=False,
        enable_decoding=False,
        case_sensitive=True,
    )

    token: SecretStr | None = Field(None, alias="DISCORD_TOKEN")
    api_url: str | None = Field(None, alias="DISCORD_API_URL")
    db: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("absurdle", appauthor=False) / "absurdle.db",
        alias="ABSURDLE_DB",
    )
    words: Path | None = Field(None, alias="ABSURDLE_WORDS")
    backups: Path = Field(default_factory=lambda values: values["db"].parent / "backups", alias="ABSURDLE_BACKUPS")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field("INFO", alias="ABSURDLE_LOG_LEVEL")
    shard_count: int | None = Field(None, ge=1, le=10_000, alias="ABSURDLE_SHARD_COUNT")
    shard_ids: list[int] | None = Field(None, alias="ABSURDLE_SHARDS")
    commands_per_minute: int = Field(300, ge=1, alias="ABSURDLE_COMMANDS_PER_MINUTE")
    solver_seconds_per_minute: float = Field(30, gt=0, alias="ABSURDLE_SOLVER_SECONDS_PER_MINUTE")
    _mislaid: str | None = None

    @classmethod
    def load(cls, env_file: Path = Path(".env")) -> Self:
        """Read the settings, or raise `SetupError`. An empty value counts as unset."""
        in_file = _read_env_file(env_file)
        try:
            config = cls(
                **{name: value for name, value in in_file.items() if not os.environ.get(name, "").strip(_PASTED_WITH)}
            )
        except ValidationError as error:
            first = error.errors(include_input=False)[0]  # never the value: it may be the token
            reason = first["msg"].removeprefix("Value error, ").replace("Input should be", "should be")
            raise SetupError(" ".join([*map(str, first["loc"][:1]), f"{reason}."])) from None
        config._mislaid = None if config.token else _mislaid_token(env_file, in_file)
        return config

    @model_validator(mode="before")
    @classmethod
    def _as_pasted(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: value for name, raw in values.items() if (value := raw.strip(_PASTED_WITH))}

    @property
    def mislaid_token(self) -> str | None:
        """If no token is set but one seems to be under a wrong name or in a wrong file, this is the advice to give."""
        return self._mislaid

    def require_token(self) -> str:
        if self.token is None:
            advice = self._mislaid or "Put the bot's token in .env: the README says how to get one."
            raise SetupError(f"DISCORD_TOKEN is not set. {advice}")
        token = self.token.get_secret_value()
        if not re.fullmatch(r"[!-~]+", token):
            raise SetupError("DISCORD_TOKEN has a space or another character that no token has. Copy it again.")
        return token

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: str) -> str:
        return value.removeprefix("Bot ")

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.upper()

    @field_validator("api_url")
    @classmethod
    def _web_address(cls, value: str) -> str:
        parts = urlsplit(value)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("should be an address that begins with http:// or https://")
        return value

    @field_validator("db", "words", "backups", mode="before")
    @classmethod
    def _path(cls, value: str) -> str:
        if re.search(r"[\x00-\x1f\x7f-\x9f]", value):
            raise ValueError("has a control character in it. Put a path with backslashes in single quotes")
        return os.path.expanduser(value)  # noqa: PTH111 - unlike Path's, it leaves an unknown ~name as it is

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shard_range(cls, value: str) -> list[int]:
        found = re.fullmatch(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?", value)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError("should be one shard or a range of them, such as 2 or 0-3")
        return list(range(int(found[1]), int(found[2] or found[1]) + 1))

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.shard_count or 0):
            raise ValueError(
                "ABSURDLE_SHARDS needs ABSURDLE_SHARD_COUNT to be set, and above its last shard. Shards count from 0"
            )
        return self


def _mislaid_token(env_file: Path, in_file: dict[str, str]) -> str | None:
    for name, value in (os.environ | in_file).items():
        if value.strip() and re.fullmatch(r"((DISCORD|ABSURDLE)_?)?(BOT_?)?TOKEN", name.replace("-", "_")):
            where = env_file if name in in_file else "The environment"
            return f"{where} has a key called {name}: rename it DISCORD_TOKEN."
    for name in (".env.txt", "env.txt", "env", ".env.env", ".env.example", ".env.example.txt"):
        with suppress(SetupError):
            other = env_file.with_name(name)
            is_misnamed = name == ".env.txt" and other.exists()
            if is_misnamed or any(value and "TOKEN" in key for key, value in _read_env_file(other).items()):
                return f"There is a file called {name}, which is not read: rename it {env_file.name}."
    return None


def _read_env_file(path: Path) -> dict[str, Any]:
    """pydantic-settings would read only UTF-8, and pass over a line that it cannot parse."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_ENV_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError):  # a folder of that name is usually a virtual environment
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _MAX_ENV_BYTES:
        raise SetupError(f"{path} is larger than 1 MB, so it is not a file of settings.")
    text = data.decode(encoding_of(data) or "utf-8", "replace").replace("\ufeff", "")
    unparsed: list[Any] = []  # dotenv only logs a statement that it cannot parse, with the line where it began to look
    (dotenv_log := logging.getLogger("dotenv.main")).filters = [unparsed.append]  # type: ignore[list-item]
    dotenv_log.setLevel(logging.WARNING)
    found = dotenv_values(stream=(lines := io.StringIO(text, newline=None)), interpolate=False)
    for number, line in enumerate(map(str.strip, lines.getvalue().split("\n")), 1):
        if line and ((unparsed and number >= unparsed[0].args[0]) or found.get(line, "") is None):
            raise SetupError(f"{path}, line {number}: write it as NAME=value, and close any quotes.")
    return {name.upper(): value for name, value in found.items() if value is not None}
