"""The site's settings, on a throwaway data folder and blind to the developer's own services."""

import atexit
import os
import shutil
import tempfile
from unittest import mock

for name in [name for name in os.environ if name.startswith("HANGTIME_")] + [
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
]:
    os.environ.pop(name, None)
os.environ["HANGTIME_DATA"] = tempfile.mkdtemp(prefix="hangtime-tests-")
atexit.register(shutil.rmtree, os.environ["HANGTIME_DATA"], ignore_errors=True)

services = {}
if "TEST_SERVICES" in os.environ:
    from tests.support.on_services import settings_for_this_process

    services = settings_for_this_process()

with mock.patch.dict(os.environ, services):  # sites that tests start must not inherit them
    from hangtime.settings import *  # noqa: F403
    from hangtime.settings import DATA_FOLDER, DATABASES

if not services:
    # A file, so that a live server's threads each get their own connection, as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
MEDIA_URL = "/unserved-media/"  # Django's live test server insists on one
