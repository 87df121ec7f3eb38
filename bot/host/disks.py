"""Procfile hosts wipe the local disk on each deploy, which would take every sheet with it."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

# A variable that each host sets, and how to get a lasting disk there.
_HOSTS = {
    "RAILWAY_PROJECT_ID": "On Railway, attach a volume to the service",
    "FLY_APP_NAME": "On Fly, create a volume and add it under [mounts] in fly.toml",
    "RENDER": "On Render, add a disk to the background worker",
    "DYNO": "Heroku has no lasting disk and cannot keep SQLite. On Dokku, use storage:mount",
}


def temporary_disk(database: Path, environment: Mapping[str, str] = os.environ) -> str:
    """Why the database's disk looks temporary and what to do, or nothing if it looks lasting."""
    advice = next((text for name, text in _HOSTS.items() if environment.get(name)), "")
    if not advice or _on_volume(database.resolve().parent, environment):
        return ""
    return (
        f"{database} looks to be on a disk that this host wipes. {advice}, and set "
        "WAYSTONE_DATABASE to a file "
        "on that volume. If the disk does last, set WAYSTONE_DISK_IS_DURABLE=1."
    )


def _on_volume(folder: Path, environment: Mapping[str, str]) -> bool:
    if environment.get("RAILWAY_PROJECT_ID"):
        volume = environment.get("RAILWAY_VOLUME_MOUNT_PATH")
        return bool(volume and folder.is_relative_to(Path(volume).resolve()))
    mount = next(each for each in (folder, *folder.parents) if each.is_mount())
    # The application's own folder and the scratch folders may be mounts too, and are still wiped.
    scratch = (Path(tempfile.gettempdir()).resolve(), Path("/dev"), Path("/run"))
    return not Path.cwd().is_relative_to(mount) and not any(map(mount.is_relative_to, scratch))
