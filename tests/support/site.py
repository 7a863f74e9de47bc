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
PATIENCE = 120  # seconds


def wait_until(condition, describe=lambda: "", patience=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {patience} s. {describe()}"
        time.sleep(0.1)
    return value


def descendants(pid):
    """The command line of every process under this one, by its id."""
    listing = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
    rows = [line.split(None, 2) for line in listing.splitlines()]
    found = {pid: ""}
    while more := {int(r[0]): r[2] for r in rows if int(r[1]) in found and int(r[0]) not in found}:
        found |= more
    del found[pid]
    return found


class Site:
    program = (sys.executable, "-m", "hangtime")
    certificate = True  # or the path of the authority that signed it

    def __init__(self, folder, environment):
        self.folder, self.data = folder, folder / "data"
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
            [*self.program, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, *arguments):
        with self._log.open("w") as log:
            command = [*self.program, "start", "--port", "0", *arguments]
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        self.url = self.wait_for_output(r"(\S+)/\nData: [\s\S]*Ctrl-C")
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
        return descendants(self.process.pid)

    def first_editor(self):
        """Follows the printed link, and makes an API token."""
        editor = Visitor(self)
        link = self.wait_for_output(r"(/accounts/first-editor/\S+)")
        editor.submit(link, username="ada", name="Ada", password1=PASSWORD, password2=PASSWORD)
        editor.make_token()
        return editor


class Visitor:
    def __init__(self, site):
        self.site = site
        self.session = requests.Session()
        self.session.trust_env, self.session.verify = False, site.certificate
        self.token = None

    def get(self, path):
        return self.session.get(self.site.url + path, timeout=PATIENCE)

    def hidden_fields(self, path):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.get(path).text))

    def submit(self, path, **fields):
        """Open a page and send its form."""
        url = self.site.url + path
        response = self.session.post(
            url, self.hidden_fields(path) | fields, headers={"Origin": self.site.url}, timeout=PATIENCE
        )
        response.raise_for_status()
        return response

    def make_token(self):
        page = self.submit("/accounts/profile/", **{"action": "token", "token-name": "tests"})
        self.token = re.search(r"hangtime_[\w-]+", page.text)[0]

    def ask(self, path, method="GET", headers=(), **options):
        """The API's response, asked for with the token alone and no cookie."""
        headers = dict(headers) | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        with requests.Session() as session:
            session.trust_env, session.verify = False, self.site.certificate
            url = f"{self.site.url}/api/v1/{path}"
            return session.request(method, url, headers=headers, timeout=PATIENCE, **options)

    def api(self, path, method="GET", **options):
        response = self.ask(path, method, **options)
        assert response.ok, response.text
        return response.json()

    def offer(self, video, setup=None, game="Leap"):
        """The response to an upload. `setup` is a Setup, or the bytes of a setup file."""
        files = {"video": video.read_bytes()}
        data = {"game": game, "platform": "Console", "agree_to_licence": "true"}
        if setup is None:
            data |= {"protocol": "jump", "game_fps": 60}
        else:
            files["setup"] = setup if isinstance(setup, bytes) else msgspec.json.encode(setup)
        return self.ask("runs/", "POST", data=data, files=files)

    def upload(self, video, setup=None, game="Leap"):
        response = self.offer(video, setup, game)
        assert response.ok, response.text
        return response.json()

    def finished(self, run, patience=PATIENCE):
        def look():
            time.sleep(0.2)
            now = self.api(f"runs/{run['id']}/")
            return now["state"] not in ("probing", "measuring") and now

        return wait_until(look, lambda: self.site.output, patience)

    def approve(self, *runs):
        chosen = "&".join(f"run={run['id']}" for run in runs)
        proof = f"/review/{runs[0]['configuration']}/?{chosen}"
        self.submit(proof, own_runs="on", run=[run["id"] for run in runs])
        assert self.api(f"runs/{runs[0]['id']}/")["state"] == "approved"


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
