"""What the host sets, in the environment or in a .env file."""

import re
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL

from bot.store.engine import async_url, sqlite_url
from rules.errors import Refusal

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Installation, tick Guild Install and User Install, and give Guild Install the scope bot.
  3. Under Bot, choose Reset Token, and copy it.
  4. Put DISCORD_TOKEN=your-token in a file called .env in this folder, or in the environment.
To try Killroll with no Discord account, run: killroll demo"""


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KILLROLL_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: SecretStr | None = None
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    keep_logs_days: int = Field(default=90, ge=1)
    grace_days: int = Field(default=30, ge=1)

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except UnicodeDecodeError:
            raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
        except ValidationError as error:
            faults = (
                "".join(f"KILLROLL_{str(name).upper()}: " for name in fault["loc"][:1])
                + fault["msg"].removeprefix("Value error, ")
                for fault in error.errors()
            )
            raise Refusal("\n".join(faults)) from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, typed: str | None) -> list[int] | None:
        if typed is None:
            return None
        ids: set[int] = set()
        for part in re.split(r"[,;\s]+", re.sub(r"\s*-\s*", "-", typed.strip("[], "))):
            span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
            if not span or int(span[1]) > int(span[2] or span[1]):
                raise ValueError("Give shard numbers, such as 0,1 or 0-3.")
            ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(ids)

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError(
                "KILLROLL_SHARD_IDS count from 0, and need a KILLROLL_SHARD_COUNT above them all."
            )
        return self

    def bot_token(self) -> str:
        token = self.token.get_secret_value().strip().removeprefix("Bot ") if self.token else ""
        if not token:
            raise Refusal(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise Refusal(f"DISCORD_TOKEN has a space, a quote or the like in it.\n{HOW_TO_GET_A_TOKEN}")
        return token

    def database(self) -> URL:
        if self.database_url:
            return async_url(self.database_url.get_secret_value().strip())
        return sqlite_url(user_data_path("killroll", appauthor=False, ensure_exists=True) / "killroll.db")
