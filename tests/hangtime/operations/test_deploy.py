"""deploy/ without a container engine: the files are validated, and their commands run as plain processes."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.clips import clip
from tests.support.cluster import Cluster
from tests.support.servers import Server, free_ports, program
from tests.support.site import PASSWORD, ROOT, Visitor, wait_until

DEPLOY = ROOT / "deploy"
# Around the real file, to keep Caddy on loopback and its own certificate out of the system's store.
CADDYFILE = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {folder}
}}
import {real}
"""


def compose_config(folder, password):
    shutil.copy(DEPLOY / "compose.yaml", folder)
    example = (DEPLOY / "example.env").read_text()
    (folder / ".env").write_text(example.replace("POSTGRES_PASSWORD=", f"POSTGRES_PASSWORD={password}"))
    command = [program("docker-compose"), "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def commands(tmp_path):
    done = compose_config(tmp_path, "password")
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    return {name: service["command"] for name, service in services.items() if "build" in service}


def test_compose_asks_for_a_password(tmp_path):
    assert "POSTGRES_PASSWORD" in compose_config(tmp_path, "").stderr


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


def test_production_behind_the_proxy(tmp_path, commands, services):
    [port] = free_ports(1)
    address = f"https://localhost:{port}"
    site = Cluster(tmp_path, services | {"HANGTIME_PRODUCTION": "true", "HANGTIME_URL": address})
    checked = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
    site.prepare(commands.pop("prepare"))
    site.commands = commands | {"web": [*commands["web"], "--host", "127.0.0.1", "--port", str(site.port)]}

    proxy = tmp_path / "proxy"
    proxy.mkdir()
    (proxy / "Caddyfile").write_text(CADDYFILE.format(folder=proxy, real=DEPLOY / "Caddyfile"))
    environment = {"HANGTIME_URL": address, "HANGTIME_UPSTREAM": f"127.0.0.1:{site.port}"}
    environment |= {"HOME": str(proxy), "PATH": os.environ["PATH"]}
    with site, Server([program("caddy"), "run"], proxy, "certificate obtained", env=environment):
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

        # Guesses are counted across the web server's processes.
        for _ in range(5):
            Visitor(site).submit("/accounts/login/", login="ada", password="a wrong guess")
        assert "Too many" in Visitor(site).submit("/accounts/login/", login="ada", password=PASSWORD).text

        for part in site.parts.values():
            part.terminate()
        assert {name: part.wait(30) for name, part in site.parts.items()} == dict.fromkeys(commands, 0)
        site.parts.clear()
    assert site.rows("SELECT name FROM operations_process") == []
