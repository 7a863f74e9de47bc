"""Recognise a full disk, whichever part of the site met it."""

import errno
import os
import sqlite3
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
POSTGRESQL_DISK_FULL = "53100"
TRIAL_BYTES = 1 << 20


def comes_of_a_full_disk(error: BaseException | None) -> bool:
    """Also looks at the errors behind this one, since libraries wrap them and cleaning up raises others."""
    while error is not None:
        if _says_so(error):
            return True
        error = error.__cause__ or error.__context__
    return False


def _says_so(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # With no room for the files beside the database, or past a quota, SQLite reports only these.
        is_vague = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        return code == sqlite3.SQLITE_FULL or (is_vague and _refuses_a_file(_sqlite_folder()))
    return getattr(error, "sqlstate", "") == POSTGRESQL_DISK_FULL


def _sqlite_folder() -> Path:
    is_database = connection.vendor == "sqlite"  # or else the embedded queue's
    return Path(connection.settings_dict["NAME"]).parent if is_database else Path(settings.DATA_FOLDER)


def _refuses_a_file(folder: Path) -> bool:
    """Free space says nothing of a quota or of inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(TRIAL_BYTES))  # a disk that compresses would find room for zeros
    except OSError as error:
        return error.errno in NO_ROOM
    return False
