"""deploy/ without a container engine: the files are validated, and their commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import resolve, reverse

from hangtime.body_limits import CAPTURE, SMALL, UPLOAD_ROUTES
from tests.clips import clip
from tests.hangtime.operations.test_interrupted_uploads import PIECES, begin
from tests.hangtime.test_body_limits import every_address
from tests.support.cluster import Cluster
from tests.support.servers import Server, free_ports, program
from tests.support.site import PASSWORD, ROOT, Visitor, wait_until

DEPLOY = ROOT / "deploy"
# Added to the real file's options, to keep Caddy on loopback and its certificate out of the system's store.
LOCAL_OPTIONS = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {folder}
"""


def compose_config(folder, **values):
    shutil.copy(DEPLOY / "compose.yaml", folder)
    chosen = "".join(f"{name}={value}\n" for name, value in values.items())
    (folder / ".env").write_text((DEPLOY / "example.env").read_text() + chosen)
    command = [program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def compose_services(folder, **values):
    done = compose_config(folder, POSTGRES_PASSWORD="password", **values)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


@pytest.fixture
def commands(tmp_path):
    services = compose_services(tmp_path)
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    return {name: service["command"] for name, service in services.items() if "build" in service}


def caddy(folder, address, upstream):
    """With the command and the environment that Compose gives it."""
    folder.mkdir()
    real = (DEPLOY / "Caddyfile").read_text()
    (folder / "Caddyfile").write_text(real.replace("{\n", LOCAL_OPTIONS.format(folder=folder), 1))
    proxy = compose_services(folder, HANGTIME_URL=address)["proxy"]
    command = [word.replace("$$", "$").replace("/etc/caddy", str(folder)) for word in proxy["command"]]
    path = os.pathsep.join([str(Path(program("caddy")).parent), os.environ["PATH"]])
    environment = proxy["environment"] | {"HANGTIME_UPSTREAM": upstream, "HOME": str(folder), "PATH": path}
    return Server(command, folder, "certificate obtained", env=environment)


def test_compose_asks_for_a_password(tmp_path):
    assert "POSTGRES_PASSWORD" in compose_config(tmp_path).stderr


def test_the_systemd_units_are_valid_and_run_what_compose_runs(tmp_path, commands):
    units = {unit.name: unit.read_text() for unit in (DEPLOY / "systemd").iterdir()}
    for name, text in units.items():
        (tmp_path / name).write_text(text.replace("/opt/hangtime/bin/hangtime", sys.executable))
    wanted = re.findall(r"hangtime-\S+\.service", units["hangtime.target"])
    verify = [program("systemd-analyze"), "verify", *(f"./{name}" for name in ["hangtime.target", *wanted])]
    done = subprocess.run(verify, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, [line for line in done.stderr.splitlines() if "hangtime" in line]) == (0, [])

    started = set()
    for name in wanted:
        instance = re.search(r"@(\w+)|$", name)[1] or ""
        unit = units[name.replace(f"@{instance}", "@")]
        started.add(re.search(r"ExecStart=\S+ (.*)", unit)[1].replace("%i", instance))
    assert started == {" ".join(command).removesuffix(" --host 0.0.0.0") for command in commands.values()}


def test_caddy_gives_a_large_limit_to_exactly_the_upload_routes():
    text = (DEPLOY / "Caddyfile").read_text()
    uploads = re.search(r"@uploads path_regexp (\S+)", text)[1]
    for address in every_address():
        assert bool(re.match(uploads, address)) == (resolve(address).view_name in UPLOAD_ROUTES), address
    assert re.findall(r"max_size (\w+)", text) == [f"{CAPTURE.size // 10**6}MB", f"{SMALL.size // 1000}kB"]


def ask_for_the_collection(site, visitor_address):
    """It is limited by address. The address is only a header's text."""
    reader = Visitor(site)
    reader.session.headers["X-Forwarded-For"] = visitor_address
    return reader.get(reverse("collection-package")).status_code


def check_early_refusals(editor, setup):
    """Each is answered before its body is read, to a client that listens only once it has sent it."""
    piece = bytes(32 << 20)
    upload = begin(editor, len(piece), setup)
    for _ in range(2):
        assert editor.ask(upload, "PATCH", PIECES | {"Upload-Offset": "1"}, data=piece).status_code == 409
        stranger = Visitor(editor.site).ask(upload, "PATCH", PIECES | {"Upload-Offset": "0"}, data=piece)
        assert stranger.status_code == 401
        oversized = editor.ask("review/issues/", "POST", data=piece[: SMALL.size + 1])
        assert (oversized.status_code, SMALL.words in oversized.json()["detail"]) == (413, True)
    chunked = editor.ask(upload, "PATCH", PIECES | {"Upload-Offset": "0"}, data=iter([piece[:500_000]]))
    assert chunked.headers["Upload-Offset"] == "500000"


def test_production_behind_the_proxy(tmp_path, commands, services):
    [port] = free_ports(1)
    address = f"https://localhost:{port}"
    production = {"HANGTIME_PRODUCTION": "true", "HANGTIME_URL": f"{address}/", "HANGTIME_PROXIES": "2"}
    site = Cluster(tmp_path, services | production)
    checked = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
    site.prepare(commands.pop("prepare"))
    site.commands = commands | {"web": [*commands["web"], "--host", "127.0.0.1", "--port", str(site.port)]}

    proxy = tmp_path / "proxy"
    with site, caddy(proxy, f"{address}/", f"127.0.0.1:{site.port}"):
        site.run(*commands)
        assert Visitor(site).session.get(site.url, allow_redirects=False).status_code == 301
        site.url, site.certificate = address, str(proxy / "pki/authorities/local/root.crt")
        editor = site.first_editor()
        assert editor.session.cookies
        assert all(cookie.secure for cookie in editor.session.cookies)
        assert "max-age=31536000" in editor.get("/").headers["Strict-Transport-Security"]
        assert editor.get("/static/css/site.css").ok
        assert editor.get("/readyz").ok

        video, filmed = clip(trials=2)
        large, padding = tmp_path / "large.mp4", 150 << 20
        large.write_bytes(video.read_bytes() + padding.to_bytes(4) + b"free" + bytes(padding - 8))
        run = editor.finished(editor.upload(large, filmed.setup))
        assert (run["state"], len(run["result"]["trials"])) == ("measured", 2)
        wait_until(lambda: site.logged(run=run["id"], level="info"))

        check_early_refusals(editor, filmed.setup)

        # The visitor's address is the one that the outer proxy gives, or else the nearest there is.
        assert site.logged(logger="hangtime.proxies")
        for outer, remaining in (("192.0.2.1", 10), ("192.0.2.2", 1)):
            replies = [ask_for_the_collection(site, outer) for _ in range(remaining)]
            assert set(replies) == {200}
        assert ask_for_the_collection(site, "192.0.2.1") == 429

        # Guesses are counted across the web server's processes.
        for _ in range(5):
            Visitor(site).submit("/accounts/login/", login="ada", password="a wrong guess")
        assert "Too many" in Visitor(site).submit("/accounts/login/", login="ada", password=PASSWORD).text

        for part in site.parts.values():
            part.terminate()
        assert {name: part.wait(30) for name, part in site.parts.items()} == dict.fromkeys(commands, 0)
        site.parts.clear()
    assert site.rows("SELECT name FROM operations_process") == []
