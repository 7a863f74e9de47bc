"""Read the environment, refusing in words a value that cannot work."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

env = environ.Env()
ROOT = Path(__file__).resolve().parents[2]


def flag(name: str, default: bool) -> bool:
    """A misspelt "true" must not pass for "false"."""
    word = env.str(name, "").strip().lower()
    if word not in ("", "true", "yes", "on", "1", "false", "no", "off", "0"):
        raise SystemExit(f"{name} must be true or false.")
    return word in ("true", "yes", "on", "1") if word else default


def amount(name: str, default: float, *, zero: bool = False) -> float:
    try:
        value = float(env.str(name, "") or default)
    except ValueError:
        value = math.nan
    if not (0 < value < math.inf or (zero and value == 0)):
        raise SystemExit(f"{name} must be a number, {'0 or more' if zero else 'above 0'}.")
    return value


def choice(name: str, default: str, *others: str) -> str:
    word: str = env.str(name, "").strip().lower() or default
    if word not in (default, *others):
        raise SystemExit(f"{name} must be one of {', '.join(sorted({default, *others}))}.")
    return word


def _data_folder() -> Path:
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


DATA_FOLDER = _data_folder()
SECRET_FILE = DATA_FOLDER / "secret_key"
PRODUCTION = flag("HANGTIME_PRODUCTION", False)


def subfolder(name: str) -> Path:
    (DATA_FOLDER / name).mkdir(exist_ok=True)
    return DATA_FOLDER / name


def stored_secret() -> str:
    path = SECRET_FILE
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=DATA_FOLDER) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:  # exFAT and some network drives have no links
                path.write_text(Path(draft.name).read_text())
    return path.read_text().strip()


def database() -> dict[str, Any]:
    embedded = DATA_FOLDER / "hangtime.sqlite3"
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": embedded}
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
    else:
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    return config


def site_url() -> str:
    url: str = env.str("HANGTIME_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and url == f"{parts.scheme}://{parts.netloc}"):
        raise SystemExit("HANGTIME_URL must look like https://jumps.example.org, with no path.")
    return url


def email() -> dict[str, Any]:
    url = env.str("EMAIL_URL", "") or "consolemail://"
    if url.partition(":")[0] not in env.EMAIL_SCHEMES:
        raise SystemExit("EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return dict(env.email_url_config(url))
