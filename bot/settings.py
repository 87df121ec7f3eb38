"""Settings, from the environment and .env."""

import os
from pathlib import Path
from typing import Annotated

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, ValidationError

from bot.rules.refusal import Refusal
from bot.store.quota import DEFAULT_MB


class HostSettings(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: f"WAYSTONE_{name.upper()}", validate_default=True)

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
        given = [*dotenv_values(".env", encoding="utf-8-sig").items(), *os.environ.items()]
        return HostSettings.model_validate({name.upper(): value for name, value in given if value})
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except ValidationError as error:
        faults = (f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise Refusal("; ".join(faults)) from None
