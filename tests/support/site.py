"""The whole site as `hangtime start` runs it: real processes, reached only as a user reaches them."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest
import requests

ROOT = Path(__file__).parents[2]
PASSWORD = "a long test password"
PATIENCE = 300  # seconds


def wait_until(condition, describe=lambda: ""):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {PATIENCE} s. {describe()}"
        time.sleep(0.1)
    return value


class Site:
    def __init__(self, folder, environment):
        self.data = folder / "data"
        self.environment = (
            os.environ | {"HANGTIME_DATA": str(self.data), "PYTHONPATH": str(ROOT)} | environment
        )
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = None
        self._log = folder / "output.txt"

    @property
    def output(self):
        return self._log.read_text()

    def command(self, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "hangtime", *arguments],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, *arguments):
        with self._log.open("w") as log:
            command = [sys.executable, "-m", "hangtime", "start", "--port", "0", *arguments]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.url = self.wait_for_output(r"running at (\S+)/\n[\s\S]*Ctrl-C")
        return self

    def wait_for_output(self, pattern):
        def found():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return wait_until(found, lambda: self.output)[1]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def descendants(self):
        """The command line of every process under the site, by its id."""
        listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
        rows = [line.split(None, 2) for line in listing.splitlines()]
        found = {self.process.pid: ""}
        while more := {int(r[0]): r[2] for r in rows if int(r[1]) in found and int(r[0]) not in found}:
            found |= more
        del found[self.process.pid]
        return found

    def first_editor(self):
        """Follows the printed link, and makes an API token."""
        editor = Visitor(self)
        link = self.wait_for_output(r"(/accounts/first-editor/\S+)")
        editor.submit(link, username="ada", name="Ada", password1=PASSWORD, password2=PASSWORD)
        page = editor.submit("/accounts/profile/", **{"action": "token", "token-name": "tests"})
        editor.token = re.search(r"hangtime_[\w-]+", page.text)[0]
        return editor


class Visitor:
    def __init__(self, site):
        self.site = site
        self.session = requests.Session()
        self.session.trust_env = False
        self.token = None

    def get(self, path):
        return self.session.get(self.site.url + path, timeout=PATIENCE)

    def hidden_fields(self, path):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.get(path).text))

    def submit(self, path, **fields):
        """Open a page and send its form."""
        response = self.session.post(
            self.site.url + path, self.hidden_fields(path) | fields, timeout=PATIENCE
        )
        response.raise_for_status()
        return response

    def api(self, path, method="GET", **options):
        """With the token alone, and no cookie."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with requests.Session() as session:
            session.trust_env = False
            url = f"{self.site.url}/api/v1/{path}"
            response = session.request(method, url, headers=headers, timeout=PATIENCE, **options)
        assert response.ok, response.text
        return response.json()

    def upload(self, video, setup):
        """`setup` is a Setup, or the bytes of a setup file."""
        marks = setup if isinstance(setup, bytes) else msgspec.json.encode(setup)
        files = {"video": video.read_bytes(), "setup": marks}
        return self.api(
            "runs/",
            "POST",
            data={"game": "Leap", "platform": "Console", "agree_to_licence": "true"},
            files=files,
        )

    def finished(self, run):
        def look():
            now = self.api(f"runs/{run['id']}/")
            return now["state"] not in ("probing", "measuring") and now

        return wait_until(look, lambda: self.site.output)


@pytest.fixture
def new_site(tmp_path_factory):
    """`new_site(REDIS_URL=...)`, not yet started."""
    sites = []

    def make(**environment):
        sites.append(Site(tmp_path_factory.mktemp("site"), environment))
        return sites[-1]

    yield make
    for site in sites:
        if site.process:
            site.stop()
            print(site.output)
