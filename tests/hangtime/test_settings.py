import re
import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.slow

SAFE = {
    "HANGTIME_PRODUCTION": "true",
    "HANGTIME_SECRET_KEY": "0123456789abcdef" * 4,
    "HANGTIME_URL": "https://jumps.example.org/",
}


def refusal(site):
    command = [sys.executable, "-c", "import hangtime.settings"]
    return subprocess.run(command, env=site.environment, capture_output=True, text=True).stderr


def test_safe_production_settings_load_and_store_no_secret(new_site):
    site = new_site(**SAFE)
    assert refusal(site) == ""
    assert not (site.data / "secret_key").exists()


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("HANGTIME_SECRET_KEY", "", "Set HANGTIME_SECRET_KEY"),
        ("HANGTIME_SECRET_KEY", "changeme", "Set HANGTIME_SECRET_KEY"),
        ("HANGTIME_DEBUG", "True", "Turn HANGTIME_DEBUG off"),
        ("HANGTIME_URL", "http://jumps.example.org", "beginning with https://"),
        ("HANGTIME_URL", "jumps.example.org", "HANGTIME_URL must look like"),
        ("HANGTIME_URL", "https://example.org/jumps", "with no path"),
        ("HANGTIME_PRODUCTION", "ture", "must be true or false"),
        ("HANGTIME_QUOTA_GB", "lots", "HANGTIME_QUOTA_GB must be a number"),
        ("HANGTIME_RECOVERY_SECONDS", "0", "above 0"),
        ("HANGTIME_LOG_FORMAT", "xml", "one of json, text"),
        ("HANGTIME_S3_BUCKET", "captures", "also set HANGTIME_S3_ENDPOINT, HANGTIME_S3_ACCESS_KEY"),
        ("REDIS_URL", "redis://localhost?ssl_cert_reqs=required", "must begin with rediss://"),
        ("REDIS_URL", "rediss://localhost?ssl_cert_reqs=perhaps", "must be required or none"),
        ("REDIS_URL", "rediss://localhost?ssl_ca_certs=absent.pem", "there is no such file"),
        ("EMAIL_URL", "mail.example.org", "EMAIL_URL must look like"),
    ],
)
def test_an_unsafe_or_meaningless_setting_is_refused_by_name(new_site, variable, value, words):
    message = refusal(new_site(**SAFE | {variable: value}))
    assert words in message
    assert "Traceback" not in message


def test_the_manual_lists_exactly_the_variables_that_are_read():
    source = "".join(path.read_text() for path in (ROOT / "hangtime" / "settings").glob("*.py"))
    manual = (ROOT / "docs" / "operating.md").read_text()
    listed = set(re.findall(r"^\| `([A-Z0-9_]+)`", manual, re.MULTILINE))
    assert listed == set(re.findall(r'"(HANGTIME_\w+|(?:DATABASE|REDIS|EMAIL)_URL)"', source))
