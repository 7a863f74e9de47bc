"""REDIS_URL, for two clients that would each read its TLS options in their own way."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from hangtime.settings.environment import env

FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
CHECKS = {"required": ssl.CERT_REQUIRED, "optional": ssl.CERT_REQUIRED, "none": ssl.CERT_NONE}


def _read(url: str) -> tuple[str, dict[str, Any]]:
    if url and not url.startswith(("redis://", "rediss://")):
        raise SystemExit("REDIS_URL must look like redis://host:6379/0.")
    query = dict(parse_qsl(urlsplit(url).query))
    given = {name: query.pop(name) for name in list(query) if name.startswith("ssl_")}
    if not url.startswith("rediss://"):
        if given:
            raise SystemExit("REDIS_URL has ssl_ options, so it must begin with rediss://.")
        return url, {}
    return url.partition("?")[0] + (f"?{urlencode(query)}" if query else ""), _tls(given)


def _tls(given: dict[str, str]) -> dict[str, Any]:
    """The certificate and its name are checked unless the address says otherwise."""
    check = CHECKS.get(given.pop("ssl_cert_reqs", "required").lower().removeprefix("cert_"))
    if check is None:
        raise SystemExit("In REDIS_URL, ssl_cert_reqs must be required or none.")
    checks_name = given.pop("ssl_check_hostname", "").lower() != "false" and check != ssl.CERT_NONE
    for name in FILES:
        if name in given and not Path(given[name]).is_file():
            raise SystemExit(f"In REDIS_URL, {name} names {given[name]}, and there is no such file.")
    return {**given, "ssl_cert_reqs": check, "ssl_check_hostname": checks_name}


REDIS_ADDRESS, REDIS_TLS = _read(env.str("REDIS_URL", ""))
