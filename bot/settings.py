"""Settings, from the environment and .env."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.rules.refusal import Refusal
from bot.store.quota import DEFAULT_MB


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WAYSTONE_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    # SQLite follows links and keeps its log beside the real file, so backups and restores must too.
    database: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = (
        user_data_path("waystone", appauthor=False) / "waystone.db"
    )
    # Interactions that one member may send at once before being slowed.
    burst: int = Field(default=300, ge=1)
    # What one member may add to the database in a day.
    daily_mb: float = Field(default=DEFAULT_MB, gt=0)
    # For a host whose disk looks temporary but is not.
    disk_is_durable: bool = False


def read_settings() -> HostSettings:
    try:
        return HostSettings()
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except ValidationError as error:
        faults = (f"WAYSTONE_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise Refusal("; ".join(faults)) from None
