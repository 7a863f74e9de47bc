"""Secrets, addresses and headers, and what production insists on."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from hangtime.settings.environment import PRODUCTION, amount, env, flag, site_url, stored_secret

DEBUG = flag("HANGTIME_DEBUG", False)
# The address that readers use, where it is not the one that the server listens on.
SITE_URL = site_url()
METRICS_TOKEN = env.str("HANGTIME_METRICS_TOKEN", "")
# How long a request may take to arrive. Its body earns it more as it comes.
CLIENT_SECONDS = amount("HANGTIME_CLIENT_SECONDS", 30)


def _refuse_unsafe_production(secret: str) -> None:
    faults = []
    if len(secret) < 50 or len(set(secret)) < 5:
        faults.append("Set HANGTIME_SECRET_KEY to 50 or more random characters: openssl rand -hex 32")
    if DEBUG:
        faults.append("Turn HANGTIME_DEBUG off. It shows the site's code and settings to visitors.")
    if not SITE_URL.startswith("https://"):
        faults.append("Set HANGTIME_URL to the site's public address, beginning with https://.")
    if faults:
        raise SystemExit("\n  ".join(["Hangtime will not start in production like this.", *faults]))


if PRODUCTION:
    _refuse_unsafe_production(env.str("HANGTIME_SECRET_KEY", ""))
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECRET_KEY = env.str("HANGTIME_SECRET_KEY", "") or stored_secret()

# Without a proxy to overwrite them, these headers say whatever a visitor likes.
PROXY_COUNT = ALLAUTH_TRUSTED_PROXY_COUNT = int(amount("HANGTIME_PROXIES", int(PRODUCTION), zero=True))
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += [host.strip() for host in env.list("HANGTIME_ALLOWED_HOSTS", default=[])]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
