"""Clear away what killed processes left in the folder of temporary files."""

import contextlib
import shutil
import time

from django.conf import settings

MIN_AGE = 24 * 3600  # seconds; no upload stalls and no analysis lasts this long


def clear_leftovers() -> None:
    for path in settings.FILE_UPLOAD_TEMP_DIR.iterdir():
        with contextlib.suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > MIN_AGE:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
