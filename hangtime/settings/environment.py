"""The data folder, and what the settings keep in it."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import environ

env = environ.Env()
ROOT = Path(__file__).resolve().parents[2]


def data_folder() -> Path:
    if chosen := env.str("HANGTIME_DATA", ""):
        folder = Path(chosen).expanduser().resolve()
    elif (ROOT / "manage.py").exists():
        folder = ROOT / "data"
    else:
        folder = Path(env.str("XDG_DATA_HOME", "") or Path.home() / ".local" / "share") / "hangtime"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SystemExit(
            f"Cannot keep data in {folder}: {error.strerror}. Set HANGTIME_DATA to a folder you can write to."
        ) from None
    return folder


def stored_secret(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:  # exFAT and some network drives have no links
                path.write_text(Path(draft.name).read_text())
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "hangtime.sqlite3"}
    if url := env.str("DATABASE_URL", ""):
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise SystemExit("DATABASE_URL must look like postgres://user:password@host:5432/database.")
        config = env.db_url_config(url)
    if config["ENGINE"].endswith("sqlite3"):
        # A deferred transaction that turns to writing fails at once under contention; an immediate one waits.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL;",
        }
    return config


def broker_url(folder: Path) -> str:
    if url := env.str("REDIS_URL", ""):
        if not url.startswith(("redis://", "rediss://")):
            raise SystemExit("REDIS_URL must look like redis://host:6379/0.")
        return str(url)
    return f"sqla+sqlite:///{folder / 'queue.sqlite3'}"
