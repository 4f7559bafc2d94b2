"""What the host sets, in the environment or in a .env file."""

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL

from bot.store.engine import async_url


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

    def database(self) -> URL:
        if self.database_url:
            return async_url(self.database_url.get_secret_value())
        folder = user_data_path("killroll", appauthor=False, ensure_exists=True)
        return async_url(URL.create("sqlite", database=str(folder / "killroll.db")))
