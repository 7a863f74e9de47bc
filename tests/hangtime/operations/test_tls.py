"""Redis and PostgreSQL over TLS, with a certificate that no public authority signed."""

import re
import subprocess
import sys

import pytest

from tests.support.servers import Server, free_ports, postgres_server, program
from tests.support.site import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("tls")]

TRY_BOTH = """
import django
django.setup()
from django.core.cache import cache
from hangtime.launch.preflight import declare_queue
for use in (declare_queue, lambda: cache.shared.set("a", 1)):
    try:
        use()
        print("works")
    except Exception as error:
        print(error)
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For 127.0.0.1 alone, with its key in the same file."""
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "-"]
    command += ["-subj", "/CN=tests", "-addext", "subjectAltName=IP:127.0.0.1"]
    path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return path


@pytest.fixture(scope="module")
def redis_port(certificate):
    [port] = free_ports(1)
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", "0", "--save", ""]
    command += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    with Server(command, certificate.parent, "Ready to accept connections"):
        yield port


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("127.0.0.1:{port}/0", "self-signed certificate"),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", "Hostname mismatch"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "works"),
        ("localhost:{port}/0?ssl_cert_reqs=CERT_NONE", "works"),
    ],
)
def test_the_queue_and_the_cache_judge_a_certificate_alike(new_site, certificate, redis_port, address, words):
    site = new_site(REDIS_URL="rediss://" + address.format(port=redis_port, certificate=certificate))
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "hangtime.settings"}
    done = subprocess.run([sys.executable, "-c", TRY_BOTH], env=environment, capture_output=True, text=True)
    assert [words in line for line in done.stdout.splitlines()] == [True, True], done.stdout + done.stderr


def test_the_units_give_libpq_a_home_that_it_may_look_in(tmp_path, certificate):
    homes = set()
    for unit in (ROOT / "deploy" / "systemd").glob("*.service"):
        text = unit.read_text()
        homes.add(home := re.search(r"^Environment=HOME=(\S+)", text, re.MULTILINE)[1])
        assert home == "/var/lib/" + re.search(r"^StateDirectory=(\S+)", text, re.MULTILINE)[1]
    assert len(homes) == 1

    def connect(url, home):
        """In a namespace of its own, where even root is bound by a folder's mode."""
        code = "import psycopg, sys; print(psycopg.connect(sys.argv[1]).pgconn.ssl_in_use)"
        command = [program("unshare"), "--user", sys.executable, "-c", code, url]
        return subprocess.run(command, env={"HOME": str(home)}, capture_output=True, text=True).stdout

    (hidden := tmp_path / "home").mkdir(mode=0)  # as ProtectHome leaves it
    (state := tmp_path / "state").mkdir(mode=0o700)
    with postgres_server(certificate) as server:
        url = f"{server.url}/postgres"
        assert connect(url, hidden / "hangtime") == "False\n"
        assert connect(url, state) == connect(f"{url}?sslmode=require", state) == "True\n"
