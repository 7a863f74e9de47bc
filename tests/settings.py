"""The site's settings, on a throwaway data folder and blind to the developer's own services."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("HANGTIME_")] + [
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
]:
    os.environ.pop(name, None)
os.environ["HANGTIME_DATA"] = tempfile.mkdtemp(prefix="hangtime-tests-")
atexit.register(shutil.rmtree, os.environ["HANGTIME_DATA"], ignore_errors=True)

from hangtime.settings import *  # noqa: E402, F403
from hangtime.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A file, so that a live server's threads each get their own connection, as they do in production.
DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
MEDIA_URL = "/unserved-media/"  # Django's live test server insists on one
